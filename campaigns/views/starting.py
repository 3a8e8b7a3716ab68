"""The list of campaigns, and the ways onto it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import exports, recording, sharing
from campaigns.entries import EntryError
from campaigns.entry_forms.base import split_names
from campaigns.models import Campaign, Member
from cardsite import limits
from cardsite.accounts import guests, rates
from cardsite.text import tidy
from games.campaigns import LEAGUE
from rules.library import all_games, get_game
from rules.my_games import my_games

PAGE_SIZE = 24


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return _index(request)


def _index(request: HttpRequest, import_error: str = "") -> HttpResponse:
    user, games = guests.viewer(request), all_games()
    deleted = Campaign.objects.owned_by(user).filter(deleted__isnull=False)
    in_bin = "deleted" in request.GET
    shown = (
        deleted.order_by("-deleted")
        if in_bin
        else Campaign.objects.visible_to(user).order_by("-updated")
    )
    page = Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [
        (each, games[each.game_id], games[each.game_id].campaigns.get(each.definition, LEAGUE))
        for each in page
    ]
    wanted = request.GET.get("game")
    wanted_first = sorted(my_games(request, games, wanted).values(), key=lambda g: g.slug != wanted)
    offered = [(g, slug, each) for g in wanted_first for slug, each in g.campaigns.items()]
    context = {
        "page": page,
        "rows": rows,
        "in_bin": in_bin,
        "has_deleted": deleted.exists(),
        "offered": [each for each in offered if each[1] != "league"],
        "games": wanted_first,
        "league": LEAGUE,
        "import_error": import_error,
    }
    return render(request, "campaigns/index.html", context, status=422 if import_error else 200)


class NewForm(forms.Form):
    name = forms.CharField(label="Name", max_length=limits.NAME_LENGTH)
    players = forms.CharField(
        label="Players",
        required=False,
        max_length=100 * limits.NAME_LENGTH,
        widget=forms.Textarea({"rows": 4, "autofocus": True}),
        help_text="One a line, or with commas between. You can add and rename players later.",
    )

    def clean_players(self) -> list[str]:
        return split_names(self.cleaned_data["players"])


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, game_slug: str, slug: str) -> HttpResponse:
    game = get_game(game_slug)
    if slug not in game.campaigns:
        raise Http404
    definition = game.campaigns[slug]
    parents = Campaign.objects.visible_to(guests.viewer(request)).filter(game=game_slug)
    parent = parents.filter(pk=tidy(request.GET.get("of", ""))).first()
    initial: dict[str, Any] = {"name": definition.name}
    main = sharing.access(guests.viewer(request), parent.pk) if parent else None
    is_shared = bool(main and main.can_edit)
    if main:
        initial["players"] = "\n".join(main.log.tracker.names)
    form = NewForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            fresh = recording.blank(game, slug, form.cleaned_data["players"])
        except EntryError as error:
            form.add_error("players", str(error))
        else:
            fields = {"side_quest_of": parent, "shared_with_group": is_shared}
            made = recording.create(
                fresh, guests.author(request), form.cleaned_data["name"], **fields
            )
            if parent and is_shared:
                recording.touch(parent)
            return redirect(made)
    context = {
        "game": game,
        "definition": definition,
        "form": form,
        "parent": parent,
        "is_shared": is_shared,
    }
    return render(request, "campaigns/new.html", context, status=422 if form.errors else 200)


@require_POST
def import_file(request: HttpRequest) -> HttpResponse:
    rates.spend(request, "costly")
    file = request.FILES.get("file")
    if file is None:
        return _index(request, "Choose a file first.")
    try:
        upload = exports.Upload(file.read(limits.CAMPAIGN_FILE_BYTES + 1))
    except exports.FileError as error:
        return _index(request, str(error))
    campaign = upload.store(guests.author(request))
    messages.success(request, f"Imported {campaign.name}.")
    return redirect(campaign)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, key: str) -> HttpResponse:
    """Joining takes a tap, so that a chat's link preview joins nobody."""
    try:
        link = sharing.find_link(key)
    except Http404 as error:
        context = {"title": "This link doesn't work", "detail": str(error)}
        return render(request, "error.html", context, status=404)
    campaign, user = link.campaign, guests.viewer(request)
    if request.method == "POST":
        sharing.join(link, guests.author(request), request.POST.get("name", ""))
        return redirect(campaign)
    if user and (
        campaign.owner_id == user.pk or Member.objects.filter(link=link, user=user).exists()
    ):
        return redirect(campaign)
    return render(
        request, "campaigns/join.html", {"link": link, "game": get_game(campaign.game_id)}
    )
