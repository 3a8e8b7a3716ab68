"""TBDTCG as the shared engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.cards import CardFacts
from games.engine.base import Engine
from games.engine.board import Board
from games.engine.events import Choice, Flow, Label, Option
from games.engine.modes import Setup
from games.engine.rng import Rng
from games.tbdtcg.definitions import TYPES
from games.tbdtcg.engine import arrange, board, bot, labels, phases
from games.tbdtcg.engine.actions import UNREAD
from games.tbdtcg.engine.changes import CHANGES
from games.tbdtcg.engine.expert import EXPERTISE
from games.tbdtcg.engine.modes import STANDARD
from games.tbdtcg.engine.setup import compile_cards, start
from games.tbdtcg.engine.state import Cards, State
from games.tbdtcg.engine.view import View, observe
from games.tbdtcg.facts import define


class TbdtcgEngine(Engine[State, Cards, View]):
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
        return start(setup, cards)

    def flow(self, state: State, cards: Cards) -> Flow:
        return phases.flow(state, cards)

    def label(self, state: State, cards: Cards, choice: Choice, option: Option) -> Label:
        return labels.label(state, cards, choice, option)

    def board(self, state: State, cards: Cards) -> Board:
        return board.draw_board(state, cards)

    def observe(self, state: State, seat: int) -> View:
        return observe(state, seat)

    def bot(self, view: View, cards: Cards, choice: Choice, rng: Rng) -> Option:
        return bot.decide(view, cards, choice)

    def arrange(self, setup: Setup, position: dict[str, Any]) -> tuple[State, Cards]:
        return arrange.arrange(setup, position)

    def eliminated(self, state: State) -> Sequence[int]:
        return [player.seat for player in state.players if player.out]

    def caveats(self, card: CardFacts, related: Sequence[CardFacts] = ()) -> Sequence[str]:
        if card.type not in TYPES:
            return (f"{card.name} has none of the eight types, so it plays as a blank Event.",)
        return (UNREAD.format(card.name),) if define(card).unread else ()
