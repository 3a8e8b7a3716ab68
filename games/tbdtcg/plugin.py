"""What TBDTCG offers the site."""

from collections.abc import Sequence

from games.cards import CardFacts, DeckList, DrawRules, Measure
from games.engine.base import AnyEngine
from games.plugin import Plugin
from games.tbdtcg.engine.game import TbdtcgEngine
from games.tbdtcg.engine.setup import OPENING_HAND
from games.tbdtcg.engine.tracking import TbdtcgTracker
from games.tbdtcg.facts import practice_facts
from games.tbdtcg.measures import deck_measures


class TbdtcgPlugin(Plugin):
    tracker = TbdtcgTracker
    draw_rules = DrawRules(
        opening=OPENING_HAND,
        by_turn=tuple(OPENING_HAND + turn for turn in range(1, 11)),
        note=(
            "Our starting hand of 5, then one Capital Draw a turn, the first turn included. "
            "Cards that draw are not counted, and the Leader is not in the deck."
        ),
        rule="turn.capital-draw",
    )

    def cards(self) -> Sequence[CardFacts]:
        return tuple(practice_facts().values())

    def engine(self) -> AnyEngine:
        return TbdtcgEngine()

    def measures(self, deck: DeckList, dial: int) -> Sequence[Measure]:
        return tuple(deck_measures(deck))


PLUGIN = TbdtcgPlugin()
