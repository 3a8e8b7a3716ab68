"""One check for each kind of constraint in `games.formats`."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from decks.contents import Contents, Line, count
from games.cards import CardFacts
from games.formats import Banned, Constraint, Copies, Count, Excluded, Factions, Fixed, Pool, Sets
from rules.library import GameContent
from rules.one_offs.pools import season


class Breach(NamedTuple):
    """A broken constraint, in numbers. `decks.wording` puts it into words."""

    constraint: Constraint
    lines: Sequence[Line]
    found: int
    limit: int = 0
    subject: str = ""  # for a fixed list, the code of the card


def breaches(constraint: Constraint, deck: Contents) -> Iterator[Breach]:
    return _CHECKS[type(constraint)](constraint, deck.matching(constraint.where), deck)


def upper_limit(constraint: Count, leader: CardFacts | None) -> int | None:
    if leader and constraint.at_most_by_leader:
        for word in leader.name.replace(",", " ").split():
            if word in constraint.at_most_by_leader:
                return constraint.at_most_by_leader[word]
    return constraint.at_most


def copy_limit(constraint: Copies, card: CardFacts) -> int:
    return card.stats.get(constraint.at_most_stat, constraint.at_most)


def copy_group(constraint: Copies, card: CardFacts) -> Hashable:
    """What the copies that count together have in common."""
    if constraint.per == "name":
        return card.name
    return card.code if constraint.per == "card" else (card.name, card.rarity)


def fits(card: CardFacts, factions: set[str], game: GameContent) -> bool:
    """Whether the card is neutral, or is (or for all we know may be) of one of the factions."""
    if card.faction in factions or not card.faction:
        return True
    faction = game.factions.get(card.faction)
    return bool(faction and faction.neutral) or not factions.isdisjoint(card.other_factions)


def in_sets(constraint: Sets, card: CardFacts, game: GameContent) -> bool:
    """Any printing of a card will do, so long as one is from an allowed set."""
    if card.set in constraint.allowed or not card.set:
        return True
    if not card.code.startswith(constraint.code_prefix):
        return True
    return any(each in constraint.allowed for each in game.catalogue.sets_of(card))


def in_pool(constraint: Pool, card: CardFacts, game: GameContent) -> bool:
    """With no list loaded any card passes, and the verdict says so."""
    return constraint.pool in card.pools or not season(game, constraint.pool)


def main_factions(constraint: Factions, deck: Contents) -> set[str]:
    """The factions that suit most of the deck's cards, with the leader's among them."""
    fixed = {deck.leader.faction} if deck.leader else set()
    room = constraint.at_most - len(fixed)
    if room <= 0:
        return fixed
    lines = [ln for ln in deck.matching(constraint.where) if not fits(ln.card, fixed, deck.game)]
    others = sorted({f for ln in lines for f in (ln.card.faction, *ln.card.other_factions)})
    if len(others) <= room:
        return fixed.union(others)
    # Only the ten largest are tried together, so that a game of many factions stays quick.
    others.sort(key=lambda f: -count(ln for ln in lines if fits(ln.card, {f}, deck.game)))
    choices = (set(chosen) for chosen in combinations(others[: max(room, 10)], room))
    return fixed | max(
        choices, key=lambda c: count(ln for ln in lines if fits(ln.card, c, deck.game))
    )


def _count(constraint: Count, lines: list[Line], deck: Contents) -> Iterator[Breach]:
    found, most = count(lines), upper_limit(constraint, deck.leader)
    if found < constraint.at_least:
        yield Breach(constraint, (), found, constraint.at_least)
    elif most is not None and found > most:
        # Marking every card of a deck that is too large would tell the reader nothing.
        yield Breach(constraint, () if lines is deck.lines else lines, found, most)


def _copies(constraint: Copies, lines: list[Line], deck: Contents) -> Iterator[Breach]:
    groups: dict[Hashable, list[Line]] = {}
    for line in lines:
        groups.setdefault(copy_group(constraint, line.card), []).append(line)
    for group in groups.values():
        found = group[0].quantity if len(group) == 1 else count(group)
        if found > (most := copy_limit(constraint, group[0].card)):
            yield Breach(constraint, group, found, most)


def _factions(constraint: Factions, lines: list[Line], deck: Contents) -> Iterator[Breach]:
    allowed = main_factions(constraint, deck)
    if strays := [line for line in lines if not fits(line.card, allowed, deck.game)]:
        yield Breach(constraint, strays, count(strays), constraint.at_most)


def _banned(constraint: Banned, lines: list[Line], deck: Contents) -> Iterator[Breach]:
    return (Breach(constraint, [line], line.quantity) for line in lines if line.card.ban)


def _excluded(constraint: Excluded, lines: list[Line], deck: Contents) -> Iterator[Breach]:
    return (Breach(constraint, [line], line.quantity) for line in lines)


def _fixed(constraint: Fixed, lines: list[Line], deck: Contents) -> Iterator[Breach]:
    held: dict[str, list[Line]] = {code: [] for code in constraint.cards}
    for line in lines:
        held.setdefault(line.card.code, []).append(line)
    for code, group in held.items():
        if (found := count(group)) != (wanted := constraint.cards.get(code, 0)):
            yield Breach(constraint, group, found, wanted, code)


def _sets(constraint: Sets, lines: list[Line], deck: Contents) -> Iterator[Breach]:
    if strays := [line for line in lines if not in_sets(constraint, line.card, deck.game)]:
        yield Breach(constraint, strays, count(strays))


def _pool(constraint: Pool, lines: list[Line], deck: Contents) -> Iterator[Breach]:
    if strays := [line for line in lines if not in_pool(constraint, line.card, deck.game)]:
        yield Breach(constraint, strays, count(strays))


_CHECKS: dict[type, Callable[[Any, list[Line], Contents], Iterator[Breach]]] = {
    Count: _count,
    Copies: _copies,
    Factions: _factions,
    Banned: _banned,
    Excluded: _excluded,
    Fixed: _fixed,
    Sets: _sets,
    Pool: _pool,
}
