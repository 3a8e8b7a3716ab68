from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite.accounts import rates
from cardsite.http import number
from decks import collection, repairing, statistics
from decks.api import shapes
from decks.api.base import DeckView
from decks.lists.writing import plain_list
from decks.looking_up import looked_up
from decks.pasting import judge_list
from decks.repair import Repair, repair
from rules.library import get_game


def present_repair(proposal: Repair) -> dict[str, Any]:
    return {
        "changes": shapes.present_changes(proposal.changes),
        "decklist": plain_list(proposal.cards),
        "verdict": proposal.verdict,
        "lacking": proposal.lacking,
    }


class RepairListView(DeckView):
    permission_classes = ()

    @extend_schema(tags=["workshop"], request=shapes.RepairInput, responses=shapes.RepairSerializer)
    def post(self, request: Request, game: str) -> Response:
        """The fewest changes that make a list legal, or else the nearest deck. It saves nothing."""
        content, given = get_game(game), self.read(shapes.RepairInput)
        rates.spend(request, "costly")
        contents, verdict = judge_list(
            content, given["decklist"], given.get("format") or "", self.viewer
        )
        owned = collection.owned(content, self.user) if given["owned"] else None
        return Response(present_repair(repair(contents, verdict.format, owned)))


class RepairDeckView(DeckView):
    @extend_schema(
        tags=["workshop"], request=shapes.DeckRepairInput, responses=shapes.RepairSerializer
    )
    def post(self, request: Request, deck_id: str) -> Response:
        """Proposes a repair for a saved deck and, with `apply`, makes it."""
        (game, deck), given = self.to_change(deck_id), self.read(shapes.DeckRepairInput)
        rates.spend(request, "costly")
        proposal = repairing.propose(game, deck, given["owned"])
        if given["apply"]:
            repairing.accept(game, deck, proposal)
        return Response(present_repair(proposal))


class ChartSerializer(shapes.Shape):
    title = serializers.CharField()
    labels = serializers.ListField(child=serializers.CharField())
    series = serializers.DictField(child=serializers.ListField(child=serializers.IntegerField()))


class OddsSerializer(shapes.Shape):
    name = serializers.CharField()
    copies = serializers.IntegerField()
    at_least = serializers.IntegerField()
    chances = serializers.DictField(child=serializers.FloatField(), help_text="By turn.")


class StatisticsSerializer(shapes.Shape):
    charts = ChartSerializer(many=True)
    measures = serializers.ListField(child=serializers.DictField())
    odds = OddsSerializer(many=True)
    assumes = serializers.CharField(help_text="How the deck is dealt, for the odds.")
    hand = serializers.ListField(child=serializers.CharField(), help_text="A sample opening hand.")


class StatisticsView(DeckView):
    @extend_schema(
        tags=["workshop"],
        parameters=[
            OpenApiParameter("group", description="A card search, whose odds are wanted."),
            OpenApiParameter("at_least", int),
            OpenApiParameter("dial", int, description="What the game's own measures depend on."),
            OpenApiParameter("hand", int, description="The seed of the sample hand."),
        ],
        responses=StatisticsSerializer,
    )
    def get(self, request: Request, deck_id: str) -> Response:
        """A deck's make-up, its game's own measures, exact odds, and a sample hand."""
        (game, deck), asked = self.to_read(deck_id), request.query_params
        contents = looked_up(game, deck)
        at_least = number(asked.get("at_least"), 1, 1, statistics.MOST_WANTED)
        seed = number(asked.get("hand"), deck.version, 0, 10**9)
        hand = statistics.sample_hand(contents, seed, deck.format)
        dial = statistics.dial_value(game, asked.get("dial"))
        return Response(
            {
                "charts": statistics.charts(contents),
                "measures": statistics.measures(contents, deck.format, dial),
                "odds": statistics.odds_of(contents, asked.get("group", ""), at_least, deck.format),
                "assumes": statistics.dealing(contents, deck.format).note,
                "hand": [card.code for card in hand],
            }
        )
