"""A page of found cards, as the card browser, the builder and the collection show it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.core.paginator import Page, Paginator
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.cards import CardFacts
from rules.cards.finding import HIGH_COST, Search, find_cards
from rules.cards.query import QueryError
from rules.library import GameContent

PAGE_SIZE = 24


@dataclass(frozen=True)
class Found:
    game: GameContent
    search: Search
    page: Page[CardFacts]
    error: str

    def filters(self) -> SafeString:
        chosen = replace(self.search, q="")
        return self.game.memo(("filters", chosen), lambda: _draw_filters(self.game, chosen))


def browse(
    game: GameContent,
    asked: QueryDict,
    within: int | None = None,
    keep: Callable[[CardFacts], bool] | None = None,
) -> Found:
    search, error = Search.asked(asked), ""
    try:
        cards = find_cards(game, search, within)
    except QueryError as fault:
        cards, error = [], str(fault)
    pages = Paginator(list(filter(keep, cards)) if keep else cards, PAGE_SIZE)
    return Found(game, search, pages.get_page(asked.get("page")), error)


def _draw_filters(game: GameContent, search: Search) -> SafeString:
    costs = [(str(n), f"{n}+" if n == HIGH_COST else str(n), "") for n in range(HIGH_COST + 1)]
    groups = [
        ("faction", "Faction", [(f.slug, f.name, f.colour) for f in game.spec.factions]),
        ("type", "Type", [(kind.slug, kind.name, "") for kind in game.spec.types]),
        ("rarity", "Rarity", [(each.slug, each.name, "") for each in game.spec.rarities]),
        ("cost", game.spec.cost_name, costs),
    ]
    context = {
        "groups": [
            (key, name, chips, getattr(search, key)) for key, name, chips in groups if chips
        ],
        "sets": sorted(game.catalogue.set_names.items(), key=lambda pair: pair[1]),
        "search": search,
    }
    return render_to_string("rules/cards/filters.html", context)
