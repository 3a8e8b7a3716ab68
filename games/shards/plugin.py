"""What Shards of Infinity offers the site."""

from collections.abc import Sequence

from games.cards import CardFacts, DeckList, Dial, DrawRules, Measure
from games.engine.base import AnyEngine
from games.plugin import Plugin
from games.shards.definitions import HAND_SIZE, MAX_MASTERY, bundled
from games.shards.engine.game import ShardsEngine
from games.shards.facts import facts
from games.shards.measures import deck_measures


class ShardsPlugin(Plugin):
    dial = Dial("Mastery", low=0, high=MAX_MASTERY)
    draw_rules = DrawRules(
        opening=HAND_SIZE,
        by_turn=(5, 10, 15, 20, 25, 30),
        note="One pass through a freshly shuffled deck, with no extra draws.",
        rule="end.draw",
    )

    def cards(self) -> Sequence[CardFacts]:
        return tuple(map(facts, bundled().values()))

    def engine(self) -> AnyEngine:
        return ShardsEngine()

    def measures(self, deck: DeckList, dial: int) -> Sequence[Measure]:
        return tuple(deck_measures(deck, dial))


PLUGIN = ShardsPlugin()
