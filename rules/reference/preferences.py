"""The settings page. Its choices belong to the browser, so they need no account."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control

from cardsite.accounts.stale_pages import needs_no_user
from cardsite.text import listed
from rules.languages import languages_of
from rules.library import all_games
from rules.my_games import choose_games, my_games


@needs_no_user
@cache_control(no_store=True)
def preferences(request: HttpRequest) -> HttpResponse:
    games = all_games()
    if request.method != "POST":
        chosen = my_games(request, games)
        translated = [game for game in chosen.values() if len(languages_of(game)) > 1]
        context = {"games": games.values(), "chosen": chosen, "translated": translated}
        return render(request, "rules/settings.html", context)
    slugs = [] if "all" in request.POST else request.POST.getlist("games")
    names = [game.name for slug, game in games.items() if slug in slugs]
    shown = listed(names) if 0 < len(names) < len(games) else "all games"
    messages.success(request, f"Showing {shown}.")
    response = redirect(_way_back(request))
    choose_games(response, slugs, games)
    return response


def _way_back(request: HttpRequest) -> str:
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return back if is_ours and back.isprintable() else reverse("rules:settings")
