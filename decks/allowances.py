"""A format seen from one card: the caps that each copy of it counts against."""

from collections.abc import Hashable

from msgspec.structs import replace

from decks.constraints import copy_group, copy_limit, fits, in_pool, in_sets, upper_limit
from decks.contents import Contents
from decks.validation import format_of
from games.cards import CardFacts
from games.formats import Banned, Copies, Count, Excluded, Factions, Fixed, Format, Pool, Sets
from rules.cards.finding import finder
from rules.library import GameContent

Cap = tuple[Hashable, int]  # what counts together, and how many of those a deck may hold


def caps_on(
    card: CardFacts, rules: Format, game: GameContent, leader: CardFacts | None, factions: set[str]
) -> list[Cap]:
    """With no `factions`, any faction will do."""
    caps: list[Cap] = []
    for place, constraint in enumerate(rules.constraints):
        if not constraint.where.matches(card):
            continue
        match constraint:
            case Count() if (most := upper_limit(constraint, leader)) is not None:
                caps.append((place, most))
            case Copies():
                caps.append(((place, copy_group(constraint, card)), copy_limit(constraint, card)))
            case Fixed():
                caps.append(((place, card.code), constraint.cards.get(card.code, 0)))
            case Factions() if factions and not fits(card, factions, game):
                caps.append((place, 0))
            case Banned() if card.ban:
                caps.append((place, 0))
            case Sets() if not in_sets(constraint, card, game):
                caps.append((place, 0))
            case Pool() if not in_pool(constraint, card, game):
                caps.append((place, 0))
            case Excluded():
                caps.append((place, 0))
    return caps


def pool_mask(game: GameContent, format_slug: str, factions: set[str]) -> int:
    """The cards, leaders aside, of which such a deck may hold at least one."""

    rules, cards, mask = format_of(game, format_slug), game.catalogue.cards, finder(game).mask

    def allows(card: CardFacts) -> bool:
        caps = caps_on(card, rules, game, None, factions)
        return not game.is_leader(card) and all(most for _, most in caps)

    # The walk over every card takes 0.2 s with 16,700 of them, so its result outlives a ban.
    kept, key = game.keep(_pools_bans_aside), (format_slug, frozenset(factions))
    if key not in kept:
        kept[key] = mask(allows(replace(card, ban="") if card.ban else card) for card in cards)
    return game.memo(
        ("pool", *key), lambda: kept[key] & mask(not c.ban or allows(c) for c in cards)
    )


def _pools_bans_aside(game: GameContent) -> dict[Hashable, int]:
    return {}


def leaders_mask(game: GameContent) -> int:
    cards = game.catalogue.cards
    return game.memo("leaders", lambda: finder(game).mask(map(game.is_leader, cards)))


def needs_leader(game: GameContent, format_slug: str) -> bool:
    kind, constraints = game.leader_type, format_of(game, format_slug).constraints
    required = (c.where.type for c in constraints if isinstance(c, Count) and c.at_least)
    return kind is not None and (kind.slug,) in required


def fixed_cards(game: GameContent, format_slug: str) -> dict[str, int]:
    """The copies that every deck of the format holds, by code."""
    lists = (c.cards for c in format_of(game, format_slug).constraints if isinstance(c, Fixed))
    return {code: copies for cards in lists for code, copies in cards.items() if copies}


def settled_factions(deck: Contents, format_slug: str) -> set[str]:
    """The leader's faction, where the format allows no other."""
    constraints = format_of(deck.game, format_slug).constraints
    only_one = any(isinstance(each, Factions) and each.at_most == 1 for each in constraints)
    return {deck.leader.faction} if only_one and deck.leader else set()
