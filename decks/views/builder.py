"""The builder: a pool of cards beside the deck."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from cardsite.accounts import guests
from cardsite.http import wants_fragment
from decks import collection, drawing, editing, history
from decks.allowances import leaders_mask, needs_leader, pool_mask, settled_factions
from decks.contents import Contents
from decks.models import Deck
from decks.panel import panel
from decks.validation import UnknownFormatError, check_format
from decks.views.common import deck_page, deck_view
from rules.cards.browsing import browse
from rules.cards.views import find_card
from rules.library import GameContent


@require_safe
@vary_on_headers("HX-Request")
@deck_view(changes=True)
def builder(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    if wants_fragment(request):
        part = "more" if "page" in request.GET else "results"
        pool = _pool(request, deck, Contents(game, deck.cards))
        return deck_page(request, f"builder.html#{part}", game, deck, **pool)
    context = _side(game, deck)
    return deck_page(
        request, "builder.html", game, deck, **context, **_pool(request, deck, context["contents"])
    )


def _side(game: GameContent, deck: Deck) -> dict[str, Any]:
    context = panel(game, deck, editable=True)
    return {**context, "held": msgspec.json.encode(context["contents"].by_card).decode()}


def _pool(request: HttpRequest, deck: Deck, contents: Contents) -> dict[str, Any]:
    game = contents.game
    leaderless = contents.leader is None and needs_leader(game, deck.format)
    shows_leaders = request.GET.get("show", "leaders" if leaderless else "") == "leaders"
    factions = settled_factions(contents, deck.format)
    mask = leaders_mask(game) if shows_leaders else pool_mask(game, deck.format, factions)
    only_owned = "owned" in request.GET
    owned = collection.owned(game, guests.viewer(request)) if only_owned else {}
    found = browse(
        game, request.GET, mask, (lambda card: card.code in owned) if only_owned else None
    )
    controls = "lead" if shows_leaders else "step"
    return {
        "found": found,
        "pool": drawing.pool(game, found.page, contents.by_card, controls),
        "shows_leaders": shows_leaders,
        "only_owned": only_owned,
        "owns_nothing": only_owned and not owned,
    }


@require_POST
@deck_view(changes=True)
def tap(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    """One press of any of the builder's buttons."""
    try:
        _apply(request, game, deck)
    except (editing.EditError, UnknownFormatError) as error:
        if wants_fragment(request):
            return JsonResponse({"detail": str(error)}, status=400)
        raise editing.EditError(str(error)) from error
    if wants_fragment(request) and "lead" not in request.POST:
        return deck_page(request, "builder.html#side", game, deck, **_side(game, deck))
    back = request.headers.get("Referer", "")
    is_local = url_has_allowed_host_and_scheme(back, {request.get_host()})
    goes_back = is_local and not {"lead", "one_off"} & request.POST.keys()
    return redirect(back if goes_back else f"{deck.get_absolute_url()}build/")


def _apply(request: HttpRequest, game: GameContent, deck: Deck) -> None:
    match request.POST.dict():
        case {"add": str(code)}:
            editing.add_copies(game, deck, code, 1)
        case {"remove": str(code)}:
            editing.add_copies(game, deck, code, -1)
        case {"lead": str(code)}:
            editing.choose_leader(game, deck, code)
        case {"one_off": str(code), "serial": str(serial)}:
            if serial.strip() and not (serial.strip().isdecimal() and len(serial.strip()) < 8):
                raise editing.EditError("A serial number is a whole number of up to seven digits.")
            editing.add_one_off(game, deck, code, int(serial) if serial.strip() else None)
        case {"format": str(name)}:
            history.set_details(game, deck, {"format": check_format(game, name)})
        case {"undo": _}:
            history.undo(game, deck)
        case _:
            raise editing.EditError("That button does nothing here. Reload the page.")


@require_safe
@vary_on_headers("HX-Request")
@deck_view(changes=True)
def one_off(request: HttpRequest, game: GameContent, deck: Deck, code: str) -> HttpResponse:
    """Asks which numbered card of a family to add."""
    card = find_card(game, code)
    printings = game.catalogue.sets.get(card.code, {})
    context = {
        "card": card,
        "rarity": game.rarities.get(game.plugin.serial_rarity),
        "sets": [(each, game.catalogue.set_names.get(key, key)) for key, each in printings.items()],
    }
    return deck_page(
        request, "one_off.html" + "#form" * wants_fragment(request), game, deck, **context
    )
