"""Replays a campaign's records into its entries and its progress."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import Any

import msgspec

from campaigns import names
from campaigns.entries import (
    Amendment,
    Body,
    Correction,
    Entry,
    EntryError,
    Retraction,
    SealedError,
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
MOST_FOLLOWERS = 50_000  # over all of a log's corrections, since each is redone at every replay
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
    stuck_in: int = 0  # the chapter that has to be finished for it to hold again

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
        for line, early_milestone in self._walk(self.tracker):
            line.summary = self.tracker.describe(line.entry)
            try:
                if not line.taken_back:
                    line.milestone = self.tracker.apply(line.entry) or early_milestone
            except EntryError as error:
                line.problem = str(error)
                line.stuck_in = error.reached if isinstance(error, SealedError) else 0

    def _walk(self, tracker: Tracker[Any], without: int = 0) -> Iterator[tuple[Line, str]]:
        """Each line, with the milestone that it has reached if it counts from an earlier place."""
        early, milestones = defaultdict(list), {}
        for line in self.lines.values():
            since = getattr(line.entry, "since", None)
            if since and since < line.id != without and not line.taken_back:
                early[since].append(line)
        for line in self.lines.values():
            for later in early.get(line.id, ()):
                milestones[later.id] = tracker.anticipate(later.entry)
            yield line, milestones.get(line.id, "")

    def _begin(self) -> Tracker[Any]:
        return new_tracker(self.game, self.definition, self.players)

    def before(self, entry_id: int) -> Tracker[Any]:
        """The campaign as it stood just before this entry."""
        tracker = self._begin()
        for line, _ in self._walk(tracker, without=entry_id):
            if line.id >= entry_id:
                break
            if not line.taken_back:
                with suppress(EntryError):
                    tracker.apply(line.entry)
        return tracker

    def at(self, moment: datetime.datetime) -> Tracker[Any]:
        """The campaign without the entries that were written after this moment."""
        later = (n for n in self.lines if self.records[n - 1].made > moment)
        first = next(later, None)
        return self.before(first) if first else self.tracker

    def stranded_in(self, after: "Log") -> list[Line]:
        """The entries that count now, and no longer hold in that later version."""
        ours = (self.lines.get(line.id) for line in after.flagged)
        return [line for line in ours if line and line.status == "counts"]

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
        return self._standing("match")

    @cached_property
    def table_results(self) -> set[str]:
        return self._standing("table")

    def _standing(self, field: str) -> set[str]:
        lines = (line for line in self.lines.values() if not line.taken_back)
        return {value for line in lines if (value := getattr(line.entry, field, ""))}


def _amended(records: Iterable[Written]) -> dict[int, Line]:
    lines: dict[int, Line] = {}
    followers = 0
    for number, record in enumerate(records, 1):
        body = record.body
        if not isinstance(body, Amendment):
            lines[number] = Line(number, body, record.by)
        elif body.entry not in lines:
            raise EntryError(f"Record {number} amends {body.entry}, which is no earlier entry.")
        elif isinstance(body, Correction):
            followers += len(body.followers or ())
            if followers > MOST_FOLLOWERS:
                raise EntryError(f"Corrected names may change at most {MOST_FOLLOWERS:,} entries.")
            _correct(lines, body)
        else:
            lines[body.entry].taken_back = isinstance(body, Retraction)
    return lines


def _correct(lines: dict[int, Line], correction: Correction) -> None:
    line, new = lines[correction.entry], correction.replacement
    if names.given_by(line.entry) and names.given_by(new):
        for follower in filter(None, map(lines.get, correction.followers or ())):
            follower.entry = names.respelt(follower.entry, line.entry, new)
    line.entry, line.corrected = new, True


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
