"""The rules of Shifters, as the shared engine runs them."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.cards import CardFacts
from games.engine.base import Engine
from games.engine.board import Board
from games.engine.events import Choice, Flow, Label, Option
from games.engine.modes import Mode, Setting, Setup
from games.engine.rng import Rng
from games.shifters.engine import arrange, board, bot, labels, turn, unread
from games.shifters.engine.game import Game
from games.shifters.engine.setup import compile_cards, start
from games.shifters.engine.state import Cards, State, View

STANDARD = Mode(
    slug="standard",
    name="Standard game",
    summary="Two to four Shifters race to their Objectives across one shared map.",
    rule="game.players",
    seats=(2, 3, 4),
    deck_formats=("standard",),
    settings=(
        Setting(
            "round_limit", "Last round", 50, low=5, high=100, rule="win.round-limit", ours=True
        ),
        Setting(
            "always_ask",
            "Ask for Reactions even when none fits",
            False,
            rule="reaction.order",
            ours=True,
        ),
    ),
)


class ShiftersEngine(Engine[State, Cards, View]):
    version = 1
    state_type = State
    cards_type = Cards
    modes = (STANDARD,)
    layout = board.LAYOUT

    def compile(self, setup: Setup) -> Cards:
        return compile_cards(setup)

    def faces(self, cards: Cards) -> Mapping[str, CardFacts]:
        return cards.faces

    def start(self, setup: Setup, cards: Cards) -> State:
        return start(setup)

    def flow(self, state: State, cards: Cards) -> Flow:
        return turn.flow(Game(state, cards))

    def label(self, state: State, cards: Cards, choice: Choice, option: Option) -> Label:
        return labels.label(Game(state, cards), choice, option)

    def board(self, state: State, cards: Cards) -> Board:
        return board.board(Game(state, cards))

    def observe(self, state: State, seat: int) -> View:
        own = state.secrets[seat]
        return View(
            seat=seat,
            world=state.world,
            decklist=own.decklist,
            hand=own.hand,
            shifts=own.shifts,
            progress={key: (each.at, len(each.cards)) for key, each in own.markers.items()},
            deck_sizes=[len(secrets.deck) for secrets in state.secrets],
            marked={
                (other, markers.at)
                for other, secrets in enumerate(state.secrets)
                for markers in secrets.markers.values()
            },
        )

    def bot(self, view: View, cards: Cards, choice: Choice, rng: Rng) -> Option:
        return bot.decide(view, cards, choice, rng)

    def arrange(self, setup: Setup, position: dict[str, Any]) -> tuple[State, Cards]:
        return arrange.arrange(setup, position)

    def caveats(self, card: CardFacts, related: Sequence[CardFacts] = ()) -> Sequence[str]:
        return unread.caveats(card)
