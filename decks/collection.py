"""The cards that a user owns."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from cardsite import limits
from cardsite.accounts.models import User
from decks.contents import Contents, Line
from decks.editing import known_code
from decks.lists.entries import ListError
from decks.lists.reading import Reading
from decks.models import OwnedCard
from rules.library import GameContent


def _rows(game: GameContent, user: User | None) -> QuerySet[OwnedCard]:
    return (
        OwnedCard.objects.filter(owner=user, game=game.slug) if user else OwnedCard.objects.none()
    )


def _lock(user: User) -> None:
    """A card that isn't owned yet has no row to lock, so writers queue on the owner's."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"))


def contents(game: GameContent, user: User | None) -> Contents:
    return Contents(game, _rows(game, user).order_by("key").values_list("code", "quantity"))


def owned(game: GameContent, user: User | None) -> dict[str, int]:
    """Quantities by each card's usual code."""
    by_key = game.catalogue.by_key
    rows = _rows(game, user).values_list("key", "code", "quantity")
    return {by_key[key].code if key in by_key else code: n for key, code, n in rows}


@transaction.atomic
def change(game: GameContent, user: User, code: str, copies: int, relative: bool) -> int:
    """Sets a card's quantity or, if `relative`, adds to it. Gives the new quantity."""
    code = known_code(game, code, {})
    _lock(user)
    identity = {"owner": user, "game_id": game.slug, "key": game.plugin.card_key(code)}
    row = OwnedCard.objects.filter(**identity).first() or OwnedCard(
        code=code, quantity=0, **identity
    )
    row.quantity = min(max(copies + row.quantity * relative, 0), limits.OWNED_COPIES)
    if row.quantity:
        row.save()
    elif row.pk:
        row.delete()
    return row.quantity


def bring_in(game: GameContent, user: User, reading: Reading, replace: bool) -> int:
    """Adds a list's cards, or makes them the whole collection. Gives the copies read."""
    if replace and not reading.cards:
        raise ListError("The list holds no card that could be read, so nothing was replaced.")
    quantities, codes = Counter[str](), {}
    for code, quantity in reading.cards.items():
        key = game.plugin.card_key(code)
        quantities[key] += quantity
        codes[key] = code
    with transaction.atomic():
        _lock(user)
        if replace:
            _rows(game, user).delete()
        before = dict(_rows(game, user).values_list("key", "quantity"))
        rows = (
            OwnedCard(
                owner_id=user.pk,
                game_id=game.slug,
                key=key,
                code=codes[key],
                quantity=min(quantity + before.get(key, 0), limits.OWNED_COPIES),
            )
            for key, quantity in quantities.items()
        )
        OwnedCard.objects.bulk_create(
            rows,
            batch_size=1000,
            update_conflicts=True,
            update_fields=["quantity"],
            unique_fields=["owner", "game", "key"],
        )
    return quantities.total()


def missing(deck: Contents, user: User | None) -> list[Line]:
    """The copies that the deck needs beyond those owned."""
    have, cards = owned(deck.game, user), {line.card.code: line.card for line in deck.lines}
    short = {code: needed - have.get(code, 0) for code, needed in deck.by_card.items()}
    return [Line(code, cards[code], n) for code, n in short.items() if n > 0]


def merge_collections(guest: User, member: User, **signal: Any) -> None:
    """Where both record a card, the larger number stands: they are likely the same copies."""
    theirs = {(row.game_id, row.key): row for row in OwnedCard.objects.filter(owner=member)}
    smaller = [
        min(row, twin, key=lambda each: each.quantity).pk
        for row in OwnedCard.objects.filter(owner=guest)
        if (twin := theirs.get((row.game_id, row.key)))
    ]
    for start in range(0, len(smaller), 500):
        OwnedCard.objects.filter(pk__in=smaller[start : start + 500]).delete()
