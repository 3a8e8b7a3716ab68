"""One result of each kind, ready to show in the reader's language."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Literal

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from games.cards import CardFacts
from rules.languages import found_as, name_of, wording_of
from rules.library import GameContent
from rules.models import Rule, Term
from rules.search.cards import Ruling, plain_card_text
from rules.search.finding import Hit
from rules.search.query import Query
from rules.search.snippets import highlight, snippet

Sort = Literal["rule", "term", "card", "ruling"]
_LONGEST_LOOKUP = 3  # in words


@dataclass(frozen=True)
class Line:
    """One result, ready to show."""

    game: GameContent
    kind: str
    url: str
    title: SafeString
    text: SafeString
    sort: Sort = "rule"
    plain_title: str = ""


def rule_line(hit: Hit[Rule]) -> Line:
    """With its chapter, which names a mode. Our number for it would pass for the maker's."""
    rule, stems = hit.item, hit.reading.stems
    # A question's words are seldom those of the sentence that answers it.
    head_start = 2 if len(hit.reading.said) > _LONGEST_LOOKUP else 0
    title = highlight(rule.title, stems)
    text = snippet(hit.index.describe(rule).text, stems, head_start)
    kind, url = f"Rule · {rule.chapter}", rule.get_absolute_url()
    return Line(hit.game, kind, url, title, text, "rule", rule.title)


def term_line(game: GameContent, term: Term, stems: Set[str]) -> Line:
    name, definition = highlight(term.name, stems), highlight(term.definition, set())
    url = game.rule_url(term.rule.slug)
    return Line(game, "Glossary", url, name, definition, "term", term.name)


def card_line(game: GameContent, card: CardFacts, query: Query, stems: Set[str]) -> Line:
    said = wording_of(game, card)
    kind = " ".join(dict.fromkeys((said.type_name, *said.subtypes)))
    printed = plain_card_text(game, f"{kind}. {said.text} {said.footer}")
    text = snippet(" ".join(printed.split()), stems)
    if other := found_as(game, card, query.words):
        text = format_html("{} · {}", highlight(other.text, stems), text)
    title = highlight(said.name, stems)
    return Line(game, "Card", game.card_url(card.code), title, text, "card", said.name)


def code_line(game: GameContent, card: CardFacts) -> Line:
    name, url = name_of(game, card), game.card_url(card.code)
    return Line(game, "Card", url, escape(name), escape(card.code), "card", name)


def ruling_line(hit: Hit[Ruling]) -> Line:
    game, card, stems = hit.game, hit.item.card, hit.reading.stems
    name, text = name_of(game, card), snippet(hit.index.describe(hit.item).text, stems)
    url = f"{game.card_url(card.code)}#rulings"
    return Line(game, "Card ruling", url, highlight(name, stems), text, "ruling", name)
