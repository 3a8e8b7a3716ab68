"""What the deck routes take and give."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from rest_framework import serializers

from cardsite import limits
from cardsite.text import tidy, tidy_lines
from decks.contents import Contents
from decks.looking_up import looked_up
from decks.models import Deck
from decks.pasting import clean_tags
from decks.validation import Problem, validate_saved
from rules.library import GameContent

Shape = serializers.Serializer[Any]


def _text(**options: Any) -> serializers.CharField:
    return serializers.CharField(allow_blank=True, **options)


class DecklistField(serializers.CharField):
    """Text in any form. A JSON export may also be given as it is, without quoting."""

    def __init__(self, **options: Any) -> None:
        about = "Names or codes with counts, a deck code, a deck's link, CSV or JSON."
        super().__init__(
            **{"allow_blank": True, "trim_whitespace": False, "help_text": about, **options}
        )
        self.validators.clear()  # the reader copes with any character, and these check one by one

    def to_internal_value(self, data: Any) -> str:
        is_parsed = isinstance(data, dict | list)
        return super().to_internal_value(msgspec.json.encode(data).decode() if is_parsed else data)


class ListInput(Shape):
    decklist = DecklistField()
    format = _text(
        required=False, allow_null=True, help_text="By default the list's own, or standard."
    )


class RepairInput(ListInput):
    owned = serializers.BooleanField(default=False, help_text="Keep to your collection.")


class DeckRepairInput(Shape):
    owned = serializers.BooleanField(default=False, help_text="Keep to your collection.")
    apply = serializers.BooleanField(default=False, help_text="Also make the changes.")


class DeckChanges(Shape):
    name = serializers.CharField(max_length=limits.NAME_LENGTH, required=False)
    format = _text(required=False, allow_null=True)
    decklist = DecklistField(required=False)
    notes = _text(max_length=limits.NOTES_LENGTH, required=False, help_text="Markdown.")
    tags = serializers.ListField(
        child=serializers.CharField(max_length=limits.TAG_LENGTH),
        max_length=limits.TAGS,
        required=False,
    )
    sharing = serializers.ChoiceField(Deck.Sharing.choices, required=False)

    def validate_name(self, name: str) -> str:
        if not tidy(name):
            raise serializers.ValidationError("This field may not be blank.")
        return tidy(name)

    def validate_notes(self, notes: str) -> str:
        return tidy_lines(notes)

    def validate_tags(self, tags: list[str]) -> list[str]:
        return clean_tags(tags)


class NewDeck(DeckChanges):
    game = serializers.CharField()


class DeckPatch(DeckChanges):
    version = serializers.IntegerField(
        required=False, help_text="Gives 409 if the deck has changed since."
    )


class QuantityInput(Shape):
    quantity = serializers.IntegerField(min_value=0, max_value=limits.QUANTITY)


class DeltaInput(Shape):
    by = serializers.IntegerField(min_value=-limits.QUANTITY, max_value=limits.QUANTITY)


class ProblemSerializer(Shape):
    code = serializers.CharField()
    message = serializers.CharField()
    rule = _text()
    cards = serializers.ListField(child=serializers.CharField())
    url = _text(help_text="The rule's page.")
    ours = serializers.BooleanField(help_text="The limit is this site's, not the rulebook's.")


class VerdictSerializer(Shape):
    legal = serializers.BooleanField()
    format = serializers.CharField()
    total = serializers.IntegerField()
    problems = ProblemSerializer(many=True)
    warnings = ProblemSerializer(many=True)
    legal_in = serializers.ListField(child=serializers.CharField(), help_text="Other formats.")


class DeckLineSerializer(Shape):
    code = serializers.CharField()
    quantity = serializers.IntegerField()


class DeckSerializer(Shape):
    id = serializers.CharField()
    game = serializers.CharField()
    name = serializers.CharField()
    format = serializers.CharField()
    cards = DeckLineSerializer(many=True)
    verdict = VerdictSerializer()
    notes = _text()
    tags = serializers.ListField(child=serializers.CharField())
    sharing = serializers.ChoiceField(Deck.Sharing.choices)
    credit = _text(help_text="What it was copied from.")
    version = serializers.IntegerField()
    updated = serializers.DateTimeField()
    url = serializers.CharField()


class CardChangeSerializer(Shape):
    code = serializers.CharField()
    to = serializers.IntegerField()

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "from": serializers.IntegerField()}


class RepairSerializer(Shape):
    changes = CardChangeSerializer(many=True)
    decklist = _text()
    verdict = VerdictSerializer()
    lacking = serializers.ListField(child=serializers.CharField())


def present_lines(cards: Mapping[str, int]) -> list[dict[str, Any]]:
    return [{"code": code, "quantity": quantity} for code, quantity in cards.items()]


def present_changes(changes: Mapping[str, Sequence[int]]) -> list[dict[str, Any]]:
    return [{"code": code, "from": old, "to": new} for code, (old, new) in changes.items()]


def present_deck(
    game: GameContent, deck: Deck, notes: Sequence[Problem] = (), contents: Contents | None = None
) -> dict[str, Any]:
    """Without `contents`, it looks up the cards that are still unknown."""
    return {
        "id": deck.pk,
        "game": deck.game_id,
        "cards": present_lines(deck.quantities),
        "verdict": validate_saved(contents or looked_up(game, deck), deck.format, notes),
        "url": deck.get_absolute_url(),
        **{
            field: getattr(deck, field)
            for field in (
                "name",
                "format",
                "notes",
                "tags",
                "sharing",
                "credit",
                "version",
                "updated",
            )
        },
    }
