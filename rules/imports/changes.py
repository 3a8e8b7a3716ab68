"""What an import changes in a card, for the owner to read."""

from typing import Any

from msgspec import Struct

from games.cards import CardFacts
from rules.models import Card

_SHOWN = ("name", "type", "faction", "rarity", "cost", "subtypes", "text", "footer", "set")


class Difference(Struct, frozen=True):
    field: str
    old: str
    new: str


class Change(Struct, frozen=True):
    code: str
    name: str  # as it was
    differences: tuple[Difference, ...] = ()  # none for a new card
    replaces_original: bool = False  # the owner's table overwrites one of the game's own cards

    def __str__(self) -> str:
        parts = (f"{d.field} {_short(d.old)} -> {_short(d.new)}" for d in self.differences)
        return f"{self.name} ({self.code}): {'; '.join(parts) or 'new'}"


class Preview(Struct, frozen=True):
    """What an import would do."""

    summary: str
    notes: list[str] = []
    changes: list[Change] = []
    replaced_game: str = ""  # the name of another game that a pack would take the place of

    @property
    def overwrites(self) -> bool:
        return bool(self.replaced_game) or any(each.replaces_original for each in self.changes)

    def __str__(self) -> str:
        replaces = [f"It takes the place of {self.replaced_game}."] * bool(self.replaced_game)
        lines = (*map(str, self.changes), *self.notes, *replaces)
        return "\n".join([*lines, f"{self.summary} This was a trial: nothing has changed."])


def facts_of(card: Card) -> CardFacts:
    """A row as it stands, saved or not. `ban` is its bare status."""
    return CardFacts(
        code=card.code,
        name=card.name,
        type=card.type,
        faction=card.faction.slug if card.faction else "",
        rarity=card.rarity,
        cost=card.cost,
        stats=dict(card.stats),
        subtypes=tuple(card.subtypes),
        text=card.text,
        footer=card.footer,
        set=card.set,
        family=card.family,
        origin="bundled" if card.origin == Card.Origin.BUNDLED else "imported",
        note=card.note,
        stand_ins=tuple(card.stand_ins),
        ban=card.status,
    )


def change_of(
    before: CardFacts | None, after: CardFacts, replaces_original: bool = False
) -> Change | None:
    if before is None:
        return Change(after.code, after.name)
    old, new = _shown(before), _shown(after)
    differences = tuple(
        Difference(field, old.get(field, ""), new.get(field, ""))
        for field in old | new
        if old.get(field, "") != new.get(field, "")
    )
    return Change(after.code, before.name, differences, replaces_original) if differences else None


def _shown(card: CardFacts) -> dict[str, str]:
    values: dict[str, Any] = {field: getattr(card, field) for field in _SHOWN} | card.stats
    values |= {"subtypes": ", ".join(card.subtypes), "family": card.family}
    values |= {"note": card.note, "status": card.ban}
    return {field: "" if value is None else str(value) for field, value in values.items()}


def _short(value: str) -> str:
    return repr(value if len(value) <= 40 else value[:37] + "...") if value else "nothing"
