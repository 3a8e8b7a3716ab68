"""What pages and the API accept, and the shape of the API's answers."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers as s

from cardsite import limits
from cardsite.text import tidy
from companions.state import Tap
from companions.tables import KINDS

LARGEST = 1_000_000_000


class Words(s.CharField):
    def __init__(self, max_length: int, help_text: str = "") -> None:
        super().__init__(
            max_length=max_length, required=False, allow_blank=True, help_text=help_text
        )

    def to_internal_value(self, data: Any) -> str:
        return tidy(super().to_internal_value(data))


def _id(help_text: str) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=LARGEST, required=False, help_text=help_text)


def _numbers(help_text: str) -> s.DictField:
    number = s.IntegerField(min_value=-LARGEST, max_value=LARGEST)
    return s.DictField(child=number, required=False, help_text=help_text)


class TableJoinSerializer(s.Serializer[Any]):
    name = Words(limits.PLAYER_NAME_LENGTH)
    leader = Words(limits.NAME_LENGTH, "A Leader's name, listed or not.")
    seat = _id("A seat's id. When joining: the seat to take over, or 0 for none.")


class TableOpenSerializer(TableJoinSerializer):
    game = s.SlugField(max_length=50)


class TableTapSerializer(TableJoinSerializer):
    key = s.CharField(max_length=64, help_text="New for each tap, and the same for its retries.")
    kind = s.ChoiceField(KINDS)
    what = Words(50, "The key of a counter, a transfer or a die.")
    amount = s.IntegerField(min_value=-9999, max_value=9999, required=False)
    opponent = _id("The seat that a transfer takes from.")
    at = _id("What the tap was meant for: `moves` for a pass or a step, `undo.id` for an undo.")
    values = _numbers("Settings, or the calculator's entries.")
    winners = s.ListField(
        child=s.IntegerField(min_value=0, max_value=LARGEST),
        max_length=limits.SEATS,
        required=False,
        help_text="The seats that won, to finish.",
    )
    match = _id("`play.match`, so that a late tap doesn't land on the next match.")
    turn = _id("`play.turn`, so that a late pause or resume doesn't land on another turn.")
    edits = _id("`play.edits`, to apply or clear only the entries that you saw.")


class TableSumSerializer(s.Serializer[Any]):
    values = _numbers("The calculator's entries, keyed SEAT-ROW-FIELD.")


def as_tap(checked: Mapping[str, Any]) -> Tap:
    return Tap(**{"kind": "join", **{k: v for k, v in checked.items() if k != "game"}})


class TableSeatSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()
    leader = s.CharField(allow_blank=True)
    out = s.BooleanField()
    counters = s.DictField(child=s.IntegerField())
    bank_ms = s.IntegerField(allow_null=True)
    owed = s.IntegerField(help_text="Penalties not yet paid.")


class TableClockSerializer(s.Serializer[Any]):
    running = s.BooleanField()
    used_ms = s.IntegerField(help_text="The time that this turn has taken.")
    turn_left_ms = s.IntegerField()


class TablePlaySerializer(s.Serializer[Any]):
    active = s.IntegerField(help_text="The id of the seat whose turn it is.")
    round = s.IntegerField()
    step = s.CharField(allow_null=True)
    moves = s.IntegerField(help_text="Send it as `at` with a pass or a step.")
    upkeep_due = s.IntegerField(help_text="The latest round whose upkeep waits, or 0.")
    upkeeps = s.IntegerField(help_text="How many rounds' upkeeps wait.")
    match = s.IntegerField()
    turn = s.IntegerField()
    entries = s.DictField(child=s.IntegerField(), help_text="The calculator's shared entries.")
    edits = s.IntegerField(help_text="Rises whenever they change.")
    counters = s.DictField(child=s.IntegerField())
    tiles = s.ListField(child=s.IntegerField())
    rolls = s.DictField(child=s.CharField())
    answers = s.IntegerField(help_text="Send it as `at` to apply the calculator's answer.")
    clock = TableClockSerializer(allow_null=True)


class TableEntrySerializer(s.Serializer[Any]):
    id = s.IntegerField()
    text = s.CharField()
    rule = s.CharField(allow_blank=True)


class TableResultSerializer(s.Serializer[Any]):
    verdict = s.CharField(help_text="won, draw, or for a team lost")
    winners = s.ListField(child=s.IntegerField(), help_text="Seats' ids.")
    reason = s.CharField(allow_blank=True)
    rule = s.CharField(allow_blank=True)


class TableSerializer(s.Serializer[Any]):
    code = s.CharField()
    game = s.CharField()
    version = s.IntegerField()
    status = s.CharField(help_text="lobby, playing or over")
    url = s.CharField()
    watch = s.CharField(help_text="Your own key for polling.")
    poll_ms = s.IntegerField(help_text="How often a page polls this table.")
    host = s.BooleanField(help_text="Whether you are the host.")
    seat = s.IntegerField(allow_null=True, help_text="Your seat's id.")
    settings = s.DictField(child=s.IntegerField())
    seats = TableSeatSerializer(many=True)
    play = TablePlaySerializer(allow_null=True)
    undo = TableEntrySerializer(allow_null=True)
    log = TableEntrySerializer(many=True)
    title = s.CharField(allow_blank=True, help_text="Its campaign and chapter, if it has them.")
    result = TableResultSerializer(allow_null=True)
    lost_seat = s.IntegerField(allow_null=True, help_text="Your seat, if it was taken over.")


class TableRefusalSerializer(TableSerializer):
    detail = s.CharField()


class TableLineSerializer(s.Serializer[Any]):
    text = s.CharField()
    rule = s.CharField(allow_blank=True)
    chance = s.FloatField(allow_null=True)


class TableAnswerSerializer(s.Serializer[Any]):
    lines = TableLineSerializer(many=True)
    applies = s.BooleanField(help_text="Whether an `apply` tap would change the table.")
