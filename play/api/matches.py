from typing import Any

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import APIException
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite.accounts import rates
from cardsite.accounts.models import User
from cardsite.api import BadInput, View
from games.engine.modes import SetupError
from play.api import shapes
from play.decklists import find_decks
from play.kits import BrokenError, PlayError
from play.models import Match
from play.playing import Play, StaleError
from play.sight import Sight
from play.starting import start_match
from rules.library import all_games

REFUSED = {400: OpenApiResponse(description="What is wrong, in `detail` or by field.")}
NO_PAGE = {404: OpenApiResponse(description="There is no such page.")}
MISSING = {404: OpenApiResponse(description="It doesn't exist, or it is someone else's.")}


class PlayView(View):
    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        """An answer may hold a hand."""
        response["Cache-Control"] = "no-store"
        return super().finalize_response(request, response, *args, **kwargs)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, BrokenError):
            return super().handle_exception(APIException(str(exc)))
        is_refusal = isinstance(exc, SetupError | PlayError)
        return super().handle_exception(BadInput(str(exc)) if is_refusal else exc)


def summary(match: Match) -> dict[str, Any]:
    return {
        "id": match.pk,
        "url": match.get_absolute_url(),
        "game": match.game_id,
        "mode": match.mode,
        "title": match.title,
        "players": match.players,
        "names": match.names,
        "version": match.version,
        "last_step": match.last_step,
        "shared": match.shared,
        "result": match.result,
    }


def present(
    play: Play, user: User | None, step: int | None = None, seat: int | None = None
) -> dict[str, Any]:
    step = play.match.last_step if step is None else step
    play.check_step(step)
    is_latest, sight = step == play.match.last_step, Sight(play, user, seat)
    if sight.seat is None and is_latest:
        sight = Sight(play, user, sight.waiting_for())
    board, choice = sight.board(step), None
    if asked := is_latest and sight.open_choice():
        question = asked.question
        choice = {
            "seat": question.seat,
            "prompt": question.prompt,
            "rule": question.rule,
            "options": question.options,
            "board": None if asked.board == board else asked.board,
        }
    return summary(play.match) | {
        "seat": sight.seat,
        "step": sight.line(step),
        "choice": choice,
        "board": board,
        "result": sight.result(step),
        "outdated": play.is_outdated,
        "stopped": play.stopped and str(play.stopped),
    }


class MatchesView(PlayView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(
        operation_id="matches_list",
        responses={200: shapes.MatchSummarySerializer(many=True), **NO_PAGE},
    )
    def get(self, request: Request) -> Response:
        """Your matches, the latest first."""
        return self.page(Match.objects.owned_by(self.viewer).for_listing(), summary)

    @extend_schema(
        request=shapes.NewMatchSerializer,
        responses={201: shapes.MatchSerializer, **REFUSED, **MISSING},
    )
    def post(self, request: Request) -> Response:
        """Starts a match. Only `game` is needed."""
        given, games = self.read(shapes.NewMatchSerializer), all_games()
        game = games.get(given.pop("game"))
        if game is None:
            raise BadInput(f"There is no such game. The games are: {', '.join(games)}.")
        ids = [given.pop("table_deck", None), *given.pop("decks", ())]
        table_deck, *decks = find_decks(self.viewer, ids)
        rates.spend(request, "match")
        match = start_match(self.user, game, decks=decks, table_deck=table_deck, **given)
        return Response(present(Play.of(match), self.viewer), 201)


class MatchView(PlayView):
    @extend_schema(
        parameters=[shapes.LookSerializer],
        responses={200: shapes.MatchSerializer, **REFUSED, **MISSING},
    )
    def get(self, request: Request, id: str) -> Response:
        """A match at its latest step or an earlier one, as one seat or a spectator sees it."""
        play, look = Play.find(id, self.viewer), shapes.LookSerializer(data=request.query_params)
        look.is_valid(raise_exception=True)
        return Response(present(play, self.viewer, **look.validated_data))

    @extend_schema(responses={204: None, **MISSING})
    def delete(self, request: Request, id: str) -> Response:
        """Deletes a match. Its branches stay."""
        Play.find(id, self.viewer, own=True).match.delete()
        return Response(status=204)


class AdvanceView(PlayView):
    @extend_schema(
        request=shapes.AdvanceSerializer,
        responses={
            200: shapes.MatchSerializer,
            409: shapes.StaleMatchSerializer,
            **REFUSED,
            **MISSING,
        },
    )
    def post(self, request: Request, id: str) -> Response:
        """Takes the next step, after answering the open choice with `option` if there is one."""
        play = Play.find(id, self.viewer, own=True)
        try:
            play.advance(**self.read(shapes.AdvanceSerializer))
        except StaleError as error:
            fresh = present(Play.find(id, self.viewer, own=True), self.viewer)
            return Response({"detail": error.message, **fresh}, 409)
        return Response(present(play, self.viewer))


class BranchView(PlayView):
    @extend_schema(
        request=shapes.BranchSerializer,
        responses={201: shapes.MatchSerializer, **REFUSED, **MISSING},
    )
    def post(self, request: Request, id: str) -> Response:
        """Starts a new match from an earlier step, with any choice that followed it open again."""
        play, given = Play.find(id, self.viewer, own=True), self.read(shapes.BranchSerializer)
        rates.spend(request, "match")
        return Response(present(play.branch(**given), self.viewer), 201)


class ShareView(PlayView):
    @extend_schema(
        request=shapes.SharingSerializer,
        responses={200: shapes.MatchSerializer, **REFUSED, **MISSING},
    )
    def post(self, request: Request, id: str) -> Response:
        """Shares a match as a replay, or with `{"shared": false}` stops sharing it."""
        play = Play.find(id, self.viewer, own=True)
        play.share(self.read(shapes.SharingSerializer)["shared"])
        return Response(present(play, self.viewer))


class LogView(PlayView):
    @extend_schema(responses={200: shapes.StepSerializer(many=True), **MISSING})
    def get(self, request: Request, id: str) -> Response:
        """Every step in words, from the first."""
        sight = Sight(Play.find(id, self.viewer), self.viewer)
        return self.page(range(sight.match.last_step + 1), sight.line)
