"""`python -m tests.rules.search.quality score [FILE...]`, or `fit`."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.rules.search.quality")
    parser.add_argument("job", choices=("score", "fit"))
    parser.add_argument("files", nargs="*", type=Path, help="to score; by default, all sets")
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CARDSITE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="cardsite.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        from rules.loading import load_bundled_games
        from tests.rules.search.quality import fitting, scoring

        load_bundled_games()
        print(*(fitting.report() if asked.job == "fit" else scoring.report(asked.files)), sep="\n")


main()
