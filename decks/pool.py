"""Cards to choose from, in the builder and the collection: values for `decks/parts/pool.html`."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from decks.allowances import caps_on
from decks.constraints import upper_limit
from decks.contents import Contents
from decks.labels import telling_apart
from decks.lines import full_title
from decks.validation import format_of
from games.cards import CardFacts
from games.formats import Count, Pool
from rules.languages import name_of
from rules.library import GameContent
from rules.one_offs.finding import is_one_off
from rules.one_offs.pools import season


class Stepper(NamedTuple):
    """The buttons of one version of a name."""

    code: str
    title: str
    tile: str  # the code of its tile's first version
    label: str  # what tells it from the others on its tile; empty if it is alone
    held: int
    owned: int | None  # given while the builder keeps to the collection
    is_shown: bool  # its face is the one that the tile starts with

    @property
    def is_full(self) -> bool:
        return self.owned is not None and self.held >= self.owned


_Versions = tuple[tuple[CardFacts, Stepper], ...]


class Item(NamedTuple):
    """A tile. Its first fields are those of its first version."""

    card: CardFacts
    title: str
    held: int
    owned: int | None
    one_off: str  # the name of the rarity of numbered cards
    one_off_url: str  # where one of this card's family is added, if it has any
    versions: _Versions = ()

    @property
    def is_full(self) -> bool:
        return self.owned is not None and self.held >= self.owned


class ByName:
    """Gathers the versions of each name while a search runs, so that a page never splits them."""

    def __init__(self, game: GameContent, among: Container[str] | None = None) -> None:
        """With `among`, only cards with those codes count."""
        self._game, self._among = game, among
        self._found: dict[str, list[CardFacts]] = {}

    def keep(self, card: CardFacts) -> bool:
        """For `browse`: whether the card is the first of its name."""
        if self._among is not None and card.code not in self._among:
            return False
        versions = self._found.setdefault(self._key(card), [])
        versions.append(card)
        return len(versions) == 1

    def versions(self, card: CardFacts) -> list[CardFacts]:
        """The plainest first."""
        ranks = {slug: rank for rank, slug in enumerate(self._game.rarities)}
        found = self._found.get(self._key(card), [card])
        return sorted(found, key=lambda each: ranks.get(each.rarity, 0))

    def _key(self, card: CardFacts) -> str:
        game = self._game
        stands_alone = game.is_leader(card) or card.code not in game.catalogue.ids
        return card.code if stands_alone or not card.family else f"{card.type}:{card.name}"


def items(
    game: GameContent,
    cards: Iterable[CardFacts],
    held: Mapping[str, int],
    owned: Mapping[str, int] | None = None,
    one_off_url: Callable[[str], str] | None = None,
    by_name: ByName | None = None,
) -> list[Item]:
    rarity = game.rarities.get(game.plugin.serial_rarity)

    def item(card: CardFacts) -> Item:
        versions = _versions(game, by_name.versions(card) if by_name else [card], held, owned)
        plainest, first = versions[0]
        has_one_offs = not is_one_off(game, card) and game.plugin.serial_code(plainest, 1)
        return Item(
            card=plainest,
            title=first.title,
            held=first.held,
            owned=first.owned,
            one_off=rarity.name if rarity else "",
            one_off_url=one_off_url(first.code) if one_off_url and has_one_offs else "",
            versions=versions,
        )

    return [item(card) for card in cards]


def _versions(
    game: GameContent,
    cards: Sequence[CardFacts],
    held: Mapping[str, int],
    owned: Mapping[str, int] | None,
) -> _Versions:
    shown = next((card for card in cards if held.get(card.code)), cards[0])
    rarities = [game.rarity_name(card) for card in cards]
    facts = [(game.rarity_name(c), game.faction_name(c), c.set) for c in cards]
    labels = telling_apart(facts) if len(cards) > 1 else [""]

    def stepper(card: CardFacts, label: str) -> Stepper:
        is_clear = rarities.count(game.rarity_name(card)) == 1
        return Stepper(
            code=card.code,
            title=full_title(game, card) if is_clear else f"{name_of(game, card)} ({label})",
            tile=cards[0].code,
            label=label.replace(",", ""),
            held=held.get(card.code, 0),
            owned=None if owned is None else owned.get(card.code, 0),
            is_shown=card is shown,
        )

    return tuple(zip(cards, map(stepper, cards, labels), strict=True))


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
