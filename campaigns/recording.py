"""Every write to a campaign. Its version is one more than the number of its records."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from campaigns import entries, log
from campaigns.entries import (
    Amendment,
    Body,
    Correction,
    CorrectionRequest,
    Entry,
    EntryError,
    Restoration,
    Retraction,
)
from campaigns.log import Log, Written
from campaigns.models import Campaign, Record
from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import listed, tidy
from rules.library import GameContent


class StaleError(Exception):
    def __init__(self) -> None:
        super().__init__("The campaign has changed since you saw it. Look again, then retry.")


def blank(
    game: GameContent, slug: str, names: Sequence[str], records: Sequence[Written] = ()
) -> Log:
    """A log that isn't stored yet. Raises `EntryError`."""
    if slug not in game.campaigns:
        known = listed(list(game.campaigns))
        raise EntryError(f"{game.name} has no campaign “{tidy(slug)[:50]}”. It has {known}.")
    usual = [f"Player {n + 1}" for n in range(game.campaigns[slug].players)]
    players = [name for name in map(tidy, names) if name] or usual
    if max(map(len, players)) > limits.NAME_LENGTH:
        raise EntryError(f"A player's name has at most {limits.NAME_LENGTH} characters.")
    return Log(game, slug, players, records)


def create(fresh: Log, owner: User, name: str, **fields: Any) -> Campaign:
    campaign = Campaign(
        owner=owner,
        game_id=fresh.game.slug,
        definition=fresh.slug,
        name=(tidy(name) or fresh.definition.name)[: limits.NAME_LENGTH],
        players=fresh.players,
        **_summary(fresh),
        **fields,
    )
    rows = [_row(campaign, number, each) for number, each in enumerate(fresh.records, 1)]
    with transaction.atomic():
        campaign.save(force_insert=True)
        Record.objects.bulk_create(rows)
    return campaign


def append(
    game: GameContent,
    campaign: Campaign,
    version: int,
    fields: dict[str, Any],
    by: str,
    key: str = "",
) -> Log:
    """Adds a record, and updates `campaign`. Raises `StaleError` or `EntryError`."""
    if version != campaign.version:
        raise StaleError
    before = log.load(game, campaign)
    record = Written(_body(before, fields), timezone.now(), by)
    after = before.plus(record)
    check_size(after)
    if not isinstance(record.body, Retraction | Restoration):
        entry_id = record.body.entry if isinstance(record.body, Correction) else version
        if problem := after.lines[entry_id].problem:
            raise EntryError(problem)
    changes = _summary(after) | {"updated": record.made}
    with transaction.atomic():
        if not Campaign.objects.live().filter(pk=campaign.pk, version=version).update(**changes):
            raise StaleError
        _row(campaign, version, record, key).save(force_insert=True)
    campaign.__dict__.update(changes)
    log.keep(campaign, after)
    return after


def check_size(checked: Log) -> None:
    sizes = (
        (len(checked.lines), limits.CAMPAIGN_ENTRIES, "entries"),
        (len(checked.records), limits.CAMPAIGN_RECORDS, "entries and amendments"),
        (checked.size, limits.CAMPAIGN_LOG_BYTES, "bytes"),
    )
    for size, most, what in sizes:
        if size > most:
            raise EntryError(f"A campaign's log may hold at most {most:,} {what}.")


def _body(before: Log, fields: dict[str, Any]) -> Body:
    if fields.get("kind") not in ("retraction", "restoration", "correction"):
        fields = {"date": timezone.localdate().isoformat(), **fields}
    asked = entries.read(fields)
    if isinstance(asked, CorrectionRequest):
        line = before.line(asked.entry)
        if line.taken_back:
            raise EntryError("That entry is taken back. Put it back before you correct it.")
        changed = entries.fields_of(line.entry) | asked.changes
        if changed["kind"] != line.entry.kind:
            raise EntryError("A correction can't change an entry's kind. Take the entry back.")
        replacement = _checked(before.before(line.id).settle(_entry(changed)))
        return Correction(entry=line.id, replacement=replacement)
    if isinstance(asked, Retraction | Restoration):
        if before.line(asked.entry).taken_back == isinstance(asked, Retraction):
            state = "already" if isinstance(asked, Retraction) else "not"
            raise EntryError(f"That entry is {state} taken back.")
        return asked
    return _checked(before.tracker.settle(asked))


def _entry(fields: dict[str, Any]) -> Entry:
    entry = entries.read(fields)
    assert not isinstance(entry, Amendment | CorrectionRequest)
    return entry


def _checked(settled: Entry) -> Entry:
    """Settling may add copies together, and what is stored must be within its shape."""
    return _entry(entries.fields_of(settled))


def _summary(after: Log) -> dict[str, Any]:
    shown = {name: after.progress[name] for name in ("headline", "percent")}
    return shown | {"version": len(after.records) + 1}


def _row(campaign: Campaign, number: int, record: Written, key: str = "") -> Record:
    body = msgspec.json.encode(record.body).decode()
    return Record(
        campaign=campaign, number=number, body=body, by=record.by, made=record.made, key=key
    )


def rename(campaign: Campaign, name: str) -> None:
    campaign.name = tidy(name)[: limits.NAME_LENGTH] or campaign.name
    campaign.save(update_fields=["name"])


def set_deleted(campaign: Campaign, deleted: bool) -> None:
    campaign.deleted = timezone.now() if deleted else None
    campaign.save(update_fields=["deleted"])
