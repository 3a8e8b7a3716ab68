"""Puts abilities into English: the text of bundled cards, and the prompts of a match."""

import re
from collections.abc import Sequence

from games.altered.phrases import (
    PLACES,
    a,
    amount,
    capital,
    condition,
    counted,
    either,
    noun,
    proviso,
    subject,
    trait,
)
from games.altered.vocabulary import (
    ANY_NUMBER,
    STATUSES,
    Abilities,
    Action,
    Condition,
    Count,
    Effect,
    Passive,
    Reaction,
)

_ACTORS = {
    "opponent": "your opponent",
    "each": "each player",
    "target": "a player of your choice",
    "owner": "its owner",
}
_DESTINATIONS = {
    "reserve": "move {cards} to Reserve",
    "discard": "discard {cards}",
    "hand": "return {cards} to its owner's hand",
    "deck": "put {cards} on top of its owner's deck",
    "mana": "turn {cards} into a Mana Orb",
    "expedition": "put {cards} into your Expeditions",
}
_VERBS = {
    "target": "choose {cards}",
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
    "joins": "Whenever {cards} enters play",
    "creates": "Whenever you create {cards}",
    "leaves": "When {cards} leaves {zone}",
    "reserved": "When {cards} goes to Reserve{origin}",
    "discarded": "Whenever {cards} is discarded",
    "sacrificed": "Whenever {cards} is sacrificed",
    "gains": "Whenever {cards} gets {what}",
    "exhausts": "Whenever you exhaust {cards}",
    "rolls": "Whenever {who} roll{s} dice",
    "draws": "Whenever {who} draw{s} cards or use{s} [Resupply]",
    "passes_first": "Whenever you are the first to pass",
    "gives": "Whenever you make a [Gift]",
    "advances": "Whenever {place} advances{terrain}",
    "stalls": "Whenever {place} fails to advance at Dusk",
}
_YOUR_DOING = {"plays": "play", "sacrificed": "sacrifice"}
_ORIGINS = {
    "expedition": " from an Expedition",
    "hand": " from your hand",
    "deck": " from your deck",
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
    "level": "all three statistics of {cards} match its highest one",
    "grant": "{cards} has this ability: “{{R}} {Effects}”",
    "silence": "{cards} is unable to use its {{J}}, {{H}} and {{R}} abilities",
    "cheaper": "the cost of {cards} is lower by {n}",
    "dearer": "{cards} costs {n} more",
    "minimum_cost": "{cards} costs at least {n}",
    "bargain": "as you play this card, you may {effects} to pay {{{n}}} less",
    "unplayable": "this card can't be played",
    "play_exhausted": "you can play {cards} even while exhausted",
    "stay_exhausted": "Morning doesn't ready {cards}",
    "no_counters": "{cards} is unable to gain counters",
    "gain_instead": "rather than let this card become {what}, {effects}",
    "leave_to_mana": "this card {may}become{s} a Mana Orb instead of leaving play",
    "extra_die": "whenever you roll, roll one extra die and then drop a die of your choice",
    "die_bonus": "you can add 1 to your rolls",
    "resupply_two": "your [Resupply] turns up two cards: keep either one and discard the other",
    "blind_morning": "each Morning, draw one card and take your Mana Orb from your deck",
    "reserve_limit": "{whose} Reserve limit changes by {n}",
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
            Effects=sentences(passive.effects),
            whose="each player's" if passive.what == "each" else "your",
            may="may " if passive.may else "",
            s="" if passive.may else "s",
        )
        if passive.rule == "play_exhausted" and passive.place:
            text += f", into {PLACES[passive.place]}"
        if passive.limit:
            text += f", but never below {passive.limit}"
        if passive.may and passive.effects:
            text += f". If it doesn't, {clauses(passive.effects)}"
    return ("{I} " if passive.support else "") + capital(_provided(passive.test, text)) + "."


def reaction_text(reaction: Reaction) -> str:
    if reaction.on in _SYMBOLS:
        return f"{_SYMBOLS[reaction.on]} {sentences(reaction.effects)}"
    cards, mine = reaction.cards, reaction.who == "you"
    trigger = _TRIGGERS[reaction.on].format(
        cards=subject(cards),
        what=trait(reaction.what) if reaction.what in STATUSES else a(_counter(reaction.what)),
        place=PLACES[reaction.place].replace("each of", "one of"),
        terrain=f" by {reaction.what.title()}" if reaction.what else "",
        origin=_ORIGINS.get(reaction.what, ""),
        zone="the Reserve" if cards.zones == ("reserve",) else "play",
        who="you" if mine else "your opponent",
        s="" if mine else "s",
    )
    if reaction.on in _YOUR_DOING and cards.whose == "you":
        trigger = f"Whenever you {_YOUR_DOING[reaction.on]} {subject(cards, owned=False)}"
    if reaction.what == "afternoon":
        trigger += " in the Afternoon"
    if reaction.test:
        trigger += f", {proviso(reaction.test)}"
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
    return " and ".join(_nested(effect) for effect in effects)


def _nested(effect: Effect) -> str:
    """All of an effect, inside the sentence of another."""
    text = _offer(effect)
    if effect.then and effect.do != "if":
        text += f" (and if so, {clauses(effect.then)})"
    return f"{text} (or else {clauses(effect.otherwise)})" if effect.otherwise else text


def _offer(effect: Effect) -> str:
    if not effect.may:
        return clause(effect)
    return f"you may {clause(effect)}" if effect.who == "you" else _their_order(effect, "may ")


def _sentence(effect: Effect) -> str:
    if effect.do == "choose":
        modes = "".join(f"\n• {sentences((part,))}" for part in effect.parts)
        return f"Choose {'up to ' if effect.may else ''}{amount(effect.n)} of these:{modes}"
    text = capital(_offer(effect)) + "."
    if effect.then and effect.do != "if":
        text += f" If you do, {clauses(effect.then)}."
    if effect.otherwise:
        text += f" If not, {clauses(effect.otherwise)}."
    return text


def _provided(test: Condition | None, text: str) -> str:
    return f"{proviso(test)}, {text}" if test else text


def clause(effect: Effect) -> str:
    """One action as an order, without its `may`, `then` and `otherwise`."""
    return _order(effect) if effect.who == "you" else _their_order(effect)


def _their_order(effect: Effect, modal: str = "") -> str:
    text = _order(effect)
    if effect.do == "create":
        return f"{text.replace('your ', 'the ')} for {_ACTORS[effect.who]}"
    text = text.replace("your ", "their ").replace("you control", "they control")
    if not modal:
        text = f"uses {text}" if text[0] == "[" else re.sub(r"\w+", _third_person, text, count=1)
    return f"{_ACTORS[effect.who]} {modal}{text}"


def _third_person(verb: re.Match[str]) -> str:
    return verb[0] + ("es" if verb[0].endswith(("s", "ch")) else "s")


def _order(effect: Effect) -> str:
    cards, n, what = noun(effect.cards), effect.n, effect.what
    if effect.do in _COUNTED:
        template, unit = _COUNTED[effect.do]
        return template.format(counted(n, unit))
    counter = _counter(what)
    match effect.do:
        case "gain" if what in STATUSES:
            is_short = effect.cards.pick in ("me", "it")
            return f"make {cards} {trait(what)}" if is_short else f"give {trait(what)} to {cards}"
        case "gain" if isinstance(n, Count):
            return f"give {cards} {counted(n, counter)}"
        case "gain":
            most = f", to at most {effect.limit}" if effect.limit else ""
            each = "each of " if effect.cards.count > 1 else ""
            return f"put {counted(n, counter)} on {each}{cards}{most}"
        case "lose" | "spend":
            lost = trait(what) if what in STATUSES else counted(n, counter)
            return f"remove {lost} from {cards}"
        case "send":
            text = _DESTINATIONS[effect.to].format(cards=cards.replace(" in your ", " from your "))
            return text.replace("its owner's", "your") if effect.cards.whose == "you" else text
        case "activate":
            if effect.cards.pick == "it":
                return f"trigger its {_SYMBOLS[what]} abilities"
            return f"trigger the {_SYMBOLS[what]} abilities of {cards}"
        case "play":
            price = " for free" if what == "free" else f" for {amount(n)} less" if n else ""
            where = f" into {PLACES[effect.place]}" if effect.place else ""
            return f"play {cards}{where}{price}"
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
            least = f", but never below {effect.limit}" if effect.limit else ""
            return f"pay {price} for {_your_next(effect)}{least}"
        case "next":
            return f"when you play {_your_next(effect)}, {clauses(effect.parts)}"
        case "if" if effect.test and effect.test.of == "result":
            return f"on a result of {condition(effect.test)}, {clauses(effect.then)}"
        case "if":
            return _provided(effect.test, clauses(effect.then))
        case "all" if effect.parts[0].who == "opponent":
            return f"see to it that {clauses(effect.parts)}"
        case "all":
            return clauses(effect.parts)
        case "choose":
            modes = either([_nested(part) for part in effect.parts])
            return modes if n == 1 else f"choose {amount(n)} of these: {modes}"
        case "repeat":
            return f"do this {counted(n, 'time')}: {clauses(effect.parts)}"
        case "after_rest":
            return f"after Rest, {clauses(effect.parts)}"
    return _VERBS[effect.do].format(cards=cards, n=amount(n), place=PLACES[effect.place])


def _counter(kind: str) -> str:
    return "boost" if kind == "boost" else f"{kind} counter".strip()


def _your_next(effect: Effect) -> str:
    card = subject(effect.cards, owned=False).split(" ", 1)[1]
    return f"your next {card} this {effect.what.replace('afternoon', 'Afternoon')}"
