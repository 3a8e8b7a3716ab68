"""Lists the readings of Altered cards that await a review, and records those found right.

The review so far is by a model that did not write the grammar. Compare each printed text with its
wording, then with its definition, then with what the engine does for those words.
"""

import argparse
from pathlib import Path

from games.altered.wording import card_text
from tests.games.altered.review import ledger
from tests.games.altered.review.readings import spelled_out

DATA = Path(__file__).resolve().parents[5] / "shared/data/altered"


def main():
    parser = argparse.ArgumentParser("python -m tests.games.altered.review", description=__doc__)
    parser.add_argument("command", nargs="?", choices=("list", "approve"), default="list")
    parser.add_argument("entries", nargs="*", help="to approve, as `list` prints them")
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of real cards")
    options = parser.parse_args()
    if not (options.data / "catalogue").is_dir():
        parser.error(f"{options.data} holds no catalogue")
    found = [each for source in ledger.SOURCES.values() for each in source(options.data)]
    if options.command == "approve":
        try:
            ledger.approve(found, options.entries)
        except ValueError as error:
            parser.error(str(error))
    waiting = ledger.awaiting(found, ledger.approved())
    if options.command == "list":
        for reading in waiting:
            _show(reading)
    print(f"{len(waiting)} of {len(found)} readings await a review.")


def _show(reading):
    print(ledger.entry(reading), reading.code, f"({reading.where})")
    print("  printed:", reading.text)
    print("  worded: ", *" ".join(card_text(reading.abilities)).split())
    print("  defined:", spelled_out(reading.abilities), end="\n\n")


if __name__ == "__main__":
    main()
