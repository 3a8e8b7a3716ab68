"""The decks that come with a game."""

from typing import Any

from django.db.models import F
from django.utils import timezone

from decks.models import Deck
from rules.loading import GameSource


def ready_id(game_slug: str, deck_slug: str) -> str:
    return f"{game_slug}-{deck_slug}"


def store_ready_decks(source: GameSource, **signal: Any) -> None:
    """A deck that the game no longer has is hidden, since copies and matches may point to it."""
    stored = Deck.objects.filter(game=source.slug, owner__isnull=True)
    stored.update(deleted=timezone.now(), version=F("version") + 1)
    for each in source.ready_decks:
        values = {
            "game_id": source.slug,
            "name": each.name,
            "format": each.format,
            "cards": list(each.cards.items()),
            "notes": each.about,
            "sharing": Deck.Sharing.LINK,
            "deleted": None,
        }
        Deck.objects.update_or_create(pk=ready_id(source.slug, each.slug), defaults=values)
