"""Finding published decks."""

import re
from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Substr
from django.db.models.lookups import Contains

from cardsite.text import fold, tidy
from decks.contents import Contents
from decks.models import Deck, DeckQuerySet, GalleryTerm
from games.cards import CardFacts
from rules.cards.conditions import card_numbered
from rules.catalogue import name_key
from rules.library import GameContent

FILTERS = ("game", "format", "q", "tag", "leader", "card")
MOST_WORDS = 8
_WORD = "word:"


def index(game: GameContent, deck: Deck) -> None:
    GalleryTerm.objects.filter(deck=deck).delete()
    if deck.sharing == Deck.Sharing.PUBLIC:
        rows = (GalleryTerm(deck=deck, term=t, updated=deck.updated) for t in terms(game, deck))
        GalleryTerm.objects.bulk_create(rows)


def terms(game: GameContent, deck: Deck) -> set[str]:
    cards = [line.card for line in Contents(game, deck.cards, deck.owner_id).lines]
    return {
        f"game:{game.slug}",
        f"format:{deck.format}",
        *(_card_term(game, card) for card in cards),
        *(f"tag:{fold(tag)}"[:200] for tag in deck.tags),
        *(f"{_WORD}{word}" for word in _words(" ".join([deck.name, *deck.tags]))),
    }


def _card_term(game: GameContent, card: CardFacts) -> str:
    """Any version of a card counts."""
    return f"card:{game.slug}:{card.family or game.plugin.card_key(card.code)}"


def _words(text: str) -> list[str]:
    return re.findall(r"\w{1,100}", fold(text))


def asked(query: Mapping[str, Any]) -> dict[str, str]:
    return {key: tidy(query.get(key, ""))[:200] for key in FILTERS}


def search(games: Mapping[str, GameContent], asked: Mapping[str, str]) -> DeckQuerySet:
    """Filters by `game`, `format`, `tag`, `leader`, `card` and `q`.

    A card is given by its code, or by its name or a part of it in any language. Each word of `q`
    is a part of the deck's name or of a tag.
    """
    if slug := asked.get("game"):
        games = {slug: games[slug]} if slug in games else {}
    # The rarest kinds of term come first, since the first one leads the query.
    needs = [
        _card_terms(games, text) for text in filter(None, (asked.get("card"), asked.get("leader")))
    ]
    needs += [{f"{key}:{fold(asked[key])}"} for key in ("tag", "format", "game") if asked.get(key)]
    decks = Deck.objects.live().filter(sharing=Deck.Sharing.PUBLIC)
    decks = decks.filter(*map(_has_word, _words(asked.get("q", ""))[:MOST_WORDS]))
    if not needs:
        return decks.order_by("-updated")
    for any_of in needs[1:]:
        decks = decks.filter(
            Exists(GalleryTerm.objects.filter(deck=OuterRef("pk"), term__in=any_of))
        )
    if len(needs[0]) > 1:  # a deck might hold two of them, and the join would list it twice
        return decks.filter(_has_term(Q(term__in=needs[0]))).order_by("-updated")
    return decks.filter(terms__term__in=needs[0]).order_by("-terms__updated")


def _has_term(*conditions: Q) -> Q:
    return Q(pk__in=GalleryTerm.objects.filter(*conditions).values("deck"))


def _has_word(part: str) -> Q:
    # Or "or" would be found in the "word:" that starts each.
    after_the_label = Contains(Substr("term", len(_WORD) + 1), part)
    # SQLite's LIKE uses no index, but the comparison does, and it passes over all the cards' terms.
    return _has_term(Q(term__gt=_WORD[:-1], term__startswith=_WORD), Q(after_the_label))


def _card_terms(games: Mapping[str, GameContent], text: str) -> set[str]:
    """Of the cards with just that code or name or, failing any, with it in their names."""
    found = [(game, card) for game in games.values() for card in _cards(game, text)]
    if not found and (parts := [key for word in text.split() if (key := name_key(word))]):
        found = [
            (game, card)
            for game in games.values()
            for name, cards in game.catalogue.by_name.items()
            if all(part in name for part in parts[:MOST_WORDS])
            for card in cards
        ]
    return {_card_term(game, card) for game, card in found}


def _cards(game: GameContent, text: str) -> list[CardFacts]:
    card = game.catalogue.find(game.plugin.normal_code(text)) or card_numbered(game, text)
    return [card] if card else list(game.catalogue.named(text))
