"""Imports a game's cards from catalogue files and tables."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from tempfile import TemporaryFile, gettempdir

from django.db import connection, transaction

from cardsite.text import counted, listed
from games.data import DataError
from rules.imports.changes import Preview
from rules.imports.files import File, Wanted
from rules.imports.reading import PROGRESS_EVERY, Progress, Reading
from rules.imports.storing import Imported, import_printings
from rules.imports.streaming import STREAM_BYTES
from rules.library import GameContent
from rules.one_offs.pools import store_pool
from rules.one_offs.ranges import store_ranges
from rules.one_offs.storing import store_cards
from rules.services.models import ServiceState

MOST_FILES = 500_000  # in a folder, which may hold one for each one-off
CARD_FILES = Wanted((".json", ".json.gz", ".csv", ".tsv"), STREAM_BYTES, STREAM_BYTES, MOST_FILES)
_BATCH = 500
_MOST_OVERWRITES_NAMED = 20
# A writer that waits for SQLite's lock tries every 0.1 s, and would miss a shorter gap.
_TURN_SECONDS, _GAP_SECONDS = 0.5, 0.11


def import_cards(
    game: GameContent,
    files: Iterable[File],
    dated: date | None = None,
    blanks_erase: bool = False,
    progress: Progress = str,
) -> list[str]:
    """Gives a report. Raises `DataError`, and changes nothing, if any file is wrong.

    Bans cite `dated`. A file's own date is not used: it tells when the file was copied.
    """
    with _read(game, files, blanks_erase, progress) as reading:
        notes, sentences = reading.notes(), []
        if reading.printings:
            done = import_printings(game.row, reading.printings, dated)
            # A catalogue's bans may be older than the card service's, so those are due again.
            ServiceState.objects.filter(game=game.slug, kind="bans").update(refreshed=None)
            notes += _overwrites(game, done)
            sentences.append(f"Imported {_printings(done)}.")
        for ranges in reading.ranges.values():
            store_ranges(game, ranges.set, ranges.families)
        for each in reading.seasons.values():
            store_pool(game, each.pool, each.season, each.codes)
        sentences += (f"Imported {part}." for part in _lists(reading))
        if reading.one_offs:
            sentences.append(f"Imported {_store_one_offs(reading, dated, progress)}.")
    return [*notes, " ".join(sentences)]


def preview_cards(
    game: GameContent,
    files: Iterable[File],
    dated: date | None = None,
    blanks_erase: bool = False,
    progress: Progress = str,
) -> Preview:
    """Imports the printings and undoes it, so that the preview can't differ from the real thing."""
    with _read(game, files, blanks_erase, progress) as reading, transaction.atomic():
        done = import_printings(game.row, reading.printings, dated)
        transaction.set_rollback(True)
    parts = [_printings(done)] * bool(reading.printings) + _lists(reading)
    parts += [counted(reading.one_offs, reading.one_off_name)] * bool(reading.one_offs)
    summary = " ".join(f"Imports {part}." for part in parts)
    return Preview(summary, reading.notes(), [*done.changes, *reading.one_off_changes])


@contextmanager
def _read(
    game: GameContent, files: Iterable[File], blanks_erase: bool, progress: Progress
) -> Iterator[Reading]:
    with TemporaryFile() as spool:
        reading = Reading(game, spool, blanks_erase, progress)
        try:
            reading.read(files)
        except OSError as error:  # the files' own failures are DataErrors by now
            raise DataError(f"{gettempdir()} can't be written: {error.strerror}.") from error
        yield reading


def _store_one_offs(reading: Reading, dated: date | None, progress: Progress) -> str:
    all_of_them = counted(reading.one_offs, reading.one_off_name)
    done = new = changed = 0
    turn_began = time.monotonic()
    for batch in reading.one_off_batches(_BATCH):
        stored = store_cards(reading.game, batch, dated)
        done, new, changed = done + len(batch), new + stored.new, changed + stored.changed
        if done % PROGRESS_EVERY == 0:
            progress(f"Stored {done:,} of {all_of_them}.")
        if connection.vendor == "sqlite" and time.monotonic() - turn_began > _TURN_SECONDS:
            time.sleep(_GAP_SECONDS)
            turn_began = time.monotonic()
    return f"{all_of_them} ({new:,} new, {changed:,} changed)"


def _printings(done: Imported) -> str:
    return (
        f"{counted(done.printings, 'printing')} of {counted(done.cards, 'card')} "
        f"({done.new:,} new, {done.changed:,} changed), with {counted(done.rulings, 'ruling')}"
    )


def _lists(reading: Reading) -> list[str]:
    ranges = [f"the faction ranges of {listed(sorted(reading.ranges))}"] if reading.ranges else []
    return ranges + [
        f"the {each.pool.title()} list of {each.season} "
        f"({counted(len(each.codes), reading.one_off_name)})"
        for each in reading.seasons.values()
    ]


def _overwrites(game: GameContent, done: Imported) -> list[str]:
    changes = [change for change in done.changes if change.replaces_original]
    if not changes:
        return []
    return [
        f"This changed {counted(len(changes), 'card')} of {game.name}'s own. To undo it, use "
        f"Restore the original card in the admin, or: cardsite restore_cards {game.slug} CODE",
        *map(str, changes[:_MOST_OVERWRITES_NAMED]),
    ]
