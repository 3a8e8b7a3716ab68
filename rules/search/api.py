from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite import limits
from cardsite.api import BadInput, PublicView
from rules.library import all_games, get_game
from rules.models import Rule
from rules.reference.api import RuleSerializer, present_rule
from rules.search.finding import Hit, find_rules
from rules.search.query import Query


class SearchView(PublicView):
    @extend_schema(
        operation_id="rules_search",
        tags=["rules"],
        parameters=[
            OpenApiParameter(
                "q",
                {"type": "string", "maxLength": limits.QUERY_LENGTH},
                description='A question, some words, a "quoted phrase", or a rule\'s number or id.',
            ),
            OpenApiParameter("game", description="A game's slug. Without it, all are searched."),
        ],
        responses=RuleSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Searches the rules. The best come first."""
        text, slug = request.query_params.get("q", ""), request.query_params.get("game")
        if len(text) > limits.QUERY_LENGTH:
            raise BadInput(f"A search may hold at most {limits.QUERY_LENGTH} characters.")
        games = [get_game(slug)] if slug else list(all_games().values())
        return self.page(find_rules(games, Query(text)), _present)


def _present(hit: Hit[Rule]) -> dict[str, Any]:
    return present_rule(hit.game, hit.item)
