"""A deck as a judge reads it: values for `decks/parts/decklist_table.html`."""

from typing import NamedTuple

from decks.caveats import low_serials
from decks.contents import Contents, Line, count
from decks.lines import in_shown_order
from rules.languages import name_html
from rules.serials import is_stand_in

_BLANK = "_" * 6


class Row(NamedTuple):
    quantity: int
    name: str
    rarity: str
    code: str  # with a blank in place of a serial that may not be the card's
    note: str


class Section(NamedTuple):
    heading: str
    total: int
    rows: list[Row]


def printed_list(deck: Contents, low_serials_are_real: bool = False) -> list[Section]:
    """Only the player can tell a low serial from a stand-in, so it is a blank until they say."""
    game = deck.game
    doubtful = set() if low_serials_are_real else {line.code for line in low_serials(deck)}

    def row(line: Line) -> Row:
        code, serial, note = line.code, game.plugin.serial_number(line.code), ""
        if is_stand_in(serial):
            note = "No serial number given. Write it in."
        elif code in doubtful:
            note = f"Write in the serial number. The saved one, {serial}, may be a stand-in."
        if note:
            code = _BLANK.join(code.rsplit(str(serial), 1))
        rarity = game.rarity_name(line.card)
        return Row(line.quantity, name_html(game, line.card), rarity, code, note)

    return [Section(name, count(lines), [*map(row, lines)]) for name, lines in in_shown_order(deck)]
