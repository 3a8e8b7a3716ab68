"""The `position` table of a scenario. Cards are named by code."""

from typing import Any, Literal

from games.data import read_position
from games.engine.modes import Setup
from games.engine.rng import Rng
from games.spec import Data
from games.tbdtcg.definitions import practice_set
from games.tbdtcg.engine.settle import refresh
from games.tbdtcg.engine.state import Aligned, Cards, Player, State, Unit
from games.tbdtcg.facts import practice_facts

FILLER = "BACKBENCHER"


class Placed(Data, frozen=True):
    card: str
    lost: int = 0
    suppressed: bool = False
    aligned: tuple[str, ...] = ()


class Seat(Data, frozen=True):
    leader: str | Placed = "REGENT"
    beside_leader: str | Placed | None = None
    agents: tuple[str | Placed, ...] = ()
    institutions: tuple[str | Placed, ...] = ()
    hand: tuple[str, ...] = ()
    deck: int = 20  # so many copies of the filler card
    discard: tuple[str, ...] = ()
    reserve: int = 0


class Position(Data, frozen=True):
    """Seat 0 went first."""

    phase: Literal["Capital", "Action", "Engagement", "End", "Attrition"] = "Action"
    active: int = 0
    pool: int = 10
    seats: tuple[Seat, ...] = ()


def arrange(setup: Setup, table: dict[str, Any]) -> tuple[State, Cards]:
    position = read_position(table, Position)
    cards = Cards(practice_set(), practice_facts())
    state = State(rng=Rng.seeded(setup.seed), players=[], pool=position.pool, round=1, turn=1)
    state.phase, state.active = position.phase, position.active

    def units(seat: int, *placements: str | Placed | None) -> list[Unit]:
        return [_unit(state, cards, seat, placed) for placed in placements if placed]

    for seat in range(setup.seats):
        given = position.seats[seat] if seat < len(position.seats) else Seat()
        player = Player(
            seat=seat,
            leader_zone=units(seat, given.leader, given.beside_leader),
            agents=units(seat, *given.agents),
            institutions=units(seat, *given.institutions),
            hand=list(given.hand),
            deck=[FILLER] * given.deck,
            discard=list(given.discard),
            reserve=given.reserve,
        )
        refresh(player, cards)
        state.players.append(player)
    return state, cards


def _unit(state: State, cards: Cards, seat: int, placed: str | Placed) -> Unit:
    placed = Placed(placed) if isinstance(placed, str) else placed
    card = cards[placed.card]
    unit = Unit(state.new_id(), card.code, card.type, seat, card.strength, placed.lost)
    unit.suppressed = placed.suppressed
    unit.aligned = [Aligned(state.new_id(), code) for code in placed.aligned]
    return unit
