from functools import partial
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite.api import BadInput, PublicView
from games import registry
from games.cards import CardFacts
from rules.cards.browsing import with_one_offs
from rules.cards.finding import Search, find_cards
from rules.cards.query import QueryError
from rules.cards.views import caveats_of, find_card, shown_rulings
from rules.languages import wording_of
from rules.languages.api import LANG, in_asked_language
from rules.library import GameContent, all_games, get_game


class NamedSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()


class GameSerializer(NamedSerializer):
    formats = NamedSerializer(many=True)
    modes = serializers.ListField(
        child=serializers.DictField(), help_text="Each has a slug, a name, its seats and options."
    )
    campaigns = NamedSerializer(many=True)


class CardSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    name = serializers.CharField()
    faction = serializers.CharField(allow_blank=True)
    type = serializers.CharField(allow_blank=True)
    rarity = serializers.CharField(allow_blank=True)
    cost = serializers.IntegerField(allow_null=True)
    stats = serializers.DictField(child=serializers.IntegerField())
    subtypes = serializers.ListField(child=serializers.CharField())
    text = serializers.CharField(allow_blank=True)
    footer = serializers.CharField(allow_blank=True)
    set = serializers.CharField(allow_blank=True)
    origin = serializers.CharField(help_text="bundled, imported or unlisted")
    ban = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True, help_text="What on this card is ours.")
    language = serializers.CharField(
        required=False, help_text="Given with `lang`: the language that its text is in."
    )


class CardDetailSerializer(CardSerializer):
    printings = serializers.ListField(child=serializers.CharField())
    versions = serializers.ListField(child=serializers.CharField())
    rulings = serializers.ListField(child=serializers.DictField(child=serializers.CharField()))
    caveats = serializers.ListField(
        child=serializers.CharField(), help_text="A sentence for each part that won't run."
    )


_CARD_FIELDS = tuple(name for name, field in CardSerializer().fields.items() if field.required)


def present_card(card: CardFacts) -> dict[str, Any]:
    return {field: getattr(card, field) for field in _CARD_FIELDS}


def _worded(game: GameContent, request: Request, card: CardFacts) -> dict[str, Any]:
    if not request.query_params.get("lang"):
        return present_card(card)
    said = wording_of(game, card)
    words = {part: getattr(said, part) for part in ("name", "subtypes", "text", "footer")}
    return present_card(card) | words | {"language": said.text_language}


def present_game(game: GameContent) -> dict[str, Any]:
    engine = registry.engine(game.slug)
    return {
        "slug": game.slug,
        "name": game.name,
        "formats": [{"slug": slug, "name": each.name} for slug, each in game.formats.items()],
        "modes": [
            {"slug": m.slug, "name": m.name, "seats": m.seats, "options": m.settings}
            for m in (engine.modes if engine else ())
        ],
        "campaigns": [{"slug": slug, "name": each.name} for slug, each in game.campaigns.items()],
    }


class GamesView(PublicView):
    @extend_schema(operation_id="games_list", responses=GameSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The games, with their deck formats, ways to play and campaigns."""
        return self.page(list(all_games().values()), present_game)


class CardsView(PublicView):
    @extend_schema(
        operation_id="cards_list",
        tags=["cards"],
        parameters=[
            OpenApiParameter("q", description="As in the card browser: `f:axiom cost<=3`"),
            LANG,
        ],
        responses=CardSerializer(many=True),
    )
    def get(self, request: Request, game: str) -> Response:
        """Searches a game's cards. Known Uniques come only when asked for: `r:unique`."""
        content, search = get_game(game), Search.asked(request.query_params)
        with in_asked_language(request):
            try:
                cards = with_one_offs(content, search, find_cards(content, search))
            except QueryError as error:
                raise BadInput(str(error)) from error
            return self.page(cards, partial(_worded, content, request))


class CardView(PublicView):
    @extend_schema(
        operation_id="cards_retrieve",
        tags=["cards"],
        parameters=[LANG],
        responses=CardDetailSerializer,
    )
    def get(self, request: Request, game: str, code: str) -> Response:
        """A card by the code of any printing, with its other versions and its rulings."""
        content = get_game(game)
        card, catalogue = find_card(content, code), content.catalogue
        with in_asked_language(request):
            worded, rulings = _worded(content, request, card), shown_rulings(content, card)
        details = {
            "printings": catalogue.codes_of(card.code),
            "versions": [each.code for each in catalogue.versions(card)],
            "rulings": [{"question": each.question, "answer": each.answer} for each in rulings],
            "caveats": list(caveats_of(content, card)),
        }
        return Response(worded | details)
