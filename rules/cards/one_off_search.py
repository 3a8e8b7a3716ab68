"""Runs card searches over the table of known one-offs, reading only the page that is shown."""

import json
import operator
from collections.abc import Collection, Iterator
from functools import cached_property, reduce

from django.db.models import Case, Count, F, IntegerField, Q, Value, When, lookups
from django.db.models.expressions import Combinable
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast

from cardsite.text import fold
from games.cards import CardFacts
from rules.cards.conditions import KEYS, Among, Compared, Contains, condition
from rules.cards.finding import Search, finder, means_a_code
from rules.cards.query import All, Either, Not, Query, QueryError, Term, parse
from rules.languages import name_of
from rules.languages.keywords import english_keyword
from rules.library import GameContent
from rules.one_offs.finding import facts_of
from rules.one_offs.models import OneOff
from rules.one_offs.pools import in_pool

ONE_OFF_SEARCH_TERMS = 16  # each may be tried on every row
_EVERY_ROW, _NO_ROW = ~Q(pk__in=()), Q(pk__in=())
_LOOKUPS = {
    "<": lookups.LessThan,
    "<=": lookups.LessThanOrEqual,
    ">": lookups.GreaterThan,
    ">=": lookups.GreaterThanOrEqual,
}


def asks_for_one_offs(game: GameContent, query: Query) -> bool:
    """Only a search that names their rarity does: they would drown every other card."""
    for term, is_wanted in terms(query):
        match condition(game, term) if term.key in ("rarity", *KEYS["rarity"]) else None:
            case Among("rarity", slugs, is_negated) if is_wanted != is_negated:
                if game.plugin.serial_rarity in slugs:
                    return True
    return False


def terms(query: Query, is_wanted: bool = True) -> Iterator[tuple[Term, bool]]:
    """Each term, and whether it is free of negation."""
    match query:
        case Term():
            yield query, is_wanted
        case Not(part):
            yield from terms(part, not is_wanted)
        case All(parts) | Either(parts):
            for each in parts:
                yield from terms(each, is_wanted)


class KnownOneOffs:
    """Those that a search finds. One query counts them by family, and one reads a page."""

    def __init__(
        self,
        game: GameContent,
        search: Search,
        factions: Collection[str] = (),
        pool: str = "",
        without: Collection[str] = (),
    ) -> None:
        if len(list(terms(parse(search.q)))) > ONE_OFF_SEARCH_TERMS:
            rarity = game.rarities[game.plugin.serial_rarity].name
            raise QueryError(
                f"A search for {rarity} cards may have at most {ONE_OFF_SEARCH_TERMS} conditions."
            )
        rows = OneOff.objects.filter(_where(game, search.query(game)), game=game.slug)
        if factions:
            rows = rows.filter(faction__in=factions)
        if pool:
            rows = rows.filter(in_pool(game, pool))
        self.game, self.rows = game, rows.exclude(code__in=without)
        self.grouping = ("cost", "family") if search.sort == "cost" else ("family",)

    @cached_property
    def _groups(self) -> list[tuple[Q, int]]:
        """Sorting the rows by name would read them all. Their families are few, and sort here."""

        def place(group: dict[str, int | str | None]) -> tuple[object, ...]:
            cost, versions = group.get("cost"), self.game.catalogue.family(str(group["family"]))
            name = fold(name_of(self.game, versions[0])) if versions else ""
            return cost is None, cost, not name, name, group["family"]

        groups = sorted(self.rows.values(*self.grouping).annotate(size=Count("*")), key=place)
        return [(Q(**{key: each[key] for key in self.grouping}), each["size"]) for each in groups]

    def __len__(self) -> int:
        return sum(size for _, size in self._groups)

    def between(self, start: int, stop: int) -> list[CardFacts]:
        shown, skipped, passed = [], 0, 0
        for group, size in self._groups:
            if passed + size <= start:
                skipped += size
            elif passed < stop:
                shown.append(group)
            passed += size
        if not shown:
            return []
        order = Case(*(When(group, then=place) for place, group in enumerate(shown)))
        rows = self.rows.filter(reduce(operator.or_, shown)).order_by(order, "code")
        return facts_of(self.game, rows[start - skipped : stop - skipped])


def _where(game: GameContent, query: Query) -> Q:
    match query:
        case Term():
            asked = condition(game, query)
            if isinstance(asked, Compared):
                return _compared(asked)
            if isinstance(asked, Among):
                found = _among(game, asked)
            else:
                found = _contains(game, asked)
                if asked.key == "name" and means_a_code(game, query):
                    found |= Q(code__icontains=query.value)
            return ~found if asked.is_negated else found
        case Not(part):
            return ~_where(game, part)
        case All(parts):
            return reduce(operator.and_, (_where(game, part) for part in parts), _EVERY_ROW)
        case Either(parts):
            return reduce(operator.or_, (_where(game, part) for part in parts), _NO_ROW)


def _compared(asked: Compared) -> Q:
    def number(name: int | str) -> Combinable:
        if isinstance(name, int):
            return Value(name)
        return F(name) if name == "cost" else Cast(KeyTextTransform(name, "stats"), IntegerField())

    lookup = _LOOKUPS.get(asked.operator, lookups.Exact)
    found = Q(lookup(number(asked.key), number(asked.other)))
    return ~found if asked.operator == "!=" else found


def _contains(game: GameContent, asked: Contains) -> Q:
    words = asked.words
    if asked.key == "text":
        english = english_keyword(game, words)
        return Q(words__contains=words) | (Q(words__contains=english) if english else Q())
    if asked.key == "code":
        return Q(key=game.plugin.card_key(words)) if asked.is_whole else Q(code__icontains=words)
    # The catalogue has a family's name in every language, but may lack the family.
    index = finder(game)
    named = index.cards_in(index.term(Term("name", "=" if asked.is_whole else ":", words)))
    by_family = Q(family__in={card.family for card in named})
    if asked.is_whole:
        return by_family if named else Q(name__iexact=words)
    return by_family | Q(name__icontains=words)


def _among(game: GameContent, asked: Among) -> Q:
    match asked.key:
        case "rarity":
            return _EVERY_ROW if game.plugin.serial_rarity in asked.slugs else _NO_ROW
        case "type":
            subtypes = (Q(subtypes__icontains=json.dumps(slug)) for slug in asked.slugs)
            return reduce(operator.or_, subtypes, Q(type__in=asked.slugs))
        case "is":
            families = game.catalogue.banned_families
            states = {
                "banned": Q(banned=True) | ~Q(status="") | Q(family__in=families),
                "imported": _EVERY_ROW,
                "vanilla": Q(text="", footer=""),
            }
            return reduce(operator.or_, (states.get(each, _NO_ROW) for each in asked.slugs))
    return Q(**{f"{asked.key}__in": asked.slugs})
