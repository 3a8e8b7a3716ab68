"""Imports a game's cards from catalogue files and tables."""

import re
from collections.abc import Iterable
from datetime import date

from cardsite.text import counted
from games.catalogue import PrintingFacts
from games.data import DataError
from rules.imports.card_sheets import SheetReader
from rules.imports.files import File, Wanted
from rules.imports.storing import import_printings
from rules.library import GameContent

CARD_FILES = Wanted((".json", ".csv", ".tsv"))
_JSON_START = re.compile(r'\s*(\[\s*[{\]]|\{\s*")')


def import_cards(game: GameContent, files: Iterable[File], dated: date | None = None) -> list[str]:
    """Gives a report. Raises `DataError`, and changes nothing, if any file is wrong.

    Bans cite `dated`. A file's own date is not used: it tells when the file was copied.
    """
    sheets = SheetReader(game.spec, game.plugin, game.catalogue)
    printings = list[PrintingFacts]()
    for file in files:
        text = file.text()
        if file.suffix != ".json" and not _JSON_START.match(text):
            printings += sheets.read_csv(file.name, text)
        elif game.plugin.reader and not sheets.is_table(text):
            printings += game.plugin.reader.read(file.name, text)
        else:
            printings += sheets.read_json(file.name, text)
    if not printings:
        raise DataError("No cards were found. Give JSON or CSV files, or a folder or zip of them.")
    done = import_printings(game.row, printings, dated)
    summary = (
        f"Imported {counted(done.printings, 'printing')} of {counted(done.cards, 'card')} "
        f"({done.new:,} new, {done.changed:,} changed), with {counted(done.rulings, 'ruling')}."
    )
    return [*sheets.notes, summary]
