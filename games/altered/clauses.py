"""Puts effects into English, for card text and for the prompts of a match."""

import re
from collections.abc import Sequence

from games.altered.phrases import PLACES, amount, condition, counted, noun, proviso, subject, trait
from games.altered.vocabulary import ANY_NUMBER, STATUSES, Condition, Count, Effect
from games.words import capitalised, listed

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
SYMBOLS = {"join": "{J}", "hand": "{H}", "reserve": "{R}"}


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
    text = capitalised(_offer(effect)) + "."
    if effect.then and effect.do != "if":
        text += f" If you do, {clauses(effect.then)}."
    if effect.otherwise:
        text += f" If not, {clauses(effect.otherwise)}."
    return text


def provided(test: Condition | None, text: str) -> str:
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
    counter = counter_name(what)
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
                return f"trigger its {SYMBOLS[what]} abilities"
            return f"trigger the {SYMBOLS[what]} abilities of {cards}"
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
            return provided(effect.test, clauses(effect.then))
        case "all" if effect.parts[0].who == "opponent":
            return f"see to it that {clauses(effect.parts)}"
        case "all":
            return clauses(effect.parts)
        case "choose":
            modes = listed([_nested(part) for part in effect.parts], "or")
            return modes if n == 1 else f"choose {amount(n)} of these: {modes}"
        case "repeat":
            return f"do this {counted(n, 'time')}: {clauses(effect.parts)}"
        case "after_rest":
            return f"after Rest, {clauses(effect.parts)}"
    return _VERBS[effect.do].format(cards=cards, n=amount(n), place=PLACES[effect.place])


def counter_name(kind: str) -> str:
    return "boost" if kind == "boost" else f"{kind} counter".strip()


def _your_next(effect: Effect) -> str:
    card = subject(effect.cards, owned=False).split(" ", 1)[1]
    return f"your next {card} this {effect.what.replace('afternoon', 'Afternoon')}"
