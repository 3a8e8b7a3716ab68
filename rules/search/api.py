from typing import Any, get_args

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite import limits
from cardsite.api import BadInput, PublicView
from rules.languages.api import LANG, in_asked_language
from rules.library import GameContent, all_games, get_game
from rules.models import Rule
from rules.reference.api import RuleSerializer, present_rule
from rules.search.finding import Hit, find_rules
from rules.search.lines import Line, Sort
from rules.search.query import Query
from rules.search.results import Results

_GAME = OpenApiParameter("game", description="A game's slug. Without it, all are searched.")


def _text(description: str) -> OpenApiParameter:
    kind = {"type": "string", "maxLength": limits.QUERY_LENGTH}
    return OpenApiParameter("q", kind, description=description)


class SearchView(PublicView):
    @extend_schema(
        operation_id="rules_search",
        tags=["rules"],
        parameters=[
            _text('A question, some words, a "quoted phrase", or a rule\'s number or id.'),
            _GAME,
        ],
        responses=RuleSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Searches the rules. The best come first."""
        games, text = _asked(request)
        return self.page(find_rules(games, Query(text)), _present)


class SearchResultSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(get_args(Sort))
    game = serializers.CharField()
    title = serializers.CharField()
    url = serializers.CharField()


class EverythingView(PublicView):
    @extend_schema(
        operation_id="search",
        tags=["rules"],
        parameters=[
            _text("A question, a keyword, or a card's name, code or collector number."),
            _GAME,
            LANG,
        ],
        responses=SearchResultSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Searches rules, terms, cards and rulings, and gives what the search box would list."""
        games, text = _asked(request)
        with in_asked_language(request):
            return self.page(Results(games, text).best_lines(), _present_line)


def _asked(request: Request) -> tuple[list[GameContent], str]:
    text, slug = request.query_params.get("q", ""), request.query_params.get("game")
    if len(text) > limits.QUERY_LENGTH:
        raise BadInput(f"A search may hold at most {limits.QUERY_LENGTH} characters.")
    return [get_game(slug)] if slug else list(all_games().values()), text


def _present_line(line: Line) -> dict[str, Any]:
    return {"kind": line.sort, "game": line.game.slug, "title": line.plain_title, "url": line.url}


def _present(hit: Hit[Rule]) -> dict[str, Any]:
    return present_rule(hit.game, hit.item)
