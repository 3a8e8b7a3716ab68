"""Cards to choose from, in the builder and the collection: values for `decks/parts/pool.html`."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from decks.allowances import caps_on
from decks.constraints import upper_limit
from decks.contents import Contents
from decks.lines import full_title
from decks.validation import format_of
from games.cards import CardFacts
from games.formats import Count, Pool
from rules.library import GameContent
from rules.one_offs.finding import is_one_off
from rules.one_offs.pools import season


class Item(NamedTuple):
    card: CardFacts
    title: str
    held: int
    owned: int | None  # given while the builder keeps to the collection
    one_off: str  # the name of the rarity of numbered cards
    one_off_url: str  # where one of this card's family is added, if it has any

    @property
    def is_full(self) -> bool:
        return self.owned is not None and self.held >= self.owned


def items(
    game: GameContent,
    cards: Iterable[CardFacts],
    held: Mapping[str, int],
    owned: Mapping[str, int] | None = None,
    one_off_url: Callable[[str], str] | None = None,
) -> list[Item]:
    rarity = game.rarities.get(game.plugin.serial_rarity)

    def item(card: CardFacts) -> Item:
        has_one_offs = not is_one_off(game, card) and game.plugin.serial_code(card, 1)
        return Item(
            card=card,
            title=full_title(game, card),
            held=held.get(card.code, 0),
            owned=None if owned is None else owned.get(card.code, 0),
            one_off=rarity.name if rarity else "",
            one_off_url=one_off_url(card.code) if one_off_url and has_one_offs else "",
        )

    return [item(card) for card in cards]


def allowed(
    cards: Iterable[CardFacts], deck: Contents, format_slug: str, factions: set[str]
) -> list[CardFacts]:
    """Those of which the deck may hold at least one."""
    game, rules = deck.game, format_of(deck.game, format_slug)
    return [
        card
        for card in cards
        if all(most for _, most in caps_on(card, rules, game, deck.leader, factions))
    ]


def takes_one_offs(deck: Contents, format_slug: str) -> bool:
    rarity = deck.game.plugin.serial_rarity
    counts = (c for c in format_of(deck.game, format_slug).constraints if isinstance(c, Count))
    return all(upper_limit(c, deck.leader) != 0 for c in counts if rarity in c.where.rarity)


def seasons_list(game: GameContent, format_slug: str) -> str:
    """The slug of the loaded list that the format's one-offs must be on, if there is one."""
    pools = (c.pool for c in format_of(game, format_slug).constraints if isinstance(c, Pool))
    return next((slug for slug in pools if season(game, slug) is not None), "")
