"""Every write to a deck. Each takes the deck's lock, so simultaneous edits lose nothing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from msgspec.structs import replace

from cardsite import limits
from cardsite.accounts.models import User
from decks import gallery
from decks.access import read_deck
from decks.lists.stand_ins import stand_in_serials
from decks.models import Change, Deck
from decks.naming import COPY, name_after
from rules.library import GameContent

UNDOABLE_FIELDS = ("name", "format", "notes", "tags", "unread")


class EditError(ValueError):
    """An edit can't be made. The message says why."""


class StaleError(EditError):
    """The deck has changed since the user saw it."""


class NotOwnedError(EditError):
    def __init__(self, owned: int) -> None:
        cause = f"You own only {owned} of that card." if owned else "You don't own that card."
        super().__init__(f"{cause} Turn off “Only cards I own” to add it anyway.")


@dataclass
class Draft:
    """A locked deck. Set `cards` and the deck's fields, and `editing` saves them."""

    deck: Deck
    cards: dict[str, int]
    undoes: int | None = None

    def add(self, code: str, copies: int) -> None:
        self.cards[code] = max(self.cards.get(code, 0) + copies, 0)


def create(game: GameContent, owner: User, cards: Mapping[str, int], **fields: Any) -> Deck:
    deck = Deck(game_id=game.slug, owner=owner, cards=_checked(cards), **fields)
    with transaction.atomic():
        deck.save(force_insert=True)
        if deck.sharing == Deck.Sharing.PUBLIC:
            gallery.index(game, deck)
    return deck


def copy(game: GameContent, deck: Deck, owner: User) -> Deck:
    """A copy of someone else's deck credits it; a copy of one's own passes its credit on."""
    fields: dict[str, Any] = {"format": deck.format, "notes": deck.notes, "tags": deck.tags}
    if deck.is_owned_by(owner):
        name = deck.name[: limits.NAME_LENGTH - len(COPY)] + COPY
        fields |= {"name": name, "original_id": deck.original_id, "credit": deck.credit}
    else:
        by = f" by {deck.owner.public_name}" if deck.owner else ""
        fields |= {"name": deck.name, "original": deck, "credit": deck.name + by}
    return create(game, owner, deck.quantities, **fields)


@contextmanager
def editing(game: GameContent, deck: Deck, version: int | None = None) -> Iterator[Draft]:
    """Refreshes `deck` under its lock. With `version`, refuses a deck that has changed since."""
    with transaction.atomic():
        stored = read_deck(deck.pk, lock=True)
        if stored is None:
            raise Http404("There is no such deck.")
        for field in Deck._meta.concrete_fields:
            setattr(deck, field.attname, getattr(stored, field.attname))
        if version is not None and version != deck.version:
            raise StaleError("The deck has changed since you saw it. Look again, then retry.")
        draft = Draft(deck, deck.quantities)
        yield draft
        _save(game, stored, draft)


def _save(game: GameContent, before: Deck, draft: Draft) -> None:
    deck = draft.deck
    deck.cards = _checked(draft.cards)
    cards = difference(before.quantities, deck.quantities)
    if deck.name == before.name and any(game.is_leader(game.catalogue.find(c)) for c in cards):
        deck.name = name_after(game, deck.name, before.quantities, deck.quantities)
    fields = {
        name: (getattr(before, name), getattr(deck, name))
        for name in UNDOABLE_FIELDS
        if getattr(before, name) != getattr(deck, name)
    }
    if cards or fields or draft.undoes:
        deck.version, deck.updated = deck.version + 1, timezone.now()
        Change.objects.create(
            deck=deck, version=deck.version, cards=cards, fields=fields, undoes=draft.undoes
        )
    saved = (*UNDOABLE_FIELDS, "cards", "sharing", "only_owned", "deleted", "version", "updated")
    if changed := [name for name in saved if getattr(before, name) != getattr(deck, name)]:
        deck.save(update_fields=changed)
        if Deck.Sharing.PUBLIC in (before.sharing, deck.sharing):
            gallery.index(game, deck)


def difference(old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, tuple[int, int]]:
    pairs = {code: (old.get(code, 0), new.get(code, 0)) for code in {**old, **new}}
    return {code: pair for code, pair in pairs.items() if pair[0] != pair[1]}


def _checked(cards: Mapping[str, int]) -> list[list[str | int]]:
    kept: list[list[str | int]] = [[code, n] for code, n in cards.items() if n > 0]
    if len(kept) > limits.DECK_CARDS:
        raise EditError(f"A deck may hold at most {limits.DECK_CARDS:,} different cards.")
    if max(cards.values(), default=0) > limits.QUANTITY:
        raise EditError(f"A deck may hold at most {limits.QUANTITY} copies of a card.")
    return kept


def known_code(game: GameContent, code: str, held: Mapping[str, int]) -> str:
    """The one spelling of a code that the catalogue or `held` knows."""
    normal = game.plugin.normal_code(code)
    if normal not in held and game.catalogue.find(normal) is None:
        raise EditError(f"{game.name} has no card with the code {code[:100]!r}.")
    return normal


def _line_of(game: GameContent, draft: Draft, code: str) -> str:
    """This printing's code, unless the deck holds the card only in another printing."""
    code = known_code(game, code, draft.cards)
    if draft.cards.get(code):
        return code
    key = game.plugin.card_key(code)
    return next((c for c, n in draft.cards.items() if n and game.plugin.card_key(c) == key), code)


def set_quantity(game: GameContent, deck: Deck, code: str, quantity: int) -> None:
    with editing(game, deck) as draft:
        draft.cards[known_code(game, code, draft.cards)] = quantity


def add_copies(
    game: GameContent, deck: Deck, code: str, copies: int, owned: int | None = None
) -> None:
    """A change by so many copies, so that two taps at once both count.

    With `owned`, the deck may not come to hold more than that over all the card's printings.
    """
    with editing(game, deck) as draft:
        code = _line_of(game, draft, code)
        draft.add(code, copies)
        if owned is not None:
            key = game.plugin.card_key
            if sum(n for each, n in draft.cards.items() if key(each) == key(code)) > owned:
                raise NotOwnedError(owned)


def choose_leader(game: GameContent, deck: Deck, code: str) -> None:
    """Puts this leader in place of any others."""
    with editing(game, deck) as draft:
        code = _line_of(game, draft, code)
        leaders = (c for c in draft.cards if game.is_leader(game.catalogue.find(c)))
        draft.cards |= {**dict.fromkeys(leaders, 0), code: 1}


def one_off_codes(game: GameContent, code: str, serial: int | None) -> Iterator[str]:
    """That of a numbered card of this printing's family and set; without a number, stand-ins."""
    code = game.plugin.normal_code(code)
    found = game.catalogue.find(code)
    card = found and replace(found, code=code)  # each set numbers its own
    if card is None or game.plugin.serial_code(card, 1) is None:
        raise EditError("That card has no numbered versions.")
    serials = stand_in_serials(game, card) if serial is None else [serial]
    return (game.plugin.serial_code(card, number) or "" for number in serials)


def add_one_off(game: GameContent, deck: Deck, code: str, serial: int | None) -> None:
    """Adds a numbered card of this card's family; without a number, under a free stand-in."""
    codes = one_off_codes(game, code, serial)
    with editing(game, deck) as draft:
        draft.add(next(c for c in codes if serial is not None or c not in draft.cards), 1)


def set_deleted(game: GameContent, deck: Deck, deleted: bool) -> None:
    with editing(game, deck):
        deck.deleted = timezone.now() if deleted else None
