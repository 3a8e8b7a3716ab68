"""Keeps the original of each card that the site's owner changes, and restores it."""

from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from games.cards import CardFacts
from rules.imports.card_table import WORDING, CardTable, set_wording
from rules.imports.changes import facts_of
from rules.models import OWNERS_PRECEDENCE, Card, Game, Printing


def keep_edit(card: Card) -> None:
    """Marks an edited card as the owner's, so that no later load or catalogue undoes the edit."""
    if not card.owners_part:
        keep_original(card, Card.objects.get(pk=card.pk))
    wording = {field: getattr(card, field) for field in WORDING}
    wording["rank"] = [OWNERS_PRECEDENCE, ""]
    card.wordings = {**card.wordings, "en": card.wordings.get("en", {}) | wording}
    card.origin = Card.Origin.IMPORTED


@transaction.atomic
def restore_originals(cards: QuerySet[Card]) -> list[Card]:
    """Undoes the owner's changes to those of these cards that have an original, and gives them."""
    restored = []
    for game in Game.objects.filter(pk__in=cards.values("game")):
        table = CardTable(game)
        for key in cards.filter(game=game, original__isnull=False).values_list("key", flat=True):
            restored.append(card := table.cards[key])
            _restore(table, card)
            Printing.objects.filter(game=game, code=card.code).update(set=card.set)
        table.save()
        Game.touch(game.slug)
    return restored


def _restore(table: CardTable, card: Card) -> None:
    original, wordings = card.original, dict(card.wordings)
    facts, english = msgspec.convert(original["facts"], CardFacts), wordings.pop("en")
    table.set_facts(card, facts)
    set_wording(card, facts)
    if original["rank"]:
        wordings["en"] = english | {field: getattr(facts, field) for field in WORDING}
        wordings["en"]["rank"] = original["rank"]
    card.wordings, card.original = wordings, None
    card.set, card.origin = original["set"], facts.origin


def keep_original(card: Card, stored: Card) -> None:
    """Call this before the owner's first change. Only an English printing has a rank."""
    rank = stored.wordings.get("en", {}).get("rank", [])
    card.original = {"facts": _plain(facts_of(stored)), "rank": rank, "set": stored.set}


def note_original(card: Card, facts: CardFacts, rank: list[Any]) -> None:
    """The owner's version stays, but the original follows the game's files and catalogue."""
    was = card.original or {"facts": {}, "rank": [], "set": facts.set}
    is_bundled = was["facts"].get("origin", "bundled") == "bundled"
    if rank >= was["rank"] and (rank or is_bundled):
        card.original = was | {"facts": _plain(facts), "rank": rank}


def _plain(facts: CardFacts) -> Any:
    """As it comes back from the database, so that an unchanged card compares equal."""
    return msgspec.json.decode(msgspec.json.encode(facts))
