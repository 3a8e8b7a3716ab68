"""Lists of decks: the user's own, the ready ones, the deleted ones, and the gallery."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from cardsite.accounts import guests
from cardsite.pagination import Window
from cardsite.text import tidy
from decks import gallery, tiles
from decks.allowances import leaders_mask
from decks.forms import format_choices
from decks.game_menu import game_menu
from decks.models import Deck
from rules.cards.finding import finder
from rules.languages import name_of
from rules.library import all_games
from rules.my_games import my_games

PAGE_SIZE = 24


@require_safe
@cache_control(no_store=True)
def my_decks(request: HttpRequest) -> HttpResponse:
    games = all_games()
    chosen = games.get(request.GET.get("game", ""))
    decks = Deck.objects.owned_by(guests.viewer(request))
    mine = decks.live().filter(game=chosen.slug) if chosen else decks.live()
    page = Window(tiles.rows_of(mine.order_by("-updated")), request, PAGE_SIZE)
    shown_games = [chosen] if chosen else my_games(request, games).values()
    deleted = tidy(request.GET.get("deleted", ""))
    context = {
        "menu": game_menu(request, games, chosen, offers_all=True),
        "game": chosen,
        "page": page,
        "tiles": tiles.tiles_of(games, page.items),
        "ready": tuple(tile for game in shown_games for tile in tiles.ready_tiles(game)),
        "shelf": "mine",
        "just_deleted": deleted and decks.filter(pk=deleted, deleted__isnull=False).first(),
    }
    return render(request, "decks/list.html", context)


@require_safe
@cache_control(no_store=True)
def deleted_decks(request: HttpRequest) -> HttpResponse:
    decks = Deck.objects.owned_by(guests.viewer(request)).filter(deleted__isnull=False)
    page = Paginator(decks.select_related("game").order_by("-deleted"), PAGE_SIZE)
    context = {"page": page.get_page(request.GET.get("page")), "shelf": "mine"}
    return render(request, "decks/deleted.html", context)


@require_safe
def published(request: HttpRequest) -> HttpResponse:
    games = all_games()
    asked = gallery.asked(request.GET)
    game = games.get(asked["game"])
    if game and asked["format"] not in game.formats:
        asked["format"] = ""  # left over from another game
    found, shown = gallery.search(games, asked), my_games(request, games)
    if not game and len(shown) < len(games):
        found = found.filter(game__in=shown)
    page = Window(tiles.rows_of(found), request, PAGE_SIZE)
    leaders = finder(game).cards_in(leaders_mask(game)) if game else []
    context = {
        "menu": game_menu(request, games, game, offers_all=True),
        "game": game,
        "shelf": "gallery",
        "formats": format_choices(game) if game else [],
        "asked": asked,
        "filtered": any(asked.values()),
        "leaders": sorted({(name_of(game, card), card.name) for card in leaders if game}),
        "page": page,
        "tiles": tiles.tiles_of(games, page.items),
    }
    return render(request, "decks/gallery.html", context)
