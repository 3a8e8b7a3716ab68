"""The shapes of the API's requests and answers."""

from typing import Any

import msgspec
from rest_framework import serializers

from campaigns.entries import SHAPES, CorrectionRequest
from campaigns.models import Role
from cardsite import limits


class Shape(serializers.Serializer[Any]):
    pass


def _name(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=limits.NAME_LENGTH, **options)


class NewCampaignSerializer(Shape):
    game = _name()
    campaign = _name(help_text="A slug from the game's `campaigns`.")
    name = _name(required=False, allow_blank=True)
    players = serializers.ListField(child=_name(), required=False, max_length=99)


class CampaignNameSerializer(Shape):
    name = _name()


class CampaignSummarySerializer(Shape):
    id = serializers.CharField()
    game = serializers.CharField()
    campaign = serializers.CharField()
    name = serializers.CharField()
    url = serializers.CharField()
    version = serializers.IntegerField()
    headline = serializers.CharField()
    updated = serializers.DateTimeField()
    deleted = serializers.BooleanField()


class CampaignSerializer(CampaignSummarySerializer):
    role = serializers.CharField(help_text="owner, edit or view")
    players = serializers.ListField(child=serializers.CharField())
    progress = serializers.DictField(
        help_text="`kind`, `headline`, `next`, `percent`, `finished`, `players`, `flagged`, and "
        "the state of this kind of campaign."
    )
    entries = serializers.ListField(
        child=serializers.DictField(),
        help_text="Oldest first. Each has its own fields, and `id`, `by`, `summary`, `status` "
        "(counts, flagged or taken_back), `problem`, `milestone` and `corrected`.",
    )


class StaleCampaignSerializer(CampaignSerializer):
    detail = serializers.CharField()


class CampaignVersionSerializer(Shape):
    version = serializers.IntegerField()


class CampaignJoinSerializer(Shape):
    key = _name(help_text="The last part of a link.")
    name = _name(required=False, allow_blank=True)


class NewCampaignLinkSerializer(Shape):
    role = serializers.ChoiceField(Role.values)


class CampaignLinkSerializer(Shape):
    role = serializers.CharField()
    key = serializers.CharField()
    url = serializers.CharField()


class NewCampaignMatchSerializer(Shape):
    choice = serializers.ListField(
        child=_name(),
        required=False,
        max_length=12,
        help_text="A mission's number, or a league's players. By default, what comes next.",
    )
    bots = serializers.BooleanField(default=False, help_text="Bots take all seats but the first.")
    friends = serializers.BooleanField(
        default=False, help_text="Each seat gets an invitation: see `invites` in the match."
    )


class CampaignMatchSerializer(Shape):
    id = serializers.CharField(help_text="The match's id.")
    title = serializers.CharField()
    finished = serializers.BooleanField()
    reason = serializers.CharField(allow_blank=True)
    entry = serializers.DictField(help_text="Once it is finished, an entry ready for `entries/`.")


def entry_request() -> dict[str, Any]:
    """One object for each kind, from the structs that check it."""
    shapes = {**SHAPES, "correction": CorrectionRequest}.values()
    _, components = msgspec.json.schema_components(shapes)
    for each in components.values():
        each["properties"]["version"] = {"type": "integer"}
        each["required"] = ["version", *(name for name in each["required"] if name != "date")]
    return {"oneOf": list(components.values())}
