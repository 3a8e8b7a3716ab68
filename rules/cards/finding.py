"""Runs card searches over a game's catalogue in memory."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import compress
from typing import Any

from django.http import QueryDict
from rapidfuzz import process

from cardsite.text import fold, listed
from games.cards import CardFacts
from rules.cards.query import All, Either, Not, Query, QueryError, Term, parse
from rules.library import GameContent

KEYS = {
    "name": ("n",),
    "text": ("o", "oracle"),
    "faction": ("f",),
    "type": ("t",),
    "rarity": ("r",),
    "set": ("s", "e"),
    "cost": ("c", "mv"),
    "code": (),
    "is": (),
}
STATES: dict[str, Callable[[CardFacts], bool]] = {
    "banned": lambda card: bool(card.ban),
    "bundled": lambda card: card.origin == "bundled",
    "imported": lambda card: card.origin == "imported",
    "vanilla": lambda card: not card.text and not card.footer,
}
HIGH_COST = 7  # the last cost filter means this or more
_LONG_KEYS = {alias: key for key, aliases in KEYS.items() for alias in (key, *aliases)}
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ":": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Search:
    """What the search box and the filters beside it ask for."""

    q: str = ""
    faction: tuple[str, ...] = ()
    type: tuple[str, ...] = ()
    rarity: tuple[str, ...] = ()
    cost: tuple[str, ...] = ()
    set: tuple[str, ...] = ()
    sort: str = ""

    @classmethod
    def asked(cls, values: QueryDict) -> "Search":
        filters = {
            key: tuple(filter(None, values.getlist(key)[:30]))
            for key in ("faction", "type", "rarity", "cost", "set")
        }
        return cls(q=values.get("q", ""), sort=values.get("sort", "")[:20], **filters)

    def query(self) -> Query:
        parts = [parse(self.q)]
        for key in ("faction", "type", "rarity", "cost", "set"):
            if values := getattr(self, key):
                parts.append(Either(tuple(_filter(key, value) for value in values)))
        return All(tuple(parts))


def _filter(key: str, value: str) -> Term:
    is_open_ended = key == "cost" and value == str(HIGH_COST)
    return Term(key, ">=" if is_open_ended else "=", fold(value)[:100])


def find_cards(game: GameContent, search: Search, within: int | None = None) -> list[CardFacts]:
    """Raises `QueryError`. `within` is a mask from the game's `Finder`."""
    index = finder(game)
    mask = index.run(search.query())
    cards = index.cards_in(mask if within is None else mask & within)
    if search.sort == "cost":
        cards.sort(key=lambda card: 1000 if card.cost is None else card.cost)
    return cards


def finder(game: GameContent) -> "Finder":
    return game.keep(Finder)


class Finder:
    """A set of cards is a mask: an integer with a byte for each card, so `&` and `|` join sets."""

    def __init__(self, game: GameContent) -> None:
        self.game, self.catalogue = game, game.catalogue
        self.cards = game.catalogue.cards
        self.everything = self.mask(True for _ in self.cards)
        self.term = lru_cache(maxsize=512)(self._term)

    def mask(self, included: Iterable[bool]) -> int:
        return int.from_bytes(bytes(included))

    def cards_in(self, mask: int) -> list[CardFacts]:
        return list(compress(self.cards, mask.to_bytes(len(self.cards))))

    def run(self, query: Query) -> int:
        match query:
            case Term():
                return self.term(query)
            case Not(part):
                return self.everything ^ self.run(part)
            case All(parts):
                return reduce(operator.and_, map(self.run, parts), self.everything)
            case Either(parts):
                return reduce(operator.or_, map(self.run, parts), 0)

    def _term(self, term: Term) -> int:
        stats = {stat.key for stat in self.game.spec.stats}
        key = term.key if term.key in stats else _LONG_KEYS.get(term.key or "name")
        if key is None:
            near = process.extractOne(term.key, [*KEYS, *stats], score_cutoff=70)
            hint = f"Did you mean “{near[0]}”?" if near else f"Try {listed([*KEYS, *stats], 'or')}."
            raise QueryError(f"“{term.key}” is not something to search by. {hint}")
        if key == "cost" or key in stats:
            return self._numbers(key, term, stats)
        if term.operator == "!=":
            return self.everything ^ self.term(Term(key, ":", term.value))
        if term.operator not in (":", "="):
            raise QueryError(f"“{term.operator}” compares numbers. Write {term.key}:{term.value}.")
        if key in ("name", "text", "code"):
            return self._words(key, term)
        return self._kinds(key, term)

    def _numbers(self, key: str, term: Term, stats: set[str]) -> int:
        def column(name: str) -> list[int | None]:
            return [card.cost if name == "cost" else card.stats.get(name) for card in self.cards]

        if term.value == "cost" or term.value in stats:
            others = column(term.value)
        elif re.fullmatch(r"-?[0-9]{1,6}", term.value):
            others = [int(term.value)] * len(self.cards)
        else:
            raise QueryError(
                f"“{term.key}” takes a number, as in {term.key}<=3, not “{term.value}”."
            )
        compare, pairs = _COMPARISONS[term.operator], zip(column(key), others, strict=True)
        return self.mask(a is not None and b is not None and compare(a, b) for a, b in pairs)

    def _words(self, key: str, term: Term) -> int:
        value = _plain(term.value) if key == "text" else term.value
        if key == "name" and term.operator == "=":
            value = f"\n{value}\n"
        column = {"name": "_names", "text": "_texts", "code": "_codes"}[key]
        found = self.mask([value in text for text in getattr(self, column)])
        if not term.key and not found:
            return self.term(Term("code", ":", value))
        return found

    def _kinds(self, key: str, term: Term) -> int:
        game = self.game
        if key == "is":
            [state, *_] = _pick(term, {name: name for name in STATES})
            return self.mask(map(STATES[state], self.cards))
        if key == "set":
            # Until the catalogue is imported, a set that we don't know may well be real.
            sets = _pick(term, self.catalogue.set_names, may_miss=self.catalogue.can_import)
            return self.mask(not sets.isdisjoint(self.catalogue.sets[c.code]) for c in self.cards)
        if key == "type":
            subtypes = {kind: kind for card in self.cards for kind in card.subtypes}
            kinds = _pick(term, subtypes | {slug: each.name for slug, each in game.types.items()})
            return self.mask(
                c.type in kinds or not kinds.isdisjoint(c.subtypes) for c in self.cards
            )
        known = game.factions if key == "faction" else game.rarities
        slugs = _pick(term, {slug: each.name for slug, each in known.items()})
        return self.mask(getattr(card, key) in slugs for card in self.cards)

    @cached_property
    def _names(self) -> list[str]:
        others = self.catalogue.other_names
        return ["\n".join(["", fold(c.name), *others.get(c.code, ()), ""]) for c in self.cards]

    @cached_property
    def _texts(self) -> list[str]:
        others = self.catalogue.other_texts
        return [_plain(fold(f"{c.text} {c.footer} {others.get(c.code, '')}")) for c in self.cards]

    @cached_property
    def _codes(self) -> list[str]:
        printings = self.catalogue.printings
        return [" ".join([c.code, *printings.get(c.code, ())]).lower() for c in self.cards]


def _plain(text: str) -> str:
    return re.sub(r"[\[\]#]", "", text)


def _pick(term: Term, names: Mapping[str, str], may_miss: bool = False) -> set[str]:
    """The slugs that the value names in full or, failing that, starts."""
    folded = {slug: (fold(slug), fold(name)) for slug, name in names.items()}
    value = term.value
    picked = {slug for slug, forms in folded.items() if value in forms} or {
        slug for slug, forms in folded.items() if any(f" {value}" in f" {form}" for form in forms)
    }
    if not picked and not may_miss:
        known = sorted({forms[0] for forms in folded.values()})
        near = process.extractOne(value, known, score_cutoff=70)
        hint = f"Did you mean “{near[0]}”?" if near else f"Try {listed(known[:12], 'or')}."
        what = "state" if term.key == "is" else _LONG_KEYS[term.key]
        raise QueryError(f"No {what} is called “{value}”. {hint if known else ''}".strip())
    return picked
