"""Shards of Infinity as the shared engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.cards import CardFacts
from games.engine.base import Engine
from games.engine.board import Board
from games.engine.events import Choice, Flow, Label, Option
from games.engine.modes import Setup
from games.engine.rng import Rng
from games.shards import facts
from games.shards.engine import arrange, board, bot, box, labels, verbs, view  # noqa: F401
from games.shards.engine.changes import CHANGES
from games.shards.engine.expert import EXPERTISE
from games.shards.engine.loop import actions
from games.shards.engine.modes import MODES
from games.shards.engine.state import Cards, State


class ShardsEngine(Engine[State, Cards, State]):
    changes = CHANGES
    state_type = State
    cards_type = Cards
    modes = MODES
    layout = board.LAYOUT
    expertise = EXPERTISE

    def compile(self, setup: Setup) -> Cards:
        return box.compile_cards(setup)

    def faces(self, cards: Cards) -> Mapping[str, CardFacts]:
        return {
            code: cards.added.get(code) or facts.facts(card) for code, card in cards.defs.items()
        }

    def start(self, setup: Setup, cards: Cards) -> State:
        return box.unshuffled(setup, cards)

    def flow(self, state: State, cards: Cards) -> Flow:
        return actions(state, cards, only_one=True)

    def flow_on(self, state: State, cards: Cards) -> Flow:
        return actions(state, cards, only_one=False)

    def label(self, state: State, cards: Cards, choice: Choice, option: Option) -> Label:
        return labels.label(state, cards, choice, option)

    def board(self, state: State, cards: Cards) -> Board:
        return board.draw_board(state, cards)

    def observe(self, state: State, seat: int) -> State:
        return view.observe(state, seat)

    def bot(self, view: State, cards: Cards, choice: Choice, rng: Rng) -> Option:
        return bot.decide(view, cards, choice, rng)

    def arrange(self, setup: Setup, position: dict[str, Any]) -> tuple[State, Cards]:
        return arrange.arrange(setup, position)

    def eliminated(self, state: State) -> Sequence[int]:
        return [player.seat for player in state.players if player.out]

    def caveats(self, card: CardFacts, related: Sequence[CardFacts] = ()) -> Sequence[str]:
        return facts.caveats(card)
