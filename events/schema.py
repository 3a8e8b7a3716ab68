"""The shapes of the API's requests and answers."""

from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from cardsite import limits
from decks.api.shapes import DecklistField, VerdictSerializer
from events.entries import ACTIONS, LAST_NUMBER, MOST_MINUTES, MOST_ROUNDS

Shape = serializers.Serializer[Any]


def _number(**options: Any) -> IntegerField:
    return IntegerField(**{"min_value": 1, "max_value": LAST_NUMBER, **options})


def _points() -> IntegerField:
    return IntegerField(min_value=0, max_value=99, required=False)


def _text(**options: Any) -> CharField:
    return CharField(**{"max_length": limits.NAME_LENGTH, "allow_blank": True, **options})


class EventSettingsSerializer(Shape):
    format = _text(required=False, allow_null=True)
    rounds = _number(
        max_value=MOST_ROUNDS, required=False, allow_null=True, help_text="Null is automatic."
    )
    minutes = _number(min_value=0, max_value=MOST_MINUTES, required=False, help_text="0: no clock.")
    best_of = IntegerField(required=False, help_text="1 or 3")
    cut = IntegerField(required=False, help_text="0, 4 or 8")
    win, draw, loss = _points(), _points(), _points()
    tie_break = _text(required=False, help_text="opponents or head-to-head")
    floor = _text(required=False, help_text="Of a match-win rate: third, quarter or none.")
    decklists = BooleanField(required=False, help_text="Whether the pages ask for lists.")
    joining = BooleanField(required=False, help_text="Whether `key` takes new players.")


class EventChangesSerializer(EventSettingsSerializer):
    name = _text(required=False)


class NewEventSerializer(EventChangesSerializer):
    game = _text()


class EventPlayerChangesSerializer(Shape):
    name = _text(max_length=limits.PLAYER_NAME_LENGTH, required=False)
    decklist = DecklistField(required=False, allow_null=True)
    deck = _text(max_length=120, required=False, allow_null=True, help_text="A saved deck's id.")


class EventKeySerializer(Shape):
    key = _text()


class EventJoinSerializer(EventKeySerializer, EventPlayerChangesSerializer):
    pass


class EventVersionSerializer(Shape):
    version = IntegerField()


class EventResultSerializer(Shape):
    round = _number()
    table = _number()
    winner = _number(allow_null=True, help_text="Null is a draw.")
    games = ListField(
        child=IntegerField(),
        required=False,
        allow_null=True,
        max_length=2,
        help_text="The winner's first: [2, 1].",
    )
    lost = BooleanField(required=False, help_text="With no winner: both lose.")
    clear = BooleanField(required=False, help_text="Takes the result back.")
    players = ListField(
        child=_number(), required=False, max_length=2, help_text="Refuses if others are there now."
    )


class EventActionSerializer(Shape):
    kind = _text(help_text=f"One of: {', '.join(ACTIONS)}.")
    round = _number(required=False)
    player = _number(required=False)
    other = _number(required=False)
    running = BooleanField(required=False)
    minutes = IntegerField(required=False)
    open = BooleanField(required=False)


class EventLeagueSerializer(Shape):
    league = _text(required=False, help_text="A campaign's id. With none, a league is started.")


class EventPlaceToPlaySerializer(Shape):
    id = CharField(allow_null=True)
    url = CharField(allow_null=True)


class EventPlayerSerializer(Shape):
    id = IntegerField()
    name = CharField()
    legal = BooleanField(allow_null=True, help_text="Null if there is no list.")
    dropped = BooleanField()


class EventListSerializer(Shape):
    id = IntegerField()
    name = CharField()
    frozen = BooleanField()
    cards = ListField(child=serializers.DictField(), help_text="`code`, `quantity` and `name`")
    verdict = VerdictSerializer(allow_null=True)
    key = CharField(required=False, help_text="For the organiser: it gives this place, once.")


class EventTableSerializer(Shape):
    number = IntegerField()
    players = ListField(child=IntegerField(), help_text="One is a bye.")
    winner = IntegerField(allow_null=True)
    finished = BooleanField(help_text="Tells a draw from a table that has no result yet.")
    games = ListField(child=IntegerField(), allow_null=True)
    lost = BooleanField()
    status = CharField(help_text="playing, reported, confirmed, disputed, ruled or bye")
    reports = ListField(child=serializers.DictField(), help_text="`player`, `winner` and `games`")


class EventRoundSerializer(Shape):
    number = IntegerField()
    name = CharField()
    cut = BooleanField()
    tables = EventTableSerializer(many=True)


class EventStandingSerializer(Shape):
    place, player, name, points = IntegerField(), IntegerField(), CharField(), IntegerField()
    won, drawn, lost, byes = IntegerField(), IntegerField(), IntegerField(), IntegerField()
    opponents_rate = serializers.FloatField()
    dropped = BooleanField()
    why = CharField()


class EventSummarySerializer(Shape):
    id, game, name, url = CharField(), CharField(), CharField(), CharField()
    version = IntegerField()
    headline = CharField()
    updated = serializers.DateTimeField()


class EventSerializer(EventSummarySerializer):
    key = CharField(required=False, help_text="For the organiser alone, as are the two addresses.")
    join_url = CharField(required=False)
    screen_url = CharField(required=False)
    you = IntegerField(allow_null=True, help_text="Your id as a player.")
    format = CharField()
    settings = EventSettingsSerializer()
    planned_rounds = IntegerField()
    finished = BooleanField()
    lists_open = BooleanField()
    clock = serializers.DictField(allow_null=True, help_text="`left` and `at` in ms, and `running`")
    players = EventPlayerSerializer(many=True)
    rounds = EventRoundSerializer(many=True)
    standings = EventStandingSerializer(many=True)
    leaders = ListField(child=serializers.DictField(), allow_null=True)


class StaleEventSerializer(EventSerializer):
    detail = CharField()
