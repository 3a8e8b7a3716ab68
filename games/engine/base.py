"""What a game gives the engine."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from games.cards import CardFacts
from games.engine.board import Board, Layout
from games.engine.changes import FIRST_VERSION, NEWEST, Change, newest_version
from games.engine.events import Choice, Flow, Label, Option, Step
from games.engine.expertise import Expertise
from games.engine.modes import Mode, Setup, SetupError
from games.engine.rng import Rng

SET_UP = "Set-up"
T = TypeVar("T")


class Result(Struct, frozen=True):
    winners: tuple[int, ...]  # empty when nobody wins
    reason: str  # a sentence without names, such as "Both Expeditions met."
    feats: tuple[tuple[int, str], ...] = ()  # seats and the campaign objectives that they met
    tied: bool = False  # with the game itself, which otherwise beats a solo player or a whole team


def quick_stores(struct: type[T]) -> type[T]:
    """Makes setting a field five times as fast, for a Struct that is never part of a cycle.

    msgspec watches each store on behalf of the cycle collector, so Python can't inline it.
    """
    for name in ("__setattr__", "__delattr__"):
        setattr(struct, name, getattr(object, name))
    return struct


class BaseState(Struct, kw_only=True):
    """Plain data. Card definitions stay outside it."""

    rng: Rng
    round: int = 0  # 0 during set-up
    turn: int = 0  # grows by one whenever the next player's turn starts
    phase: str = SET_UP
    result: Result | None = None
    # A blank step, set where steps are only counted. `state.hush or Step(...)` then builds none.
    hush: Step | None = None
    rules_version: int = NEWEST  # a stored match keeps the one that it began under

    def follows(self, change: Change) -> bool:
        """False in a match that began before the change."""
        return self.rules_version >= change.version


State = TypeVar("State", bound=BaseState)
Cards = TypeVar("Cards")
View = TypeVar("View")


class Engine(ABC, Generic[State, Cards, View]):
    """A game's rules. `Cards` holds one match's definitions; `View` is what a seat knows."""

    changes: tuple[Change, ...] = ()  # oldest first
    version: int = FIRST_VERSION  # that of the last change
    state_type: type[State]
    cards_type: type[Cards]
    modes: tuple[Mode, ...]  # the first is the default
    layout: Layout
    expertise: Expertise | None = None  # without it, the game has no expert and no coach

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.changes:
            cls.version = newest_version(cls.changes)

    @property
    def oldest_version(self) -> int:
        """Matches that began before it can't go on, as `changes` doesn't lead from them."""
        return self.version - len(self.changes)

    def mode(self, slug: str | None = None) -> Mode:
        for mode in self.modes:
            if not slug or mode.slug == slug:
                return mode
        known = ", ".join(mode.slug for mode in self.modes)
        raise SetupError(f"There is no mode named {slug}. The modes are: {known}.")

    @abstractmethod
    def compile(self, setup: Setup) -> Cards:
        """The definitions that this match needs, which it stores. May raise `SetupError`."""

    @abstractmethod
    def faces(self, cards: Cards) -> Mapping[str, CardFacts]:
        """Every card that may appear on the board, by code."""

    @abstractmethod
    def start(self, setup: Setup, cards: Cards) -> State:
        """The state before the first step of set-up."""

    @abstractmethod
    def flow(self, state: State, cards: Cards) -> Flow:
        """One top-level action. Called again, from a checkpoint, until `state.result` is set.

        The flow that sets the result then yields one last step, which announces it.
        """

    def flow_on(self, state: State, cards: Cards) -> Flow:
        """The same events for a game that nobody saves, so it may run on past checkpoints."""
        return self.flow(state, cards)

    @abstractmethod
    def label(self, state: State, cards: Cards, choice: Choice, option: Option) -> Label: ...

    @abstractmethod
    def board(self, state: State, cards: Cards) -> Board:
        """The whole table, secrets included. It shares nothing mutable with the state."""

    @abstractmethod
    def observe(self, state: State, seat: int) -> View:
        """What this seat knows, built from an allow-list."""

    @abstractmethod
    def bot(self, view: View, cards: Cards, choice: Choice, rng: Rng) -> Option: ...

    @abstractmethod
    def arrange(self, setup: Setup, position: dict[str, Any]) -> tuple[State, Cards]:
        """The state that a scenario's `position` table describes."""

    def eliminated(self, state: State) -> Sequence[int]:
        """The seats that are out of a game which others play on."""
        return ()

    def caveats(self, card: CardFacts, related: Sequence[CardFacts] = ()) -> Sequence[str]:
        """One sentence for each part of this card that won't run as printed.

        `related` holds the listed versions of an unlisted card.
        """
        return ()


AnyEngine: TypeAlias = Engine[Any, Any, Any]
