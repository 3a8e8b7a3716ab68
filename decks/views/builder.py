"""The builder: a pool of cards beside the deck."""

from typing import Any
from urllib.parse import urlsplit

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from cardsite.accounts import guests
from cardsite.http import wants_fragment
from cardsite.text import counted
from decks import collection, editing, history, pool
from decks.allowances import leaders_mask, needs_leader, pool_mask, settled_factions
from decks.contents import Contents
from decks.forms import serial_number
from decks.looking_up import looked_up
from decks.models import Deck
from decks.panel import panel
from decks.validation import UnknownFormatError, check_format
from decks.views.common import deck_page, deck_view, one_off_choices
from decks.views.history import describe_undo
from rules.cards.browsing import browse
from rules.cards.views import find_card
from rules.library import GameContent

_CHANGE_THE_POOL = {"lead", "only_owned"}  # taps after which the whole page is drawn again


@require_safe
@vary_on_headers("HX-Request")
@deck_view(changes=True)
def builder(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    if wants_fragment(request):
        part = "parts/pool.html" if "page" in request.GET else "builder.html#results"
        contents = Contents(game, deck.cards, deck.owner_id)
        return deck_page(request, part, game, deck, **_pool(request, deck, contents))
    context = _side(game, deck)
    return deck_page(
        request, "builder.html", game, deck, **context, **_pool(request, deck, context["contents"])
    )


def _side(game: GameContent, deck: Deck, news: str = "") -> dict[str, Any]:
    contents = looked_up(game, deck)
    context = panel(game, deck, editable=True, mine=True, contents=contents)
    problems = " ".join(problem.message for problem in context["verdict"].problems)
    return {
        **context,
        "held": msgspec.json.encode(contents.by_card).decode(),
        "news": news,
        "spoken": f"{counted(contents.total, 'card')}. {problems or 'Legal.'}",
    }


def _pool(request: HttpRequest, deck: Deck, contents: Contents) -> dict[str, Any]:
    game = contents.game
    leaderless = contents.leader is None and needs_leader(game, deck.format)
    shows_leaders = request.GET.get("show", "leaders" if leaderless else "") == "leaders"
    factions = settled_factions(contents, deck.format)
    mask = leaders_mask(game) if shows_leaders else pool_mask(game, deck.format, factions)
    only_owned = deck.only_owned or "owned" in request.GET
    owned = collection.owned(game, guests.viewer(request)) if only_owned else None
    takes_one_offs = pool.takes_one_offs(contents, deck.format)
    by_name = pool.ByName(game, owned)
    if owned is None:
        found = browse(
            game,
            request.GET,
            mask,
            by_name.keep,
            factions=factions,
            pool=pool.seasons_list(game, deck.format),
            owner=deck.owner_id,
            one_offs=takes_one_offs and not shows_leaders,
        )
    else:
        others = [] if shows_leaders else collection.outside_catalogue(game, owned, deck.owner_id)
        extra = pool.allowed(others, contents, deck.format, factions)
        found = browse(game, request.GET, mask, by_name.keep, extra, one_offs=False)

    def one_off_url(code: str) -> str:
        return (
            ""
            if only_owned or not takes_one_offs
            else reverse("decks:one-off", args=[deck.pk, code])
        )

    return {
        "found": found,
        "pool": pool.items(game, found.page, contents.by_card, owned, one_off_url, by_name),
        "controls": "lead" if shows_leaders else "count",
        "shows_leaders": shows_leaders,
        "only_owned": only_owned,
        "owns_nothing": only_owned and not owned,
    }


@require_POST
@deck_view(changes=True)
def tap(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    """One press of any of the builder's buttons."""
    try:
        news = _apply(request, game, deck)
    except (editing.EditError, UnknownFormatError) as error:
        if wants_fragment(request):
            return JsonResponse({"detail": str(error)}, status=400)
        messages.error(request, str(error))
        return redirect(_way_back(request, deck))
    if wants_fragment(request) and not _CHANGE_THE_POOL & request.POST.keys():
        return deck_page(request, "parts/side.html", game, deck, **_side(game, deck, news))
    if news:
        messages.success(request, news)
    return redirect(_way_back(request, deck))


def _way_back(request: HttpRequest, deck: Deck) -> str:
    back, start = request.headers.get("Referer", ""), reverse("decks:build", args=[deck.pk])
    is_local = url_has_allowed_host_and_scheme(back, {request.get_host()})
    if not is_local or {"lead", "one_off"} & request.POST.keys():
        return start
    if "only_owned" not in request.POST:
        return back
    search = QueryDict(urlsplit(back).query).lists()
    kept = urlencode([pair for pair in search if pair[0] not in ("owned", "page")], doseq=True)
    return f"{start}?{kept}" if kept else start


def _apply(request: HttpRequest, game: GameContent, deck: Deck) -> str:
    """Gives what the user should be told of it, if anything."""
    match request.POST.dict():
        case {"add": str(code)}:
            editing.add_copies(game, deck, code, 1, _copies_owned(request, game, deck, code))
        case {"remove": str(code)}:
            editing.add_copies(game, deck, code, -1)
        case {"lead": str(code)}:
            if _copies_owned(request, game, deck, code) == 0:
                raise editing.NotOwnedError(0)
            editing.choose_leader(game, deck, code)
        case {"one_off": str(code), "serial": str(serial)}:
            number = serial_number(serial)
            wanted = next(editing.one_off_codes(game, code, number))
            if _copies_owned(request, game, deck, wanted) == 0:
                raise editing.NotOwnedError(0)
            editing.add_one_off(game, deck, code, number)
        case {"format": str(name)}:
            history.set_details(game, deck, {"format": check_format(game, name)})
        case {"only_owned": "on" | "off" as state}:
            history.set_details(game, deck, {"only_owned": state == "on"})
        case {"undo": _}:
            return describe_undo(game, history.undo(game, deck, fields=history.BUILDER_FIELDS))
        case _:
            raise editing.EditError("That button does nothing here. Reload the page.")
    return ""


def _copies_owned(request: HttpRequest, game: GameContent, deck: Deck, code: str) -> int | None:
    """None unless the builder keeps to the collection."""
    if not deck.only_owned and "owned" not in request.POST:
        return None
    code = editing.known_code(game, code, deck.quantities)
    return sum(collection.owned(game, guests.viewer(request), [code]).values())


@require_safe
@vary_on_headers("HX-Request")
@deck_view(changes=True)
def one_off(request: HttpRequest, game: GameContent, deck: Deck, code: str) -> HttpResponse:
    """Asks which numbered card of a family to add."""
    card = find_card(game, code)
    context = {
        **one_off_choices(game, card),
        "action": reverse("decks:tap", args=[deck.pk]),
        "known_search": urlencode({"q": card.name, "rarity": game.plugin.serial_rarity}),
    }
    template = "parts/one_off_form.html" if wants_fragment(request) else "one_off.html"
    return deck_page(request, template, game, deck, **context)
