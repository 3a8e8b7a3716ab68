"""Names by which decks can be told apart in a list or a picker."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import TypeVar

from cardsite.templatetags.ui import ago
from cardsite.text import counted, fold
from decks.models import Deck
from rules.languages import name_of
from rules.library import GameContent

T = TypeVar("T")


def deck_labels(games: Mapping[str, GameContent], decks: Iterable[Deck]) -> dict[str, str]:
    """By id, in the given order: "Burn", or among namesakes "Burn (Singleton)". No query."""
    decks = list(decks)
    labels = {deck.pk: deck.name for deck in decks}
    for group in namesakes(decks, lambda deck: deck.name):
        group.sort(key=lambda deck: (deck.created, deck.pk))
        marks = telling_apart([_facts(games[deck.game_id], deck) for deck in group])
        labels |= {d.pk: f"{d.name} ({mark})" for d, mark in zip(group, marks, strict=True) if mark}
    return labels


def namesakes(things: Iterable[T], name: Callable[[T], str]) -> list[list[T]]:
    """The groups of two or more that share a name, whatever its case or accents."""
    groups: dict[str, list[T]] = {}
    for thing in things:
        groups.setdefault(fold(name(thing)), []).append(thing)
    return [group for group in groups.values() if len(group) > 1]


def telling_apart(facts: Sequence[Sequence[str]]) -> list[str]:
    """For each thing, the first of its facts that set it apart, or else its place among twins."""
    marks: list[tuple[str, ...]] = [()] * len(facts)
    for column in zip(*facts, strict=True):
        pairs = list(zip(marks, column, strict=True))
        marks = [
            (*mark, fact) if len({f for m, f in pairs if m == mark}) > 1 else mark
            for mark, fact in pairs
        ]
    numbered = (
        (*mark, f"no. {marks[: place + 1].count(mark)}") if marks.count(mark) > 1 else mark
        for place, mark in enumerate(marks)
    )
    return [", ".join(filter(None, mark)) for mark in numbered]


def edited(when: datetime) -> str:
    return f"edited {ago(when)}"


def _facts(game: GameContent, deck: Deck) -> tuple[str, ...]:
    leader = next(filter(game.is_leader, map(game.catalogue.find, deck.quantities)), None)
    rules = game.formats.get(deck.format)
    return (
        game.name,
        "starter deck" if deck.is_ready else "",
        name_of(game, leader) if leader and leader.name != deck.name else "",
        rules.name if rules else "",
        counted(sum(deck.quantities.values()), "card"),
        edited(deck.updated),
    )
