from django.http import Http404
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite import limits
from cardsite.accounts import rates
from play.api.matches import MISSING, REFUSED, PlayView
from play.api.shapes import Shape
from play.coach import asking
from play.coach.hints import hint_report
from play.coach.models import Advice
from play.coach.reviews import review_report
from play.coach.seats import sight_for_hint, sight_for_review
from play.playing import Play, StaleError
from play.sight import Sight

_NOT_ASKED = {404: OpenApiResponse(description="None was asked for, or the match isn't yours.")}


class AskHintSerializer(Shape):
    version = serializers.IntegerField(help_text="The match's, as you last saw it.")


class ReviewedSeatSerializer(Shape):
    seat = serializers.IntegerField(
        min_value=0, max_value=limits.SEATS, required=False, help_text="By default your own."
    )


class AdviceSerializer(Shape):
    state = serializers.CharField(help_text="thinking, done or failed")
    error = serializers.CharField(allow_blank=True)
    seat = serializers.IntegerField()
    note = serializers.CharField()


class HintedOptionSerializer(Shape):
    id = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    chance = serializers.FloatField(help_text="Of winning after it, from 0 to 1.")
    rule = serializers.CharField()
    is_close = serializers.BooleanField(help_text="It is within the noise of the best.")


class HintSerializer(AdviceSerializer):
    version = serializers.IntegerField()
    options = HintedOptionSerializer(many=True, help_text="Up to three, the best first.")


class MomentSerializer(Shape):
    step = serializers.IntegerField(help_text="The choice follows it. Branch there to replay.")
    round = serializers.IntegerField()
    turn = serializers.IntegerField()


class ReviewedTurnSerializer(MomentSerializer):
    chance = serializers.FloatField()


class MistakeSerializer(MomentSerializer):
    prompt = serializers.CharField()
    rule = serializers.CharField()
    taken = serializers.CharField()
    taken_chance = serializers.FloatField()
    better = serializers.CharField()
    better_chance = serializers.FloatField()


class ReviewSerializer(AdviceSerializer):
    progress = serializers.FloatField(help_text="From 0 to 1.")
    won = serializers.BooleanField()
    choices = serializers.IntegerField(help_text="How many have been looked at.")
    turns = ReviewedTurnSerializer(many=True)
    mistakes = MistakeSerializer(many=True, help_text="Up to three, the costliest first.")


def _asked_for(sight: Sight, kind: str) -> Advice:
    if advice := asking.advice_for(sight, kind):
        return advice
    raise Http404(f"No {kind} has been asked for.")


class HintView(PlayView):
    def _sight(self, match_id: str) -> Sight:
        return sight_for_hint(Play.find(match_id, self.viewer, own=True), self.viewer)

    @extend_schema(responses={200: HintSerializer, **_NOT_ASKED})
    def get(self, request: Request, id: str) -> Response:
        """The hint for your open choice."""
        return Response(hint_report(_asked_for(self._sight(id), Advice.HINT)))

    @extend_schema(
        request=AskHintSerializer,
        responses={
            202: HintSerializer,
            409: OpenApiResponse(description="The match has moved on."),
            **REFUSED,
            **MISSING,
        },
    )
    def post(self, request: Request, id: str) -> Response:
        """Asks for a hint. Poll until `state` changes. Refused while people play each other."""
        sight, given = self._sight(id), self.read(AskHintSerializer)
        rates.spend(request, "costly")
        try:
            return Response(hint_report(asking.ask_for_hint(sight, given["version"])), 202)
        except StaleError:
            return Response({"detail": "The match has moved on since that version."}, 409)


class ReviewView(PlayView):
    def _sight(self, match_id: str, seat: int | None) -> Sight:
        return sight_for_review(Play.find(match_id, self.viewer, own=True), self.viewer, seat)

    @extend_schema(
        parameters=[ReviewedSeatSerializer],
        responses={200: ReviewSerializer, **REFUSED, **_NOT_ASKED},
    )
    def get(self, request: Request, id: str) -> Response:
        """A review's progress and, when it is done, its findings."""
        query = ReviewedSeatSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        sight = self._sight(id, query.validated_data.get("seat"))
        return Response(review_report(_asked_for(sight, Advice.REVIEW), sight.match))

    @extend_schema(
        request=ReviewedSeatSerializer,
        responses={
            202: ReviewSerializer,
            429: OpenApiResponse(description="Too many of your reviews are running."),
            **REFUSED,
            **MISSING,
        },
    )
    def post(self, request: Request, id: str) -> Response:
        """Asks for a review of a finished match. Poll until `state` changes."""
        sight = self._sight(id, self.read(ReviewedSeatSerializer).get("seat"))
        rates.spend(request, "costly")
        return Response(review_report(asking.ask_for_review(sight, self.user), sight.match), 202)
