"""An Altered game as plain data."""

from msgspec import Struct

from games.altered.vocabulary import Effect
from games.engine.base import BaseState, quick_stores

# The four Expeditions are numbered `2 * seat + side`.
HERO, COMPANION = 0, 1
OTHER, FACING = 1, 2  # `place ^ OTHER` is the same player's, `place ^ FACING` the opponent's
PLACES = (0, 1, 2, 3)
NOWHERE = -1
SIDES = ("Hero", "Companion")

# A region is a set of terrains, as bits in the order of a Character's statistics.
FOREST, MOUNTAIN, WATER = 1, 2, 4
EVERY_TERRAIN = FOREST | MOUNTAIN | WATER
TERRAIN_BITS = {"forest": FOREST, "mountain": MOUNTAIN, "water": WATER}
STEPS_TO_MEET = 7

IN_PLAY = ("expedition", "landmarks")


@quick_stores
class Card(Struct, array_like=True, omit_defaults=True, gc=False):
    """A card in one zone. Moving it makes a new one, and leaves this with its last details."""

    id: int
    kind: int  # an index into the match's kinds
    owner: int
    seat: int  # who controls it, or whose zone it is in
    zone: str
    place: int = NOWHERE
    boosts: int = 0
    counters: int = 0
    counter: str = ""  # what its counters are called
    fleeting: bool = False
    anchored: bool = False
    asleep: bool = False
    exhausted: bool = False
    gone: bool = False
    completed: bool = False  # a Feat
    scouted: bool = False  # it has the hand ability that sends it to Reserve
    subtypes: tuple[str, ...] = ()  # that it has gained

    def __str__(self) -> str:
        """Options hold cards, and this is a card's part of an option's id."""
        return str(self.id)


class Lasting(Struct, gc=False):
    """An effect that waits: for the next card played, or for the end of Rest."""

    effect: Effect
    source: Card  # a copy
    n: int = 0
    it: tuple[Card, ...] = ()  # copies
    player: int | None = None  # "that player"


class Deed(Struct, gc=False):
    """Something that a player has done with a card."""

    what: str
    day: int
    turn: int
    card: Card  # a copy


@quick_stores
class Player(Struct, gc=False):
    title: str = ""
    deck: list[int] = []  # kinds, with the top card last
    hero: list[Card] = []  # empty for a Limited deck without one
    hand: list[Card] = []
    mana: list[Card] = []
    expedition: list[Card] = []
    landmarks: list[Card] = []
    reserve: list[Card] = []
    discard: list[Card] = []
    limbo: list[Card] = []
    ready: int = 0  # Mana Orbs
    passed: bool = False
    characters_played: int = 0  # this Afternoon
    lasting: list[Lasting] = []
    deeds: list[Deed] = []
    extra_turns: int = 0


@quick_stores
class Expedition(Struct, gc=False):
    steps: int = 0
    ascended: bool = False
    halted: bool = False  # for the rest of the Day
    moved: bool = False  # forward, today
    outcome: str = ""  # of today's Progress, if a card asks: "stalled" or "by_ascension"


class Marker(Struct, gc=False):
    """A Terrain Marker."""

    terrains: int
    region: int = NOWHERE  # while it is still on a Hero
    seat: int = NOWHERE  # whose Hero brought it, if any


@quick_stores
class State(BaseState, kw_only=True):
    players: list[Player]
    expeditions: list[Expedition]
    regions: list[int]  # from the Hero region to the Companion region
    revealed: list[bool]
    last_day: int
    upcoming: str = "set_up"  # the next top-level action
    first: int = 0
    initiative: int = 0
    arena: bool = False
    serial: int = 0  # the id of the newest card
    uses: dict[int, int] = {}  # today, by ability
    markers: list[Marker] = []  # oldest first
    discreet: bool = False  # see `Setup`

    def in_order(self) -> tuple[int, int]:
        return (1, 0) if self.initiative else (0, 1)

    def region_of(self, place: int) -> int:
        if self.arena:
            return STEPS_TO_MEET
        steps = self.expeditions[place].steps
        return STEPS_TO_MEET - steps if place & COMPANION else steps

    def distance(self, seat: int) -> int:
        return self.expeditions[2 * seat].steps + self.expeditions[2 * seat + 1].steps
