"""Joining, the players, and their lists."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cardsite import limits
from cardsite.accounts import guests, rates
from cardsite.text import fold
from cardsite.views import refusal
from decks.printing import printed_list
from events import entering
from events.access import Access, by_key
from events.entries import EventError
from events.forms import PlayerForm
from events.views.common import event_page, phone_link, polled, show

form_page = require_http_methods(["GET", "HEAD", "POST"])


def roster(access: Access) -> list[dict[str, Any]]:
    """By name. Only the organiser is shown whose list is missing or illegal."""
    state, own = access.state, access.own
    legal = access.legality() if access.is_organiser else {}
    return [
        {
            "row": row,
            "legal": legal.get(number),
            "dropped": number in state.dropped,
            "is_you": number in own,
            "can_open": access.sees_all_lists or number in own,
        }
        for number, row in sorted(access.players.items(), key=lambda item: fold(item[1].name))
    ]


def _form(
    request: HttpRequest, access: Access, name: str, player: int | None = None, decklist: str = ""
) -> PlayerForm:
    posted = request.POST if request.method == "POST" else None
    if posted and posted.get("decklist"):
        rates.spend(request, "costly")
    return PlayerForm(access, posted, initial={"name": name, "decklist": decklist}, player=player)


@form_page
@never_cache
def join(request: HttpRequest, join_key: str) -> HttpResponse:
    user = guests.viewer(request)
    try:
        access = Access(by_key(join_key), user)
    except Http404 as error:
        return refusal(request, 404, "No such event", str(error))
    if access.you:
        return redirect(access.event)
    usual = user.username[: limits.PLAYER_NAME_LENGTH] if user and not user.is_guest else ""
    form, closed = _form(request, access, usual), entering.why_closed(access)
    if not closed and form.is_valid():
        try:
            joiner = Access(access.event, guests.author(request))
            entering.join(joiner, form.cleaned_data["name"], form.cleaned_data["list"])
            return redirect(access.event)
        except EventError as error:
            form.add_error(None, str(error))
    return show(request, access, "join", form=form, closed=closed)


@form_page
@never_cache
def place(request: HttpRequest, place_key: str) -> HttpResponse:
    try:
        found = entering.find_place(place_key)
    except Http404 as error:
        return refusal(request, 404, "This link is spent", str(error))
    if request.method == "POST":
        entering.take_place(place_key, guests.author(request))
        return redirect(found.event)
    access = Access(found.event, guests.viewer(request))
    spares = [access.names[each] for each in entering.spare_places(access, found)]
    return show(request, access, "place", player=found, spares=spares)


@polled
@event_page
def players(request: HttpRequest, access: Access) -> HttpResponse:
    key = access.event.key
    invitation = phone_link(request, "events:join", key) if access.is_organiser else None
    closed = entering.why_closed(access)
    context = {"roster": roster(access), "invitation": invitation, "closed": closed}
    return show(request, access, "players", **context)


@form_page
@event_page
def add(request: HttpRequest, access: Access) -> HttpResponse:
    access.require_organiser()
    form = _form(request, access, "")
    if form.is_valid():
        try:
            entering.add(access, form.cleaned_data["name"], form.cleaned_data["list"])
            messages.success(request, f"{form.cleaned_data['name']} is in.")
            page = "events:add" if "another" in request.POST else "events:event"
            return redirect(page, access.event.pk)
        except EventError as error:
            form.add_error(None, str(error))
    return show(request, access, "add", form=form)


@form_page
@event_page
def player(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    row, is_own = access.player(number), number in access.own
    if not (access.sees_all_lists or is_own):
        raise PermissionDenied("Lists are secret until the organiser opens them.")
    sheet = next(iter(_sheets(access, [number])), None)
    form = _form(request, access, row.name, number, sheet["decklist"].text if sheet else "")
    if form.is_valid():
        try:
            entering.change(access, number, form.cleaned_data["name"], form.cleaned_data["list"])
            return redirect(row)
        except EventError as error:
            form.add_error(None, str(error))
    context = {
        "player": row,
        "form": form,
        "sheet": sheet,
        "is_own": is_own,
        "may_change": entering.may_change(access, number),
        "is_frozen": number in access.state.frozen,
        "was_paired": number in access.state.paired,
        "dropped": number in access.state.dropped,
    }
    if access.is_organiser:
        context["place_link"] = phone_link(request, "events:place", row.key)
    return show(request, access, "player", **context)


@require_safe
@event_page
def lists(request: HttpRequest, access: Access) -> HttpResponse:
    """Every list that this visitor may read, one to a printed page."""
    sheets = sorted(_sheets(access, list(access.players)), key=lambda s: fold(s["player"].name))
    return show(request, access, "lists", sheets=sheets)


def _sheets(access: Access, numbers: list[int]) -> list[dict[str, Any]]:
    found = access.lists(numbers)
    return [
        {"player": access.players[n], "decklist": found[n], "sections": printed_list(contents)}
        for n, contents in access.contents(found).items()
    ]
