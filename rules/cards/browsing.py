"""A page of found cards, as the card browser, the builder and the collection show it."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.cards import CardFacts
from rules.cards.conditions import KEYS, card_numbered
from rules.cards.finding import HIGH_COST, Search, find_cards, in_order, matching
from rules.cards.one_off_search import KnownOneOffs, asks_for_one_offs, terms
from rules.cards.query import QueryError, parse
from rules.languages import by_name
from rules.library import GameContent
from rules.one_offs.finding import entered_cards, is_one_off
from rules.one_offs.finding import find_cards as find_by_codes

PAGE_SIZE = 24


@dataclass(frozen=True)
class Found:
    game: GameContent
    search: Search
    page: Page[CardFacts]
    error: str
    one_off_rarity: str = ""  # its name, if the search asked for it

    @cached_property
    def names_asked(self) -> list[str]:
        """The words that the search seeks in names, if a card may have several names."""
        if self.error or not self.game.catalogue.translated_names:
            return []
        wanted = (term for term, is_wanted in terms(parse(self.search.q)) if is_wanted)
        return [term.value for term in wanted if term.key in ("", "name", *KEYS["name"])]

    def text_query(self) -> str:
        """For a search of plain words, the one that seeks them in cards' text."""
        words = self.search.q.strip()
        return f'o:"{words}"' if re.fullmatch(r"\w[\w '’-]*", words) else ""

    def filters(self) -> SafeString:
        chosen = replace(self.search, q="")
        # Drawing them each time adds 1.3 ms to a card search page.
        return self.game.memo(("filters", chosen), lambda: _draw_filters(self.game, chosen))


class Listing(Sequence[CardFacts]):
    """Cards in memory, and then known one-offs, of which only the slice that is taken is read."""

    def __init__(self, cards: list[CardFacts], known: KnownOneOffs | None = None) -> None:
        self.cards, self.known = cards, known

    def __len__(self) -> int:
        return len(self.cards) + len(self.known or ())

    def __getitem__(self, place: Any) -> Any:
        span = range(len(self))[place]
        if isinstance(span, int):
            return self[span : span + 1][0]
        start, stop = (max(0, end - len(self.cards)) for end in (span.start, span.stop))
        return self.cards[place] + (self.known.between(start, stop) if self.known and stop else [])


def browse(
    game: GameContent,
    asked: QueryDict,
    within: int | None = None,
    keep: Callable[[CardFacts], bool] | None = None,
    extra: Sequence[CardFacts] = (),
    factions: Collection[str] = (),
    pool: str = "",
    owner: int | None = None,
    one_offs: bool = True,
) -> Found:
    """`within` and `keep` narrow the catalogue, and the `extra` cards are searched beside it.

    One-offs that the search asks for, `owner`'s entered ones too, keep to `factions` and `pool`.
    """
    search, error = Search.asked(asked), ""
    try:
        cards = list(filter(keep, find_cards(game, search, within)))
        cards = _merged(game, search, cards, matching(game, search, extra) if extra else [])
        listing = Listing(cards)
        if one_offs:
            listing = with_one_offs(game, search, cards, owner, factions, pool)
    except QueryError as fault:
        listing, error = Listing([]), str(fault)
    page = Paginator(listing, PAGE_SIZE).get_page(asked.get("page"))
    rarity = "" if listing.known is None else game.rarities[game.plugin.serial_rarity].name
    return Found(game, search, page, error, rarity)


def with_one_offs(
    game: GameContent,
    search: Search,
    cards: list[CardFacts],
    owner: int | None = None,
    factions: Collection[str] = (),
    pool: str = "",
) -> Listing:
    """`cards`, and the one-offs that the search asks for by rarity or code. Raises `QueryError`."""

    def fits(card: CardFacts) -> bool:
        in_faction = not factions or any(
            f in factions for f in (card.faction, *card.other_factions)
        )
        return is_one_off(game, card) and in_faction and (not pool or pool in card.pools)

    if not game.plugin.serial_rarity:
        return Listing(cards)
    query = search.query(game)
    numbered = (card_numbered(game, term.value) for term, _ in terms(query))
    few = list(find_by_codes(game, [card.code for card in numbered if card], owner).values())
    if is_asked := asks_for_one_offs(game, query):
        few += entered_cards(game, owner)
    cards = _merged(game, search, cards, matching(game, search, filter(fits, few)) if few else [])
    if not is_asked:
        return Listing(cards)
    listed = [card.code for card in cards if is_one_off(game, card)]
    return Listing(cards, KnownOneOffs(game, search, factions, pool, without=listed))


def _merged(
    game: GameContent, search: Search, cards: list[CardFacts], more: list[CardFacts]
) -> list[CardFacts]:
    if not more:
        return cards
    by_code = {card.code: card for card in (*cards, *more)}
    return in_order(game, search, by_name(game, by_code.values()))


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
