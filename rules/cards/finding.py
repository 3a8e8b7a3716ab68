"""Runs card searches over cards in memory: a game's catalogue, or a deck's cards."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import compress

from django.http import QueryDict

from cardsite.text import fold
from games.cards import CardFacts
from rules.cards.conditions import (
    COMPARISONS,
    Among,
    Compared,
    Contains,
    condition,
    without_markup,
)
from rules.cards.conditions import KEYS as KEYS
from rules.cards.conditions import STATES as STATES
from rules.cards.query import All, Either, Not, Query, Term, parse
from rules.languages import ENGLISH, by_name, language_of
from rules.languages.keywords import english_keyword, keyword_term
from rules.library import GameContent

HIGH_COST = 7  # the last cost filter means this or more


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

    def query(self, game: GameContent | None = None) -> Query:
        """With `game`, plain words are read by its cards' names and its keywords."""
        parts = [
            _with_keywords(game, parse(self.q, finder(game).is_in_a_name))
            if game
            else parse(self.q)
        ]
        for key in ("faction", "type", "rarity", "cost", "set"):
            if values := getattr(self, key):
                parts.append(Either(tuple(_filter(key, value) for value in values)))
        return All(tuple(parts))


def _with_keywords(game: GameContent, query: Query) -> Query:
    """A bare keyword that no name or code holds, such as `fugace`, is sought in cards' text."""
    match query:
        case Term("", _, word) if keyword_term(game, word) and not finder(game).term(query):
            return Term("text", ":", word)
        case Not(part):
            return Not(_with_keywords(game, part))
        case All(parts) | Either(parts):
            return type(query)(tuple(_with_keywords(game, each) for each in parts))
    return query


def _filter(key: str, value: str) -> Term:
    is_open_ended = key == "cost" and value == str(HIGH_COST)
    return Term(key, ">=" if is_open_ended else "=", fold(value)[:100])


def find_cards(game: GameContent, search: Search, within: int | None = None) -> list[CardFacts]:
    """Raises `QueryError`. `within` is a mask from the game's `Finder`."""
    index = finder(game)
    mask = index.run(search.query(game))
    cards = index.cards_in(mask if within is None else mask & within)
    if language_of(game) != ENGLISH:  # the catalogue is in the order of the English names
        cards = by_name(game, cards)
    return in_order(game, search, cards)


def in_order(game: GameContent, search: Search, cards: list[CardFacts]) -> list[CardFacts]:
    """`cards` are in the order of their names. One with just the name asked for goes first."""
    if search.sort == "cost":
        return by_cost(cards)
    named = {card.name for card in game.catalogue.named(search.q)}
    return sorted(cards, key=lambda card: card.name not in named) if named else cards


def by_cost(cards: list[CardFacts]) -> list[CardFacts]:
    return sorted(cards, key=lambda card: (card.cost is None, card.cost))


def matching(game: GameContent, search: Search, cards: Iterable[CardFacts]) -> list[CardFacts]:
    """Those of any cards, in the catalogue or not, that a search finds. Raises `QueryError`."""
    index = Finder(game, list(cards))
    return index.cards_in(index.run(search.query(game)))


def finder(game: GameContent) -> "Finder":
    return game.keep(Finder)


class Finder:
    """A set of cards is a mask: an integer with a byte for each card, so `&` and `|` join sets."""

    def __init__(self, game: GameContent, cards: Sequence[CardFacts] | None = None) -> None:
        self.game, self.catalogue = game, game.catalogue
        self.cards = game.catalogue.cards if cards is None else cards
        self.everything = self.mask(True for _ in self.cards)
        self.term = lru_cache(maxsize=512)(self._term)
        self._unlisted = self.mask(card.origin == "unlisted" for card in self.cards)

    def mask(self, included: Iterable[bool]) -> int:
        return int.from_bytes(bytes(included))

    def cards_in(self, mask: int) -> list[CardFacts]:
        return list(compress(self.cards, mask.to_bytes(len(self.cards))))

    def is_in_a_name(self, words: str) -> bool:
        """From the start of one of its words, in any language."""
        return any(f" {words}" in names or f"\n{words}" in names for names in self._names)

    def run(self, query: Query, perhaps: bool = False) -> int:
        """The cards that surely match: neither `cost>2` nor `-cost>2` finds one of unknown cost."""
        match query:
            case Term():
                # Bans change under a kept Finder, so a state is never remembered.
                found = self._term(query) if query.key == "is" else self.term(query)
                unsure = self._unsure(query)
                return found | unsure if perhaps else found & ~unsure
            case Not(part):
                return self.everything ^ self.run(part, not perhaps)
            case All(parts):
                return reduce(operator.and_, (self.run(p, perhaps) for p in parts), self.everything)
            case Either(parts):
                return reduce(operator.or_, (self.run(p, perhaps) for p in parts), 0)

    def _unsure(self, term: Term) -> int:
        """The cards of which too little is known to say."""
        if not self._unlisted:
            return 0
        match condition(self.game, term):
            case Compared() | Contains("text"):
                return self._unlisted
            case Among("is", states) if "vanilla" in states:
                return self._unlisted
            case Among("faction", slugs):
                answers = ({f in slugs for f in (c.faction, *c.other_factions)} for c in self.cards)
                return self.mask(len(each) > 1 for each in answers)
        return 0

    def _term(self, term: Term) -> int:
        asked = condition(self.game, term)
        if isinstance(asked, Compared):
            return self._compared(asked)
        found = self._contains(asked) if isinstance(asked, Contains) else self._among(asked)
        if not term.key and not found and means_a_code(self.game, term):
            return self.term(Term("code", ":", term.value))
        return self.everything ^ found if asked.is_negated else found

    def _compared(self, asked: Compared) -> int:
        def column(name: int | str) -> list[int | None]:
            if isinstance(name, int):
                return [name] * len(self.cards)
            return [card.cost if name == "cost" else card.stats.get(name) for card in self.cards]

        compare = COMPARISONS[asked.operator]
        pairs = zip(column(asked.key), column(asked.other), strict=True)
        return self.mask(a is not None and b is not None and compare(a, b) for a, b in pairs)

    def _contains(self, asked: Contains) -> int:
        words = f"\n{asked.words}\n" if asked.is_whole else asked.words
        column = {"name": "_names", "text": "_texts", "code": "_codes"}[asked.key]
        found = self.mask([words in text for text in getattr(self, column)])
        if asked.key == "text" and (english := english_keyword(self.game, words)):
            found |= self.mask([english in text for text in self._texts])
        return found

    def _among(self, asked: Among) -> int:
        slugs, cards = asked.slugs, self.cards
        match asked.key:
            case "is":
                return self.mask(any(STATES[state](card) for state in slugs) for card in cards)
            case "set":
                return self.mask(not slugs.isdisjoint(self.catalogue.sets_of(c)) for c in cards)
            case "type":
                return self.mask(c.type in slugs or not slugs.isdisjoint(c.subtypes) for c in cards)
        return self.mask(getattr(card, asked.key) in slugs for card in cards)

    @cached_property
    def _names(self) -> list[str]:
        return ["\n".join(["", fold(c.name), *self._other_names(c), ""]) for c in self.cards]

    def _other_names(self, card: CardFacts) -> Sequence[str]:
        """A card outside the catalogue has its family's."""
        listed = card if card.code in self.catalogue.ids else self.catalogue.versions(card)[0]
        return self.catalogue.other_names.get(listed.code, ())

    @cached_property
    def _texts(self) -> list[str]:
        others = self.catalogue.other_texts
        texts = (f"{c.text} {c.footer} {others.get(c.code, '')}" for c in self.cards)
        return [without_markup(fold(text)) for text in texts]

    @cached_property
    def _codes(self) -> list[str]:
        printings = self.catalogue.printings
        return ["\n".join(["", c.code, *printings.get(c.code, ()), ""]).lower() for c in self.cards]


def means_a_code(game: GameContent, term: Term) -> bool:
    """A bare word is part of a name or, if no card's name has it, of a code."""
    return not term.key and not finder(game).term(Term("name", ":", term.value))
