"""Changes bans. Workers then read the banned cards again, and rebuild nothing."""

from collections.abc import Mapping
from datetime import date
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet

from rules.models import Card, Game

if TYPE_CHECKING:
    from rules.library import GameContent


@transaction.atomic
def set_bans(cards: QuerySet[Card], **bans: object) -> int:
    """Sets any of `Card.BAN_FIELDS`, and gives the number of cards."""
    games = set(cards.values_list("game", flat=True))
    changed = cards.update(**bans)
    for slug in games:
        Game.touch_bans(slug)
    return changed


@transaction.atomic
def refresh_statuses(game: "GameContent", statuses: Mapping[str, str], dated: date | None) -> int:
    """Takes the whole list of what is "banned" or "suspended", by any printing's code.

    It lifts every other status, but not the site's own bans, nor those of the owner's own cards.
    Gives the number of cards that changed.
    """
    wanted: dict[str, str] = {}
    for code, status in sorted(statuses.items(), key=lambda pair: pair[1]):
        if status:  # sorted, so that a ban on one printing outranks a suspension on another
            wanted.setdefault(game.plugin.card_key(code), status)
    cards = Card.objects.filter(game=game.slug)
    rows = cards.exclude(status="") | cards.filter(key__in=wanted)
    changed = [
        card
        for card in rows
        if card.status != wanted.get(card.key, "")
        and (card.key in wanted or card.owners_part != "added")
    ]
    for status in {wanted.get(card.key, "") for card in changed}:
        ids = [card.pk for card in changed if wanted.get(card.key, "") == status]
        set_bans(cards.filter(pk__in=ids), status=status, status_date=dated if status else None)
    return len(changed)
