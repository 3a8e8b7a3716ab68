"""How options read."""

from games.altered.clauses import sentences
from games.altered.engine.board import card_ref, marker_ref
from games.altered.engine.costs import bargain, price, printed_cost, scout_cost
from games.altered.engine.playing import action_of
from games.altered.engine.state import SIDES, Card
from games.altered.engine.table import Table
from games.altered.wording import plain
from games.engine.events import Choice, Label, Option
from games.words import capitalised

_PLAIN = {"pass": "Pass for the rest of the Day", "yes": "Yes", "no": "No"}
_ZONES = {
    "hand": "hand",
    "reserve": "Reserve",
    "landmarks": "Landmarks",
    "hero": "Hero zone",
    "mana": "Mana zone",
    "discard": "discard pile",
    "limbo": "revealed cards",
}


def label(table: Table, choice: Choice, option: Option) -> Label:
    match option:
        case ("play" | "scout" as way, card):
            return Label(_playing(table, choice, way, card), card_ref(card))
        case ("act", card, number):
            quick = action_of(table, card, number)
            verb = "Discard {} for its support" if quick.support else "Use {}"
            text = f"{verb.format(table.name(card))}: {plain(sentences(quick.effects))}"
            return Label(text, card_ref(card))
        case ("orb", card):
            return Label(f"Make {table.name(card)} a Mana Orb", card_ref(card))
        case ("drop", card):
            return Label(f"Give up {table.name(card)}", card_ref(card))
        case ("card", card, toll):
            tough = f", paying {toll} for Tough" if toll else ""
            return Label(f"{table.name(card)} ({_where(choice, card)}){tough}", card_ref(card))
        case ("place", place):
            text = f"{_whose(choice, place >> 1)} {SIDES[place & 1]} Expedition"
            return Label(capitalised(text), marker_ref(place))
        case ("player", seat):
            return Label("Yourself" if seat == choice.seat else f"{{seat{seat}}}")
        case ("reaction", index, card):
            effects = choice.args[0][index].effects  # type: ignore[index]
            text = f"{table.name(card)}: {plain(sentences(effects))}"
            return Label(text, "" if card.gone else card_ref(card))
        case ("mode", index):
            return Label(plain(sentences((choice.args[1].effect.parts[index],))))  # type: ignore[attr-defined]
        case ("die", face):
            return Label(f"Keep the {face}")
        case ("number", number):
            return Label(str(number))
        case ("done",) if choice.kind == "orb":
            return Label("Add no Mana Orb")
        case ("done",):
            return Label("No more" if choice.kind == "card" and choice.args[2] else "Decline")
    return Label(_PLAIN[option[0]])


def _playing(table: Table, choice: Choice, way: str, card: Card) -> str:
    discount = choice.args[2] if choice.kind == "extra" else 0
    assert isinstance(discount, int)
    printed = scout_cost(table, card) or 0 if way == "scout" else printed_cost(table, card)
    cost = f"{price(table, choice.seat, card, printed, discount)} mana"
    if way == "play" and bargain(table, card):
        cost += " or less"
    origin = " from Reserve" if card.zone == "reserve" else ""
    return f"{way.title()} {table.name(card)}{origin} ({cost})"


def _whose(choice: Choice, seat: int) -> str:
    return "your" if seat == choice.seat else f"{{seat{seat}}}'s"


def _where(choice: Choice, card: Card) -> str:
    zone = _ZONES.get(card.zone) or f"{SIDES[card.place & 1]} Expedition"
    return f"{_whose(choice, card.seat)} {zone}"
