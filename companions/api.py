from typing import Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite.accounts import rates
from cardsite.api import BadInput, PublicView, View
from companions import serializers, tables
from companions.board import POLL_MS
from companions.models import Member
from companions.serializers import TableSerializer, as_tap
from companions.sitting import Sitting
from companions.state import BadTapError, RefusedError, Seat
from rules.library import get_game


def present(member: Member) -> dict[str, Any]:
    table = member.table
    at = tables.sitting(table, member.pk)
    state, own = at.state, at.own_seat
    return {
        "code": table.code,
        "game": table.game,
        "version": table.version,
        "status": "lobby" if state.play is None else "over" if at.is_over else "playing",
        "url": table.get_absolute_url(),
        "watch": member.key,
        "poll_ms": POLL_MS,
        "host": at.is_host,
        "seat": own.id if own else None,
        "settings": {setting.key: at.amount(setting.key) for setting in at.offer.settings},
        "seats": [_seat(at, seat) for seat in state.seats],
        "play": _play(at) if state.play else None,
        "undo": state.undo,
        "log": state.log,
        "title": state.origin.title if state.origin else "",
        "result": at.outcome,
        "lost_seat": at.lost_seat.seat if at.lost_seat else None,
    }


def _seat(at: Sitting, seat: Seat) -> dict[str, Any]:
    playing = at.state.play is not None
    counters = [each for each in at.offer.counters if playing and not each.shared]
    return {
        "id": seat.id,
        "name": seat.name,
        "leader": seat.leader,
        "out": playing and seat not in at.standing(),
        "counters": {each.key: at.value(each, seat.id) for each in counters},
        "bank_ms": at.bank(seat) if playing and at.offer.clock else None,
        "owed": at.owed(seat) if playing else 0,
    }


def _play(at: Sitting) -> dict[str, Any]:
    play, clock = at.play, None
    if at.offer.clock:
        running = at.state.stopwatch.since is not None
        clock = {"running": running, "used_ms": at.used, "turn_left_ms": at.reading().turn_left}
    return {
        "active": play.active,
        "round": play.round,
        "step": at.steps[play.step].name if play.step < len(at.steps) else None,
        "moves": play.moves,
        "upkeep_due": play.upkeep_due,
        "upkeeps": len(play.upkeeps),
        "match": at.state.match,
        "turn": play.turn,
        "entries": at.state.entries,
        "edits": at.state.edits,
        "counters": {each.key: at.value(each, None) for each in at.offer.counters if each.shared},
        "tiles": play.tiles,
        "rolls": {key: roll.face for key, roll in play.rolls.items()},
        "answers": play.answers,
        "clock": clock,
    }


class MembersView(View):
    permission_classes = (IsAuthenticated,)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, RefusedError):
            return Response({"detail": str(exc)}, 409)
        return super().handle_exception(BadInput(str(exc)) if isinstance(exc, BadTapError) else exc)


class TablesView(MembersView):
    @extend_schema(operation_id="tables_list", responses=TableSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The tables that you have joined, the latest changed first."""
        return self.page(tables.memberships(self.user), present)

    @extend_schema(request=serializers.TableOpenSerializer, responses={201: TableSerializer})
    def post(self, request: Request) -> Response:
        """Opens a lobby, with you as its host."""
        given = self.read(serializers.TableOpenSerializer)
        try:
            game = get_game(given["game"])
        except Http404 as error:
            raise BadInput(str(error)) from error
        rates.spend(request, "table")
        return Response(present(tables.open_table(game, self.user, as_tap(given))), 201)


class TableView(MembersView):
    @extend_schema(responses=TableSerializer)
    def get(self, request: Request, code: str) -> Response:
        """A table that you have joined."""
        return Response(present(tables.joined(request, code)))


class JoinView(MembersView):
    @extend_schema(request=serializers.TableJoinSerializer, responses=TableSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Joins a table by its code. In a lobby with room, you get a seat."""
        tap = as_tap(self.read(serializers.TableJoinSerializer))
        member = tables.membership(request, code)
        table = member.table if member else tables.guess(request, code)
        return Response(present(tables.join(table, self.user, tap)))


class LeaveView(MembersView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, code: str) -> Response:
        """Leaves a table. Once the match has started, your seat is kept in case you come back."""
        tables.leave(tables.joined(request, code))
        return Response(status=204)


class TapsView(MembersView):
    @extend_schema(
        request=serializers.TableTapSerializer,
        responses={200: TableSerializer, 409: serializers.TableRefusalSerializer},
    )
    def post(self, request: Request, code: str) -> Response:
        """Changes the table, once for each `key`. A 409 says why not, with the table as it is."""
        member = tables.joined(request, code)
        try:
            tables.apply(member, as_tap(self.read(serializers.TableTapSerializer)))
        except RefusedError as error:
            return Response({"detail": str(error), **present(member)}, 409)
        return Response(present(member))


class CalculatorView(MembersView):
    @extend_schema(
        request=serializers.TableSumSerializer, responses=serializers.TableAnswerSerializer
    )
    def post(self, request: Request, code: str) -> Response:
        """Asks the game's calculator, by default about the table's entries. Changes nothing."""
        at = tables.sitting(tables.joined(request, code).table)
        values = self.read(serializers.TableSumSerializer).get("values")
        answer = at.calculate(values or at.state.entries)
        lines = [
            {
                "text": line.text,
                "rule": line.rule,
                "chance": None if line.chance is None else float(line.chance),
            }
            for line in answer.lines
        ]
        return Response({"lines": lines, "applies": answer.applies})


class WatchView(PublicView):
    @extend_schema(
        parameters=[OpenApiParameter("version", int, description="The version that you have.")],
        responses={200: TableSerializer, 204: None},
    )
    def get(self, request: Request, key: str) -> Response:
        """Polls a table by your `watch` key: 204 while it is still at that version."""
        member = tables.poll(key, request.GET.get("version", ""))
        return Response(present(member)) if member else Response(status=204)
