"""Shifters as the shared engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.cards import CardFacts
from games.engine.base import Engine
from games.engine.board import Board
from games.engine.events import Choice, Flow, Label, Option
from games.engine.modes import Setup
from games.engine.rng import Rng
from games.shifters import facts
from games.shifters.engine import arrange, board, bot, labels, phases
from games.shifters.engine.changes import CHANGES
from games.shifters.engine.expert import EXPERTISE
from games.shifters.engine.modes import STANDARD
from games.shifters.engine.ongoing import Game
from games.shifters.engine.setup import compile_cards, start
from games.shifters.engine.state import Cards, State
from games.shifters.engine.view import View, observe


class ShiftersEngine(Engine[State, Cards, View]):
    changes = CHANGES
    state_type = State
    cards_type = Cards
    modes = (STANDARD,)
    layout = board.LAYOUT
    expertise = EXPERTISE

    def compile(self, setup: Setup) -> Cards:
        return compile_cards(setup)

    def faces(self, cards: Cards) -> Mapping[str, CardFacts]:
        return cards.faces

    def start(self, setup: Setup, cards: Cards) -> State:
        return start(setup)

    def flow(self, state: State, cards: Cards) -> Flow:
        return phases.flow(Game(state, cards))

    def label(self, state: State, cards: Cards, choice: Choice, option: Option) -> Label:
        return labels.label(Game(state, cards), choice, option)

    def board(self, state: State, cards: Cards) -> Board:
        return board.draw_board(Game(state, cards))

    def observe(self, state: State, seat: int) -> View:
        return observe(state, seat)

    def bot(self, view: View, cards: Cards, choice: Choice, rng: Rng) -> Option:
        return bot.decide(view, cards, choice, rng)

    def arrange(self, setup: Setup, position: dict[str, Any]) -> tuple[State, Cards]:
        return arrange.arrange(setup, position)

    def eliminated(self, state: State) -> Sequence[int]:
        return [seat for seat, side in enumerate(state.world.sides) if side.out]

    def caveats(self, card: CardFacts, related: Sequence[CardFacts] = ()) -> Sequence[str]:
        return facts.caveats(card)
