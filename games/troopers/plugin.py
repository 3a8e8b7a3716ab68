"""What Time Troopers offers the site."""

from collections.abc import Sequence

from games.cards import CardFacts, DeckList, Dial, DrawRules, Measure
from games.engine.base import AnyEngine
from games.plugin import Plugin
from games.troopers.engine.game import TroopersEngine
from games.troopers.facts import bundled_facts
from games.troopers.measures import deck_measures


class TroopersPlugin(Plugin):
    dial = Dial("Target's defence", low=0, high=6, default=2)
    draw_rules = DrawRules(
        opening=6,
        by_turn=(6, 10, 14, 18, 22, 26),
        turn_name="Round",
        note="Assumes that you empty your hand each round, and that no Trooper starts in play.",
        rule="turn.draw",
    )

    def cards(self) -> Sequence[CardFacts]:
        return tuple(bundled_facts().values())

    def engine(self) -> AnyEngine:
        return TroopersEngine()

    def measures(self, deck: DeckList, dial: int) -> Sequence[Measure]:
        return tuple(deck_measures(deck, dial))


PLUGIN = TroopersPlugin()
