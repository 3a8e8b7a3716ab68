"""Recording the cards that a user owns."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from cardsite.accounts import guests, rates
from cardsite.http import wants_fragment
from cardsite.text import tidy
from cardsite.views import refusal
from decks import collection, pool
from decks.contents import Contents
from decks.editing import EditError, one_off_codes
from decks.forms import ListForm, serial_number
from decks.game_menu import Menu, game_menu
from decks.lines import full_title
from decks.lists.entries import ListError
from decks.looking_up import learn
from decks.models import Deck
from decks.pasting import read_collection
from decks.views.common import deck_view, one_off_choices, report
from rules.cards.browsing import browse
from rules.cards.views import find_card
from rules.languages import name_of
from rules.library import GameContent, all_games, get_game, loaded_games
from rules.my_games import my_games
from rules.services.cards import look_up


def first_game(request: HttpRequest) -> HttpResponse:
    """The first of the visitor's games, or rather one in which they have recorded cards."""
    slugs, started = [*my_games(request, all_games())], _started(request)
    return redirect("decks:collection", min(slugs, key=lambda slug: slug not in started))


def _started(request: HttpRequest) -> set[str]:
    user = guests.viewer(request)
    return set(user.owned_cards.values_list("game", flat=True).distinct()) if user else set()


def _game_menu(request: HttpRequest, game: GameContent) -> Menu:
    """A game with recorded cards stays in it, so that they never seem lost."""

    def address(slug: str) -> str:
        return reverse("decks:collection", args=[slug])

    games = loaded_games()
    started = _started(request) if len(my_games(request, games)) < len(games) else ()
    return game_menu(request, games, game, *started, address=address)


def _page(request: HttpRequest, template: str, game: GameContent, **context: Any) -> HttpResponse:
    recent = collection.imports(game, guests.viewer(request)).only("summary", "made")
    context |= {"game": game, "shelf": "collection", "last_import": recent.first()}
    status = 400 if "form" in context and context["form"].errors else 200
    return render(request, f"decks/{template}", context, status=status)


def _to_owned_cards(game: GameContent, **search: str) -> HttpResponse:
    return redirect(reverse("decks:collection", args=[game.slug], query={"owned": 1, **search}))


@require_safe
@cache_control(no_store=True)
@vary_on_headers("HX-Request")
def cards(request: HttpRequest, slug: str) -> HttpResponse:
    game, user, only_owned = get_game(slug), guests.viewer(request), "owned" in request.GET
    owned, owner = collection.owned(game, user), user.pk if user else None
    extra = collection.outside_catalogue(game, owned, owner)
    by_name = pool.ByName(game, owned if only_owned else None)
    found = browse(
        game, request.GET, None, by_name.keep, extra, owner=owner, one_offs=not only_owned
    )
    shown = list(found.page)
    if learn(game, [card for card in shown if card.code in owned]):
        page = Contents(get_game(slug), [(card.code, 1) for card in shown], owner)
        shown = [line.card for line in page.lines]

    def one_off_url(code: str) -> str:
        return reverse("decks:collection-one-off", args=[slug, code])

    template = "collection.html"
    if wants_fragment(request):
        template = "parts/pool.html" if "page" in request.GET else "collection.html#results"
    context = {
        "menu": _game_menu(request, game),
        "found": found,
        "pool": pool.items(game, shown, owned, one_off_url=one_off_url, by_name=by_name),
        "only_owned": only_owned,
        "copies": sum(owned.values()),
    }
    return _page(request, template, game, **context)


@require_POST
def tap(request: HttpRequest, slug: str) -> HttpResponse:
    game, adds = get_game(slug), "add" in request.POST
    if "one_off" in request.POST:
        return _add_one_off(request, game)
    code = request.POST.get("add" if adds else "remove", "")
    try:
        held = collection.change(
            game, guests.author(request), code, 1 if adds else -1, relative=True
        )
    except EditError as error:
        return refusal(request, 400, "That card wasn't recorded", str(error))
    if wants_fragment(request):
        return JsonResponse({code: held})
    return redirect(reverse("decks:collection", args=[slug], query=request.GET))


def _add_one_off(request: HttpRequest, game: GameContent) -> HttpResponse:
    try:
        serial = serial_number(request.POST.get("serial", ""))
        if serial is None:
            raise EditError("Give the card's serial number.")
        [code] = one_off_codes(game, request.POST["one_off"], serial)
        collection.change(game, guests.author(request), code, 1, relative=False)
    except EditError as error:
        return refusal(request, 400, "That card wasn't recorded", str(error))
    card = find_card(game, code)
    messages.success(request, f"{full_title(game, card)} is in your collection.")
    return _to_owned_cards(game, q=name_of(game, card))


@require_safe
@vary_on_headers("HX-Request")
def one_off(request: HttpRequest, slug: str, code: str) -> HttpResponse:
    """Asks which numbered card of a family the user owns."""
    game = get_game(slug)
    choices = one_off_choices(game, find_card(game, code))
    template = "parts/one_off_form.html" if wants_fragment(request) else "collection_one_off.html"
    action = reverse("decks:collection-tap", args=[slug])
    return _page(request, template, game, action=action, **choices)


@cache_control(no_store=True)
def bring_in(request: HttpRequest, slug: str) -> HttpResponse:
    """Imports a list. With `?correct=ID`, the form holds the lines that that import left unread."""
    game, user = get_game(slug), guests.viewer(request)
    errors: list[str] = []
    wanted = tidy(request.GET.get("correct", ""))
    earlier = collection.imports(game, user).filter(pk=wanted).first() if wanted else None
    form = ListForm(initial={"decklist": earlier.unread if earlier else ""})
    if earlier:
        errors = earlier.errors
    if request.method == "POST" and (form := ListForm(request.POST, request.FILES)).is_valid():
        rates.spend(request, "costly")
        try:
            return _import(request, game, form.cleaned_data["source"])
        except ListError as error:
            form.refuse(error)
    context = {
        "form": form,
        "errors": errors,
        "is_correction": earlier or "correction" in request.POST,
        "ready": Deck.objects.ready()
        .filter(game=slug)
        .order_by("created")
        .values_list("pk", "name"),
    }
    return _page(request, "collection_import.html", game, **context)


def _import(request: HttpRequest, game: GameContent, source: str | bytes) -> HttpResponse:
    reading = read_collection(game, source, guests.viewer(request))
    replace = request.POST.get("action") == "replace"
    if not reading.cards and not replace:
        reading.require_whole()
    record = collection.import_list(game, guests.author(request), reading, replace)
    look_up(game, reading.cards)
    report(request, reading)
    if not reading.errors:
        return _to_owned_cards(game)
    query = {"correct": record.pk}
    return redirect(reverse("decks:collection-import", args=[game.slug], query=query))


@require_POST
def undo(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    try:
        undone = collection.undo_import(
            game, guests.author(request), request.POST.get("import", "")
        )
        messages.success(request, f"Undone: {undone.summary}.")
    except EditError as error:
        messages.error(request, str(error))
    return redirect("decks:collection", slug)


@require_POST
@deck_view()
def own_deck(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    collection.add_deck(game, guests.author(request), deck)
    return _to_owned_cards(game)
