"""Every write to a campaign. Its version is one more than the number of its records."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec import UNSET
from msgspec.structs import replace

from campaigns import entries, log
from campaigns.entries import (
    Amendment,
    Body,
    Correction,
    CorrectionRequest,
    Entry,
    EntryError,
    Game,
    OwnMission,
    Restoration,
    Retraction,
    Tick,
)
from campaigns.log import Line, Log, Written
from campaigns.models import Campaign, Record
from campaigns.names import followers, given_by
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
    return store(campaign, rehearse(log.load(game, campaign), fields, by), key)


def rehearse(before: Log, fields: dict[str, Any], by: str = "") -> Log:
    """The log as it would be with one more record. Raises `EntryError`."""
    body = _body(before, fields)
    after = before.plus(Written(body, timezone.now(), by))
    check_size(after)
    if not isinstance(body, Retraction | Restoration):
        entry_id = body.entry if isinstance(body, Correction) else len(after.records)
        if problem := after.lines[entry_id].problem:
            raise EntryError(problem)
    return after


def rehearse_many(before: Log, many: Iterable[dict[str, Any]], by: str = "") -> Log:
    """For entries that leave nothing unsaid. It replays the log once. Raises `EntryError`."""
    new = [Written(_entry(fields), timezone.now(), by) for fields in many]
    after = Log(before.game, before.slug, before.players, [*before.records, *new])
    check_size(after)
    for number, _ in enumerate(new, len(before.records) + 1):
        if problem := after.lines[number].problem:
            raise EntryError(problem)
    return after


def store(campaign: Campaign, after: Log, key: str = "") -> Log:
    """Saves what was rehearsed on the campaign's version, all or nothing. Raises `StaleError`."""
    version, changes = campaign.version, _summary(after) | {"updated": after.records[-1].made}
    new = enumerate(after.records[version - 1 :], version)
    with transaction.atomic():
        if not Campaign.objects.live().filter(pk=campaign.pk, version=version).update(**changes):
            raise StaleError
        Record.objects.bulk_create(_row(campaign, number, each, key) for number, each in new)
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
            raise EntryError("That entry is taken back. Restore it before you edit it.")
        changed = entries.fields_of(line.entry) | asked.changes
        if changed["kind"] != line.entry.kind:
            raise EntryError("A correction can't change an entry's kind. Take the entry back.")
        new = _checked(before.before(line.id).settle_correction(line.entry, _entry(changed)))
        following = _followers(before, line, new) or UNSET
        return Correction(entry=line.id, replacement=new, followers=following)
    if isinstance(asked, Retraction | Restoration):
        if before.line(asked.entry).taken_back == isinstance(asked, Retraction):
            state = "already" if isinstance(asked, Retraction) else "not"
            raise EntryError(f"That entry is {state} taken back.")
        return asked
    return _checked(_by_todays_rules(before, before.tracker.settle(asked)))


def _by_todays_rules(before: Log, entry: Entry) -> Entry:
    """Only for a new entry: a corrected one stays under the rules that it was written by."""
    if isinstance(entry, OwnMission) and entry.keeps_attempts is UNSET:
        return replace(entry, keeps_attempts=True)
    if isinstance(entry, Tick) or (isinstance(entry, Game) and entry.objectives):
        # Meeting an objective again brings back what was stranded for lack of it.
        chapter = before.progress.get("chapter")
        stranded = (line.id for line in before.flagged if line.stuck_in == chapter)
        return replace(entry, since=next(stranded, UNSET))
    return entry


def _followers(before: Log, line: Line, new: Entry) -> tuple[int, ...]:
    old_name = given_by(line.entry)
    # A name that a flagged entry gives may be another's, as is the number of a mission of ours.
    ours = {mission.number for mission in getattr(before.definition, "missions", ())}
    if old_name == given_by(new) or line.problem or old_name in ours:
        return ()
    later = (each for each in before.lines.values() if each.id > line.id)
    return followers(((e.id, e.entry, e.status == "counts") for e in later), line.entry, new)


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


def touch(campaign: Campaign) -> None:
    """Makes every phone redraw the campaign, for news that is no entry."""
    campaign.updated = timezone.now()
    campaign.save(update_fields=["updated"])


def set_deleted(campaign: Campaign, deleted: bool) -> None:
    campaign.deleted = timezone.now() if deleted else None
    campaign.save(update_fields=["deleted"])
