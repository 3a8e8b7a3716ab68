from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite import limits
from cardsite.accounts import rates
from play.api.matches import MISSING, NO_PAGE, REFUSED, PlayView
from play.api.shapes import OptionsField, Shape, deck_id, seed_field
from play.decklists import find_decks
from play.models import Playtest
from play.playtests.baselines import find_baseline
from play.playtests.opponents import opponent_formats, pasted_decks
from play.playtests.queue import DEFAULT_GAMES, mode_for, report, start_playtest
from rules.library import get_game


class NewPlaytestSerializer(Shape):
    deck = deck_id()
    opponents = serializers.ListField(
        child=deck_id(),
        max_length=limits.PLAYTEST_OPPONENTS,
        required=False,
        help_text="Deck ids. By default the game's ready decks.",
    )
    pasted_opponents = serializers.CharField(
        max_length=limits.DECKLIST_BYTES,
        required=False,
        allow_blank=True,
        trim_whitespace=False,
        help_text="More opponents: any mix of lists, deck codes and links. They are not saved.",
    )
    baseline = serializers.CharField(
        max_length=200,
        required=False,
        allow_blank=True,
        help_text="A version to compare with: a deck's `ID`, `ID@VERSION` or `playtest:ID`.",
    )
    games = serializers.IntegerField(
        min_value=1, max_value=limits.PLAYTEST_GAMES, default=DEFAULT_GAMES
    )
    mode = serializers.CharField(max_length=50, required=False, allow_blank=True)
    options = OptionsField(required=False)
    seed = seed_field()


def _interval(help_text: str, allow_null: bool = False) -> serializers.ListField:
    child = serializers.FloatField()
    return serializers.ListField(child=child, help_text=help_text, allow_null=allow_null)


class PlaytestGapSerializer(Shape):
    baseline_wins = serializers.IntegerField()
    baseline_win_rate = serializers.FloatField(allow_null=True)
    gained = serializers.IntegerField(help_text="Games that only the tested deck won.")
    lost = serializers.IntegerField(help_text="Games that only the baseline won.")
    difference = serializers.FloatField(allow_null=True, help_text="The deck less the baseline.")
    interval = _interval("Of the paired difference, at 95%.")


class PlaytestChangeSerializer(Shape):
    code = serializers.CharField()
    name = serializers.CharField()
    old = serializers.IntegerField()
    new = serializers.IntegerField()


class PlaytestComparisonSerializer(PlaytestGapSerializer):
    baseline = serializers.CharField()
    verdict = serializers.CharField(
        allow_null=True, help_text="better, worse, noise or same. Null until the end."
    )
    games_needed = serializers.IntegerField(
        allow_null=True, help_text="After `noise`: about how many would show a gap of this size."
    )
    changes = PlaytestChangeSerializer(many=True)


class PlaytestRecordSerializer(Shape):
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)


class PlaytestCardSerializer(Shape):
    code = serializers.CharField()
    name = serializers.CharField()
    copies = serializers.IntegerField()
    seen = serializers.IntegerField(help_text="Games in which it turned up at any time.")
    played = serializers.IntegerField(help_text="Games in which it was played.")
    drawn = PlaytestRecordSerializer(help_text="With a copy among the first `cards_depth` cards.")
    not_drawn = PlaytestRecordSerializer()
    difference = serializers.FloatField(allow_null=True, help_text="Null with too few games.")
    interval = _interval("All the cards' intervals hold together at 95%.", allow_null=True)
    verdict = serializers.CharField(
        allow_null=True, help_text="better, worse or noise. Null until the end."
    )


class PlaytestLengthSerializer(Shape):
    rounds = serializers.IntegerField()
    games = serializers.IntegerField()
    wins = serializers.IntegerField()


class PlaytestScoreSerializer(Shape):
    name = serializers.CharField(required=False)
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    no_winner = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)
    interval = serializers.ListField(child=serializers.FloatField(), help_text="Wilson's, at 95%.")
    average_rounds = serializers.FloatField(allow_null=True)
    won_by = serializers.DictField(child=serializers.IntegerField())
    lost_by = serializers.DictField(child=serializers.IntegerField())
    drawn_by = serializers.DictField(
        child=serializers.IntegerField(), help_text="Those of `lost_by` that no opponent won."
    )
    comparison = PlaytestGapSerializer(required=False, allow_null=True)


class ReplaySerializer(Shape):
    match = serializers.CharField()
    seat = serializers.IntegerField()


class ReplaysSerializer(Shape):
    win = ReplaySerializer(allow_null=True)
    loss = ReplaySerializer(allow_null=True)


class CaveatSerializer(Shape):
    deck = serializers.CharField()
    code = serializers.CharField()
    name = serializers.CharField()
    notes = serializers.ListField(child=serializers.CharField())


class PlaytestSerializer(Shape):
    id = serializers.CharField()
    url = serializers.CharField()
    game = serializers.CharField()
    mode = serializers.CharField()
    deck = serializers.CharField(allow_null=True)
    deck_name = serializers.CharField()
    state = serializers.CharField(help_text="running, done or failed")
    error = serializers.CharField(allow_blank=True)
    games = serializers.IntegerField()
    played = serializers.IntegerField()
    overall = PlaytestScoreSerializer()
    opponents = PlaytestScoreSerializer(many=True)
    comparison = PlaytestComparisonSerializer(allow_null=True)
    lengths = PlaytestLengthSerializer(many=True)
    cards = PlaytestCardSerializer(many=True)
    cards_games = serializers.IntegerField(help_text="The games that `cards` counts.")
    cards_depth = serializers.IntegerField(help_text="How deep in the deck counts as drawn.")
    replays = ReplaysSerializer()
    caveats = CaveatSerializer(many=True, help_text="The cards that won't run as printed.")
    note = serializers.CharField()


class PlaytestsView(PlayView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(
        operation_id="playtests_list", responses={200: PlaytestSerializer(many=True), **NO_PAGE}
    )
    def get(self, request: Request) -> Response:
        """Your playtests, the latest first."""
        return self.page(Playtest.objects.owned_by(self.viewer), report)

    @extend_schema(
        request=NewPlaytestSerializer,
        responses={
            201: PlaytestSerializer,
            429: OpenApiResponse(description="Too many playtests are running."),
            **REFUSED,
            **MISSING,
        },
    )
    def post(self, request: Request) -> Response:
        """Starts bot games of a deck in the background. Poll it until `state` changes."""
        given = self.read(NewPlaytestSerializer)
        ids = [given.pop("deck"), *given.pop("opponents", ())]
        deck, *opponents = filter(None, find_decks(self.viewer, ids))
        rates.spend(request, "playtest")
        game = get_game(deck.game_id)
        if reference := given.pop("baseline", ""):
            given["baseline"] = find_baseline(game, reference, self.viewer)
        if pasted := given.pop("pasted_opponents", ""):
            mode = mode_for(game, deck, given.get("mode", ""))
            opponents += pasted_decks(game, pasted, self.viewer, opponent_formats(mode, deck))
        test = start_playtest(self.user, game, deck, opponents, **given)
        return Response(report(test), 201)


class PlaytestView(PlayView):
    @extend_schema(responses={200: PlaytestSerializer, **MISSING})
    def get(self, request: Request, id: str) -> Response:
        """A playtest's progress, and its results so far."""
        return Response(report(get_object_or_404(Playtest.objects.owned_by(self.viewer), pk=id)))

    @extend_schema(responses={204: None, **MISSING})
    def delete(self, request: Request, id: str) -> Response:
        """Stops a playtest, and deletes it with its replays."""
        get_object_or_404(Playtest.objects.owned_by(self.viewer), pk=id).delete()
        return Response(status=204)
