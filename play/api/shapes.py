"""What the match routes take and give."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from cardsite import limits
from play.models import AGREED, OPEN, PLAYERS, REFUSED, REMATCH, TAKE_BACK
from play.playing import STRIDES

Shape = serializers.Serializer[Any]
ID_LENGTH = 120


def deck_id(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=ID_LENGTH, **options)


def seed_field() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=-(2**63), max_value=2**63 - 1, required=False, allow_null=True
    )


def per_seat(child: serializers.Field[Any, Any, Any, Any], about: str) -> serializers.ListField:
    return serializers.ListField(
        child=child, max_length=limits.SEATS, required=False, help_text=about
    )


@extend_schema_field({"type": "object", "additionalProperties": {}})
class OptionsField(serializers.DictField):
    """Each mode checks its own values."""


class NewMatchSerializer(Shape):
    game = serializers.CharField(max_length=50)
    mode = serializers.CharField(max_length=50, required=False, allow_blank=True)
    seed = seed_field()
    players = per_seat(serializers.ChoiceField(PLAYERS), "By default a person, then bots.")
    names = per_seat(
        serializers.CharField(max_length=limits.NAME_LENGTH, allow_blank=True), "By seat."
    )
    decks = per_seat(deck_id(allow_null=True), "Deck ids by seat. For null, the game picks one.")
    table_deck = deck_id(required=False, allow_null=True, help_text="A deck that all seats share.")
    options = OptionsField(required=False, help_text="The mode's options, from `GET games/`.")


class MoveSerializer(Shape):
    option = serializers.CharField(
        max_length=1000, required=False, allow_null=True, trim_whitespace=False
    )
    until = serializers.ChoiceField(
        STRIDES, default="step", help_text="How far to go, unless a person must choose first."
    )


class AdvanceSerializer(MoveSerializer):
    version = serializers.IntegerField()


class BranchSerializer(MoveSerializer):
    step = serializers.IntegerField(min_value=0)


class SharingSerializer(Shape):
    shared = serializers.BooleanField(
        default=True, help_text="Anyone with the id may watch, as a spectator."
    )


class LookSerializer(Shape):
    step = serializers.IntegerField(min_value=0, required=False, help_text="By default the latest.")
    seat = serializers.IntegerField(
        min_value=0,
        required=False,
        help_text="Whose cards to show: a person's seat, or any seat if only bots play. "
        "By default the only person's, or that of the person who must choose.",
    )


class PollSerializer(LookSerializer):
    version = serializers.IntegerField(
        min_value=0,
        max_value=2**31 - 1,
        required=False,
        help_text="The answer is 204 while the match has this version.",
    )


class JoinMatchSerializer(Shape):
    key = serializers.CharField(max_length=ID_LENGTH, help_text="From the invitation.")
    name = serializers.CharField(max_length=limits.NAME_LENGTH, required=False, allow_blank=True)
    deck = deck_id(required=False, allow_null=True, help_text="By default the game picks one.")
    decklist = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, help_text="In place of `deck`."
    )


class ConcedeSerializer(Shape):
    version = serializers.IntegerField()
    seat = serializers.IntegerField(required=False, help_text="If you hold several.")


class TakeBackSerializer(Shape):
    step = serializers.IntegerField(
        required=False, help_text="The step after which you chose. By default your last move's."
    )


class ReplySerializer(Shape):
    version = serializers.IntegerField(help_text="One that showed the request.")
    agree = serializers.BooleanField(help_text="Whoever asked withdraws with false.")


class InviteSerializer(Shape):
    seat = serializers.IntegerField()
    key = serializers.CharField()
    url = serializers.CharField()


class ProposalSerializer(Shape):
    kind = serializers.CharField(help_text=f"`{TAKE_BACK}` or `{REMATCH}`.")
    seat = serializers.IntegerField(help_text="Who asked.")
    awaited = serializers.ListField(child=serializers.IntegerField())
    state = serializers.CharField(help_text=f"`{OPEN}`, `{AGREED}` or `{REFUSED}`.")
    step = serializers.IntegerField(allow_null=True, help_text="Where a take-back returns to.")
    match = serializers.CharField(allow_null=True, help_text="The rematch, once agreed.")


class StepSerializer(Shape):
    index = serializers.IntegerField()
    round = serializers.IntegerField()
    turn = serializers.IntegerField()
    phase = serializers.CharField()
    seat = serializers.IntegerField(allow_null=True)
    text = serializers.CharField()
    rule = serializers.CharField()


class BoardSerializer(Shape):
    zones = serializers.ListField(child=serializers.DictField())
    counters = serializers.ListField(child=serializers.DictField(), required=False)
    titles = serializers.ListField(child=serializers.CharField(allow_blank=True), required=False)


class OfferSerializer(Shape):
    id = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    ref = serializers.CharField(allow_blank=True, help_text="The piece that it is about.")
    to = serializers.ListField(
        child=serializers.CharField(),
        help_text="Where it may go: pieces' refs, `zone:KEY`, `zone:KEY:SEAT` or `seat:SEAT`.",
    )
    card = serializers.CharField(allow_blank=True, help_text="Its card, if that lies in no zone.")


class OpenChoiceSerializer(Shape):
    seat = serializers.IntegerField()
    prompt = serializers.CharField()
    rule = serializers.CharField()
    options = OfferSerializer(many=True)
    board = BoardSerializer(allow_null=True, help_text="If it has changed since the step.")


class ResultSerializer(Shape):
    winners = serializers.ListField(child=serializers.IntegerField())
    reason = serializers.CharField()
    feats = serializers.ListField(child=serializers.ListField(), help_text="Seats and objectives.")


class MatchSummarySerializer(Shape):
    id = serializers.CharField()
    url = serializers.CharField()
    game = serializers.CharField()
    mode = serializers.CharField()
    title = serializers.CharField()
    players = serializers.ListField(child=serializers.CharField())
    names = serializers.ListField(child=serializers.CharField())
    version = serializers.IntegerField()
    last_step = serializers.IntegerField()
    shared = serializers.BooleanField()
    result = ResultSerializer(allow_null=True)


class MatchSerializer(MatchSummarySerializer):
    seat = serializers.IntegerField(allow_null=True, help_text="Whose view this is.")
    step = StepSerializer()
    choice = OpenChoiceSerializer(allow_null=True)
    board = BoardSerializer()
    waiting_for = serializers.ListField(
        child=serializers.IntegerField(), help_text="The seats that must choose, or be taken."
    )
    started = serializers.BooleanField(help_text="False until the last seat is taken.")
    invites = InviteSerializer(many=True, required=False, help_text="For the owner alone.")
    conceded = serializers.ListField(child=serializers.IntegerField())
    request = ProposalSerializer(allow_null=True, help_text="The latest take-back or rematch.")
    outdated = serializers.BooleanField(help_text="This version of the site can't continue it.")
    stopped = serializers.CharField(allow_null=True, help_text="Why it can't go on, if unfinished.")


class StaleMatchSerializer(MatchSerializer):
    detail = serializers.CharField()
