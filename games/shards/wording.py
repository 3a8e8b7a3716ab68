"""Generates a card's text from its definition."""

from collections.abc import Iterator, Sequence

from games.engine.events import Many
from games.shards.definitions import UNLIMITED, Card, Effect, Kind, When, of_type
from games.words import capitalised, listed, with_article

_SENTENCES = {
    "gems": "gain {gems}{per}",
    "power": "gain {n} Power{per}",
    "mastery": "gain {n} Mastery{per}",
    "health": "gain {n} Health{per}",
    "draw": "draw {cards}",
    "repeat": "repeat the effects of {a} that you played this turn",
    "repeat_all": "repeat the effects of each {one} that you play this turn, earlier or later",
    "copy_top": "every player reveals their deck's top card; use the effects of one such {one}",
    "banish_and_run": (
        "[Banish] up to {some} from your hand or discard pile, and use their effects"
    ),
    "deploy_next": "the next {one} that you recruit this turn goes straight into play",
    "next_to_hand": "the next card that you recruit this turn goes to your hand",
    "pierce": "Shields do nothing against you this turn",
    "health_is_power": "this turn, each Health that you gain, even past 50, also gives 1 Power",
    "big_hit_draws": (
        "if 10 or more of your damage gets through to one opponent this turn, "
        "draw {n} more cards in your End phase"
    ),
    "lose_health": "lose {n} Health",
    "lose_mastery": "lose {n} Mastery",
    "discard": "discard {cards}",
    "lose_champion": "destroy your costliest Champion",
    "strike": "the boss attacks you for {n} damage",
    "banish": "[Banish] up to {cards} from your hand or discard pile",
    "banish_self": "[Banish] this Destiny",
    "boss_health": "the boss gains {n} Health",
    "boss_mastery": "the boss gains {n} Mastery",
    "destiny": "take {destinies}",
    "destroy": "destroy {every} enemy Champion",
    "double_power": "double your Power",
    "drain": "an opponent loses {n} Mastery",
    "enlist": "you may [Fast-Play] an Ally{costing} for free, and keep it",
    "everyone_loses": "every player loses {n} Health",
    "extra_turn": "take an extra turn after this one, once a game",
    "gamble": "reveal the Center Deck's top card, then recruit it for free or [Banish] it",
    "mastery_power": "gain Power equal to half your Mastery, rounded up",
    "offer_destinies": "add {n} Destinies to your offer",
    "recruit": "you may recruit a card{costing} for free",
    "relic": "take an extra Relic into your hand",
    "reset": "reset another of your Champions",
    "return": "return {each} from your discard pile to your hand",
    "sacrifice": "destroy one of your Champions",
    "scout": "reveal your deck's top {cards}, take {a} from them, and discard the others",
    "stack": "you may put {a} from your discard pile on top of your deck",
    "toll": "reveal your deck's top card, take it, and lose Health equal to its cost",
    "warp": "[Warp] an Ally{costing}",
    "armour": "while a Shadow Champion is in play, the boss prevents {n} damage of each attack",
    "banish_played": (
        "when {n} or more of your damage gets through to an opponent, "
        "you may [Banish] a card that you played this turn"
    ),
    "comes_back": "when you play {a}, {may}return this from your discard pile to your hand",
    "discount": "this costs {gems} less{per}",
    "guard": "you and your other Champions cannot be attacked while this is in play",
    "keep_hired": "you may discard the cards that you [Fast-Play], rather than Banish them",
    "mastery_shield": "this card's [Shield] equals your Mastery",
    "recruit_to_deck": "when you recruit {a}, you may put it on top of your deck",
    "recruited_to_hand": "when you recruit this, it goes to your hand",
    "safe": "this cannot be attacked",
    "safe_from_lesser": "this cannot be attacked by anyone with less Mastery than you",
    "shields_up": "your Homodeus and Order cards have +{n} [Shield]",
    "smaller_hand": "you draw {cards} fewer in your End phase",
    "standing_shield": "this has [Shield] {n} while in play, and none in your hand",
    "tougher": "your Champions have +{n} Health",
    "twin_factions": "your Undergrowth and Wraethe cards belong to both factions",
}
# How a greater amount reads after a threshold or keyword, before "instead".
_BETTER = {
    "gems": "{gems}",
    "power": "{n} Power",
    "draw": "draw {n}",
    "repeat": "repeat them twice",
    "return": "return them all",
    "warp": "a cost of {n} or less",
    "enlist": "a cost of {n} or less",
    "standing_shield": "Shield {n}",
}
_UPGRADES = {
    "recruit": "put it in your hand",
    "mastery_power": "Power equal to all your Mastery instead",
    "toll": "each opponent loses that Health instead",
}
_TESTS = {
    "most_mastery": "you have more Mastery than each opponent",
    "three_factions": "you played cards of 3 or more factions this turn",
    "three_alike": "you played 3 or more cards of one faction this turn",
}
_ZONES = {
    "played": ("you played {} this turn", "{} that you played this turn"),
    "champions": ("you have {} in play", "{} that you have in play"),
    "discard": ("your discard pile holds {}", "{} in your discard pile"),
    "hand": ("you show {} from your hand", "{} in your hand"),
}
_NOUNS = {
    "": ("card", "cards"),
    "ally": ("Ally", "Allies"),
    "mercenary": ("Mercenary", "Mercenaries"),
    "champion": ("Champion", "Champions"),
}


def card_text(card: Card) -> str:
    return "\n".join(_lines(card))


def _lines(card: Card) -> Iterator[str]:
    if card.type == "master":
        relics = [relic.name for relic in of_type("relic") if relic.master == card.name]
        yield "[Focus]: Once a turn, pay 1 Gem to gain 1 Mastery."
        yield f"[Relics]: {listed(relics)}."
    elif card.type == "ingeminex":
        yield f"Attack, on every player: {_paragraph(card.play)}"
        yield f"[Reward]: {_paragraph(card.reward)}"
    else:
        yield from map(_sentence, card.play)
    if card.type == "shadow":
        yield f"In each boss turn, this attacks for {card.attack} damage."
        yield f"If you summoned it, {{E}}: {_paragraph(card.exhaust)}"
    elif card.exhaust:
        price = f", pay {Many(card.price, 'Gem')}" if card.price else ""
        yield f"{{E}}{price}: {_under(card.needs, _paragraph(card.exhaust))}"
    if card.each_turn:
        yield f"In each boss turn: {_paragraph(card.each_turn)}"
    yield from map(_sentence, card.always)
    if card.is_ongoing:
        yield f"In your Play phase, you may pay {Many(card.price, 'Gem')} to end this."


def _paragraph(effects: Sequence[Effect]) -> str:
    return " ".join(map(_sentence, effects))


def _sentence(effect: Effect) -> str:
    template = _SENTENCES[effect.do]
    if effect.optional and "{may}" not in template:
        template = f"you may {template}"
    text = capitalised(_fill(template, effect, effect.n)) + "."
    better = _BETTER.get(effect.do, "{n}") + " instead."
    for threshold, amount in effect.at:
        text += f" {{M}}{threshold}: {capitalised(_fill(better, effect, amount))}"
    if effect.upgrade:
        text += f" {{M}}{effect.upgrade}: {capitalised(_UPGRADES[effect.do])}."
    if effect.instead:
        return f"{text} {_under(effect.when, _fill(better, effect, effect.instead))}"
    return _under(effect.when, text)


def _under(when: When | None, text: str) -> str:
    if when is None:
        return text
    if words := _condition(when):
        text = f"If {words}, {text[0].lower()}{text[1:]}"
    marks = [f"{{M}}{when.mastery}"] if when.mastery else []
    if when.keyword:
        marks.append(f"[{when.keyword.title()}]")
    return f"{' and '.join(marks)}: {text}" if marks else text


def _fill(template: str, effect: Effect, amount: int) -> str:
    one, per, endless = _noun(effect.of), effect.per, amount == UNLIMITED
    counted = _ZONES[per.zone][1].format("other " * per.other + _noun(per)) if per else ""
    return template.format(
        n="unlimited" if endless else amount,
        gems=Many(amount, "Gem"),
        cards=Many(amount, "card"),
        destinies=Many(amount, "extra Destiny", "extra Destinies"),
        some=Many(amount, one, _noun(effect.of, plural=True)),
        one=one,
        a=with_article(one),
        each=f"every {one}" if endless else with_article(one),
        every="every" if endless else "an",
        costing=" of any cost" if endless else f" with a cost of {amount} or less",
        per=f" for each {counted}" if per else "",
        may="you may " * effect.optional,
    )


def _condition(when: When) -> str:
    """The parts of a condition that have no symbol or keyword."""
    parts = [f"you are {when.master}"] if when.master else []
    if when.health:
        parts.append(f"you have {'at least ' * (when.health < 50)}{when.health} Health")
    if when.has:
        parts.append(_ZONES[when.has[0].zone][0].format(listed([_counted(k) for k in when.has])))
    if when.test:
        parts.append(_TESTS[when.test])
    return listed(parts)


def _noun(kind: Kind, plural: bool = False) -> str:
    if kind.name:
        return kind.name
    words = (
        f"{kind.parity}-cost" if kind.parity else kind.faction.title(),
        _NOUNS["champion" if kind.zone == "champions" else kind.type][plural],
        "with a Shield" if kind.shield else "",
        f"with a cost of {kind.max_cost} or less" if kind.max_cost else "",
    )
    return " ".join(filter(None, words))


def _counted(kind: Kind) -> str:
    if kind.at_least > 1:
        return f"{kind.at_least} or more {_noun(kind, plural=True)}"
    if kind.other:
        return f"another {_noun(kind)}"
    return kind.name or with_article(_noun(kind))
