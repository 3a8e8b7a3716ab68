from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite import limits
from cardsite.accounts import rates
from decks import collection
from decks.api import shapes
from decks.api.base import DeckView
from decks.contents import Contents
from decks.lists.reading import COLLECTION, MOST_REPORTED, read_list
from rules.library import get_game

TAGS = ["collection"]


class CollectionInput(shapes.Shape):
    decklist = shapes.DecklistField()
    replace = serializers.BooleanField(default=False, help_text="Otherwise the cards are added.")
    skip_unread = serializers.BooleanField(
        default=False, help_text="Take the rest of a list that has unreadable lines."
    )


class ImportedShape(shapes.Shape):
    copies = serializers.IntegerField()
    unread = serializers.ListField(child=serializers.DictField())
    warnings = shapes.ProblemShape(many=True)


class OwnedInput(shapes.Shape):
    quantity = serializers.IntegerField(min_value=0, max_value=limits.OWNED_COPIES)


class CollectionView(DeckView):
    @extend_schema(tags=TAGS, responses=shapes.LineShape(many=True))
    def get(self, request: Request, game: str) -> Response:
        """The cards that you own."""
        owned = collection.owned(get_game(game), self.viewer)
        return self.page(shapes.present_lines(dict(sorted(owned.items()))), dict)

    @extend_schema(tags=TAGS, request=CollectionInput, responses=ImportedShape)
    def post(self, request: Request, game: str) -> Response:
        """Imports owned cards from any form of list."""
        content, given = get_game(game), self.read(CollectionInput)
        rates.spend(request, "costly")
        reading = read_list(content, given["decklist"], COLLECTION, faction="")
        if not given["skip_unread"]:
            reading.require_whole()
        copies = collection.bring_in(content, self.author, reading, given["replace"])
        unread = reading.errors[:MOST_REPORTED]
        return Response({"copies": copies, "unread": unread, "warnings": reading.warnings})


class OwnedCardView(DeckView):
    @extend_schema(tags=TAGS, request=OwnedInput, responses=shapes.LineShape)
    def put(self, request: Request, game: str, code: str) -> Response:
        """Sets how many of a card you own, over all its printings."""
        content, quantity = get_game(game), self.read(OwnedInput)["quantity"]
        held = collection.change(content, self.author, code, quantity, relative=False)
        return Response({"code": code, "quantity": held})


class LackingView(DeckView):
    @extend_schema(tags=TAGS, responses=shapes.LineShape(many=True))
    def get(self, request: Request, deck_id: str) -> Response:
        """The copies that a deck needs beyond your collection."""
        game, deck = self.to_read(deck_id)
        missing = collection.missing(Contents(game, deck.cards), self.viewer)
        return self.page(shapes.present_lines({line.code: line.quantity for line in missing}), dict)
