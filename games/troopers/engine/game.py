"""Time Troopers as the shared engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.cards import CardFacts
from games.engine.base import Engine
from games.engine.board import Board
from games.engine.events import Choice, Flow, Label, Option
from games.engine.modes import Setup
from games.engine.rng import Rng
from games.troopers.engine.arrange import arrange
from games.troopers.engine.board import LAYOUT, draw_board
from games.troopers.engine.bot import decide
from games.troopers.engine.box import Kit, unpack
from games.troopers.engine.expert import EXPERTISE
from games.troopers.engine.labels import label
from games.troopers.engine.modes import mode_of
from games.troopers.engine.phases import next_stage
from games.troopers.engine.state import State, Table
from games.troopers.engine.view import View, observe
from games.troopers.facts import playable
from games.troopers.missions import mission_book


class TroopersEngine(Engine[State, Kit, View]):
    state_type = State
    cards_type = Kit
    layout = LAYOUT
    expertise = EXPERTISE

    def __init__(self) -> None:
        self.modes = tuple(map(mode_of, mission_book().missions))

    def compile(self, setup: Setup) -> Kit:
        return unpack(setup)

    def faces(self, cards: Kit) -> Mapping[str, CardFacts]:
        return cards.faces

    def start(self, setup: Setup, cards: Kit) -> State:
        rng = Rng.seeded(setup.seed)
        return State(rng=rng, table=Table(), deck=[*cards.deck], local_deck=[*cards.local_deck])

    def flow(self, state: State, cards: Kit) -> Flow:
        return next_stage(state, cards)

    def label(self, state: State, cards: Kit, choice: Choice, option: Option) -> Label:
        return label(state.table, cards, option)

    def board(self, state: State, cards: Kit) -> Board:
        return draw_board(state, cards)

    def observe(self, state: State, seat: int) -> View:
        return observe(state)

    def bot(self, view: View, cards: Kit, choice: Choice, rng: Rng) -> Option:
        return decide(view, cards, choice)

    def arrange(self, setup: Setup, position: dict[str, Any]) -> tuple[State, Kit]:
        return arrange(setup, position)

    def caveats(self, card: CardFacts, related: Sequence[CardFacts] = ()) -> Sequence[str]:
        caveat = playable(card).caveat
        return (caveat,) if caveat else ()
