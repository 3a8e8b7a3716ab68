"""The pages that follow an event as it runs."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from events import entering, history, showing
from events.access import Access, by_key
from events.lists import Decklist
from events.views.common import event_page, phone_link, polled, show
from events.views.desk import desk
from events.views.players import roster
from events.views.seat import seat

_HISTORY_PAGE = 200
_PODIUM = 6  # with ties


@polled
@event_page
def event(request: HttpRequest, access: Access) -> HttpResponse:
    context = _room(access)
    if you := access.you:
        context["seat"] = seat(access, you)
    if access.is_organiser:
        context["desk"], context["tables"] = desk(access), _tables(access)
        context["invitation"] = phone_link(request, "events:join", access.event.key)
    if not access.state.rounds:
        context["roster"] = roster(access)
    return show(request, access, "event", **context)


@polled
@never_cache
def screen(request: HttpRequest, screen_key: str) -> HttpResponse:
    """For a projector, on any computer. Whoever opens it, it shows what the room may see."""
    room = Access(by_key(screen_key, "screen_key"), None)
    is_open = not entering.why_closed(room)
    invitation = phone_link(request, "events:join", room.event.key) if is_open else None
    names = [room.names[player] for player in room.state.active]
    context = {"invitation": invitation, "names": names, "tables": _tables(room), **_room(room)}
    return show(request, room, "screen", **context)


def _room(access: Access) -> dict[str, Any]:
    state, rows = access.state, showing.places(access)
    top = [row for row in rows if row["place"] <= 3][:_PODIUM] if state.finished else []
    decks = _open_lists(access, [row["player"] for row in top])
    return {
        "standings": rows,
        "has_points": any(each.has_results for each in state.rounds),
        "podium": [row | {"decklist": decks.get(row["player"])} for row in top],
    }


def _tables(access: Access) -> list[dict[str, Any]]:
    played = access.state.current
    return showing.tables(access, played) if played else []


def _open_lists(access: Access, players: list[int]) -> dict[int, Decklist]:
    """An organiser's screen is seen by many, so it too names no leader while lists are secret."""
    return access.lists(players) if access.state.lists_open else {}


def _standings(access: Access) -> list[dict[str, Any]]:
    decks, rates = _open_lists(access, access.state.players), showing.opponents_rates(access)
    return [
        row
        | {
            "opponents": rates[row["player"]],
            "percent": row["opponents_rate"] * 100,
            "decklist": decks.get(row["player"]),
        }
        for row in showing.standings(access)
    ]


@polled
@event_page
def standings(request: HttpRequest, access: Access) -> HttpResponse:
    factions = access.game.factions
    leaders = [
        each
        | {
            "played": each["won"] + each["drawn"] + each["lost"],
            "tone": factions[each["faction"]].colour if each["faction"] in factions else "slate",
        }
        for each in showing.leaders(access) or ()
    ]
    return show(request, access, "standings", standings=_standings(access), leaders=leaders)


@polled
@event_page
def rounds(request: HttpRequest, access: Access) -> HttpResponse:
    every = [(each, showing.tables(access, each)) for each in reversed(access.state.rounds)]
    return show(request, access, "rounds", rounds=every)


@require_safe
@event_page
def log(request: HttpRequest, access: Access) -> HttpResponse:
    access.require_organiser()
    page = Paginator(list(history.lines(access)), _HISTORY_PAGE).get_page(request.GET.get("page"))
    return show(request, access, "history", page=page)
