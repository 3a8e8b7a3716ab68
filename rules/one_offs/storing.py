"""Writes real one-offs, a batch at a time, so that any number fit in memory."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction

from cardsite.text import fold
from games import registry
from games.catalogue import PrintingFacts
from rules.library import GameContent
from rules.models import OWNERS_PRECEDENCE, Game
from rules.one_offs.models import OneOff

_BATCH = 500
_WORDING = ("name", "text", "footer")
_FACTS = ("code", "type", "faction", "cost", "stats", "set", "family", "note")
# All but `banned`, which only the admin sets.
_FIELDS = (
    *_WORDING,
    *_FACTS,
    *("subtypes", "words", "language", "wordings", "rulings", "status", "status_date"),
    "is_edited",
)
_values = attrgetter(*_FIELDS)


class Stored(NamedTuple):
    cards: int
    new: int
    changed: int


def store_cards(
    game: Game | GameContent, printings: Iterable[PrintingFacts], dated: date | None = None
) -> Stored:
    """`dated` is a day on which their bans were true, if one is known.

    Each batch is a transaction of its own, so that other writers never wait long.
    """
    total, remaining = Stored(0, 0, 0), iter(printings)
    while batch := list(islice(remaining, _BATCH)):
        total = Stored(*map(sum, zip(total, _store_batch(game.slug, batch, dated), strict=True)))
    return total


@transaction.atomic
def store_statuses(game: Game | GameContent, statuses: Mapping[str, str], dated: date) -> None:
    """Sets known cards to "banned", "suspended" or "", by code, and changes nothing else."""
    card_key = registry.plugin(game.slug).card_key
    for status in set(statuses.values()):
        keys = [card_key(code) for code in statuses if statuses[code] == status]
        rows = OneOff.objects.filter(game=game.slug, key__in=keys)
        rows.update(status=status, status_date=dated if status else None)


def search_words(row: OneOff) -> str:
    """Its text in every language, folded and without markup."""
    texts = [row.text, row.footer]
    texts += [each[part] for each in row.wordings.values() for part in ("text", "footer")]
    return fold(re.sub(r"[\[\]#]", "", " ".join(texts)))


@transaction.atomic
def _store_batch(slug: str, printings: list[PrintingFacts], dated: date | None) -> Stored:
    card_key = registry.plugin(slug).card_key
    keys = [card_key(each.card.code) for each in printings]
    rows = {row.key: row for row in OneOff.objects.filter(game=slug, key__in=keys)}
    before = {key: _values(row) for key, row in rows.items()}
    for key, printing in zip(keys, printings, strict=True):
        if key not in rows:
            rows[key] = OneOff(game_id=slug, key=key, language=printing.language)
        _read(rows[key], printing, dated)
    changed = [row for key, row in sorted(rows.items()) if _values(row) != before.get(key)]
    for row in changed:
        row.pk = None  # the key finds it, even if another worker has just added it
    OneOff.objects.bulk_create(
        changed, update_conflicts=True, update_fields=_FIELDS, unique_fields=("game", "key")
    )
    new = len(rows) - len(before)
    return Stored(len(rows), new, len(changed) - new)


def _read(row: OneOff, printing: PrintingFacts, dated: date | None) -> None:
    """English leads; without it, the first language read does."""
    card, language = printing.card, printing.language
    is_owners = printing.precedence == OWNERS_PRECEDENCE
    may_overwrite = is_owners or not row.is_edited
    row.is_edited |= is_owners
    if language == "en" != row.language and may_overwrite:
        row.wordings = row.wordings | {row.language: _wording(row)}
        row.wordings.pop(language, None)
        row.language = language
    answers = {each.question: each.answer for each in printing.rulings}
    if language != row.language:
        answers = row.wordings.get(language, {}).get("answers", {}) | answers
        wording = _wording(card) | ({"answers": answers} if answers else {})
        row.wordings = row.wordings | {language: wording}
    elif may_overwrite:
        for field in (*_WORDING, *_FACTS):
            setattr(row, field, getattr(card, field))
        row.subtypes = list(card.subtypes)
    if language == row.language:
        row.rulings = [list(pair) for pair in (dict(row.rulings) | answers).items()]
        if printing.status is not None:
            row.status, row.status_date = printing.status, dated if printing.status else None
    row.words = search_words(row)


def _wording(card: object) -> dict[str, Any]:
    return {field: getattr(card, field) for field in _WORDING}
