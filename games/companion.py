"""The shape of `companion.toml`: what a table offers beside a game played with real cards."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct, field

from games.spec import Data, GameSpec, Phase

Amount = int | str  # a number, or the key of the setting that gives it


class Setting(Data, frozen=True):
    """A number that the host chooses in the lobby."""

    key: str
    name: str
    default: int
    low: int = 0
    high: int = 99
    unit: Literal["number", "seconds", "switch"] = "number"
    rule: str = ""
    ours: bool = False


class Threshold(Data, frozen=True):
    at: int
    text: str
    rule: str = ""


class Counter(Data, frozen=True):
    key: str
    name: str
    rule: str = ""
    icon: str = "star"
    colour: str = "slate"
    shared: bool = False  # one for the table, not one for each player
    high: int = 999
    capped: bool = False  # `high` is a rule of the game, and is shown
    start: Amount = 0
    start_stat: str = ""  # the Leader's printed number replaces `start`
    later_seats_add: Amount = 0  # to every seat but the first
    each_seat_adds: Amount = 0  # to the seat before it
    buttons: tuple[int, ...] = (-1, 1)
    dial: int = 0  # drawn as a dial with this many marks
    thresholds: tuple[Threshold, ...] = ()
    out_rule: str = ""  # by this rule, a player is out at 0
    returns_to: str = ""  # the shared counter that takes it when its player is out
    # Filled from that counter when its player's turn starts, and lost when it ends.
    refills_from: str = ""


class Transfer(Data, frozen=True):
    """Moves an amount between counters. An empty `source` or `target` is outside the game."""

    key: str
    name: str
    rule: str = ""
    source: str = ""
    target: str = ""
    amounts: tuple[int, ...] = (1,)
    from_opponent: bool = False


class Upkeep(Data, frozen=True):
    """What falls due when every player has had a turn."""

    name: str
    rule: str
    changes: dict[str, int]
    summary: str
    by_hand: str = ""
    pause: Amount = 0  # whether the clock stops for it


class Turns(Data, frozen=True):
    # "round": everyone goes through the steps together, and `lead` moves on each round.
    each: Literal["seat", "round"] = "seat"
    rule: str = ""
    lead: str = ""
    lead_rule: str = ""
    steps: bool = True  # the game's phases, as a list to step through
    first_step: int = 0
    upkeep: Upkeep | None = None


class Clock(Data, frozen=True):
    """The settings that time a turn, by key. Their rules explain the clock."""

    turn_length: str
    bank: str
    penalty: str
    penalty_text: str
    pass_rule: str = ""
    pause_rule: str = ""
    alerts_rule: str = ""


class Die(Data, frozen=True):
    key: str
    name: str
    faces: tuple[str, ...] = ("1", "2", "3", "4", "5", "6")
    rule: str = ""
    ours: bool = False
    reroll_counter: str = ""  # a reroll costs 1 of it
    reroll_rule: str = ""


Space = tuple[str, ...]  # the icons on one space of a track


class Track(Data, frozen=True):
    """A row of spaces: two ends, and between them tiles of two spaces that start face down."""

    name: str
    rule: str
    markers: tuple[str, str]  # the counters that travel from the first end, and from the last
    ends: Space
    tiles: tuple[tuple[Space, Space], ...]
    tile_name: str
    tile_rule: str
    met: str  # what to say when a player's markers meet
    met_rule: str
    won: str = ""  # if given, whoever has met and gone furthest wins, and the banner adds this

    @property
    def last(self) -> int:
        return 2 * len(self.tiles) + 1

    def place(self, marker: str, steps: int) -> int:
        return steps if marker == self.markers[0] else self.last - steps

    def face(self, face: int) -> tuple[Space, Space]:
        """Faces count from 1: each tile one way round, then the other."""
        tile, turned = divmod(face - 1, 2)
        left, right = self.tiles[tile]
        return (right, left) if turned else (left, right)

    def spaces(self, faces: Sequence[int]) -> list[Space]:
        """A space of a face-down tile, whose face is 0, is empty."""
        middle = (space for face in faces for space in (self.face(face) if face else ((), ())))
        return [self.ends, *middle, self.ends]


class Field(Data, frozen=True):
    key: str
    name: str
    icon: str = ""
    default: int = 0
    high: int = 99
    choices: tuple[str, ...] = ()  # the value is then an index


class Sheet(Struct, frozen=True):
    """What a calculator is given. Seats count from 0, in turn order."""

    names: Sequence[str]
    entries: Mapping[tuple[int, str, str], int]  # by seat, row and field
    counters: Mapping[tuple[int, str], int] = {}
    under: Mapping[tuple[int, str], Space] = {}  # the space under each marker


class Line(Struct, frozen=True):
    text: str
    rule: str = ""
    chance: Fraction | None = None
    strong: bool = False


class Answer(Struct, frozen=True):
    lines: tuple[Line, ...]
    changes: dict[tuple[int, str], int] = {}  # to counters, if the players accept the answer
    winner: int | None = None  # the seat that accepting it makes the winner; the last line says so

    @property
    def applies(self) -> bool:
        return bool(self.changes) or self.winner is not None


class Calculator(Data, frozen=True):
    name: str
    rule: str
    fields: tuple[Field, ...]
    about: str = ""
    rows: dict[str, str] = field(default_factory=lambda: {"main": ""})  # headings, by key
    per_seat: bool = False
    apply: str = ""  # the button that makes the answer's changes


class Companion(Data, frozen=True):
    summary: str
    fewest: int = 1
    most: int = 6
    leader_type: str = ""  # by default the type that leads a deck
    settings: tuple[Setting, ...] = ()
    counters: tuple[Counter, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    turns: Turns | None = None
    clock: Clock | None = None
    dice: tuple[Die, ...] = ()
    track: Track | None = None
    calculator: Calculator | None = None
    cooperative: Amount = 0  # whether the players win or lose together, as one alone always does
    modes: dict[str, dict[str, int]] = {}  # the settings that fit each of the engine's modes

    def counter(self, key: str) -> Counter | None:
        return next((each for each in self.counters if each.key == key), None)

    def setting(self, key: str) -> Setting:
        return next(each for each in self.settings if each.key == key)

    def steps(self, game: GameSpec) -> tuple[Phase, ...]:
        return game.phases if self.turns and self.turns.steps else ()


class CompanionCode(Struct, frozen=True):
    """What a game's `companion.py` adds, under the name `CODE`."""

    solve: Callable[[Sheet], Answer] | None = None
    dice: tuple[Die, ...] = ()


# For a game without a `companion.toml`.
PLAIN = Companion(
    summary="A score for each player, whose turn it is, and a die.",
    counters=(Counter("score", "Score", buttons=(-1, 1, -5, 5)),),
    turns=Turns(),
    dice=(Die("d6", "Die"),),
)
