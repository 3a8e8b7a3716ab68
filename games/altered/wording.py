"""Puts abilities into English: the text of bundled cards, and the prompts of a match."""

import re
from collections.abc import Sequence

from games.altered.phrases import (
    PLACES,
    amount,
    capital,
    condition,
    counted,
    either,
    noun,
    subject,
    trait,
)
from games.altered.vocabulary import (
    ANY_NUMBER,
    STATUSES,
    Abilities,
    Action,
    Condition,
    Effect,
    Passive,
    Reaction,
)

_ACTORS = {
    "opponent": "your opponent",
    "each": "both players",
    "target": "a player of your choice",
    "owner": "its owner",
}
_DESTINATIONS = {
    "reserve": "move {cards} to Reserve",
    "discard": "discard {cards}",
    "hand": "move {cards} to its owner's hand",
    "deck": "move {cards} onto its owner's deck",
    "mana": "turn {cards} into a Mana Orb",
    "expedition": "put {cards} into your Expeditions",
}
_VERBS = {
    "target": "pick {cards}",
    "double": "double the boosts on {cards}",
    "augment": "[Augment] {cards}",
    "sacrifice": "sacrifice {cards}",
    "exhaust": "exhaust {cards}",
    "ready": "ready {cards}",
    "switch": "switch {cards} to the other Expedition",
    "defect": "make {cards} defect",
    "exchange": "swap {cards} with a card in your hand",
    "swap_boosts": "swap the boosts of {cards}",
    "show": "show {cards}",
    "sabotage": "[Sabotage]",
    "pay": "pay {{{n}}}",
    "roll": "roll a die",
    "raise_result": "add {n} to the roll",
    "after_you": "[After You]",
    "pass": "pass",
    "go_first": "become first player",
    "win": "win the game",
    "advance": "move {place} one region forward",
    "retreat": "push {place} one region back",
    "halt": "stop {place} from advancing today",
    "ascend": "make {place} [Ascend]",
}
_COUNTED = {
    "draw": ("draw {}", "card"),
    "reveal": ("turn up {} from your deck", "card"),
    "grow": ("turn {} from the top of your deck into mana", "card"),
    "ready_orbs": ("ready {}", "Mana Orb"),
}
_SYMBOLS = {"join": "{J}", "hand": "{H}", "reserve": "{R}"}
_TRIGGERS = {
    "start": "At set-up",
    "noon": "At Noon",
    "dusk": "At Dusk",
    "night": "At Night",
    "plays": "Whenever {cards} is played",
    "joins": "Whenever {cards} arrives",
    "creates": "Whenever you create {cards}",
    "leaves": "As {cards} leaves",
    "reserved": "As {cards} goes to Reserve",
    "discarded": "Whenever {cards} is discarded",
    "sacrificed": "Whenever {cards} is sacrificed",
    "gains": "Whenever {cards} gets {what}",
    "exhausts": "Whenever you exhaust {cards}",
    "rolls": "Whenever {who} roll{s} dice",
    "draws": "Whenever {who} draw{s} or Resupplies",
    "passes_first": "Whenever you are the first to pass",
    "gives": "Whenever you make a [Gift]",
    "advances": "Whenever {place} advances",
    "stalls": "Whenever {place} fails to advance at Dusk",
}
_KEYWORDS = {
    "fleeting": "[[Fleeting]]",
    "cooldown": "[Cooldown]",
    "scout": "[Scout] {{{n}}}",
    "defender": "[Defender]",
    "eternal": "[Eternal]",
    "gigantic": "[Gigantic]",
    "seasoned": "[Seasoned]",
    "tough": "[Tough {n}]",
}
_RULES = {
    "level": "{cards}: all three statistics match the highest",
    "grant": "{cards}, when played from Reserve: {effects}",
    "silence": "{cards}: no {{J}}, {{H}} or {{R}} ability activates",
    "cheaper": "pay {n} less for {cards}",
    "dearer": "playing {cards} takes {n} more mana",
    "minimum_cost": "playing {cards} takes at least {n} mana",
    "bargain": "this costs {{{n}}} less if you {effects} as you play it",
    "unplayable": "this card can't be played",
    "play_exhausted": "you can play {cards} even while exhausted",
    "stay_exhausted": "Morning doesn't ready {cards}",
    "no_counters": "no counter can be put on {cards}",
    "gain_instead": "rather than let this card become {what}, {effects}",
    "leave_to_mana": "this card becomes a Mana Orb in place of leaving play",
    "extra_die": "you roll with one extra die, then drop a die of your choosing",
    "die_bonus": "you can add 1 to your rolls",
    "resupply_two": "to [Resupply], turn up two cards: keep one in Reserve and discard the second",
    "blind_morning": "each Morning, draw one card and take your Mana Orb from your deck",
    "reserve_limit": "the Reserve limit changes by {n}",
    "halted": "{place} can't advance",
    "ignore_defender": "[Defender] doesn't hold back {place}",
    "only_terrain": "while in {what}, {place} can advance only by {what}",
    "set_terrain": "the only terrain under {place} is {what}",
    "add_terrain": "{place} is also in {what}",
    "stride": "at Dusk, {place} advances two regions in place of one",
}


def card_text(abilities: Abilities) -> tuple[str, str]:
    """The main text, one ability a line, and the support text."""
    lines = [(passive.support, passive_text(passive)) for passive in abilities.passives]
    if abilities.spell:
        lines.append((False, sentences(abilities.spell)))
    lines += [(reaction.support, reaction_text(reaction)) for reaction in abilities.reactions]
    lines += [(action.support, action_text(action)) for action in abilities.actions]
    return (
        "\n".join(line for support, line in lines if not support),
        "\n".join(line for support, line in lines if support),
    )


def plain(text: str) -> str:
    """Text without markup, for a prompt or a label."""
    text = re.sub(r"\{(\d+)\}", r"\1 mana", text).replace("{J}", "arrow").replace("{R}", "Reserve")
    return re.sub(r"[\[\]]", "", text).replace("\n•", "").replace("\n", " ")


def passive_text(passive: Passive) -> str:
    if passive.rule in _KEYWORDS:
        text = _KEYWORDS[passive.rule].format(n=amount(passive.n))
        if passive.cards.pick != "me" or passive.test:
            text = f"{noun(passive.cards)} has {text}"
    else:
        text = _RULES[passive.rule].format(
            cards=noun(passive.cards),
            n=amount(passive.n),
            what=passive.what.title(),
            place=PLACES[passive.place],
            effects=clauses(passive.effects),
        )
    return ("{I} " if passive.support else "") + capital(_provided(passive.test, text)) + "."


def reaction_text(reaction: Reaction) -> str:
    if reaction.on in _SYMBOLS:
        return f"{_SYMBOLS[reaction.on]} {sentences(reaction.effects)}"
    cards, mine = reaction.cards, reaction.who == "you"
    trigger = _TRIGGERS[reaction.on].format(
        cards=subject(cards),
        what=trait(reaction.what) if reaction.what in STATUSES else f"a {reaction.what}",
        place=PLACES[reaction.place],
        who="you" if mine else "your opponent",
        s="" if mine else "s",
    )
    if reaction.on == "plays" and cards.whose == "you":
        trigger = f"Whenever you play {subject(cards, owned=False)}"
    if reaction.on == "leaves" and cards.pick == "me":
        trigger += " play"
    if reaction.test:
        trigger += f", if {condition(reaction.test)}"
    return ("{I} " if reaction.support else "") + f"{trigger} — {sentences(reaction.effects)}"


def action_text(action: Action) -> str:
    costs = ["{D}"] if action.support else []
    for cost in action.costs:
        if cost.do == "exhaust" and cost.cards.pick == "me":
            costs.append("{T}")
        else:
            costs.append(f"{{{cost.n}}}" if cost.do == "pay" else capital(clause(cost)))
    only = f" Use this only while {condition(action.test)}." if action.test else ""
    return f"{', '.join(costs)}: {sentences(action.effects)}{only}"


def sentences(effects: Sequence[Effect]) -> str:
    return " ".join(_sentence(effect) for effect in effects)


def clauses(effects: Sequence[Effect]) -> str:
    return " and ".join(clause(effect) for effect in effects)


def _sentence(effect: Effect) -> str:
    if effect.do == "choose":
        modes = "".join(f"\n• {sentences((part,))}" for part in effect.parts)
        return f"Pick {'up to ' if effect.may else ''}{amount(effect.n)} of these:{modes}"
    text = capital(("you may " if effect.may else "") + clause(effect)) + "."
    if effect.then and effect.do != "if":
        text += f" If you do, {clauses(effect.then)}."
    if effect.otherwise:
        text += f" If not, {clauses(effect.otherwise)}."
    return text


def _provided(test: Condition | None, text: str) -> str:
    return f"if {condition(test)}, {text}" if test else text


def clause(effect: Effect) -> str:
    """One action as an order, without its `may`, `then` and `otherwise`."""
    text = _order(effect)
    if effect.who == "you":
        return text
    if effect.do == "create":
        return f"{text} for {_ACTORS[effect.who]}"
    return f"{_ACTORS[effect.who]} must {text.replace('your ', 'their ')}"


def _order(effect: Effect) -> str:
    cards, n, what = noun(effect.cards), effect.n, effect.what
    if effect.do in _COUNTED:
        template, unit = _COUNTED[effect.do]
        return template.format(counted(n, unit))
    counter = "boost" if what == "boost" else f"{what} counter".strip()
    match effect.do:
        case "gain" if what in STATUSES:
            return f"make {cards} {trait(what)}"
        case "gain":
            most = f", to at most {effect.limit}" if effect.limit else ""
            each = "each of " if effect.cards.count > 1 else ""
            return f"put {counted(n, counter)} on {each}{cards}{most}"
        case "lose" | "spend":
            lost = trait(what) if what in STATUSES else counted(n, counter)
            return f"take {lost} off {cards}"
        case "send":
            text = _DESTINATIONS[effect.to].format(cards=cards)
            return text.replace("its owner's", "your") if effect.cards.whose == "you" else text
        case "activate":
            return f"trigger the {_SYMBOLS[what]} abilities of {cards}"
        case "play":
            price = " for free" if what == "free" else f" for {amount(n)} less" if n else ""
            return f"play {cards}{price}"
        case "resupply":
            keyword = "[Exhausted Resupply]" if what else "[Resupply]"
            return keyword if n == 1 else f"{keyword} {amount(n)} times"
        case "create" if effect.to:
            return f"create {counted(n, what)}"
        case "create" if effect.place == "split":
            return f"create {counted(n, what)}, each in an Expedition of your choice"
        case "create":
            return f"create {counted(n, what)} in {PLACES[effect.place]}"
        case "discount":
            price = "nothing" if n == ANY_NUMBER else f"{{{amount(n)}}} less"
            return f"pay {price} for {_your_next(effect)}"
        case "next":
            return f"when you play {_your_next(effect)}, {clauses(effect.parts)}"
        case "if" if effect.test and effect.test.of == "result":
            return f"on {condition(effect.test)}, {_branch(effect.then)}"
        case "if":
            return _provided(effect.test, _branch(effect.then))
        case "all":
            return clauses(effect.parts)
        case "choose":
            return either([clause(part) for part in effect.parts])
        case "repeat":
            return f"do this {counted(n, 'time')}: {clauses(effect.parts)}"
        case "after_rest":
            return f"after Rest, {clauses(effect.parts)}"
    return _VERBS[effect.do].format(cards=cards, n=amount(n), place=PLACES[effect.place])


def _branch(effects: Sequence[Effect]) -> str:
    return " and ".join(("you may " if each.may else "") + clause(each) for each in effects)


def _your_next(effect: Effect) -> str:
    card = subject(effect.cards, owned=False).split(" ", 1)[1]
    return f"your next {card} this {effect.what.replace('afternoon', 'Afternoon')}"
