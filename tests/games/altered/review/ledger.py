"""The readings that were found right, kept as digests so that no printed text is stored."""

from pathlib import Path

from tests.games.altered.review import readings

LEDGER = Path(__file__).with_name("ledger.txt")
SOURCES = {
    "printed": lambda data: readings.of_printed_cards(readings.printed_cards(data)),
    "uniques": lambda data: readings.of_uniques(readings.unique_cards(data)),
}
_HEADING = """\
# Readings that a model, other than the grammar's author, compared with the card and found right.
# Each line is a digest of the text, then one of its reading. See __main__.py.
"""


def entry(reading):
    return f"{reading.text_digest}:{reading.digest}"


def approved(path=LEDGER):
    return {line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")}


def awaiting(found, entries):
    return [each for each in found if entry(each) not in entries]


def write(entries, path=LEDGER):
    path.write_text(_HEADING + "".join(f"{each}\n" for each in sorted(entries)), "utf-8")


def approve(found, entries, path=LEDGER):
    """Adds `entries`, and forgets the readings that no longer occur."""
    current = set(map(entry, found))
    if unknown := set(entries) - current:
        raise ValueError(f"No card is read as {', '.join(sorted(unknown))}.")
    write((approved(path) & current) | set(entries), path)
