"""What Shifters offers the site."""

from collections.abc import Sequence
from functools import cache

from games.cards import CardFacts, DeckList, DrawRules, Measure
from games.engine.base import AnyEngine
from games.plugin import Plugin
from games.shifters.dealing import USUAL, dealing
from games.shifters.definitions import practice_set
from games.shifters.engine.game import ShiftersEngine
from games.shifters.engine.tracking import ShiftersTracker
from games.shifters.facts import facts
from games.shifters.measures import deck_measures


@cache
def _cards() -> tuple[CardFacts, ...]:
    return tuple(facts(card) for card in practice_set().values())


class ShiftersPlugin(Plugin):
    tracker = ShiftersTracker
    draw_rules = USUAL

    def cards(self) -> Sequence[CardFacts]:
        return _cards()

    def engine(self) -> AnyEngine:
        return ShiftersEngine()

    def dealing(self, deck: DeckList) -> DrawRules:
        return dealing(deck)

    def measures(self, deck: DeckList, dial: int) -> Sequence[Measure]:
        return deck_measures(deck)


PLUGIN = ShiftersPlugin()
