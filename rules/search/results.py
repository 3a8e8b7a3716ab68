"""Gathers what a search shows on a page: definitions, rules, cards and rulings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import product
from typing import Any

from django.template.defaultfilters import pluralize
from django.utils.html import escape
from django.utils.safestring import SafeString
from rapidfuzz import fuzz, process

from cardsite.text import fold, listed
from games.cards import CardFacts
from rules.cards.conditions import card_numbered
from rules.library import GameContent
from rules.models import Rule, Term
from rules.search import words
from rules.search.cards import Ruling, find_cards, find_rulings
from rules.search.finding import Hit, find_rules, rule_index
from rules.search.query import Query
from rules.search.snippets import highlight, snippet

NEAR_TERMS = 6
LONGEST_TERM = 3  # in words


@dataclass(frozen=True)
class Line:
    """One result, ready to show."""

    game: GameContent
    kind: str
    url: str
    title: SafeString
    text: SafeString


class Results:
    def __init__(self, games: Sequence[GameContent], text: str) -> None:
        self.games, self.text, self.query = games, text.strip(), Query(text)

    @cached_property
    def rules(self) -> list[Hit[Rule]]:
        return find_rules(self.games, self.query)

    @cached_property
    def cards(self) -> list[Hit[CardFacts]]:
        return find_cards(self.games, self.query)

    @cached_property
    def numbered(self) -> list[Line]:
        """The card of a collector number, or of a one-off's code."""
        found = ((game, card_numbered(game, self.text)) for game in self.games)
        return [
            Line(game, "Card", game.card_url(card.code), escape(card.name), escape(card.code))
            for game, card in found
            if card
        ]

    @cached_property
    def rulings(self) -> list[Hit[Ruling]]:
        return find_rulings(self.games, self.query)

    @cached_property
    def names_a_card(self) -> bool:
        """Whether the query is in a card's name, and not in a term or the best rule's title."""
        if not self.cards or self.terms:
            return False
        return _in_title(self.cards[0]) and not (self.rules and _in_title(self.rules[0]))

    @cached_property
    def terms(self) -> list[Line]:
        """The glossary's entries for just what was asked, in any spelling or synonym."""
        asked, lines = words.telling(self.query.stems), []
        spelt = {s for s in asked for game in self.games if game.keep(rule_index).rarity(s)}
        for game in self.games if asked else ():
            reading = game.keep(rule_index).reader.read(self.query, spelt)
            known = game.keep(_terms_by_stems)
            spellings = [" ".join(asked)]
            if len(reading.senses) == len(asked) <= LONGEST_TERM:
                choices = (nlargest(4, sense, key=sense.__getitem__) for sense in reading.senses)
                spellings += map(" ".join, product(*choices))
            if term := next(filter(None, map(known.get, spellings)), None):
                lines.append(_term_line(game, term, reading.stems))
        return lines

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
        return [_rule_line(hit) for hit in self.rules[:most]]

    def rule_lines_outside(self, game: GameContent, most: int) -> list[Line]:
        return [_rule_line(hit) for hit in [h for h in self.rules if h.game is not game][:most]]

    def card_lines(self, most: int) -> list[Line]:
        return [_line(hit, "Card", hit.game.card_url(hit.item.code)) for hit in self.cards[:most]]

    def ruling_lines(self, most: int) -> list[Line]:
        return [
            _line(hit, "Card ruling", f"{hit.game.card_url(hit.item.card.code)}#rulings")
            for hit in self.rulings[:most]
        ]

    def best_lines(self) -> list[Line]:
        """A few of each kind, for the list under the search box."""
        rules, found_cards = self.rule_lines(5), self.card_lines(3)
        ordered = found_cards + rules if self.names_a_card else rules + found_cards
        return self.numbered + self.terms[:2] + ordered + self.ruling_lines(2)

    def near_terms(self) -> list[str]:
        """What to try when nothing matches: the glossary's nearest names."""
        names = sorted({term.name for game in self.games for term in game.terms})
        asked = " ".join(self.query.words)[:60]
        near = process.extract(asked, names, scorer=fuzz.ratio, processor=fold, limit=NEAR_TERMS)
        return [name for name, _, _ in near]


def _line(hit: Hit[Any], kind: str, url: str) -> Line:
    passage, stems = hit.index.describe(hit.item), hit.reading.stems
    return Line(hit.game, kind, url, highlight(passage.title, stems), snippet(passage.text, stems))


def _rule_line(hit: Hit[Rule]) -> Line:
    return _line(hit, f"Rule {hit.item.number}", hit.item.get_absolute_url())


def _term_line(game: GameContent, term: Term, stems: set[str]) -> Line:
    name, definition = highlight(term.name, stems), highlight(term.definition, set())
    return Line(game, "Glossary", game.rule_url(term.rule.slug), name, definition)


def _terms_by_stems(game: GameContent) -> dict[str, Term]:
    return {
        " ".join(words.telling(words.stems(form))): term
        for form, term in game.terms_by_form.items()
    }


def _in_title(hit: Hit[Any]) -> bool:
    title = words.stems(hit.index.describe(hit.item).title)
    return not any(sense.keys().isdisjoint(title) for sense in hit.reading.senses)
