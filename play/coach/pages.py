"""Hint and Review. Each is asked for with a POST, and read at the same address."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from rest_framework.exceptions import Throttled

from cardsite import limits
from cardsite.accounts import guests, rates
from cardsite.http import number, wants_fragment
from play.coach import asking
from play.coach.chart import chart
from play.coach.hints import hint_report
from play.coach.models import Advice
from play.coach.reviews import review_report
from play.coach.seats import sight_for_hint, sight_for_review
from play.kits import PlayError
from play.pages.matches import get_or_post, holds_a_hand
from play.playing import Play, StaleError, wake_expert
from play.sight import Sight
from rules.languages import with_names
from rules.library import get_game


@holds_a_hand
@get_or_post
def hint(request: HttpRequest, match_id: str) -> HttpResponse:
    if _is_still_thinking(request, match_id):
        return HttpResponse(status=204)
    user = guests.viewer(request)
    sight = sight_for_hint(Play.find(match_id, user, own=True), user)
    match, url, problem = sight.match, reverse("play:hint", args=[match_id]), ""
    version = number((request.POST or request.GET).get("version"), 0, 0, limits.MATCH_STEPS)
    if request.method == "POST":
        rates.spend(request, "costly")
        try:
            asking.ask_for_hint(sight, version)
        except StaleError:
            problem = "The match has moved on since you asked for a hint."
        except PlayError as error:
            problem = str(error)
        if not (problem or wants_fragment(request)):
            return redirect(f"{url}?version={version}")
    # The version keeps an old page from showing the next person's hint, on a shared device.
    is_current = not problem and asking.is_current(sight, version)
    advice = asking.advice_for(sight, Advice.HINT) if is_current else None
    if advice is None and not wants_fragment(request):
        if problem:
            messages.warning(request, problem)
        return redirect(match)
    game = get_game(match.game_id)
    context = {"game": game, "match": match, "problem": problem, "url": f"{url}?version={version}"}
    if advice:
        report = hint_report(advice)
        options = [each | {"label": _shown(sight, each["label"])} for each in report["options"]]
        context |= {"advice": advice, "hint": report | {"options": options}}
    page = "hint_panel" if wants_fragment(request) else "hint"
    return render(request, f"play/coach/{page}.html", context | {"is_page": page == "hint"})


def _shown(sight: Sight, words: str) -> str:
    return with_names(get_game(sight.match.game_id), words, sight.play.kit.faces.values())


def _is_still_thinking(request: HttpRequest, match_id: str) -> bool:
    """A poll names its row, whose id only those who may read it know."""
    if not (wants_fragment(request) and (advice_id := request.GET.get("poll", "")).isalnum()):
        return False
    due = Advice.objects.filter(pk=advice_id, match=match_id).values_list("due", flat=True).first()
    wake_expert(due)
    return due is not None


@holds_a_hand
@get_or_post
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    if _is_still_thinking(request, match_id):
        return HttpResponse(status=204)
    user = guests.viewer(request)
    play = Play.find(match_id, user, own=True)
    seat = number((request.POST or request.GET).get("seat"), -1, -1, limits.SEATS)
    try:
        sight = sight_for_review(play, user, None if seat < 0 else seat)
    except PlayError as error:
        raise Http404(str(error)) from None
    if refusal := asking.why_no_review(sight):
        messages.warning(request, refusal)
        return redirect(play.match)
    if request.method == "POST":
        rates.spend(request, "costly")
        try:
            asking.ask_for_review(sight, guests.author(request))
        except Throttled as error:
            messages.warning(request, str(error.detail))
        return redirect(_review_url(sight, sight.seat))
    page = "review_body" if wants_fragment(request) else "review"
    return render(request, f"play/coach/{page}.html", _review_context(sight))


def _review_url(sight: Sight, seat: int | None) -> str:
    return reverse("play:review", args=[sight.match.pk], query={"seat": seat})


def _review_context(sight: Sight) -> dict[str, Any]:
    match = sight.match
    context = {
        "game": get_game(match.game_id),
        "match": match,
        "seat": sight.seat,
        "name": match.names[sight.seat],
        "url": _review_url(sight, sight.seat),
        "seats": [
            (match.names[seat], _review_url(sight, seat), seat == sight.seat)
            for seat in sight.may_sit
        ],
    }
    if advice := asking.advice_for(sight, Advice.REVIEW):
        report = review_report(advice, match)
        for each in report["mistakes"]:
            each.prompt, each.taken, each.better = (
                _shown(sight, words) for words in (each.prompt, each.taken, each.better)
            )
        context |= {"advice": advice, "review": report}
        if report["turns"]:
            context["chart"] = chart(report["turns"], report["mistakes"], report["won"])
    return context
