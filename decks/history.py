"""Undoing edits, named versions, and a deck as it stood."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import tidy
from decks.contents import Contents
from decks.editing import UNDOABLE_FIELDS, EditError, StaleError, difference, editing
from decks.models import Change, Deck, Snapshot
from rules.library import GameContent, get_game

BUILDER_FIELDS = ("format", "unread")  # what the builder shows, and so all that its Undo may touch


@dataclass(frozen=True)
class State:
    label: str
    cards: dict[str, int]
    fields: dict[str, Any]


def undo(
    game: GameContent,
    deck: Deck,
    version: int | None = None,
    fields: Collection[str] = UNDOABLE_FIELDS,
) -> Change:
    """Takes back one edit, however old; by default the last one that still stands.

    It touches only the cards and these `fields`. Gives the edit that it made in doing so.
    """
    with editing(game, deck) as draft:
        undone = undone_versions(deck)
        changes = deck.changes.order_by("-version")
        if version is None:
            own = changes.filter(undoes=None).iterator(50)
            standing = (each for each in own if each.version not in undone)
            change = next((c for c in standing if c.cards or c.fields.keys() & fields), None)
        else:
            change = changes.filter(version=version).first()
        if change is None or change.version in undone:
            raise EditError(
                "That edit is already undone." if change else "There is no edit to undo."
            )
        for code, (old, new) in change.cards.items():
            draft.add(code, old - new)
        for name in change.fields.keys() & fields:
            setattr(deck, name, change.fields[name][0])
        draft.undoes = change.version
    return deck.changes.get(version=deck.version)


def undone_versions(deck: Deck) -> set[int]:
    """An undo that was itself undone takes nothing back."""
    undone: set[int] = set()
    undos = deck.changes.exclude(undoes=None).order_by("-version")
    for version, target in undos.values_list("version", "undoes"):
        if version not in undone and target:
            undone.add(target)
    return undone


def state_at(deck: Deck, version: str = "") -> State:
    """`version` is the number of an edit or a named version's id. Empty means now."""
    cards, fields = deck.quantities, {name: getattr(deck, name) for name in UNDOABLE_FIELDS}
    if not version:
        return State(deck.name, cards, fields)
    if not (version.isascii() and version.isalnum()):
        raise Http404("The deck has no such version.")
    if len(version) > 9 or not version.isdecimal():
        saved = get_object_or_404(Snapshot, deck=deck, pk=version)
        return State(f"{deck.name}: {saved.name}", dict(saved.cards), {"format": saved.format})
    if not 1 <= int(version) <= deck.version:
        raise Http404("The deck has no such version.")
    later = Change.objects.filter(deck=deck, version__range=(int(version) + 1, deck.version))
    for change in later.order_by("-version"):
        cards |= {code: old for code, (old, _) in change.cards.items()}
        fields |= {name: old for name, (old, _) in change.fields.items()}
    return State(f"{deck.name}, edit {version}", {c: n for c, n in cards.items() if n}, fields)


def look_up(reference: str, viewer: User | None) -> tuple[Deck, State]:
    """`ID` is a deck as it is now, and `ID@VERSION` its past, which only its owner may see."""
    deck_id, _, version = tidy(reference).rstrip("/").rpartition("/")[2].partition("@")
    decks = Deck.objects.live().owned_by(viewer) if version else Deck.objects.visible_to(viewer)
    deck = get_object_or_404(decks, pk=deck_id)
    return deck, state_at(deck, version)


@dataclass(frozen=True)
class Comparison:
    game: GameContent
    old: State
    new: State
    changes: dict[str, tuple[int, int]]


def compare(old: str, new: str, viewer: User | None) -> Comparison:
    """Printings of one card count as the same card."""
    (deck, before), (other, after) = look_up(old, viewer), look_up(new, viewer)
    if deck.game_id != other.game_id:
        raise EditError("These decks are for different games.")
    game = get_game(deck.game_id)
    quantities = [Contents(game, state.cards.items()).by_card for state in (before, after)]
    return Comparison(game, before, after, difference(*quantities))


def set_details(
    game: GameContent, deck: Deck, values: Mapping[str, Any], seen: int | None = None
) -> None:
    """With the version `seen` in a form, keeps what has changed elsewhere since, or refuses."""
    with editing(game, deck):
        shown = state_at(deck, str(seen)).fields if seen else {}
        for name, value in values.items():
            now = getattr(deck, name)
            if value == shown.get(name, now):
                continue
            if now not in (value, shown.get(name, now)):
                raise StaleError(f"The deck's {name} changed elsewhere while you typed.")
            setattr(deck, name, value)


def restore(game: GameContent, deck: Deck, version: str) -> None:
    """Brings back a version's cards and format, as a new edit."""
    with editing(game, deck) as draft:
        state = state_at(deck, version)
        draft.cards, deck.format = state.cards, state.fields["format"]


def name_version(deck: Deck, name: str) -> Snapshot:
    name = tidy(name)
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise EditError(f"Give the version a name of up to {limits.NAME_LENGTH} characters.")
    if deck.snapshots.count() >= limits.SNAPSHOTS:
        raise EditError(f"A deck may have {limits.SNAPSHOTS} saved versions. Delete one first.")
    return deck.snapshots.create(name=name, format=deck.format, cards=deck.cards)
