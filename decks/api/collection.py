from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite import limits
from cardsite.accounts import rates
from cardsite.http import download
from decks import collection
from decks.api import shapes
from decks.api.base import DeckView
from decks.contents import Contents
from decks.lists.reading import COLLECTION, MOST_REPORTED, read_list
from decks.lists.writing import as_csv
from rules.library import get_game

TAGS = ["collection"]


class CollectionInput(shapes.Shape):
    decklist = shapes.DecklistField()
    replace = serializers.BooleanField(default=False, help_text="Otherwise the cards are added.")
    skip_unread = serializers.BooleanField(
        default=False, help_text="Take the rest of a list that has unreadable lines."
    )


class CollectionImportSerializer(shapes.Shape):
    copies = serializers.IntegerField()
    unread = serializers.ListField(child=serializers.DictField())
    warnings = shapes.ProblemSerializer(many=True)


class OwnedInput(shapes.Shape):
    quantity = serializers.IntegerField(min_value=0, max_value=limits.OWNED_COPIES)


class CollectionView(DeckView):
    @extend_schema(tags=TAGS, responses=shapes.DeckLineSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """The cards that you own."""
        owned = collection.owned(get_game(game), self.viewer)
        return self.page(shapes.present_lines(dict(sorted(owned.items()))), dict)

    @extend_schema(tags=TAGS, request=CollectionInput, responses=CollectionImportSerializer)
    def post(self, request: Request, game: str) -> Response:
        """Imports owned cards from any form of list."""
        content, given = get_game(game), self.read(CollectionInput)
        rates.spend(request, "costly")
        reading = read_list(content, given["decklist"], COLLECTION, faction="")
        if not given["skip_unread"]:
            reading.require_whole()
        copies = collection.bring_in(content, self.user, reading, given["replace"])
        unread = reading.errors[:MOST_REPORTED]
        return Response({"copies": copies, "unread": unread, "warnings": reading.warnings})


class CollectionExportView(DeckView):
    @extend_schema(tags=TAGS, responses={(200, "text/csv"): OpenApiTypes.BINARY})
    def get(self, request: Request, game: str) -> HttpResponse:
        """Your collection as CSV, which can be imported again."""
        table = as_csv(collection.contents(get_game(game), self.viewer))
        return download(table, f"{game}-collection", "csv", "text/csv; charset=utf-8")


class OwnedCardView(DeckView):
    @extend_schema(tags=TAGS, request=OwnedInput, responses=shapes.DeckLineSerializer)
    def put(self, request: Request, game: str, code: str) -> Response:
        """Sets how many of a card you own, over all its printings."""
        content, quantity = get_game(game), self.read(OwnedInput)["quantity"]
        held = collection.change(content, self.user, code, quantity, relative=False)
        return Response({"code": code, "quantity": held})


class LackingView(DeckView):
    @extend_schema(tags=TAGS, responses=shapes.DeckLineSerializer(many=True))
    def get(self, request: Request, deck_id: str) -> Response:
        """The copies that a deck needs beyond your collection."""
        game, deck = self.to_read(deck_id)
        missing = collection.missing(Contents(game, deck.cards), self.viewer)
        return self.page(shapes.present_lines({line.code: line.quantity for line in missing}), dict)
