"""The poll, and what a player can do besides moving."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cardsite import limits
from cardsite.accounts import guests, rates
from cardsite.http import number, wants_fragment
from cardsite.views import refusal
from games.engine.modes import SetupError
from play.friends import leaving, proposals
from play.friends.company import poll_key
from play.kits import PlayError
from play.playing import Play, wake_expert


@cache_control(no_store=True)
@require_safe
def poll(request: HttpRequest, match_id: str) -> HttpResponse:
    """It reads no session, and writes nothing."""
    if constant_time_compare(request.GET.get("key", ""), poll_key(match_id)):
        # The ORM would double the cost of a poll, and a hundred devices send them.
        with connection.cursor() as cursor:
            cursor.execute("SELECT version, expert_due FROM play_match WHERE id = %s", [match_id])
            found = cursor.fetchall()
        for version, due in found:
            wake_expert(due)
            if str(version) == request.GET.get("version"):
                return HttpResponse(status=204)
            return JsonResponse({"version": version})
    raise Http404("There is no such match.")


def act(request: HttpRequest, match_id: str, deed: Callable[[Play], str | None]) -> HttpResponse:
    """Leads back to the match, or on to the one whose id the deed gives."""
    play = Play.find(match_id, guests.viewer(request), own=True)
    try:
        url = reverse("play:match", args=[deed(play) or match_id])
    except (PlayError, SetupError) as error:
        if wants_fragment(request):
            return refusal(request, 400, "Not possible", str(error))
        messages.error(request, str(error))
        return redirect(play.match)
    if wants_fragment(request) and match_id not in url:
        return HttpResponse(headers={"HX-Redirect": url})
    return redirect(url)


@require_POST
def concede(request: HttpRequest, match_id: str) -> HttpResponse:
    return act(request, match_id, leaving.concede)


@require_POST
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    rates.spend(request, "match")
    return act(request, match_id, proposals.ask_for_rematch)


@require_POST
def reply(request: HttpRequest, match_id: str) -> HttpResponse:
    version = number(request.POST.get("version"), 0, 0, 2**31)
    agree = request.POST.get("agree") == "yes"
    return act(request, match_id, lambda play: proposals.reply(play, version, agree))


@cache_control(no_store=True)
@require_http_methods(["GET", "HEAD", "POST"])
def take_back(request: HttpRequest, match_id: str) -> HttpResponse:
    if request.method == "POST":
        given = request.POST.get("move", "").partition(".")[::2]
        step, place = (number(part, -1, -1, limits.MATCH_STEPS) for part in given)
        return act(request, match_id, lambda play: proposals.ask_to_take_back(play, step, place))
    play = Play.find(match_id, guests.viewer(request), own=True)
    if not play.match.has_friends or play.match.result or play.stopped:
        return redirect(play.match)
    moves = [_in_words(play, move) for move in proposals.recent_moves(play)]
    likeliest = next((move for move in moves if not move["was_forced"]), moves and moves[0])
    context = {"match": play.match, "moves": moves, "likeliest": likeliest}
    return render(request, "play/friends/take_back.html", context)


def _in_words(play: Play, move: proposals.Move) -> dict[str, Any]:
    run = proposals.run_before(play, move.step, move.place)
    question = run.question(next(each for each in run.open_choices if each.seat == move.seat))
    return {
        "id": f"{move.step}.{move.place}",
        "label": next(offer.label for offer in question.options if offer.id == move.option),
        "prompt": question.prompt,
        "was_forced": len(question.options) == 1,
    }
