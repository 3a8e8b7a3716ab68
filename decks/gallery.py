"""Finding published decks."""

import re
from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, OuterRef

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
        rows = (GalleryTerm(deck=deck, term=t, updated=deck.updated) for t in terms(game, deck))
        GalleryTerm.objects.bulk_create(rows)


def terms(game: GameContent, deck: Deck) -> set[str]:
    cards = [line.card for line in Contents(game, deck.cards, deck.owner_id).lines]
    return {
        f"game:{game.slug}",
        f"format:{deck.format}",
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
    if slug := asked.get("game"):
        games = {slug: games[slug]} if slug in games else {}
    # The rarest kinds of term come first, since the first one leads the query.
    needs = [
        {_card_term(game, card) for game in games.values() for card in _cards(game, text)}
        for text in filter(None, (asked.get("card"), asked.get("leader")))
    ]
    needs += [{f"word:{word}"} for word in _words(asked.get("q", ""))[:MOST_WORDS]]
    needs += [{f"{key}:{fold(asked[key])}"} for key in ("tag", "format", "game") if asked.get(key)]
    decks = Deck.objects.live().filter(sharing=Deck.Sharing.PUBLIC)
    if not needs:
        return decks.order_by("-updated")
    for any_of in needs[1:]:
        decks = decks.filter(
            Exists(GalleryTerm.objects.filter(deck=OuterRef("pk"), term__in=any_of))
        )
    if len(needs[0]) > 1:  # a deck might hold two of them, and the join would list it twice
        holders = GalleryTerm.objects.filter(term__in=needs[0]).values("deck")
        return decks.filter(pk__in=holders).order_by("-updated")
    return decks.filter(terms__term__in=needs[0]).order_by("-terms__updated")


def _cards(game: GameContent, text: str) -> list[CardFacts]:
    card = game.catalogue.find(game.plugin.normal_code(text))
    return [card] if card else list(game.catalogue.named(text))
