"""Altered as the shared engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.altered.engine import board, bot, labels
from games.altered.engine.arrange import arrange
from games.altered.engine.changes import CHANGES
from games.altered.engine.expert import EXPERTISE
from games.altered.engine.giants import notice_giants
from games.altered.engine.kinds import Cards
from games.altered.engine.modes import DUEL
from games.altered.engine.phases import PHASES, unless_a_card_wins
from games.altered.engine.setup import compile_cards, start
from games.altered.engine.state import State
from games.altered.engine.table import Table
from games.altered.engine.view import View, observe
from games.altered.reading import definition
from games.cards import CardFacts
from games.engine.base import Engine
from games.engine.board import Board
from games.engine.events import Choice, Flow, Label, Option
from games.engine.modes import Setup
from games.engine.rng import Rng


class AlteredEngine(Engine[State, Cards, View]):
    changes = CHANGES
    state_type = State
    cards_type = Cards
    modes = (DUEL,)
    layout = board.LAYOUT
    expertise = EXPERTISE

    def compile(self, setup: Setup) -> Cards:
        return compile_cards(setup)

    def faces(self, cards: Cards) -> Mapping[str, CardFacts]:
        return {each.facts.code: each.facts for each in cards.definitions}

    def start(self, setup: Setup, cards: Cards) -> State:
        return start(setup, cards.library)

    def flow(self, state: State, cards: Cards) -> Flow:
        library = cards.library
        table = Table(state, state.players, library, library.kinds)
        if library.watches_giants:
            notice_giants(table)
        flow = PHASES[state.upcoming](table)
        return unless_a_card_wins(state, flow) if library.has_sudden_win else flow

    def label(self, state: State, cards: Cards, choice: Choice, option: Option) -> Label:
        return labels.label(Table.of(state, cards.library), choice, option)

    def board(self, state: State, cards: Cards) -> Board:
        return board.draw_board(Table.of(state, cards.library))

    def observe(self, state: State, seat: int) -> View:
        return observe(state, seat)

    def bot(self, view: View, cards: Cards, choice: Choice, rng: Rng) -> Option:
        known, library = view.known, cards.library
        return bot.decide(Table(known, known.players, library, library.kinds), choice, rng)

    def arrange(self, setup: Setup, position: dict[str, Any]) -> tuple[State, Cards]:
        return arrange(setup, position)

    def caveats(self, card: CardFacts, related: Sequence[CardFacts] = ()) -> Sequence[str]:
        return definition(card, related).caveats
