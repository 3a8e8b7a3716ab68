"""Follows one deck's cards through a playout. It only looks, so the game is the same."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic

from games.engine.base import Cards, State
from games.engine.events import Choice, Flow, Option, Together
from games.engine.rng import Rng

EARLY_SHARE = 3  # the early cards are the first third of the deck, or else the opening hand


class Tracker(ABC, Generic[State, Cards]):
    """A game says where the deck's cards are. Give one to `play_out`, then read its sets of codes.

    `early` is fixed by the shuffle alone. `drawn` also grows with the length of the game.
    """

    state: State
    cards: Cards
    verbs: tuple[str, ...] = ()  # of the options that play the card which they name

    def __init__(self, seat: int, is_table_deck: bool = False, like: Sequence[str] = ()) -> None:
        """With another tracker's `order` as `like`, cards that the decks share are dealt alike."""
        self.seat, self.is_table_deck, self._like = seat, is_table_deck, like
        self.order: Sequence[str] = ()
        self.depth = 0  # how many cards count as early
        self.early: set[str] = set()
        self.drawn: set[str] = set()
        self.played: set[str] = set()

    @abstractmethod
    def pile(self) -> list[str]:
        """The draw pile, with its top card last."""

    @abstractmethod
    def hand(self) -> Sequence[str]:
        """Where drawn cards arrive."""

    def is_dealt(self) -> bool:
        return bool(self.hand())

    def in_play(self) -> Iterable[str]:
        """Cards that count as played, besides those that an option names."""
        return ()

    def code_in(self, option: Option) -> str:
        return str(option[1])

    def stack(self, codes: list[str]) -> None:
        self.pile()[:] = codes

    def following(
        self, state: State, cards: Cards, flow: Callable[[State, Cards], Flow]
    ) -> Callable[[State, Cards], Flow]:
        """Takes the state before its first step, and gives the engine's `flow`, watched."""
        self.state, self.cards = state, cards
        if self._like:
            self.stack(aligned(self.pile(), self._like, Rng.seeded(state.rng.state)))
        self.order = tuple(self.pile())
        return lambda state, cards: self._watched(flow(state, cards))

    def _watched(self, flow: Flow) -> Flow:
        answer: Any = None
        while True:
            try:
                event = flow.send(answer)
            except StopIteration:
                return
            self._look()
            answer = yield event
            if isinstance(event, Choice):
                self._note(event, answer)
            elif isinstance(event, Together):
                for choice, option in zip(event.choices, answer, strict=True):
                    self._note(choice, option)

    def _look(self) -> None:
        self.played.update(self.in_play())
        if not self.depth:
            if not self.is_dealt():
                return
            deck = [*self.hand(), *reversed(self.pile())]
            self.depth = max(len(self.hand()), len(deck) // EARLY_SHARE)
            self.early = set(deck[: self.depth])
        self.drawn.update(self.hand())

    def _note(self, choice: Choice, option: Option) -> None:
        if choice.seat == self.seat and option[0] in self.verbs:
            self.played.add(self.code_in(option))


def aligned(pile: Sequence[str], model: Sequence[str], rng: Rng) -> list[str]:
    """The pile's cards in the model's order, with its own in the places of those that it lacks.

    The copies that give way are picked at random, so a fair shuffle stays fair.
    """
    lacking, own = Counter(model) - Counter(pile), list((Counter(pile) - Counter(model)).elements())
    places, result = list(range(len(model))), list(model)
    rng.shuffle(own)
    rng.shuffle(places)
    freed = []
    for place in places:
        if lacking[model[place]] > 0:
            lacking[model[place]] -= 1
            freed.append(place)
    rng.shuffle(freed)
    for place in freed:
        result[place] = own.pop() if own else ""
    result = [code for code in result if code]
    for code in own:
        result.insert(rng.below(len(result) + 1), code)
    return result
