"""What Shifters offers the site."""

from collections.abc import Sequence
from functools import cache

from games.cards import CardFacts, DeckList, DrawRules, Measure
from games.engine.base import AnyEngine
from games.plugin import Plugin
from games.shifters.definitions import practice_set
from games.shifters.engine.game import ShiftersEngine
from games.shifters.facts import facts
from games.shifters.measures import deck_measures


@cache
def _cards() -> tuple[CardFacts, ...]:
    return tuple(facts(card) for card in practice_set().values())


class ShiftersPlugin(Plugin):
    draw_rules = DrawRules(
        opening=7,
        by_turn=tuple(range(7, 17)),
        note=(
            "Counts only the one card that you must draw as each turn ends, and leaves your three "
            "starting cards in the deck. Unspent Time Particles draw more."
        ),
        rule="turn.draw",
    )

    def cards(self) -> Sequence[CardFacts]:
        return _cards()

    def engine(self) -> AnyEngine:
        return ShiftersEngine()

    def measures(self, deck: DeckList, dial: int) -> Sequence[Measure]:
        return deck_measures(deck)


PLUGIN = ShiftersPlugin()
