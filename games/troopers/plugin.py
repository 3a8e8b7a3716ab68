"""What Time Troopers offers the site."""

from collections.abc import Sequence

from games.cards import CardFacts, DeckList, Dial, DrawRules, Measure
from games.engine.base import AnyEngine
from games.plugin import Plugin
from games.troopers.dealing import dealing
from games.troopers.engine.game import TroopersEngine
from games.troopers.engine.tracking import TroopersTracker
from games.troopers.facts import bundled_facts
from games.troopers.measures import deck_measures


class TroopersPlugin(Plugin):
    dial = Dial("Target's defence", low=0, high=6, default=2)
    tracker = TroopersTracker
    draw_rules = dealing(DeckList("", ()))

    def cards(self) -> Sequence[CardFacts]:
        return tuple(bundled_facts().values())

    def engine(self) -> AnyEngine:
        return TroopersEngine()

    def dealing(self, deck: DeckList) -> DrawRules:
        return dealing(deck)

    def measures(self, deck: DeckList, dial: int) -> Sequence[Measure]:
        return tuple(deck_measures(deck, dial))


PLUGIN = TroopersPlugin()
