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
from decks.lists.reading import MOST_REPORTED
from decks.models import CollectionImport
from decks.pasting import read_collection
from rules.library import get_game
from rules.services.cards import look_up

TAGS = ["collection"]


class CollectionInput(shapes.Shape):
    decklist = shapes.DecklistField()
    replace = serializers.BooleanField(default=False, help_text="Otherwise the cards are added.")
    skip_unread = serializers.BooleanField(
        default=False, help_text="Take the rest of a list that has unreadable lines."
    )


class CollectionImportSerializer(shapes.Shape):
    id = serializers.CharField(help_text="For undoing the import.")
    copies = serializers.IntegerField()
    unread = serializers.ListField(child=serializers.DictField())
    warnings = shapes.ProblemSerializer(many=True)


class ImportRecordSerializer(shapes.Shape):
    id = serializers.CharField()
    summary = serializers.CharField()


class UndoImportInput(shapes.Shape):
    id = serializers.CharField(required=False, help_text="Refuses unless this is the newest.")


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
        reading = read_collection(content, given["decklist"], self.user)
        if not given["skip_unread"]:
            reading.require_whole()
        record = collection.import_list(content, self.user, reading, given["replace"])
        look_up(content, reading.cards)
        read = {"copies": sum(reading.cards.values()), "unread": reading.errors[:MOST_REPORTED]}
        return Response({"id": record.pk, **read, "warnings": reading.warnings})


class UndoImportView(DeckView):
    @extend_schema(tags=TAGS, request=UndoImportInput, responses=ImportRecordSerializer)
    def post(self, request: Request, game: str) -> Response:
        """Takes back the newest import that still stands."""
        wanted = self.read(UndoImportInput).get("id", "")
        return Response(_present(collection.undo_import(get_game(game), self.user, wanted)))


class OwnDeckView(DeckView):
    @extend_schema(tags=TAGS, request=None, responses=ImportRecordSerializer)
    def post(self, request: Request, deck_id: str) -> Response:
        """Adds a ready deck's cards to your collection; of another deck, those that you lack."""
        game, deck = self.to_read(deck_id)
        return Response(_present(collection.add_deck(game, self.user, deck)))


def _present(record: CollectionImport) -> dict[str, str]:
    return {"id": record.pk, "summary": record.summary}


class CollectionExportView(DeckView):
    @extend_schema(tags=TAGS, responses={(200, "text/csv"): OpenApiTypes.BINARY})
    def get(self, request: Request, game: str) -> HttpResponse:
        """Your collection as CSV, which can be imported again."""
        table = collection.export(get_game(game), self.viewer)
        return download(table, f"{game}-collection", "csv", "text/csv; charset=utf-8")


class OwnedCardView(DeckView):
    @extend_schema(tags=TAGS, request=OwnedInput, responses=shapes.DeckLineSerializer)
    def put(self, request: Request, game: str, code: str) -> Response:
        """Sets how many of a card you own, over all its printings."""
        content, quantity = get_game(game), self.read(OwnedInput)["quantity"]
        held = collection.change(content, self.user, code, quantity, relative=False)
        if held:
            look_up(content, [content.plugin.normal_code(code)])
        return Response({"code": code, "quantity": held})


class LackingView(DeckView):
    @extend_schema(tags=TAGS, responses=shapes.DeckLineSerializer(many=True))
    def get(self, request: Request, deck_id: str) -> Response:
        """The copies that a deck needs beyond your collection."""
        game, deck = self.to_read(deck_id)
        missing = collection.missing(Contents(game, deck.cards), self.viewer)
        return self.page(shapes.present_lines({line.code: line.quantity for line in missing}), dict)
