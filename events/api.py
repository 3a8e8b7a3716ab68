from typing import Any, cast

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api import FileParser
from campaigns.files import FileError
from cardsite.accounts import rates
from cardsite.api import BadInput
from cardsite.text import listed
from decks.api.base import DeckView
from events import answers, entering, entries, exports, leagues, on_site, playing, running, schema
from events.access import Access, access, by_key
from events.entries import EventError, Outcome
from events.lists import Decklist
from events.models import Event
from rules.library import all_games

_EVENT = schema.EventSerializer


class _View(DeckView):
    def access(self) -> Access:
        return access(self.viewer, self.kwargs["event_id"])

    def answer(self, event_id: str, status: int = 200) -> Response:
        """The event as it is now, with whatever others wrote meanwhile."""
        return Response(answers.whole(access(self.viewer, event_id)), status)

    def read_list(self, found: Access, asked: dict[str, Any]) -> Decklist | None:
        if asked.get("decklist"):
            rates.spend(self.request, "costly")
        return entering.read_list(found, asked.get("decklist") or "", asked.get("deck") or "")

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, running.StaleError):
            return Response({"detail": str(exc), **answers.whole(self.access())}, 409)
        is_refusal = isinstance(exc, EventError | FileError)
        return super().handle_exception(BadInput(str(exc)) if is_refusal else exc)


class EventsView(_View):
    @extend_schema(operation_id="events_list", responses=schema.EventSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        """The events that you organise or play in, latest first."""
        return self.page(
            Event.objects.visible_to(self.viewer).order_by("-updated"), answers.summary
        )

    @extend_schema(request=schema.NewEventSerializer, responses={201: _EVENT})
    def post(self, request: Request) -> Response:
        """Starts an event, with you as its organiser."""
        asked, games = self.read(schema.NewEventSerializer), all_games()
        if asked["game"] not in games:
            raise BadInput(f"There is no game {asked['game']!r}. They are {listed(list(games))}.")
        rates.spend(request, "table")
        event = running.start(self.user, games[asked["game"]], asked.get("name", ""), asked)
        return self.answer(event.pk, 201)


class EventView(_View):
    @extend_schema(
        parameters=[OpenApiParameter("version", int, description="Gives 204 if it is current.")],
        responses={200: _EVENT, 204: None},
    )
    def get(self, request: Request, event_id: str) -> Response:
        """An event, with its players, rounds and standings."""
        found = self.access()
        if request.query_params.get("version") == str(found.event.version):
            return Response(status=204)
        return Response(answers.whole(found))

    @extend_schema(request=schema.EventChangesSerializer, responses=_EVENT)
    def patch(self, request: Request, event_id: str) -> Response:
        """Changes the name or the settings."""
        found, asked = self.access(), self.read(schema.EventChangesSerializer)
        running.configure(found, asked.get("name", ""), asked)
        return self.answer(event_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: str) -> Response:
        """Deletes an event. Its organiser can restore it for 30 days."""
        running.set_deleted(self.viewer, event_id, True)
        return Response(status=204)


class RestoreView(_View):
    @extend_schema(request=None, responses=_EVENT)
    def post(self, request: Request, event_id: str) -> Response:
        """Restores a deleted event."""
        running.set_deleted(self.viewer, event_id, False)
        return self.answer(event_id)


class JoinView(_View):
    @extend_schema(request=schema.EventJoinSerializer, responses=_EVENT)
    def post(self, request: Request) -> Response:
        """Joins an event by its key. Sent again, it replaces your list until that is frozen."""
        asked = self.read(schema.EventJoinSerializer)
        found = Access(by_key(asked["key"]), self.user)
        you = entering.join(found, asked.get("name", ""), self.read_list(found, asked))
        return Response(answers.whole(access(self.viewer, found.event.pk)) | {"you": you})


class PlaceView(_View):
    @extend_schema(request=schema.EventKeySerializer, responses=_EVENT)
    def post(self, request: Request) -> Response:
        """Takes a player's place, by the key that the organiser has for it."""
        key = self.read(schema.EventKeySerializer)["key"]
        return self.answer(entering.take_place(key, self.user).event_id)


class RoundsView(_View):
    @extend_schema(
        request=schema.EventVersionSerializer,
        responses={200: _EVENT, 409: schema.StaleEventSerializer},
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Pairs the next round, Swiss or top cut."""
        found = self.access()
        running.pair(found, self.read(schema.EventVersionSerializer)["version"])
        return self.answer(event_id)


class ResultsView(_View):
    @extend_schema(request=schema.EventResultSerializer, responses=_EVENT)
    def post(self, request: Request, event_id: str) -> Response:
        """Reports your table's result. The organiser's settles any table, however old."""
        found, asked = self.access(), self.read(schema.EventResultSerializer)
        fields = {name: asked[name] for name in Outcome.__struct_fields__ if name in asked}
        outcome = None if asked.get("clear") else entries.read(fields, Outcome)
        running.report(found, asked["round"], asked["table"], outcome, asked.get("players", ()))
        return self.answer(event_id)


class ActionsView(_View):
    @extend_schema(request=schema.EventActionSerializer, responses=_EVENT)
    def post(self, request: Request, event_id: str) -> Response:
        """Drops a player, swaps a pairing, runs the clock, opens the lists, finishes, and so on."""
        found = self.access()
        running.act(found, entries.read_action(self.read(schema.EventActionSerializer)))
        return self.answer(event_id)


class PlayersView(_View):
    @extend_schema(request=schema.EventPlayerChangesSerializer, responses={201: _EVENT})
    def post(self, request: Request, event_id: str) -> Response:
        """Adds a player who has no phone."""
        found, asked = self.access(), self.read(schema.EventPlayerChangesSerializer)
        found.require_organiser()
        entering.add(found, asked.get("name", ""), self.read_list(found, asked))
        return self.answer(event_id, 201)


class PlayerView(_View):
    @extend_schema(responses=schema.EventListSerializer)
    def get(self, request: Request, event_id: str, number: int) -> Response:
        """A player's list and its verdict."""
        found = self.access()
        if not (found.sees_all_lists or number in found.own):
            raise NotFound("Lists are secret until the organiser opens them.")
        return Response(answers.decklist(found, number))

    @extend_schema(
        request=schema.EventPlayerChangesSerializer, responses=schema.EventListSerializer
    )
    def patch(self, request: Request, event_id: str, number: int) -> Response:
        """Changes a player's name or list."""
        found, asked = self.access(), self.read(schema.EventPlayerChangesSerializer)
        entering.change(found, number, asked.get("name", ""), self.read_list(found, asked))
        return Response(answers.decklist(self.access(), number))


class TableView(_View):
    @extend_schema(request=None, responses=schema.EventPlaceToPlaySerializer)
    def post(self, request: Request, event_id: str) -> Response:
        """Opens or joins the companion table for your pairing. Its `id` is its code."""
        found = self.access()
        if not playing.has_table(found):
            rates.spend(request, "table")
        table = playing.sit_down(found)
        return Response({"id": table.code, "url": table.get_absolute_url()})


class MatchView(_View):
    @extend_schema(request=None, responses=schema.EventPlaceToPlaySerializer)
    def post(self, request: Request, event_id: str) -> Response:
        """Asks to play your pairing on the site. Its `id` is null until your opponent asks too."""
        found = self.access()
        rates.spend(request, "match")
        match = on_site.ask(found)
        return Response({"id": match and match.pk, "url": match and match.get_absolute_url()})


class LeagueView(_View):
    @extend_schema(request=schema.EventLeagueSerializer, responses=schema.EventLeagueSerializer)
    def post(self, request: Request, event_id: str) -> Response:
        """Adds a finished event's results to a league."""
        found, asked = self.access(), self.read(schema.EventLeagueSerializer)
        return Response({"league": leagues.add(found, asked.get("league", "")).pk})


class ExportView(_View):
    @extend_schema(
        parameters=[OpenApiParameter("as", str, description="json, or csv for the standings")],
        responses={
            (200, "application/json"): OpenApiTypes.OBJECT,
            (200, "text/csv"): OpenApiTypes.STR,
        },
    )
    def get(self, request: Request, event_id: str) -> HttpResponse:
        """The whole event as `events/import/` takes it, with the lists that you may read."""
        return exports.as_download(self.access(), request.query_params.get("as", "json"))


class ImportView(_View):
    parser_classes = (FileParser,)

    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: _EVENT})
    def post(self, request: Request) -> Response:
        """Makes a new event from an export."""
        rates.spend(request, "costly")
        event = exports.Upload(cast(bytes, request.data or b"")).store(self.user)
        return self.answer(event.pk, 201)
