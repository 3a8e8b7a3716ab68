"""A game as plain data: what lies open on the table, and what each player keeps hidden."""

from msgspec import Struct

from games.cards import CardFacts
from games.engine.base import BaseState
from games.shifters.definitions import Card

HAND_SIZE = 7
MARKERS, DEPLOY, MOVE, CONFRONT, RESOLVE, DRAW = PHASES = (
    "Markers",
    "Deploy",
    "Move",
    "Confront",
    "Resolve",
    "Draw",
)


class Cards(Struct, frozen=True):
    definitions: dict[str, Card]
    faces: dict[str, CardFacts]


class Unit(Struct):
    """A character or an object in play."""

    id: int
    code: str
    at: str  # the code of an unaltered Location
    walked: bool = False  # it has moved within an era this turn
    jumps: int = 0  # its moves between eras this turn


class Shift(Struct, frozen=True):
    id: int
    code: str


class Alteration(Struct, frozen=True):
    seat: int
    code: str


class Site(Struct):
    """One place on the map: every copy of a Location, and the altered versions on top."""

    code: str
    players: list[int]
    alterations: list[Alteration] = []


class Play(Struct):
    """A card that has been shown, and that a Reaction may still answer."""

    seat: int
    code: str
    target: int | None = None  # the unit that a Confrontation is aimed at
    against: int | None = None  # and that unit's seat
    defence: int = 0
    cancelled: bool = False


class Trip(Struct):
    """A move whose party is being chosen. The first of the party leads it."""

    to: str
    party: list[int]


class Side(Struct):
    """What everyone can see of one player."""

    title: str = ""
    shifter: Unit | None = None
    support: list[Unit] = []
    completed: list[str] = []
    discard: list[str] = []
    particles: int = 0
    out: bool = False

    @property
    def units(self) -> list[Unit]:
        return [self.shifter, *self.support] if self.shifter else self.support


class World(Struct):
    """Everything public."""

    sides: list[Side]
    order: list[int]
    active: int = 0
    sites: dict[str, Site] = {}
    plays: list[Play] = []  # the latest is last
    trip: Trip | None = None
    last_id: int = 0


class Markers(Struct):
    at: str
    cards: list[str] = []


class Secrets(Struct):
    decklist: tuple[str, ...]
    deck: list[str]  # the top is last
    hand: list[str] = []
    shifts: list[Shift] = []
    markers: dict[int, Markers] = {}  # by the id of the Shift or object that they were put down for
    removed: list[str] = []  # what left the game when its player ran out of time


class State(BaseState, kw_only=True):
    world: World
    secrets: list[Secrets]
    round_limit: int
    always_ask: bool
    discreet: bool = False  # see `Setup`
    acted: bool = False  # something has been done in this step of the turn
