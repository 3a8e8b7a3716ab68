"""Finds cards and the catalogue's rulings on them. Only pages search these."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.cards import CardFacts
from rules.library import GameContent
from rules.models import CardRuling
from rules.search import words
from rules.search.finding import Hit, find, synonyms
from rules.search.index import Index
from rules.search.query import Query
from rules.search.ranking import Passage

_SYMBOL = re.compile(r"\{(\w{1,3})\}")
_MARKUP = re.compile(r"[\[\]#]")
RULING_COVERAGE = 0.7  # the share of a query's words that a ruling must hold


class Ruling(NamedTuple):
    card: CardFacts
    question: str
    answer: str


def plain_card_text(game: GameContent, text: str) -> str:
    def name(found: re.Match[str]) -> str:
        symbol = game.spec.symbols.get(found[1].upper())
        return f"({symbol.name})" if symbol else found[1]

    return _SYMBOL.sub(name, _MARKUP.sub("", text))


def card_passage(game: GameContent, card: CardFacts) -> Passage:
    kind = " ".join(dict.fromkeys((game.type_name(card), *card.subtypes)))
    text = plain_card_text(game, f"{kind}. {card.text} {card.footer}")
    return Passage(card.name, " ".join(text.split()))


def ruling_passage(game: GameContent, ruling: Ruling) -> Passage:
    return Passage(ruling.card.name, plain_card_text(game, f"{ruling.question} {ruling.answer}"))


def card_index(game: GameContent) -> Index[CardFacts]:
    return Index(game.catalogue.cards, lambda card: card_passage(game, card), synonyms(game))


def ruling_index(game: GameContent) -> Index[Ruling]:
    """A catalogue repeats a ruling for each version of a card; this holds it once."""
    cards = {game.catalogue.ids[card.code]: card for card in game.catalogue.cards}
    rows = CardRuling.objects.filter(game=game.slug).values_list("card", "question", "answer")
    rulings: dict[tuple[str, str], Ruling] = {}
    for card_id, question, answer in rows:
        if card := cards.get(card_id):
            rulings.setdefault((card.name, question), Ruling(card, question, answer))
    return Index([*rulings.values()], lambda ruling: ruling_passage(game, ruling), synonyms(game))


def find_cards(games: Sequence[GameContent], query: Query) -> list[Hit[CardFacts]]:
    """The cards that the query names, or that hold all its words: one version of each."""
    found: dict[tuple[str, str], Hit[CardFacts]] = {}
    for hit in find(games, card_index, query):
        if _is_named(hit) or hit.coverage(query) == 1:
            found.setdefault((hit.game.slug, hit.item.name), hit)
    return list(found.values())


def find_rulings(games: Sequence[GameContent], query: Query) -> list[Hit[Ruling]]:
    hits = find(games, ruling_index, query)
    return [hit for hit in hits if hit.coverage(query) >= RULING_COVERAGE]


def _is_named(hit: Hit[CardFacts]) -> bool:
    stems = set(words.telling(words.stems(hit.item.name))) - words.HINTS
    return bool(stems) and stems <= hit.reading.stems
