"""Puts effects into English, for card text and for the prompts of a match."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from games.altered.phrases import (
    amount,
    condition,
    counted,
    expeditions,
    noun,
    proviso,
    subject,
    trait,
)
from games.altered.vocabulary import ANY_NUMBER, STATUSES, Condition, Count, Effect
from games.words import capitalised, listed

_ACTORS = {
    "opponent": "your opponent",
    "each": "each player",
    "target": "a player of your choice",
    "owner": "its owner",
    "controller": "the player who controlled it",
    "my_owner": "this card's owner",
    "that": "that player",
}
_DESTINATIONS = {
    "reserve": "move {cards} to Reserve",
    "discard": "discard {cards}",
    "hand": "return {cards} to its owner's hand",
    "deck": "put {cards} on top of its owner's deck",
    "mana": "turn {cards} into a Mana Orb",
    "expedition": "put {cards} into your Expeditions",
    "landmarks": "put {cards} into your Landmarks",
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
    "advance": "move {place} {regions} forward",
    "retreat": "push {place} {regions} back",
    "halt": "stop {place} from advancing today",
    "ascend": "make {place} [Ascend]",
    "complete": "complete {cards}",
    "copy_subtypes": "give this card the subtypes of {cards}",
    "pick_player": "choose a player",
    "extra_turn": "take another turn after this one",
    "share_gift": "receive the same [Gift]",
    "gain_markers": "put a Terrain Marker of each terrain on this card",
    "move_marker": "move a {What} Terrain Marker from any region to this card's",
    "create_signature": "create your Hero's Signature token in your Reserve",
    "further": "have it advance one more region",
    "stay": "have it stay where it is",
}
_PRICES = {
    "free": " for free",
    "free_as_hand": " for free, as if from hand",
    "hand_cost": ", paying its Hand Cost from Reserve if you wish",
}
_AWAITED = {
    "joins": "{cards} arrives",
    "uses_support": "a {{D}} ability is activated",
    "uses_exhaust": "a {{T}} ability is activated",
}
_COUNTED = {
    "draw": ("draw {}", "card"),
    "reveal": ("turn up {} from your deck", "card"),
    "grow": ("turn {} from the top of your deck into mana", "card"),
    "ready_orbs": ("ready {}", "Mana Orb"),
    "keep_one": ("look at {} from your deck, keep one in hand and discard the rest", "card"),
}
SYMBOLS = {"join": "{J}", "hand": "{H}", "reserve": "{R}"}
_ABILITIES = {**SYMBOLS, "support": "{D}"}


def sentences(effects: Sequence[Effect]) -> str:
    return " ".join(_sentence(effect) for effect in effects)


def clauses(effects: Sequence[Effect]) -> str:
    """Brackets close a part that would otherwise seem to govern those after it."""
    parts = [_nested(effect) for effect in effects]
    for index, effect in enumerate(effects[:-1]):
        if effect.test or effect.may or effect.parts:
            parts[index] = f"({parts[index]})"
    return " and ".join(parts)


def _nested(effect: Effect) -> str:
    """All of an effect, inside the sentence of another."""
    if effect.who != "you" and (effect.then or effect.otherwise):
        return _as_them(effect.who, _nested(replace(effect, who="you")))
    text = _offer(effect)
    if effect.then and effect.do != "if":
        text += f" (and if so, {clauses(effect.then)})"
    if effect.otherwise:
        text += f" (or else {clauses(effect.otherwise)})"
    return text


def _as_them(who: str, text: str) -> str:
    return f"{_ACTORS[who]} follows this: “{text}”"


def _offer(effect: Effect) -> str:
    text = clause(effect)
    if effect.may:
        text = f"you may {text}" if effect.who == "you" else _their_order(effect, "may ")
    return text if effect.do == "if" else provided(effect.test, text)


def _sentence(effect: Effect) -> str:
    if effect.who != "you" and (effect.then or effect.otherwise):
        return capitalised(_as_them(effect.who, _nested(replace(effect, who="you")))) + "."
    if effect == Effect("choose", n=effect.n, may=effect.may, parts=effect.parts):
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
    # Turning "your" into "their" is safe only where nobody else is spoken of.
    if effect.parts or effect.test or "opponent" in text or (effect.do == "create" and modal):
        return _as_them(effect.who, f"you may {text}" if modal else text)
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
    place = expeditions(effect.place, effect.being, effect.expeditions, effect.up_to)
    least = f", but never below {effect.limit}" if effect.limit else ""
    most = f", to at most {effect.limit}" if effect.limit else ""
    match effect.do:
        case "gain" if what in STATUSES:
            is_short = effect.cards.pick in ("me", "it")
            return f"make {cards} {trait(what)}" if is_short else f"give {trait(what)} to {cards}"
        case "gain" if isinstance(n, Count):
            return f"give {cards} {counted(n, counter)}{most}"
        case "gain":
            each = "each of " if effect.cards.count > 1 else ""
            return f"put {counted(n, counter)} on {each}{cards}{most}"
        case "distribute":
            return f"share out {counted(n, counter)} among {cards}"
        case "spend" if n == ANY_NUMBER:
            return f"remove any number of {counter}s from {cards}"
        case "lose" | "spend":
            lost = trait(what) if what in STATUSES else counted(n, counter)
            return f"remove {'up to ' * effect.up_to}{lost} from {cards}"
        case "raise_result" if what:
            return f"remove any number of {counter}s from {cards} to add as much to the roll"
        case "sabotage" if effect.cards.pick != "me":
            return f"[Sabotage] {cards}"
        case "take":
            return f"take control of {cards}{f', into {place}' if place else ''}"
        case "send" if what == "position":
            return f"put {cards} into its owner's deck, as far from the top as {amount(n)}"
        case "send":
            text = _DESTINATIONS[effect.to].format(cards=cards.replace(" in your ", " from your "))
            text = text.replace("a Mana Orb", "a ready Mana Orb") if what == "ready" else text
            text = text.replace("your Expeditions", place) if place else text
            return text.replace("its owner's", "your") if effect.cards.whose == "you" else text
        case "activate":
            some = f"{effect.limit} of " if effect.limit else ""
            if cards == "it":
                return f"trigger {some}its {_ABILITIES[what]} abilities"
            return f"trigger {some}the {_ABILITIES[what]} abilities of {cards}"
        case "borrow":
            return (
                f"trigger, as this card's, {amount(n)} of the {SYMBOLS[what]} abilities of {cards}"
            )
        case "play":
            price = _PRICES.get(what) or (f" for {amount(n)} less" if n else "")
            return f"play {cards}{f' into {place}' if place else ''}{price}{least}"
        case "pay_x":
            return "pay {X}" if n == ANY_NUMBER else f"pay {{X}}, up to {amount(n)}"
        case "mark":
            marker = {"own": "one of this card's Terrain Markers", "": "any Terrain Marker"}
            return (
                f"put {marker.get(what) or f'a {what.title()} Terrain Marker'} on a visible region"
            )
        case "resupply":
            keyword = "[Exhausted Resupply]" if what else "[Resupply]"
            return keyword if n == 1 else f"{keyword} {amount(n)} times"
        case "create" if effect.to == "reserve":
            return f"create {counted(n, what)} in your Reserve"
        case "create" if effect.to:
            return f"create {counted(n, what)}"
        case "create" if effect.place == "split":
            return f"create {counted(n, what)}, each in {expeditions('target', effect.being)}"
        case "create":
            return f"create {counted(n, what)} in {place}"
        case "discount":
            price = "nothing" if n == ANY_NUMBER else f"{{{amount(n)}}} less"
            return f"pay {price} for {_your_next(effect)}{least}"
        case "next":
            return f"when you play {_your_next(effect)}, {clauses(effect.parts)}"
        case "next_time":
            event = _AWAITED[effect.on].format(cards=subject(effect.cards))
            return f"the next time that {event} this {what}, {clauses(effect.parts)}"
        case "impose":
            from games.altered.wording import passive_text  # it words effects in turn

            return f"for the rest of the Day: “{' '.join(map(passive_text, effect.passives))}”"
        case "if" if effect.test and effect.test.of == "result" and not effect.test.unless:
            return f"on a result of {condition(effect.test)}, {clauses(effect.then)}"
        case "if":
            return provided(effect.test, clauses(effect.then))
        case "all" if any(
            first.who == "opponent" and first.do != "create" for first in effect.parts[:1]
        ):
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
    regions = "one region" if n == 1 else counted(n, "region")
    return _VERBS[effect.do].format(
        cards=cards, n=amount(n), place=place, regions=regions, What=what.title()
    )


def counter_name(kind: str) -> str:
    return "boost" if kind == "boost" else f"{kind} counter".strip()


def _your_next(effect: Effect) -> str:
    card = subject(effect.cards, owned=False).split(" ", 1)[1]
    return f"your next {card} this {effect.what.replace('afternoon', 'Afternoon')}"
