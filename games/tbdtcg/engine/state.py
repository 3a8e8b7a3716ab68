"""A match as plain data."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from games.cards import CardFacts
from games.engine.base import BaseState
from games.tbdtcg.definitions import STRENGTHS, Card

CAPITAL, ACTION, ENGAGEMENT, END, ATTRITION = "Capital", "Action", "Engagement", "End", "Attrition"
CAPITAL_PER_TURN = 3
HAND_LIMIT = 5
UNSUPPRESS_COST = 1

Row = Literal["agents", "institutions"]


class Cards(Struct, frozen=True):
    """One match's definitions and the faces that show them, by code."""

    definitions: dict[str, Card]
    faces: dict[str, CardFacts]

    def __getitem__(self, code: str) -> Card:
        return self.definitions[code]


class Aligned(Struct):
    id: int
    code: str


class Unit(Struct):
    """A Leader, Agent or Institution in play. It gets its id as it is played."""

    id: int
    code: str
    type: str
    seat: int
    full: int  # printed strength plus bonuses, kept current by `settle.refresh`
    lost: int = 0
    pending: int = 0  # damage or Attrition that is assigned but not yet resolved
    suppressed: bool = False
    used: bool = False  # its ability, this turn
    aligned: list[Aligned] = []

    @property
    def strength(self) -> int:
        return self.full - self.lost if self.full > self.lost else 0

    @property
    def codes(self) -> list[str]:
        """This card, then those aligned to it."""
        return [self.code, *(aligned.code for aligned in self.aligned)]

    @property
    def strength_name(self) -> str:
        return STRENGTHS[self.type].title()


class Side(Struct, kw_only=True):
    """What everyone can see of a player."""

    seat: int
    leader_zone: list[Unit] = []  # the Leader, then perhaps an Agent+
    agents: list[Unit] = []
    institutions: list[Unit] = []
    discard: list[str] = []
    reserve: int = 0
    out: bool = False

    @property
    def leader(self) -> Unit:
        return self.leader_zone[0]

    @property
    def units(self) -> list[Unit]:
        """In the order in which triggers resolve."""
        return self.leader_zone + self.agents + self.institutions

    @property
    def all_agents(self) -> list[Unit]:
        return self.leader_zone[1:] + self.agents

    @property
    def deck_is_open(self) -> bool:
        return all(unit.suppressed for unit in self.all_agents + self.institutions)

    def row(self, row: Row) -> list[Unit]:
        return self.agents if row == "agents" else self.institutions

    def of_kind(self, kind: str | None) -> list[Unit]:
        if kind == "agent":
            return self.all_agents
        if kind == "institution":
            return self.institutions[:]
        return self.leader_zone[:1] if kind == "leader" else self.units


class Player(Side, kw_only=True):
    title: str = ""
    hand: list[str] = []
    deck: list[str] = []  # the top card is last
    removed: list[str] = []  # a loser's cards, while others play on


class Debated(Struct):
    """An Event on the Debate Stack."""

    id: int
    code: str
    seat: int


class Engagement(Struct):
    attackers: list[int] = []
    defender: int | None = None  # the defending seat, once there is a target
    target: int | None = None  # a unit; None for that seat's deck
    defenders: list[int] = []
    total: int | None = None


class State(BaseState, kw_only=True):
    players: list[Player]
    pool: int
    opening_hand: int = 0
    first: int = 0
    active: int = 0
    opened: bool = False  # the Action or Engagement Phase has had its opening step
    stack: list[Debated] = []
    engagement: Engagement | None = None
    last_id: int = 0
    discreet: bool = False  # see `Setup`

    @property
    def player(self) -> Player:
        return self.players[self.active]

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def begin(self, phase: str) -> None:
        self.phase, self.opened = phase, False

    def begin_turn(self, seat: int) -> None:
        self.active = seat
        self.turn += 1
        self.begin(CAPITAL)

    def begin_round(self) -> None:
        self.round += 1
        self.begin_turn(self.clockwise(self.first)[0].seat)

    def clockwise(self, seat: int) -> list[Player]:
        """The players still in the game, starting from this seat."""
        return [each for each in self.players[seat:] + self.players[:seat] if not each.out]

    def opponents(self, player: Player) -> list[Player]:
        return [each for each in self.clockwise(player.seat) if each is not player]


def units_by_id(sides: Iterable[Side]) -> dict[int, Unit]:
    return {unit.id: unit for side in sides for unit in side.units}
