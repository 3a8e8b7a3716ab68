"""The board, and what can be done with a match."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import replace

from cardsite import limits
from cardsite.accounts import guests, rates
from cardsite.accounts.models import User
from cardsite.http import number, wants_fragment
from cardsite.links import link_to_share
from games import registry
from games.cards import CardFacts
from games.engine.modes import SetupError
from play.board import words
from play.friends import leaving
from play.friends.joining import lobby
from play.kits import PlayError
from play.models import Match
from play.pages import touching
from play.pages.scene import LOG_PAGE_STEPS, Look, scene, stage
from play.playing import STRIDES, Play, StaleError
from play.sight import Sight
from play.starting import start_again
from rules.languages import with_names
from rules.library import GameContent, get_game

_MOVED_ON = "The match has moved on. This is where it stands."
_MOST_VERSIONS = 2**31

get_or_post = require_http_methods(["GET", "HEAD", "POST"])
holds_a_hand = cache_control(no_store=True)


@holds_a_hand
@get_or_post
def board(request: HttpRequest, match_id: str) -> HttpResponse:
    play = Play.find(match_id, guests.viewer(request), own=request.method == "POST")
    if play.match.live.gathering:
        return lobby(request, play)
    if request.method == "POST":
        return _move(request, play)
    look, stride = Look.read(request.GET, play.match), request.GET.get("go")
    if stride == "back":
        look = look._replace(step=max(look.step - 1, 0))
    elif stride in STRIDES:
        look = look._replace(step=play.seek(look.step, stride), since=look.step)
    return _show(request, play, look)


def _move(request: HttpRequest, play: Play) -> HttpResponse:
    match, look = play.match, Look.read(request.POST, play.match)
    option, place = request.POST.get("option"), request.POST.get("place", "")
    until = request.POST.get("go", "choice" if look.runs_on else "step")
    until = until if until in STRIDES else "step"
    try:
        if option is not None and "past" in request.POST:
            return _choose_again(request, play, look, option, until)
        step = match.last_step
        chooser = play.open_choice() if place and not play.stopped else None
        play.advance(number(request.POST.get("version"), 0, 0, _MOST_VERSIONS), option, until)
        if chooser:
            touching.take_place(play, chooser.seat, place, step, until)
    except (StaleError, PlayError) as error:
        play = Play.find(match.pk, guests.viewer(request), own=True)
        look = look._replace(step=play.match.last_step, since=None)
        if isinstance(error, StaleError):
            return _show(
                request, play, look, _MOVED_ON if match.has_friends else error.message, 409
            )
        return _show(request, play, look, str(error), 422)
    look = look._replace(step=match.last_step, since=look.step)
    return _show(request, play, look) if wants_fragment(request) else redirect(look.url(match))


def _choose_again(
    request: HttpRequest, play: Play, look: Look, option: str, until: str
) -> HttpResponse:
    seat, place = Sight(play, guests.viewer(request), look.seat).seat, request.POST.get("place", "")
    if touching.was_chosen(play, look.step, seat, option, place):
        look = look._replace(step=play.seek(look.step, until), since=look.step)
    else:
        rates.spend(request, "match")
        play = play.branch(look.step, option, until, seat)
        touching.take_place(play, seat, place, look.step, until)
        look = look._replace(step=play.match.last_step, since=look.step)
        messages.success(request, "This is a new branch. The match that you left is kept.")
    url = look.url(play.match)
    return HttpResponse(headers={"HX-Redirect": url}) if wants_fragment(request) else redirect(url)


def _show(
    request: HttpRequest, play: Play, look: Look, problem: str = "", status: int = 200
) -> HttpResponse:
    user, match, game = guests.viewer(request), play.match, get_game(play.match.game_id)
    anyone = Sight(play, user)
    waiting = anyone.waiting_for() if look.step == match.last_step else None
    if look.seat not in anyone.may_sit or waiting not in (None, look.seat):
        look = look._replace(seat=None)  # the device is changing hands
    sight = Sight(play, user, look.seat)
    if wants_fragment(request) and request.GET.get("part") == "stage":
        return HttpResponse(render_to_string("play/board/stage.html", stage(game, sight, look)))
    context = scene(game, sight, look) | {"problem": problem}
    if not wants_fragment(request):
        context |= {
            "mode_name": play.kit.mode_name,
            "exit_url": _exit_url(match, anyone.is_owner),
            "has_parent": anyone.is_owner and _has_parent(match, user),
        }
        return render(request, "play/match.html", context, status=status)
    # People who share a device get the curtain again if the page is reloaded.
    seat = None if match.humans and not match.result else look.seat
    address = look._replace(since=None, seat=seat).url(match)
    has_forms = bool(match.humans or match.result or match.is_live)  # that need the request's token
    html = render_to_string("play/board.html", context, request if has_forms else None)
    return HttpResponse(html, status=status, headers={"HX-Replace-Url": address})


def _has_parent(match: Match, user: User | None) -> bool:
    """Whether the match that this one branched from is still there for the user to open."""
    try:
        return bool(match.branched_from and Play.find(match.branched_from, user))
    except Http404:
        return False


def _exit_url(match: Match, is_owner: bool) -> str:
    if match.playtest_id and is_owner:
        return reverse("play:playtest", args=[match.playtest_id])
    return reverse("play:home", query={"game": match.game_id})


@holds_a_hand
@require_safe
def whole_log(request: HttpRequest, match_id: str) -> HttpResponse:
    user = guests.viewer(request)
    play = Play.find(match_id, user)
    match, game = play.match, get_game(play.match.game_id)
    page = Paginator(range(match.last_step + 1), LOG_PAGE_STEPS).get_page(request.GET.get("page"))
    first, last = page[0], page[-1]
    sight = Sight(play, user)
    lines = [
        replace(line, text=with_names(game, line.text, sight.faces()))
        for line in sight.lines(first, last)
    ]
    log = words.log(game, lines, f"{match.get_absolute_url()}?")
    context = {"game": game, "match": match, "log": log, "page": page, "first": first, "last": last}
    return render(request, "play/log.html", context)


@require_safe
def card(request: HttpRequest, match_id: str) -> HttpResponse:
    play = Play.find(match_id, guests.viewer(request))
    code = request.GET.get("code", "")[: limits.QUERY_LENGTH]
    return full_face(
        get_game(play.match.game_id), code, Sight(play, guests.viewer(request)).face(code)
    )


def full_face(game: GameContent, code: str, own_copy: CardFacts | None) -> HttpResponse:
    """Any card of the game is answered alike, so asking doesn't tell what a deck holds."""
    listed = game.catalogue.find(code)
    facts, engine = own_copy or listed, registry.engine(game.slug)
    if facts is None:
        raise Http404("There is no such card.")
    related = game.catalogue.family(facts.family) if facts.origin == "unlisted" else ()
    caveats = engine.caveats(facts, related) if engine else ()
    context = {"game": game, "card": facts, "caveats": caveats}
    return HttpResponse(render_to_string("play/full_face.html", context))


@get_or_post
def share(request: HttpRequest, match_id: str) -> HttpResponse:
    play = Play.find(match_id, guests.viewer(request), own=True)
    if request.method == "POST":
        play.share(request.POST.get("shared") == "yes")
        return redirect(request.path)
    link = link_to_share(request, reverse("play:match", args=[match_id], query={"step": 0}))
    return render(request, "play/share.html", {"match": play.match, "link": link})


@require_POST
def again(request: HttpRequest, match_id: str) -> HttpResponse:
    play = Play.find(match_id, guests.viewer(request), own=True)
    rates.spend(request, "match")
    try:
        return redirect(start_again(play, get_game(play.match.game_id)))
    except SetupError as error:
        messages.error(request, str(error))
        return redirect(play.match)


@require_POST
def delete(request: HttpRequest, match_id: str) -> HttpResponse:
    leaving.leave(Play.find(match_id, guests.viewer(request), own=True))
    messages.success(request, "The match is deleted.")
    return redirect("play:home")
