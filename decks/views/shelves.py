"""Lists of decks: the user's own, the ready ones, the deleted ones, and the gallery."""

from collections.abc import Mapping

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from cardsite.accounts import guests
from cardsite.pagination import Window
from cardsite.text import tidy
from decks import drawing, gallery
from decks.allowances import leaders_mask
from decks.models import Deck
from rules.cards.finding import finder
from rules.library import GameContent, all_games

PAGE_SIZE = 24


@require_safe
@cache_control(no_store=True)
def my_decks(request: HttpRequest) -> HttpResponse:
    games = all_games()
    chosen = games.get(request.GET.get("game", ""))
    decks = Deck.objects.owned_by(guests.viewer(request))
    mine = decks.live().filter(game=chosen.slug) if chosen else decks.live()
    page = Window(mine.order_by("-updated").values_list(*drawing.TILE_KEY), request, PAGE_SIZE)
    deleted = tidy(request.GET.get("deleted", ""))
    context = {
        "games": games.values(),
        "game": chosen,
        "page": page,
        "tiles": drawing.tiles(games, page.items),
        "ready": [_ready_tiles(games, game) for game in ([chosen] if chosen else games.values())],
        "just_deleted": deleted and decks.filter(pk=deleted, deleted__isnull=False).first(),
    }
    return render(request, "decks/list.html", context)


def _ready_tiles(games: Mapping[str, GameContent], game: GameContent) -> SafeString:
    def draw() -> SafeString:
        decks = Deck.objects.ready().filter(game=game.slug).order_by("created")
        return drawing.tiles(games, decks.values_list(*drawing.TILE_KEY))

    return game.memo("ready tiles", draw)


@require_safe
@cache_control(no_store=True)
def deleted_decks(request: HttpRequest) -> HttpResponse:
    decks = Deck.objects.owned_by(guests.viewer(request)).filter(deleted__isnull=False)
    page = Paginator(decks.select_related("game").order_by("-deleted"), PAGE_SIZE)
    return render(request, "decks/deleted.html", {"page": page.get_page(request.GET.get("page"))})


@require_safe
def published(request: HttpRequest) -> HttpResponse:
    games = all_games()
    asked = gallery.asked(request.GET)
    game = games.get(asked["game"])
    if game and asked["format"] not in game.formats:
        asked["format"] = ""  # left over from another game
    found = gallery.search(games, asked).values_list(*drawing.TILE_KEY)
    page = Window(found, request, PAGE_SIZE)
    leaders = finder(game).cards_in(leaders_mask(game)) if game else []
    context = {
        "games": games.values(),
        "game": game,
        "asked": asked,
        "filtered": any(asked.values()),
        "leaders": sorted({card.name for card in leaders}),
        "page": page,
        "tiles": drawing.tiles(games, page.items),
    }
    return render(request, "decks/gallery.html", context)
