"""What Shards of Infinity offers the site."""

from collections.abc import Sequence

from games.cards import CardFacts, DeckList, Dial, DrawRules, Measure
from games.engine.base import AnyEngine
from games.plugin import Plugin
from games.shards.dealing import USUAL, dealing
from games.shards.definitions import MAX_MASTERY, bundled
from games.shards.engine.game import ShardsEngine
from games.shards.engine.tracking import ShardsTracker
from games.shards.facts import facts
from games.shards.measures import deck_measures


class ShardsPlugin(Plugin):
    dial = Dial("Mastery", low=0, high=MAX_MASTERY)
    tracker = ShardsTracker
    draw_rules = USUAL

    def cards(self) -> Sequence[CardFacts]:
        return tuple(map(facts, bundled().values()))

    def engine(self) -> AnyEngine:
        return ShardsEngine()

    def dealing(self, deck: DeckList) -> DrawRules:
        return dealing(deck)

    def measures(self, deck: DeckList, dial: int) -> Sequence[Measure]:
        return tuple(deck_measures(deck, dial))


PLUGIN = ShardsPlugin()
