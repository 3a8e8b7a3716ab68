"""Builds the state that a scenario's `position` describes."""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from games.altered.definitions import Definition, Entry, definitions
from games.altered.engine.adventure import reveal_tumult
from games.altered.engine.kinds import Cards
from games.altered.engine.setup import empty_table, with_tokens
from games.altered.engine.state import NOWHERE, PLACES, TERRAIN_BITS, Marker, State
from games.altered.engine.table import Table
from games.altered.reading import definition
from games.data import DataError, read_position
from games.engine.modes import Setup
from games.spec import Data

FILLER = "Ordis Trooper"
_BEFORE = {"Morning": "Night", "Noon": "Morning", "Dusk": "Afternoon", "Night": "Dusk"}
Terrain = Literal["forest", "mountain", "water"]


class Placed(Data, frozen=True):
    """A card and what is on it. A bare name means the Common; `Name (R1)` is another version."""

    name: str
    boosts: int = 0
    counters: int = 0
    counter: str = ""
    fleeting: bool = False
    anchored: bool = False
    asleep: bool = False
    exhausted: bool = False
    completed: bool = False
    temple: bool = False


Pile = tuple[str | Placed, ...]


class Side(Data, frozen=True):
    hero: Pile = ()
    hand: Pile = ()
    hero_expedition: Pile = ()
    companion_expedition: Pile = ()
    landmarks: Pile = ()
    reserve: Pile = ()
    discard: Pile = ()
    deck: tuple[str, ...] = (FILLER,) * 10  # top card first
    mana: int = 3
    steps: tuple[int, int] = (0, 0)  # of the Hero and the Companion
    passed: bool = False

    def piles(self, seat: int) -> list[tuple[str, int, list[Placed]]]:
        named = [(zone, NOWHERE, getattr(self, zone)) for zone in ("hero", "landmarks", "reserve")]
        named += [("expedition", 2 * seat, self.hero_expedition)]
        named += [("expedition", 2 * seat + 1, self.companion_expedition)]
        named += [("hand", NOWHERE, self.hand), ("discard", NOWHERE, self.discard)]
        named += [("mana", NOWHERE, (FILLER,) * self.mana)]
        return [
            (zone, place, [Placed(each) if isinstance(each, str) else each for each in pile])
            for zone, place, pile in named
        ]


class PlacedMarker(Data, frozen=True):
    terrain: Terrain
    region: int = NOWHERE  # from 0, the Hero region; by default it is on the Hero of `seat`
    seat: int = NOWHERE


class Position(Data, frozen=True):
    phase: Literal["Morning", "Noon", "Afternoon", "Dusk", "Night"] = "Afternoon"  # about to run
    day: int = 2
    first: int = 0  # in the Afternoon, also whose turn it is
    arena: bool = False
    tumult: tuple[tuple[Terrain, ...], ...] = (
        ("forest",),
        ("mountain", "water"),
        ("mountain",),
        ("forest", "water"),
        ("forest", "mountain"),
        ("water",),
    )
    cards: tuple[Entry, ...] = ()  # that aren't bundled
    one: Side = Side()
    two: Side = Side()
    markers: tuple[PlacedMarker, ...] = ()  # oldest first


def arrange(setup: Setup, written: dict[str, Any]) -> tuple[State, Cards]:
    position = read_position(written, Position)
    sides = (position.one, position.two)
    names = [name for side in sides for name in side.deck]
    names += [card.name for side in sides for _, _, pile in side.piles(0) for card in pile]
    imported = [definition(card) for card, _ in setup.table_deck.cards] if setup.table_deck else []
    named = {name: _definition(name, position.cards, imported) for name in names}
    cards = with_tokens(named.values())
    kinds = {name: cards.library.by_code[each.facts.code] for name, each in named.items()}
    table = empty_table(setup, cards.library)
    state = table.state
    state.round = position.day - (position.phase == "Morning")
    state.phase = _BEFORE.get(position.phase, position.phase)
    state.upcoming = position.phase.lower().replace("afternoon", "turn")
    state.first = state.initiative = position.first
    state.regions[1:-1] = [sum(TERRAIN_BITS[name] for name in each) for each in position.tumult]
    for seat, side in enumerate(sides):
        _seat(table, seat, side, kinds)
    for place in PLACES:
        list(reveal_tumult(state, place))
    state.arena = position.arena
    state.markers = [Marker(TERRAIN_BITS[m.terrain], m.region, m.seat) for m in position.markers]
    return state, cards


def _seat(table: Table, seat: int, side: Side, kinds: dict[str, int]) -> None:
    player = table.players[seat]
    player.deck = [kinds[name] for name in reversed(side.deck)]
    player.ready, player.passed = side.mana, side.passed
    for place, steps in enumerate(side.steps, 2 * seat):
        table.state.expeditions[place].steps = steps
    for zone, place, pile in side.piles(seat):
        for placed in pile:
            details = msgspec.structs.asdict(placed)
            kind = kinds[details.pop("name")]
            if details.pop("temple"):
                if kind not in table.library.temples:
                    raise DataError(f"position: {placed.name} has no Temple ability")
                kind = table.library.temples[kind]
            card = table.new_card(kind, seat, zone, place)
            table.zone(seat, zone).append(replace(card, **details))


def _definition(written: str, own: tuple[Entry, ...], imported: list[Definition]) -> Definition:
    for number, entry in enumerate(own):
        if entry.name == written:
            made = replace(entry, code=f"EXAMPLE-{number + 1}").definition()
            note = "Defined for this example, and worded by us."
            return replace(made, facts=replace(made.facts, note=note))
    name, _, version = written.removesuffix(")").partition(" (")
    for known in (imported, definitions().values()):
        versions = [each for each in known if each.facts.name == name]
        for each in sorted(versions, key=lambda each: each.facts.code.split("_")[-1]):
            if each.facts.code.endswith(version):
                return each
    raise DataError(f"position: no card is named {written}")
