"""The `position` table of a scenario. Cards are given by code."""

from typing import Any

from games.data import read_position
from games.engine.modes import Setup
from games.shifters.definitions import practice_set
from games.shifters.engine.ongoing import Game
from games.shifters.engine.setup import new_state
from games.shifters.engine.state import (
    MARKERS,
    Alteration,
    Cards,
    Markers,
    Secrets,
    Shift,
    Side,
    Site,
    State,
    Unit,
)
from games.shifters.facts import facts
from games.spec import Data

FILLER = "LASCAUX"  # what decks and markers are made of


class Placed(Data, frozen=True):
    card: str
    at: str = ""  # by default, where the Shifter is
    markers: int = 0


class Seat(Data, frozen=True):
    shifter: str = "PROSPECTOR"
    locations: tuple[str, ...] = ("RESEARCH-LAB",)
    at: str = ""  # by default, the first of its Locations
    altered: tuple[str, ...] = ()
    support: tuple[str | Placed, ...] = ()
    shifts: tuple[str | Placed, ...] = ()
    completed: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()
    discard: tuple[str, ...] = ()
    deck: int = 20
    particles: int | None = None  # by default, all that its Shifts give


class Position(Data, frozen=True):
    seats: tuple[Seat, ...]
    phase: str = MARKERS
    round: int = 1


def arrange(setup: Setup, table: dict[str, Any]) -> tuple[State, Cards]:
    position = read_position(table, Position)
    seats = [*position.seats, *[Seat("REFORMER")] * (setup.seats - len(position.seats))]
    cards = Cards(practice_set(), {code: facts(card) for code, card in practice_set().items()})
    state = new_state(
        setup,
        [Side(completed=list(seat.completed), discard=list(seat.discard)) for seat in seats],
        [Secrets((), [FILLER] * seat.deck, list(seat.hand)) for seat in seats],
    )
    state.round, state.turn, state.phase = position.round, 1, position.phase
    game = Game(state, cards)
    for number, seat in enumerate(seats):
        for code in seat.locations:
            game.sites.setdefault(code, Site(code, [])).players.append(number)
    for number, seat in enumerate(seats):
        _lay_out(game, number, seat)
    given = seats[0].particles
    game.sides[0].particles = game.income(0) if given is None else given
    return state, cards


def _lay_out(game: Game, number: int, seat: Seat) -> None:
    side, secrets = game.sides[number], game.secrets[number]
    home = seat.at or seat.locations[0]
    side.shifter = Unit(game.new_id(), seat.shifter, home)
    for code in seat.altered:
        game.sites[game.cards[code].alters].alterations.append(Alteration(number, code))
    for entry in (*seat.support, *seat.shifts):
        placed = Placed(entry) if isinstance(entry, str) else entry
        card_id, site = game.new_id(), placed.at or home
        if game.cards[placed.card].type == "shift":
            secrets.shifts.append(Shift(card_id, placed.card))
        else:
            side.support.append(Unit(card_id, placed.card, site))
        if placed.markers:
            secrets.markers[card_id] = Markers(site, [FILLER] * placed.markers)
