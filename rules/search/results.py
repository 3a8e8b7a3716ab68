"""Gathers what a search shows on a page: definitions, rules, cards and rulings."""

from collections.abc import Sequence
from functools import cached_property
from heapq import nlargest
from itertools import product
from typing import Any

from django.template.defaultfilters import pluralize
from rapidfuzz import fuzz, process

from cardsite.text import fold, listed
from games.cards import CardFacts
from rules.cards.conditions import card_coded
from rules.languages import Name, found_as
from rules.library import GameContent
from rules.models import Rule, Term
from rules.search import lines, words
from rules.search.cards import Ruling, exactly_named, find_cards, find_rulings, is_in_name
from rules.search.citations import official_numbers
from rules.search.confidence import is_sure
from rules.search.finding import Hit, english_query, find_rules, rule_index
from rules.search.lines import Line as Line
from rules.search.query import Query

NEAR_TERMS = 6
LONGEST_TERM = 3  # in words


class Results:
    def __init__(self, games: Sequence[GameContent], text: str) -> None:
        self.games, self.text, self.query = games, text.strip(), Query(text)

    @cached_property
    def _english(self) -> Query:
        return english_query(self.games, self.query)

    @cached_property
    def rules(self) -> list[Hit[Rule]]:
        """A word of a card's name is no typo, and a rule with only a part of it is no result."""
        if self._is_only_a_code:
            return []
        if self._named:
            found = find_rules(self.games, self._english, set(self._english.stems))
            return [hit for hit in found if hit.coverage(self._english) == 1]
        found = find_rules(self.games, self._english)
        named = {
            words.stem(word)
            for word in {word for hit in found for word in hit.reading.corrections}
            if any(is_in_name(hit.game, hit.item, word) for hit in self.cards[:1])
        }
        return find_rules(self.games, self._english, named) if named else found

    @cached_property
    def answer(self) -> Hit[Rule] | None:
        """The first rule, if it is likely to be what was asked for."""
        if self.numbered or (self.names_a_card and not self.terms):
            return None
        return self.rules[0] if is_sure(self.rules, self._english) else None

    @property
    def answer_is_numbered(self) -> bool:
        """Whether its source gives the maker's number for it."""
        return bool(self.answer and official_numbers(self.answer.item))

    @cached_property
    def cards(self) -> list[Hit[CardFacts]]:
        return [] if self._is_only_a_code else find_cards(self.games, self.query)

    @cached_property
    def _named(self) -> list[tuple[GameContent, CardFacts]]:
        """One version of each card that has just this name."""
        found: dict[tuple[str, str], tuple[GameContent, CardFacts]] = {}
        for game, card in exactly_named(self.games, self.query):
            found.setdefault((game.slug, card.name), (game, card))
        return list(found.values())

    @cached_property
    def numbered(self) -> list[Line]:
        """The card of a code or a collector number. A code that is just its name is a name."""
        found = ((game, card_coded(game, self.text)) for game in self.games)
        return [lines.code_line(game, card) for game, card in found if card and not self._named]

    @property
    def _is_only_a_code(self) -> bool:
        """A long code's parts aren't words. A rule may well speak of a short one, such as C3."""
        return len(self.query.words) > 2 and bool(self.numbered)

    @cached_property
    def rulings(self) -> list[Hit[Ruling]]:
        return [] if self._is_only_a_code else find_rulings(self.games, self.query)

    @property
    def is_a_cards_name(self) -> bool:
        return bool(self._named)

    @cached_property
    def names_a_card(self) -> bool:
        """Whether the query is a card's name, or is in one and in no term or best rule's title."""
        if self._named or not self.cards or self.terms:
            return bool(self._named)
        best = self.cards[0]
        is_in_card = _in_title(best) or is_in_name(best.game, best.item, self.text)
        return is_in_card and not (self.rules and _in_title(self.rules[0]))

    @cached_property
    def terms(self) -> list[Line]:
        """The glossary's entries for just what was asked, in any spelling or synonym."""
        asked, found = words.telling(self._english.stems), []
        spelt = {s for s in asked for game in self.games if game.keep(rule_index).rarity(s)}
        spelt.update(asked if self._named else ())
        for game in self.games if asked else ():
            reading = game.keep(rule_index).reader.read(self._english, spelt)
            known = game.keep(_terms_by_stems)
            spellings = [" ".join(asked)]
            if len(reading.senses) == len(asked) <= LONGEST_TERM:
                choices = (nlargest(4, sense, key=sense.__getitem__) for sense in reading.senses)
                spellings += map(" ".join, product(*choices))
            if term := next(filter(None, map(known.get, spellings)), None):
                found.append(lines.term_line(game, term, reading.stems))
        return found

    @property
    def corrections(self) -> dict[str, str]:
        """The words that the best rule was found without, and what stood in for each."""
        is_about_rules = self.rules and not self.names_a_card and not self.numbered
        return self.rules[0].reading.corrections if is_about_rules else {}

    def summary(self) -> str:
        """For screen readers."""
        kinds = {"rule": self.rules, "card": self.numbered or self.cards, "ruling": self.rulings}
        counts = [f"{len(hits)} {kind}{pluralize(hits)}" for kind, hits in kinds.items()]
        return f"{listed(counts)} found."

    def rule_lines(self, most: int) -> list[Line]:
        return [lines.rule_line(hit) for hit in self.rules[:most]]

    def rule_lines_outside(self, game: GameContent, most: int) -> list[Line]:
        return [
            lines.rule_line(hit) for hit in [h for h in self.rules if h.game is not game][:most]
        ]

    def card_lines(self, most: int) -> list[Line]:
        hits = self.cards[:most]
        return [lines.card_line(hit.game, hit.item, self.query, hit.reading.stems) for hit in hits]

    def card_faces(self, most: int) -> list[tuple[GameContent, CardFacts, Name | None]]:
        """Each with the name that found it, if that isn't the one shown."""
        hits = self.cards[:most]
        return [
            (hit.game, hit.item, found_as(hit.game, hit.item, self.query.words)) for hit in hits
        ]

    def exact_lines(self) -> list[Line]:
        """The cards that have just this code, collector number or name."""
        return self.card_lines(len(self._named)) if self._named else self.numbered

    def ruling_lines(self, most: int) -> list[Line]:
        return [lines.ruling_line(hit) for hit in self.rulings[:most]]

    def best_lines(self) -> list[Line]:
        """A few of each kind, for the list under the search box."""
        rules, cards = self.rule_lines(5), self.card_lines(3)[len(self._named) :]
        ordered = cards + rules if self.names_a_card and not self.terms else rules + cards
        return self.exact_lines() + self.terms[:2] + ordered + self.ruling_lines(2)

    def near_terms(self) -> list[str]:
        """What to try when nothing matches: the glossary's nearest names."""
        names = sorted({term.name for game in self.games for term in game.terms})
        asked = " ".join(self.query.words)[:60]
        near = process.extract(asked, names, scorer=fuzz.ratio, processor=fold, limit=NEAR_TERMS)
        return [name for name, _, _ in near]


def _terms_by_stems(game: GameContent) -> dict[str, Term]:
    return {
        " ".join(words.telling(words.stems(form))): term
        for form, term in game.terms_by_form.items()
    }


def _in_title(hit: Hit[Any]) -> bool:
    title = words.stems(hit.index.describe(hit.item).title)
    senses = hit.reading.senses
    return bool(senses) and not any(sense.keys().isdisjoint(title) for sense in senses)
