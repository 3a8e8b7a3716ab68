"""Finds cards and the catalogue's rulings on them. Only pages search these."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardsite.text import fold
from games.cards import CardFacts
from rules.catalogue import name_key
from rules.library import GameContent
from rules.models import CardRuling
from rules.search import words
from rules.search.finding import Hit, english_query, find, synonyms
from rules.search.index import Index
from rules.search.query import Query
from rules.search.ranking import Passage
from rules.search.reading import Reading

_SYMBOL = re.compile(r"\{(\w{1,3})\}")
_MARKUP = re.compile(r"[\[\]#]")
RULING_COVERAGE = 0.7  # the share of a query's words that a ruling must hold
_SHORTEST_PART, _MOST_BY_PART = 4, 50  # of a name in another language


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
    text = game.plugin.spelt_out(f"{ruling.question} {ruling.answer}")
    return Passage(ruling.card.name, plain_card_text(game, text))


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
    english = english_query(games, query)
    hits = find(games, card_index, english)
    hits = [hit for hit in hits if _is_named(hit) or hit.coverage(english) == 1]
    as_typed = [hit for hit in hits if not hit.reading.corrections]
    exact = [_hit(game, card, query) for game, card in exactly_named(games, query)]
    in_part = [_hit(game, card, query) for game in games for card in _partly_named(game, query)]
    found: dict[tuple[str, str], Hit[CardFacts]] = {}
    for hit in (*exact, *as_typed, *in_part, *hits):
        found.setdefault((hit.game.slug, hit.item.name), hit)
    return list(found.values())


def exactly_named(
    games: Sequence[GameContent], query: Query
) -> list[tuple[GameContent, CardFacts]]:
    """In any language, whatever the case, accents and punctuation."""
    if not name_key(query.text):
        return []
    return [(game, card) for game in games for card in game.catalogue.named(query.text)]


def is_in_name(game: GameContent, card: CardFacts, text: str) -> bool:
    """Whether the text starts at a word of its name, in any language."""
    names = (card.name, *game.catalogue.translated_names.get(card.name, ()))
    return any(_spaced(text) in _spaced(name) for name in names)


def _partly_named(game: GameContent, query: Query) -> list[CardFacts]:
    """By other languages' names. The index would stem those as English, and correct to them."""
    part = _spaced(query.text)
    if len(part.strip()) < _SHORTEST_PART:
        return []
    return [card for names, card in game.keep(_other_names) if part in names][:_MOST_BY_PART]


def _other_names(game: GameContent) -> list[tuple[str, CardFacts]]:
    catalogue = game.catalogue
    return [
        ("\n".join(map(_spaced, others)), cards[0])
        for english, others in catalogue.translated_names.items()
        if (cards := catalogue.named(english))
    ]


def _spaced(text: str) -> str:
    return "".join(f" {word}" for word in re.findall(r"[^\W_]+", fold(text)))


def _hit(game: GameContent, card: CardFacts, query: Query) -> Hit[CardFacts]:
    reading = Reading(query.text, stems=set(words.telling(query.stems)))
    return Hit(1, game, game.keep(card_index), game.keep(_places)[card.code], reading)


def _places(game: GameContent) -> dict[str, int]:
    return {card.code: place for place, card in enumerate(game.catalogue.cards)}


def find_rulings(games: Sequence[GameContent], query: Query) -> list[Hit[Ruling]]:
    query = english_query(games, query)
    hits = find(games, ruling_index, query)
    return [hit for hit in hits if hit.coverage(query) >= RULING_COVERAGE]


def _is_named(hit: Hit[CardFacts]) -> bool:
    stems = set(words.telling(words.stems(hit.item.name))) - words.HINTS
    return bool(stems) and stems <= hit.reading.stems
