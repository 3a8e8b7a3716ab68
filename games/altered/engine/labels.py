"""How options read."""

from games.altered.clauses import sentences
from games.altered.engine.board import card_ref, expedition_ref, marker_ref
from games.altered.engine.costs import affordable_sides, bargain, price, sides, way_cost
from games.altered.engine.playing import action_of
from games.altered.engine.speech import Terrains, region_name
from games.altered.engine.state import NOWHERE, PLACES, SIDES, Card
from games.altered.engine.table import Cause, Table
from games.altered.wording import plain
from games.engine.board import seat_ref, zone_ref
from games.engine.events import Choice, Label, Many, Option
from games.words import capitalised, listed

_PLAIN = {"pass": "Pass for the rest of the Day", "yes": "Yes", "no": "No"}
_ZONES = {
    "hand": "hand",
    "deck": "deck",
    "reserve": "Reserve",
    "landmarks": "Landmarks",
    "hero": "Hero zone",
    "mana": "Mana zone",
    "discard": "discard pile",
    "limbo": "revealed cards",
}


def label(table: Table, choice: Choice, option: Option) -> Label:
    match option:
        case ("play" | "scout" | "temple" as way, card):
            text = _playing(table, choice, way, card)
            return Label(text, _ref(choice, card), _homes(table, choice, way, card))
        case ("act", card, number):
            quick = action_of(table, card, number)
            verb = "Discard {} for its support" if quick.support else "Use {}"
            text = f"{verb.format(table.name(card))}: {plain(sentences(quick.effects))}"
            return Label(text, card_ref(card))
        case ("orb", card):
            return Label(
                f"Make {table.name(card)} a Mana Orb",
                card_ref(card),
                (zone_ref("mana", choice.seat),),
            )
        case ("drop", card):
            return Label(f"Give up {table.name(card)}", card_ref(card))
        case ("card", card, toll):
            tough = f", paying {toll} for Tough" if toll else ""
            return Label(f"{table.name(card)} ({_where(choice, card)}){tough}", _ref(choice, card))
        case ("place", place):
            text = f"{_whose(choice, place >> 1)} {SIDES[place & 1]} Expedition"
            return Label(capitalised(text), marker_ref(place), (expedition_ref(place),))
        case ("player", seat):
            whom = "Yourself" if seat == choice.seat else f"{{seat{seat}}}"
            return Label(whom, to=(seat_ref(seat),))
        case ("reaction", index, card):
            text = _reaction(table, choice, index)
            return Label(text, _ref(choice, card))
        case ("mode", index):
            return Label(plain(sentences((choice.args[1].effect.parts[index],))))  # type: ignore[attr-defined]
        case ("unseen", kind):
            return Label(table.kinds[kind].name, card=table.kinds[kind].code)
        case ("marker", terrains, origin, region):
            source = "" if origin == NOWHERE else f" from {region_name(origin)}"
            return Label(f"{Terrains(terrains)} Marker{source} to {_region(table, choice, region)}")
        case ("die", face):
            return Label(f"Keep the {face}")
        case ("counter", what):
            return Label("A boost" if what == "boost" else f"One {what} counter")
        case ("counters", boosts, others, what):
            parts = (Many(boosts, "boost"), Many(others, f"{what} counter"))
            return Label(
                " and ".join(
                    str(part) for part, n in zip(parts, (boosts, others), strict=True) if n
                )
            )
        case ("number", number):
            return Label(str(number))
        case ("done",) if choice.kind == "orb":
            return Label("Add no Mana Orb")
        case ("done",):
            return Label("No more" if choice.kind == "card" and choice.args[2] else "Decline")
    return Label(_PLAIN[option[0]])


def _ref(choice: Choice, card: Card) -> str:
    """The card's piece, if the player's board has one."""
    is_hidden = card.zone in ("hand", "mana") and card.seat != choice.seat
    return "" if card.gone or is_hidden else card_ref(card)


def _homes(table: Table, choice: Choice, way: str, card: Card) -> tuple[str, ...]:
    """Where the card may be played. An effect that plays it may narrow that, so none is named."""
    kind, seat = table.kinds[way_cost(table, way, card)[0].kind], choice.seat
    if kind.home == "landmarks":
        return (zone_ref("landmarks", seat),)
    if kind.home != "expedition" or choice.kind != "turn":
        return ()
    if kind.is_priced_by_side:
        return tuple(map(expedition_ref, affordable_sides(table, seat, card, 0, way)))
    return tuple(map(expedition_ref, sides(table, seat, card)))


def _playing(table: Table, choice: Choice, way: str, card: Card) -> str:
    discounts = choice.args[2] if choice.kind == "extra" else {}
    assert isinstance(discounts, dict)
    discount = discounts.get(card.id, 0)
    card, printed = way_cost(table, way, card)
    cost = f"{price(table, choice.seat, card, printed, discount)} mana"
    if way == "play" and bargain(table, card):
        cost += " or less"
    elif table.kinds[card.kind].is_priced_by_side:
        cost += " in the cheaper Expedition"
    origin = " from Reserve" if card.zone == "reserve" else ""
    if way == "temple":
        return f"Make {table.name(card)}{origin} a Temple ({cost})"
    return f"{way.title()} {table.name(card)}{origin} ({cost})"


def _reaction(table: Table, choice: Choice, index: int) -> str:
    """Among copies of one ability, it also says which card each comes from or is about."""
    waiting: list[Cause] = choice.args[0]  # type: ignore[assignment]
    cause = waiting[index]
    text = f"{table.name(cause.card)}: {plain(sentences(cause.effects))}"
    offered = [waiting[option[1]] for option in choice.options if option[0] == "reaction"]
    if (
        sum((each.card.kind, each.effects) == (cause.card.kind, cause.effects) for each in offered)
        == 1
    ):
        return text
    about = [f"in {_where(choice, cause.last)}"]
    about += [
        f"for {table.name(card)} in {_where(choice, card)}"
        for card in cause.it
        if card is not cause.card
    ]
    about += [f"for the {SIDES[place & 1]} Expedition" for place in cause.places]
    about += [f"after a {cause.result}"] if cause.result else []
    return f"{text} ({', '.join(about)})"


def _region(table: Table, choice: Choice, region: int) -> str:
    there = [
        f"{_whose(choice, place >> 1)} {SIDES[place & 1]}"
        for place in PLACES
        if table.state.region_of(place) == region
    ]
    return region_name(region) + (f", with {listed(there)}" if there else "")


def _whose(choice: Choice, seat: int) -> str:
    return "your" if seat == choice.seat else f"{{seat{seat}}}'s"


def _where(choice: Choice, card: Card) -> str:
    zone = _ZONES.get(card.zone) or f"{SIDES[card.place & 1]} Expedition"
    return f"{_whose(choice, card.seat)} {zone}"
