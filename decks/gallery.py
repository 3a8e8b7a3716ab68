"""Finding published decks."""

import re
from collections.abc import Mapping
from typing import Any

from cardsite.text import fold, tidy
from decks.contents import Contents
from decks.models import Deck, DeckQuerySet, GalleryTerm
from games.cards import CardFacts
from rules.library import GameContent

FILTERS = ("game", "format", "q", "tag", "leader", "card")
MOST_WORDS = 8


def index(game: GameContent, deck: Deck) -> None:
    GalleryTerm.objects.filter(deck=deck).delete()
    if deck.sharing == Deck.Sharing.PUBLIC:
        GalleryTerm.objects.bulk_create(GalleryTerm(deck=deck, term=t) for t in terms(game, deck))


def terms(game: GameContent, deck: Deck) -> set[str]:
    cards = [line.card for line in Contents(game, deck.cards).lines]
    return {
        *(_card_term(game, card) for card in cards),
        *(f"tag:{fold(tag)}"[:200] for tag in deck.tags),
        *(f"word:{word}" for word in _words(" ".join([deck.name, *deck.tags]))),
    }


def _card_term(game: GameContent, card: CardFacts) -> str:
    """Any version of a card counts."""
    return f"card:{game.slug}:{card.family or game.plugin.card_key(card.code)}"


def _words(text: str) -> list[str]:
    return re.findall(r"\w{1,100}", fold(text))


def asked(query: Mapping[str, Any]) -> dict[str, str]:
    return {key: tidy(query.get(key, ""))[:200] for key in FILTERS}


def search(games: Mapping[str, GameContent], asked: Mapping[str, str]) -> DeckQuerySet:
    """Filters by `game`, `format`, `tag`, words of the name (`q`), `leader` and `card`.

    A card is given by its code or its name.
    """
    decks = Deck.objects.live().filter(sharing=Deck.Sharing.PUBLIC)
    if slug := asked.get("game"):
        decks = decks.filter(game=slug) if slug in games else decks.none()
        games = {slug: games[slug]} if slug in games else {}
    if wanted := asked.get("format"):
        decks = decks.filter(format=fold(wanted))
    needs = [[f"word:{word}"] for word in _words(asked.get("q", ""))[:MOST_WORDS]]
    if tag := fold(asked.get("tag", "")):
        needs.append([f"tag:{tag}"])
    for text in filter(str.strip, (asked.get("leader", ""), asked.get("card", ""))):
        needs.append([_card_term(g, card) for g in games.values() for card in _cards(g, text)])
    for any_of in needs:
        decks = decks.filter(pk__in=GalleryTerm.objects.filter(term__in=any_of).values("deck"))
    return decks.order_by("-updated")


def _cards(game: GameContent, text: str) -> list[CardFacts]:
    card = game.catalogue.find(game.plugin.normal_code(text))
    return [card] if card else list(game.catalogue.named(text))
