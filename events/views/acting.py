"""The buttons of a running event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from cardsite.accounts import rates
from cardsite.http import number, wants_fragment
from events import entries, on_site, playing, results, running
from events.access import Access
from events.views.common import event_action


def _number(text: str | None) -> int:
    """0, which nothing is numbered, for whatever can't be read."""
    return number(text, 0, 0, entries.LAST_NUMBER)


@event_action
def pair(request: HttpRequest, access: Access) -> HttpResponse:
    running.pair(access, number=_number(request.POST.get("round")), extra="extra" in request.POST)
    return redirect(access.event)


@event_action
def result(request: HttpRequest, access: Access) -> HttpResponse:
    given = request.POST
    played, table = _number(given.get("round")), _number(given.get("table"))
    players = [_number(each) for each in given.getlist("players")]
    running.report(access, played, table, results.read_choice(given.get("result", "")), players)
    if wants_fragment(request):
        return HttpResponse(status=204)
    is_correction = access.is_organiser and played < len(access.state.rounds)
    return redirect("events:rounds" if is_correction else "events:event", access.event.pk)


@event_action
def act(request: HttpRequest, access: Access) -> HttpResponse:
    action = entries.read_action(request.POST.dict())
    names = access.names
    running.act(access, action)
    match action:
        case entries.Drop() if access.is_organiser:
            messages.success(request, f"{names[action.player]} won't be paired again.")
        case entries.Remove():
            messages.success(request, f"{names[action.player]} is removed.")
        case entries.Swap():
            swapped = f"{names[action.player]} and {names[action.other]}"
            messages.success(request, f"{swapped} have changed places.")
    return redirect(access.event)


@event_action
def table(request: HttpRequest, access: Access) -> HttpResponse:
    if not playing.has_table(access):
        rates.spend(request, "table")
    return redirect(playing.sit_down(access))


@event_action
def match(request: HttpRequest, access: Access) -> HttpResponse:
    rates.spend(request, "match")
    return redirect(on_site.ask(access) or access.event)
