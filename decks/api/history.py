from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite import limits
from decks import history
from decks.api import shapes
from decks.api.base import DeckView
from decks.models import Change, Snapshot

TAGS = ["history"]


class DeckEditSerializer(shapes.Shape):
    version = serializers.IntegerField()
    made = serializers.DateTimeField()
    changes = shapes.CardChangeSerializer(many=True)
    details = serializers.DictField(help_text="Each changed field's old and new value.")
    undoes = serializers.IntegerField(allow_null=True)


class DeckVersionSerializer(shapes.Shape):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=limits.NAME_LENGTH)
    made = serializers.DateTimeField(read_only=True)
    cards = shapes.DeckLineSerializer(many=True, read_only=True)


class UndoInput(shapes.Shape):
    version = serializers.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, help_text="By default the last edit."
    )


class RestoreInput(shapes.Shape):
    version = serializers.CharField(help_text="An edit's number, or a named version's id.")


def present_edit(change: Change) -> dict[str, Any]:
    changes = shapes.present_changes(change.cards)
    facts = {"version": change.version, "made": change.made, "undoes": change.undoes}
    return {**facts, "changes": changes, "details": change.fields}


def present_version(saved: Snapshot) -> dict[str, Any]:
    cards = shapes.present_lines(dict(saved.cards))
    return {"id": saved.pk, "name": saved.name, "made": saved.made, "cards": cards}


class EditsView(DeckView):
    @extend_schema(tags=TAGS, responses=DeckEditSerializer(many=True))
    def get(self, request: Request, deck_id: str) -> Response:
        """A deck's edits, newest first."""
        return self.page(self.to_change(deck_id)[1].changes.order_by("-version"), present_edit)


class UndoView(DeckView):
    @extend_schema(tags=TAGS, request=UndoInput, responses=shapes.DeckSerializer)
    def post(self, request: Request, deck_id: str) -> Response:
        """Takes back one edit."""
        game, deck = self.to_change(deck_id)
        history.undo(game, deck, self.read(UndoInput).get("version"))
        return Response(shapes.present_deck(game, deck))


class VersionsView(DeckView):
    @extend_schema(tags=TAGS, responses=DeckVersionSerializer(many=True))
    def get(self, request: Request, deck_id: str) -> Response:
        """A deck's named versions."""
        return self.page(self.to_change(deck_id)[1].snapshots.all(), present_version)

    @extend_schema(tags=TAGS, request=DeckVersionSerializer, responses={201: DeckVersionSerializer})
    def post(self, request: Request, deck_id: str) -> Response:
        """Names the deck as it is now."""
        saved = history.name_version(
            self.to_change(deck_id)[1], self.read(DeckVersionSerializer)["name"]
        )
        return Response(present_version(saved), 201)


class RestoreView(DeckView):
    @extend_schema(tags=TAGS, request=RestoreInput, responses=shapes.DeckSerializer)
    def post(self, request: Request, deck_id: str) -> Response:
        """Brings back a version's cards and format, as a new edit."""
        game, deck = self.to_change(deck_id)
        history.restore(game, deck, self.read(RestoreInput)["version"])
        return Response(shapes.present_deck(game, deck))


class DiffView(DeckView):
    @extend_schema(
        tags=TAGS,
        parameters=[
            OpenApiParameter("from", required=True, description="A deck's `ID`, or `ID@VERSION`."),
            OpenApiParameter("to", description="The same; by default this deck as it is now."),
        ],
        responses=inline_serializer("Diff", {"changes": shapes.CardChangeSerializer(many=True)}),
    )
    def get(self, request: Request, deck_id: str) -> Response:
        """The difference between any two decks or versions."""
        asked, (_, deck) = request.query_params, self.to_read(deck_id)
        comparison = history.compare(asked.get("from", ""), asked.get("to") or deck.pk, self.viewer)
        return Response({"changes": shapes.present_changes(comparison.changes)})
