"""Who may read or change a deck."""

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404

from cardsite.accounts.models import User
from decks.models import Deck
from rules.library import GameContent, get_game


def read_deck(deck_id: str, lock: bool = False) -> Deck | None:
    """`get` would add about 0.2 ms each time, and a tap in the builder would miss its target."""
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    found = Deck.objects.raw(f"SELECT * FROM decks_deck WHERE id = %s{locking}", [deck_id])
    return next(iter(found), None)


def _find(deck_id: str, user: User | None, deleted: bool) -> tuple[GameContent, Deck]:
    deck = read_deck(deck_id)
    is_mine = deck is not None and deck.is_owned_by(user)
    is_shared = deck is not None and deck.sharing != Deck.Sharing.PRIVATE and not deck.deleted
    if deck is None or not (is_shared or (is_mine and (deleted or not deck.deleted))):
        raise Http404("There is no such deck, or its owner hasn't shared it.")
    return get_game(deck.game_id), deck


def to_read(deck_id: str, user: User | None) -> tuple[GameContent, Deck]:
    return _find(deck_id, user, deleted=False)


def to_change(deck_id: str, user: User | None, deleted: bool = False) -> tuple[GameContent, Deck]:
    """With `deleted`, it also finds the owner's deleted decks."""
    game, deck = _find(deck_id, user, deleted)
    if not deck.is_owned_by(user):
        raise PermissionDenied("This deck belongs to someone else. Copy it to make it your own.")
    return game, deck
