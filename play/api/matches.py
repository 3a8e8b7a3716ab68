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
from play.friends import invitations, leaving
from play.kits import BrokenError, PlayError
from play.models import TAKE_BACK, Match
from play.playing import Play, StaleError, wake_expert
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

    def show(self, play: Play, status: int = 200, **look: Any) -> Response:
        site = self.request.build_absolute_uri("/")[:-1] if play.match.live.gathering else ""
        return Response(present(play, self.viewer, site=site, **look), status)

    def show_stale(self, match_id: str) -> Response:
        answer = self.show(Play.find(match_id, self.viewer, own=True), 409)
        answer.data = {"detail": StaleError.message, **answer.data}
        return answer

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
    play: Play,
    user: User | None,
    step: int | None = None,
    seat: int | None = None,
    site: str = "",
) -> dict[str, Any]:
    """`site` is the address that an invitation's link starts with."""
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
        **_company(sight, site),
    }


def _company(sight: Sight, site: str) -> dict[str, Any]:
    live, empty = sight.match.live, invitations.empty_seats(sight.play)
    shown: dict[str, Any] = {
        "waiting_for": [seat.number for seat in empty] or sight.waited_for,
        "started": not live.gathering,
        "conceded": live.conceded,
        "request": None,
    }
    if sight.is_owner and sight.match.has_friends:
        shown["invites"] = [
            {"seat": seat.number, "key": seat.key, "url": site + invitations.path_of(seat)}
            for seat in empty
            if seat.key
        ]
    if sight.may_act and (asked := live.proposal):
        shown["request"] = {
            "kind": asked.kind,
            "seat": asked.seat,
            "awaited": asked.awaited,
            "state": asked.state,
            "step": asked.step if asked.kind == TAKE_BACK else None,
            "match": asked.rematch or None,
        }
    return shown


class MatchesView(PlayView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(
        operation_id="matches_list",
        responses={200: shapes.MatchSummarySerializer(many=True), **NO_PAGE},
    )
    def get(self, request: Request) -> Response:
        """Your matches, the latest first."""
        return self.page(Match.objects.of_player(self.viewer).for_listing(), summary)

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
        return self.show(Play.of(match), 201)


class MatchView(PlayView):
    @extend_schema(
        parameters=[shapes.PollSerializer],
        responses={200: shapes.MatchSerializer, 204: None, **REFUSED, **MISSING},
    )
    def get(self, request: Request, id: str) -> Response:
        """A match at its latest step or an earlier one, as one seat or a spectator sees it."""
        given = shapes.PollSerializer(data=request.query_params)
        given.is_valid(raise_exception=True)
        look = dict(given.validated_data)
        if (version := look.pop("version", None)) is not None:
            unmoved = Match.objects.readable_by(self.viewer).filter(pk=id, version=version)
            for due in unmoved.values_list("expert_due", flat=True):
                wake_expert(due)
                return Response(status=204)
        play = Play.find(id, self.viewer)
        play.remind_expert()
        return self.show(play, **look)

    @extend_schema(responses={204: None, **MISSING})
    def delete(self, request: Request, id: str) -> Response:
        """Deletes a match. Its branches stay. With friends you concede it, and they keep it."""
        leaving.leave(Play.find(id, self.viewer, own=True))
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
        except StaleError:
            return self.show_stale(id)
        return self.show(play)


class BranchView(PlayView):
    @extend_schema(
        request=shapes.BranchSerializer,
        responses={201: shapes.MatchSerializer, **REFUSED, **MISSING},
    )
    def post(self, request: Request, id: str) -> Response:
        """Starts a new match from an earlier step, with any choice that followed it open again."""
        play, given = Play.find(id, self.viewer, own=True), self.read(shapes.BranchSerializer)
        rates.spend(request, "match")
        return self.show(play.branch(**given), 201)


class ShareView(PlayView):
    @extend_schema(
        request=shapes.SharingSerializer,
        responses={200: shapes.MatchSerializer, **REFUSED, **MISSING},
    )
    def post(self, request: Request, id: str) -> Response:
        """Shares a match as a replay, or with `{"shared": false}` stops sharing it."""
        play = Play.find(id, self.viewer, own=True)
        play.share(self.read(shapes.SharingSerializer)["shared"])
        return self.show(play)


class LogView(PlayView):
    @extend_schema(responses={200: shapes.StepSerializer(many=True), **MISSING})
    def get(self, request: Request, id: str) -> Response:
        """Every step in words, from the first."""
        sight = Sight(Play.find(id, self.viewer), self.viewer)
        return self.page(range(sight.match.last_step + 1), sight.line)
