"""Starting, setting up, importing, exporting and deleting events."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import asdict

from campaigns.files import FileError
from cardsite.accounts import guests, rates
from events import exports, leagues, running
from events.access import Access, event_games
from events.entries import EventError
from events.forms import SettingsForm
from events.models import Event
from events.views.common import event_page, phone_link, show
from events.views.players import form_page
from rules.library import all_games
from rules.my_games import my_games

_PAGE = 24


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return _index(request)


def _index(request: HttpRequest, import_error: str = "") -> HttpResponse:
    user, games = guests.viewer(request), all_games()
    mine = Event.objects.visible_to(user).filter(game__in=games).order_by("-updated")
    page = Paginator(mine, _PAGE).get_page(request.GET.get("page"))
    deleted = Event.objects.owned_by(user).filter(deleted__isnull=False).order_by("-deleted")
    context = {
        "page": page,
        "rows": [(each, games[each.game_id]) for each in page],
        "deleted": deleted[:_PAGE],
        "games": my_games(request, event_games()).values(),
        "import_error": import_error,
    }
    return render(request, "events/index.html", context, status=400 if import_error else 200)


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@form_page
def new(request: HttpRequest, game: str) -> HttpResponse:
    found = event_games().get(game)
    if found is None:
        raise Http404("There is no such game, or it has no two-player matches.")
    initial = asdict(running.usual_settings(found)) | {"name": f"{found.name} tournament"}
    form = SettingsForm(found, _posted(request), initial=initial)
    if form.is_valid():
        chosen: dict[str, Any] = form.cleaned_data | {"joining": True}
        try:
            rates.spend(request, "table")
            return redirect(running.start(guests.author(request), found, chosen["name"], chosen))
        except EventError as error:
            form.add_error(None, str(error))
    context = {"game": found, "form": form}
    return render(request, "events/new.html", context, status=400 if form.errors else 200)


@form_page
@event_page
def settings(request: HttpRequest, access: Access) -> HttpResponse:
    access.require_organiser()
    state = access.state
    initial = asdict(state.settings) | {"name": access.event.name}
    form = SettingsForm(
        access.game, _posted(request), initial=initial, is_frozen=bool(state.rounds)
    )
    if form.is_valid():
        try:
            running.configure(access, form.cleaned_data["name"], form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect(access.event)
        except EventError as error:
            form.add_error(None, str(error))
    screen = phone_link(request, "events:screen", access.event.screen_key)
    return show(request, access, "settings", form=form, screen=screen)


@form_page
@event_page
def league(request: HttpRequest, access: Access) -> HttpResponse:
    access.require_organiser()
    problem = ""
    if request.method == "POST":
        try:
            added = leagues.add(access, request.POST.get("league", ""))
            messages.success(request, f"The results of {access.event.name} are in the league.")
            return redirect(added)
        except EventError as error:
            problem = str(error)
    context = {"leagues": leagues.choices(access)[:_PAGE], "added": leagues.added_to(access)}
    response = show(request, access, "league", problem=problem, **context)
    response.status_code = 400 if problem else 200
    return response


@require_safe
@event_page
def export(request: HttpRequest, access: Access) -> HttpResponse:
    return exports.as_download(access, request.GET.get("as", "json"))


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    rates.spend(request, "costly")
    if "file" not in request.FILES:
        return _index(request, "Choose a file.")
    try:
        read = exports.Upload(request.FILES.getlist("file")[0].read(exports.FILE_BYTES + 1))
    except FileError as error:
        return _index(request, str(error))
    return redirect(read.store(guests.author(request)))


@require_POST
def delete(request: HttpRequest, event_id: str) -> HttpResponse:
    running.set_deleted(guests.viewer(request), event_id, True)
    messages.success(request, "The event is deleted. You can restore it below for 30 days.")
    return redirect("events:index")


@require_POST
def restore(request: HttpRequest, event_id: str) -> HttpResponse:
    running.set_deleted(guests.viewer(request), event_id, False)
    return redirect("events:event", event_id)
