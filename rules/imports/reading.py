"""Reads every file of an import before anything is stored, so that a bad one changes nothing."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from cardsite.text import counted
from games.catalogue import (
    CatalogueReader,
    PrintingFacts,
    SeasonList,
    SerialRanges,
    decode_json,
    records,
)
from games.data import DataError
from rules.imports.card_sheets import SheetReader
from rules.imports.changes import Change, change_of
from rules.imports.files import File
from rules.imports.streaming import long_list
from rules.library import GameContent
from rules.one_offs.finding import find_card

MOST_PRINTINGS = 100_000  # in one import, one-offs aside
PROGRESS_EVERY = 20_000  # one-offs
_MOST_SKIPS_NAMED = 20
_FROM_A_TABLE = "Its numbers and text are from a table of the site's owner."
_JSON_START = re.compile(r'\s*(\[\s*[{\]]|\{\s*")')

Progress = Callable[[str], object]


class Reading:
    """One-offs wait in `spool`, a line each, since there may be more than memory holds."""

    def __init__(
        self, game: GameContent, spool: IO[bytes], blanks_erase: bool, progress: Progress
    ) -> None:
        self.game, self._spool, self._progress = game, spool, progress
        self._sheets = SheetReader(
            game.spec,
            game.plugin,
            game.catalogue,
            blanks_erase=blanks_erase,
            find=partial(find_card, game),
        )
        self.printings: list[PrintingFacts] = []
        self.one_offs = 0
        self.one_off_changes: list[Change] = []  # those that tables make
        self.ranges: dict[str, SerialRanges] = {}
        self.seasons: dict[str, SeasonList] = {}
        self._skipped, self._skips = 0, list[str]()
        rarity = game.rarities.get(game.plugin.serial_rarity)
        self.one_off_name = rarity.name if rarity else "one-off"

    def read(self, files: Iterable[File]) -> None:
        for file in files:
            self._read_file(file)
            self._check_count()
        if not (self.printings or self.one_offs or self.ranges or self.seasons):
            advice = "No cards were found. Give JSON or CSV files, or a folder or zip of them."
            raise DataError("\n".join([*self._skips, advice]))

    def notes(self) -> list[str]:
        notes = [*self._sheets.notes, *(f"Skipped {skip}" for skip in self._skips)]
        if self._skipped > len(self._skips):
            notes.append(f"Skipped {self._skipped:,} records in all.")
        if kept := self._sheets.blanks_kept:
            cells = counted(kept, "blank cell")
            notes.append(f"{cells} left a known value as it was. To erase one, write - in it.")
        return notes

    def one_off_batches(self, size: int) -> Iterator[list[PrintingFacts]]:
        self._spool.seek(0)
        decoder = msgspec.json.Decoder(PrintingFacts)
        while lines := list(islice(self._spool, size)):
            yield [decoder.decode(line) for line in lines]

    def _read_file(self, file: File) -> None:
        reader, sheets = self.game.plugin.reader, self._sheets
        if reader and (items := long_list(file, reader.list_key)):
            first = list(islice(items, 1))
            if not any(map(sheets.is_row, first)):
                self._read_records(reader, file.name, chain(first, items))
                return
        text = file.text()
        if file.suffix != ".json" and not _JSON_START.match(text):
            self._add_rows(sheets.read_csv(file.name, text))
        elif reader is None or sheets.is_table(text):
            self._add_rows(sheets.read_json(file.name, text))
        else:
            self._read_json(reader, file.name, decode_json(file.name, text))

    def _read_json(self, reader: CatalogueReader, name: str, data: Any) -> None:
        match reader.document(name, data):
            case SerialRanges() as ranges:
                self.ranges[ranges.set] = ranges
            case SeasonList() as new:  # of several seasons, the latest counts
                both = (self.seasons.get(new.pool, new), new)
                self.seasons[new.pool] = max(both, key=_season_number)
            case None:
                self._read_records(reader, name, records(name, data, reader.list_key))

    def _read_records(self, reader: CatalogueReader, name: str, items: Iterable[Any]) -> None:
        for place, item in enumerate(items, 1):
            try:
                printing = reader.record(name, item)
            except ValueError as error:
                self._skipped += 1
                if self._skipped <= _MOST_SKIPS_NAMED:
                    self._skips.append(f"{name}, card {place}: {str(error)[:200]}")
                continue
            if printing and self._is_one_off(printing):
                self._add_one_off(printing)
            elif printing:
                self.printings.append(printing)
                self._check_count()

    def _add_rows(self, rows: list[PrintingFacts]) -> None:
        self.printings += (row for row in rows if not self._is_one_off(row))
        for row in filter(self._is_one_off, rows):
            known = find_card(self.game, row.card.code)
            real = known if known and known.origin != "unlisted" else None
            if change := change_of(real, row.card):
                self.one_off_changes.append(change)
                row = replace(row, card=replace(row.card, note=row.card.note or _FROM_A_TABLE))
            self._add_one_off(row)

    def _is_one_off(self, printing: PrintingFacts) -> bool:
        return self.game.plugin.serial_number(printing.card.code) is not None

    def _add_one_off(self, printing: PrintingFacts) -> None:
        self._spool.write(msgspec.json.encode(printing) + b"\n")
        self.one_offs += 1
        if self.one_offs % PROGRESS_EVERY == 0:
            self._progress(f"Read {counted(self.one_offs, self.one_off_name)}.")

    def _check_count(self) -> None:
        if len(self.printings) > MOST_PRINTINGS:
            raise DataError(f"One import takes at most {MOST_PRINTINGS:,} printings.")


def _season_number(listed: SeasonList) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", listed.season)]
