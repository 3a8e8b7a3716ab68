"""What the pages share: finding the event, polls, and links that a phone can open."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from cardsite.accounts import guests
from cardsite.http import wants_fragment
from cardsite.links import is_local, link_to_share
from cardsite.text import tidy
from cardsite.views import is_member, refusal
from companions import clock, tables
from events import recording, showing
from events.access import Access, access
from events.entries import EventError
from events.models import Event

View = Callable[..., HttpResponse]
_LIVE = ("event", "standings", "rounds", "players", "screen")
_LOST = (
    "This event doesn't exist, or this browser isn't in it. To join, scan the organiser's QR code. "
    "If you are playing on a new phone or browser, ask the organiser to give you your place back."
)


def event_page(view: View) -> View:
    """Gives the view an `Access` in place of the event's id."""

    @wraps(view)
    def finding(request: HttpRequest, event_id: str, **more: Any) -> HttpResponse:
        try:
            found = access(guests.viewer(request), event_id)
        except Http404:
            sign_in = reverse("accounts:sign-in", query={"next": request.path})
            offered = "" if is_member(request) else sign_in
            return refusal(request, 404, "You aren't in this event", _LOST, offered)
        return view(request, found, **more)

    return never_cache(finding)


def polled(view: View) -> View:
    """A page asks itself for news. With none, that takes one query and reads no session."""

    @wraps(view)
    def asking(request: HttpRequest, **found_by: Any) -> HttpResponse:
        event, key = (tidy(request.GET.get(name, "")) for name in ("event", "poll"))
        if key:
            versions = Event.objects.filter(pk=event, poll_key=key).values_list("version")
            if request.GET.get("version") in [str(version) for (version,) in versions]:
                return HttpResponse(status=204, headers=clock.live_headers(tables.now()))
        return view(request, **found_by)

    return require_safe(asking)


def event_action(view: View) -> View:
    """A POST whose refusal is shown on the event's page."""

    @wraps(view)
    def trying(request: HttpRequest, found: Access, **more: Any) -> HttpResponse:
        try:
            return view(request, found, **more)
        except EventError as error:
            if wants_fragment(request):
                return refusal(request, 400, "Not saved", str(error))
            messages.error(request, str(error))
            return redirect(found.event)

    return require_POST(event_page(trying))


def show(request: HttpRequest, found: Access, template: str, **context: Any) -> HttpResponse:
    """The whole page, or for a poll only its live part."""
    now, form = tables.now(), context.get("form")
    shared = {
        "frame": "events/fragment.html" if wants_fragment(request) else "events/frame.html",
        "is_live": template in _LIVE,
        "access": found,
        "you": found.you,
        "event": found.event,
        "game": found.game,
        "state": found.state,
        "settings": found.state.settings,
        "stage": recording.stage(found.state),
        "clock": showing.round_clock(found, now),
    }
    status = 400 if form and form.errors else 200
    response = render(request, f"events/{template}.html", shared | context, status=status)
    for name, value in clock.live_headers(now).items():
        response[name] = value
    return response


def phone_link(request: HttpRequest, route: str, key: str) -> dict[str, Any]:
    link = link_to_share(request, reverse(route, args=[key]))
    return {"url": link, "is_reachable": not is_local(link)}
