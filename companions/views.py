import hashlib
from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from rest_framework.serializers import Serializer

from cardsite import limits
from cardsite.accounts import guests, rates
from cardsite.http import wants_fragment
from cardsite.ids import new_id
from cardsite.links import link_to_share
from companions import board, clock, hosting, serializers, tables
from companions.models import Member, Table
from companions.serializers import as_tap
from companions.sitting import Sitting
from companions.state import BadTapError, RefusedError, Tap
from games import registry
from rules.library import all_games, get_game
from rules.my_games import my_games
from rules.prose import quick_reference_html

RECENT_TABLES = 12
LENGTHS = {"name": limits.PLAYER_NAME_LENGTH, "leader": limits.NAME_LENGTH}


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        game = get_game(request.POST.get("game", ""))
        rates.spend(request, "table")
        user = guests.author(request)
        host = as_tap({"name": _usual_name(request)})
        return redirect(tables.open_table(game, user, host).table)
    if typed := request.GET.get("code", "").strip():
        try:
            member = tables.membership(request, typed)
            return redirect(member.table if member else tables.guess(request, typed))
        except Http404:
            return _index(request, typed)
    return _index(request)


def _index(request: HttpRequest, wrong_code: str = "") -> HttpResponse:
    games, user = all_games(), guests.viewer(request)
    mine = tables.memberships(user)[:RECENT_TABLES] if user else ()
    wanted = request.GET.get("game")
    context = {
        "games": [
            (game, registry.companion(game.slug)[0])
            for game in sorted(
                my_games(request, games, wanted).values(), key=lambda g: g.slug != wanted
            )
        ],
        "mine": [(each.table, games[each.table.game], tables.read(each.table)) for each in mine],
        "wrong_code": wrong_code[:50],
    }
    return render(request, "companions/index.html", context, status=404 if wrong_code else 200)


@never_cache
@ensure_csrf_cookie
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, code: str) -> HttpResponse:
    """The table for those who have joined, and for others the form that joins it."""
    member = tables.membership(request, code)
    try:
        found = member.table if member else tables.guess(request, code)
    except Http404:
        return _index(request, code)
    if request.method == "POST":
        try:
            tables.join(found, guests.author(request), _joining(request))
        except (BadTapError, RefusedError) as error:
            messages.error(request, str(error))
        return redirect(found)
    if code != found.code:
        return redirect(found)
    at = tables.sitting(found, member.pk if member else 0)
    context = _context(found, at) | {"page_key": new_id()}
    if member is None:
        return render(request, "companions/join.html", context | {"name": _usual_name(request)})
    context |= {
        "member": member,
        "poll_ms": board.POLL_MS,
        "drawn_at": at.now,
        "link": link_to_share(request, found.get_absolute_url()),
        "quick_reference": quick_reference_html(at.game) if at.game.row.quick_reference else "",
    }
    if at.state.play and at.offer.calculator:
        context |= _calculation(request, at)
    return render(request, "companions/table.html", context)


def _joining(request: HttpRequest) -> Tap:
    """`claim` names a seat that was shown as free, so it takes it from nobody."""
    fields, kind = _fields(request), "join"
    if claimed := fields.get("claim"):
        fields["seat"], kind = claimed, "claim"
    return as_tap(_checked(serializers.TableJoinSerializer, fields) | {"kind": kind})


def watch(request: HttpRequest, key: str) -> HttpResponse:
    """The poll. It reads no session, and writes nothing."""
    now = tables.now()
    member = tables.poll(key, request.GET.get("version", ""))
    return _update(member) if member else HttpResponse(status=204, headers=clock.live_headers(now))


@require_POST
def tap(request: HttpRequest, code: str) -> HttpResponse:
    member, fields = tables.joined(request, code), _fields(request)
    if "key" not in fields:
        # Without JavaScript, a key stands for one form's values on one load of the page.
        fields["key"] = hashlib.sha256(fields.urlencode().encode()).hexdigest()
    status, detail = 200, ""
    try:
        tables.apply(member, as_tap(_checked(serializers.TableTapSerializer, fields)))
    except (BadTapError, RefusedError) as error:
        status, detail = 409 if isinstance(error, RefusedError) else 400, str(error)
    if wants_fragment(request):
        return _update(member, status, detail)
    if detail:
        messages.error(request, detail)
    return redirect(member.table)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    member = tables.joined(request, code)
    tables.leave(member)
    messages.success(request, f"You have left table {member.table.code}.")
    return redirect("companions:index")


@require_GET
def calculator(request: HttpRequest, code: str) -> HttpResponse:
    at = tables.sitting(tables.joined(request, code).table)
    context = _calculation(request, at) | {"offer": at.offer, "game": at.game}
    return HttpResponse(render_to_string("companions/answer.html", context))


def _update(member: Member, status: int = 200, detail: str = "") -> HttpResponse:
    at = tables.sitting(member.table, member.pk)
    html = render_to_string("companions/board.html", _context(member.table, at))
    body = {"version": member.table.version, "html": html, "detail": detail}
    return JsonResponse(body, status=status, headers=clock.live_headers(at.now))


def _context(table: Table, at: Sitting) -> dict[str, Any]:
    return board.board(at) | {
        "table": table,
        "tap_url": reverse("companions:tap", args=[table.code]),
        "log_url": hosting.log_url(table, at.state),
        "log_label": at.state.origin.log_label if at.state.origin else "",
        "lengths": LENGTHS,
    }


def _calculation(request: HttpRequest, at: Sitting) -> dict[str, Any]:
    """An address may carry entries of its own, to try without changing the table's."""
    typed = {}
    try:
        typed = _checked(serializers.TableSumSerializer, _filled(request.GET)).get("values", {})
        return board.calculation(at, typed)
    except (BadTapError, RefusedError) as error:
        return {"problem": str(error), "rows": board.calculator_rows(at, typed), "answer": None}


def _fields(request: HttpRequest) -> QueryDict:
    """The form's fields, and those that its button carries as a query string."""
    fields = request.POST.copy()
    fields.update(QueryDict(fields.get("tap", "")))
    if typed := fields.get("other_leader", "").strip():
        fields["leader"] = typed
    return _filled(fields) if fields.get("kind") == "enter" else fields


def _filled(fields: QueryDict) -> QueryDict:
    filled = fields.copy()
    for name in [name for name, value in fields.items() if not value]:
        del filled[name]
    return filled


def _checked(serializer: type[Serializer[Any]], fields: QueryDict) -> dict[str, Any]:
    checked = serializer(data=fields)
    if checked.is_valid():
        return dict(checked.validated_data)
    name, problem = next(iter(checked.errors.items()))
    if isinstance(problem, Mapping):
        name, problem = next(iter(problem.items()))
    raise BadTapError(f"{name.replace('_', ' ').capitalize()}: {problem[0]}")


def _usual_name(request: HttpRequest) -> str:
    user = guests.viewer(request)
    return user.username[: limits.PLAYER_NAME_LENGTH] if user and not user.is_guest else ""
