"""Replays a campaign's records into its entries and its progress."""

import datetime
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import Any

import msgspec

from campaigns.entries import (
    Amendment,
    Body,
    Correction,
    Entry,
    EntryError,
    Retraction,
    fields_of,
)
from campaigns.kinds import new_tracker
from campaigns.kinds.base import Tracker
from campaigns.models import Campaign
from cardsite import limits
from games.campaigns import LEAGUE, Definition
from rules.library import GameContent

KEPT_BYTES = 8 * limits.MB  # of records, over all the logs that a worker keeps replayed
EMPTY_LOG_BYTES = 40 * limits.KB  # its state and its HTML
_decode = msgspec.json.Decoder(Body).decode


class Written(msgspec.Struct, frozen=True):
    """A record. Its number is its place in the log, from 1."""

    body: Body
    made: datetime.datetime
    by: str = ""


@dataclass(slots=True)
class Line:
    """An entry as it stands after its amendments."""

    id: int
    entry: Entry
    by: str
    corrected: bool = False
    taken_back: bool = False
    summary: str = ""
    milestone: str = ""
    problem: str = ""  # why it no longer holds

    @property
    def status(self) -> str:
        return "taken_back" if self.taken_back else "flagged" if self.problem else "counts"

    def present(self) -> dict[str, Any]:
        return fields_of(self.entry) | {
            "id": self.id,
            "by": self.by,
            "summary": self.summary,
            "status": self.status,
            "problem": self.problem or None,
            "milestone": self.milestone or None,
            "corrected": self.corrected,
        }


class Log:
    """One version of a campaign. Treat it as read-only: threads share it."""

    def __init__(
        self, game: GameContent, slug: str, players: Sequence[str], records: Sequence[Written]
    ) -> None:
        self.game, self.slug, self.players, self.records = game, slug, players, records
        # A pack may drop a campaign. Its logs stay readable, with their entries flagged.
        self.definition: Definition = game.campaigns.get(slug, LEAGUE)
        self.lines = _amended(records)
        self._html: dict[Hashable, str] = {}
        self.tracker = self._begin()
        for line in self.lines.values():
            line.summary = self.tracker.describe(line.entry)
            line.milestone, line.problem = _apply(self.tracker, line)

    def _begin(self) -> Tracker[Any]:
        return new_tracker(self.game, self.definition, self.players)

    def before(self, entry_id: int) -> Tracker[Any]:
        """The campaign as it stood just before this entry."""
        tracker = self._begin()
        for line in self.lines.values():
            if line.id < entry_id:
                _apply(tracker, line)
        return tracker

    def plus(self, record: Written) -> "Log":
        return Log(self.game, self.slug, self.players, [*self.records, record])

    def memo(self, key: Hashable, draw: Callable[[], str]) -> str:
        """Remembers HTML that every phone on this version needs."""
        if key not in self._html:
            self._html[key] = draw()
        return self._html[key]

    def line(self, entry_id: int) -> Line:
        if entry_id not in self.lines:
            raise EntryError(f"The log has no entry {entry_id}.")
        return self.lines[entry_id]

    def news(self, version: int, most: int = 5) -> list[str]:
        """The latest of what has been written since this version."""
        verbs = {
            "correction": "Corrected: ",
            "retraction": "Taken back: ",
            "restoration": "Put back: ",
        }
        return [
            verbs.get(each.body.kind, "") + self.lines[getattr(each.body, "entry", number)].summary
            for number, each in enumerate(self.records, 1)
            if number >= version
        ][-most:]

    @cached_property
    def size(self) -> int:
        return len(msgspec.json.encode(self.records))

    @cached_property
    def progress(self) -> dict[str, Any]:
        return self.tracker.progress() | {"flagged": len(self.flagged)}

    @cached_property
    def flagged(self) -> list[Line]:
        return [line for line in self.lines.values() if line.problem]

    @cached_property
    def entries_json(self) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode([line.present() for line in self.lines.values()]))

    @cached_property
    def matches(self) -> set[str]:
        """The matches on the site whose result stands in the log."""
        lines = self.lines.values()
        return {getattr(line.entry, "match", "") for line in lines if not line.taken_back} - {""}


def _amended(records: Iterable[Written]) -> dict[int, Line]:
    lines: dict[int, Line] = {}
    for number, record in enumerate(records, 1):
        body = record.body
        if not isinstance(body, Amendment):
            lines[number] = Line(number, body, record.by)
        elif body.entry not in lines:
            raise EntryError(f"Record {number} amends {body.entry}, which is no earlier entry.")
        elif isinstance(body, Correction):
            lines[body.entry].entry, lines[body.entry].corrected = body.replacement, True
        else:
            lines[body.entry].taken_back = isinstance(body, Retraction)
    return lines


def _apply(tracker: Tracker[Any], line: Line) -> tuple[str, str]:
    """The milestone that the entry reaches, and why it doesn't hold."""
    try:
        return "" if line.taken_back else tracker.apply(line.entry), ""
    except EntryError as error:
        return "", str(error)


_kept: dict[str, tuple[tuple[object, ...], Log]] = {}
_keeping = Lock()


def _stamp(game: GameContent, campaign: Campaign) -> tuple[object, ...]:
    # The time tells apart the versions that a restored backup would repeat.
    return game, campaign.version, campaign.updated


def load(game: GameContent, campaign: Campaign) -> Log:
    """The log at the version that `campaign` was read at."""
    stamp, log = _kept.get(campaign.pk, (None, None))
    if log is None or stamp != _stamp(game, campaign):
        rows = campaign.records.filter(number__lt=campaign.version).order_by("number")
        records = [
            Written(_decode(body), made, by)
            for body, made, by in rows.values_list("body", "made", "by")
        ]
        log = Log(game, campaign.definition, campaign.players, records)
        keep(campaign, log)
    return log


def keep(campaign: Campaign, log: Log) -> None:
    with _keeping:
        _kept.pop(campaign.pk, None)
        _kept[campaign.pk] = _stamp(log.game, campaign), log
        while sum(each.size + EMPTY_LOG_BYTES for _, each in _kept.values()) > KEPT_BYTES:
            del _kept[next(iter(_kept))]
