"""The cards that a user owns."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import counted
from decks.contents import Contents, Line
from decks.editing import EditError, known_code
from decks.lists.entries import ListError
from decks.lists.reading import MOST_REPORTED, Reading
from decks.lists.writing import as_csv
from decks.models import CollectionImport, Deck, OwnedCard
from games.cards import CardFacts
from rules.library import GameContent

COLLECTION_CARDS = 50_000  # different ones, so that an export stays within an import's limits
IMPORTS_KEPT = 10  # for undoing, for one user and game
_BATCH = 500
_TOO_MANY = f"A collection may hold at most {COLLECTION_CARDS:,} different cards."


def _rows(game: GameContent, user: User | None) -> QuerySet[OwnedCard]:
    return (
        OwnedCard.objects.filter(owner=user, game=game.slug) if user else OwnedCard.objects.none()
    )


def _lock(user: User) -> None:
    """A card that isn't owned yet has no row to lock, so writers queue on the owner's."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"))


def contents(game: GameContent, user: User | None) -> Contents:
    rows = _rows(game, user).order_by("key").values_list("code", "quantity")
    return Contents(game, rows, user.pk if user else None)


def owned(
    game: GameContent, user: User | None, codes: Collection[str] | None = None
) -> dict[str, int]:
    """Quantities by each card's usual code: of all cards, or of those with these `codes`."""
    by_key, rows = game.catalogue.by_key, _rows(game, user)
    if codes is not None:
        rows = rows.filter(key__in=[game.plugin.card_key(code) for code in codes])
    held = rows.values_list("key", "code", "quantity")
    return {by_key[key].code if key in by_key else code: n for key, code, n in held}


def outside_catalogue(
    game: GameContent, owned: Mapping[str, int], owner: int | None
) -> list[CardFacts]:
    """The owned cards that no search of the catalogue finds, such as numbered one-offs."""
    others = [(code, n) for code, n in owned.items() if code not in game.catalogue.ids]
    return [line.card for line in Contents(game, others, owner).lines]


def export(game: GameContent, user: User | None) -> str:
    """As CSV. A card that has left the site is a comment, so that the rest reads back."""
    held = contents(game, user)
    gone = [line for line in held.lines if game.catalogue.find(line.code) is None]
    held.lines = [line for line in held.lines if game.catalogue.find(line.code)]
    return as_csv(held) + "".join(f"# No longer on the site: {n} {code}\r\n" for code, _, n in gone)


@transaction.atomic
def change(game: GameContent, user: User, code: str, copies: int, relative: bool) -> int:
    """Sets a card's quantity or, if `relative`, adds to it. Gives the new quantity."""
    _lock(user)
    key = game.plugin.card_key(game.plugin.normal_code(code))
    row = _rows(game, user).filter(key=key[:100].replace("\0", "")).first() or OwnedCard(
        owner=user, game_id=game.slug, key=key, code=known_code(game, code, {}), quantity=0
    )
    row.quantity = _within_limit(copies + row.quantity * relative)
    if row.quantity and not row.pk and _rows(game, user).count() >= COLLECTION_CARDS:
        raise EditError(_TOO_MANY)
    if row.quantity:
        row.save()
    elif row.pk:
        row.delete()
    return row.quantity


def bring_in(game: GameContent, user: User, reading: Reading, replace: bool) -> int:
    """Adds a list's cards, or makes them the whole collection. Gives the copies read."""
    import_list(game, user, reading, replace)
    return sum(reading.cards.values())


def import_list(game: GameContent, user: User, reading: Reading, replace: bool) -> CollectionImport:
    """Like `bring_in`, but gives the record that undoes it and holds its unread lines."""
    if replace and not reading.cards:
        raise ListError("The list holds no card that could be read, so nothing was replaced.")
    cards = counted(sum(reading.cards.values()), "card")
    record = CollectionImport(
        summary=f"Replaced the collection with {cards}" if replace else f"Imported {cards}",
        unread=reading.unread,
        errors=[error.message for error in reading.errors[:MOST_REPORTED]],
    )
    return _import(game, user, reading.cards, record, replace)


@transaction.atomic
def add_deck(game: GameContent, user: User, deck: Deck) -> CollectionImport:
    """A ready deck comes in its own box, so all its cards are added; of another, those missing."""
    _lock(user)
    held = Contents(game, deck.cards)
    lines = held.lines if deck.is_ready else missing(held, user)
    if not lines:
        raise EditError("Your collection already has all of this deck's cards.")
    cards = {line.code: line.quantity for line in lines}
    summary = f"Added {counted(sum(cards.values()), 'card')} from “{deck.name}”"
    return _import(game, user, cards, CollectionImport(summary=summary), replace=False)


def _import(
    game: GameContent, user: User, cards: Mapping[str, int], record: CollectionImport, replace: bool
) -> CollectionImport:
    given, codes = Counter[str](), {}
    for code, quantity in cards.items():
        key = game.plugin.card_key(code)
        given[key] += quantity
        codes[key] = code
    with transaction.atomic():
        _lock(user)
        before = Counter[str]()
        for key, code, quantity in _rows(game, user).values_list("key", "code", "quantity"):
            before[key], codes[key] = quantity, code
        after = given if replace else before + given
        if len(after) > max(COLLECTION_CARDS, len(before)):
            raise ListError(f"{_TOO_MANY} Nothing was imported.")
        wanted = {key: _within_limit(after[key]) for key in codes}
        changed = {key: n for key, n in wanted.items() if n != before[key]}
        _store(game, user, {codes[key]: n for key, n in changed.items()})
        record.owner, record.game_id = user, game.slug
        record.changes = {codes[key]: n - before[key] for key, n in changed.items()}
        record.save()
        old = list(imports(game, user).values_list("pk", flat=True)[IMPORTS_KEPT:])
        CollectionImport.objects.filter(pk__in=old).delete()
    return record


def imports(game: GameContent, user: User | None) -> QuerySet[CollectionImport]:
    """Those that can still be undone, the newest first."""
    kept = CollectionImport.objects.filter(game=game.slug).order_by("-made")
    return kept.filter(owner=user) if user else kept.none()


@transaction.atomic
def undo_import(game: GameContent, user: User, import_id: str = "") -> CollectionImport:
    """Takes back the newest import, and keeps later taps. With `import_id`, only if it is that."""
    _lock(user)
    record = imports(game, user).first()
    if record is None or import_id not in ("", record.pk):
        raise EditError("That import is already undone, or a newer one must be undone first.")
    now = dict(_rows(game, user).values_list("key", "quantity"))
    key = game.plugin.card_key
    back = {code: now.get(key(code), 0) - by for code, by in record.changes.items()}
    _store(game, user, {code: _within_limit(n) for code, n in back.items()})
    CollectionImport.objects.filter(pk=record.pk).delete()
    return record


def _within_limit(quantity: int) -> int:
    return min(max(quantity, 0), limits.OWNED_COPIES)


def _store(game: GameContent, user: User, quantities: Mapping[str, int]) -> None:
    key = game.plugin.card_key
    gone = [key(code) for code, quantity in quantities.items() if not quantity]
    for start in range(0, len(gone), _BATCH):
        _rows(game, user).filter(key__in=gone[start : start + _BATCH]).delete()
    rows = (
        OwnedCard(owner_id=user.pk, game_id=game.slug, key=key(code), code=code, quantity=quantity)
        for code, quantity in quantities.items()
        if quantity
    )
    OwnedCard.objects.bulk_create(
        rows,
        batch_size=1000,
        update_conflicts=True,
        update_fields=["quantity"],
        unique_fields=["owner", "game", "key"],
    )


def missing(deck: Contents, user: User | None) -> list[Line]:
    """The copies that the deck needs beyond those owned."""
    cards, key = {line.card.code: line.card for line in deck.lines}, deck.game.plugin.card_key
    have = {key(code): quantity for code, quantity in owned(deck.game, user, cards).items()}
    short = {code: needed - have.get(key(code), 0) for code, needed in deck.by_card.items()}
    return [Line(code, cards[code], n) for code, n in short.items() if n > 0]


def merge_collections(guest: User, member: User, **signal: Any) -> None:
    """Where both record a card, the larger number stands: they are likely the same copies."""
    theirs = {(row.game_id, row.key): row for row in OwnedCard.objects.filter(owner=member)}
    smaller = [
        min(row, twin, key=lambda each: each.quantity)
        for row in OwnedCard.objects.filter(owner=guest)
        if (twin := theirs.get((row.game_id, row.key)))
    ]
    for start in range(0, len(smaller), _BATCH):
        OwnedCard.objects.filter(pk__in=[r.pk for r in smaller[start : start + _BATCH]]).delete()
    # Undoing either one's import would now take away copies that the other recorded.
    overlapping = {row.game_id for row in smaller}
    CollectionImport.objects.filter(owner__in=[guest, member], game__in=overlapping).delete()
