"""One SQLite database with the bundled games, made once a run. Workers and servers copy it."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

from tests.serving import Site

# Workers inherit the folder from the process that starts them.
if "CARDSITE_TESTS_PREPARED" not in os.environ:
    os.environ["CARDSITE_TESTS_PREPARED"] = tempfile.mkdtemp(prefix="cardsite-prepared-")
    atexit.register(shutil.rmtree, os.environ["CARDSITE_TESTS_PREPARED"], ignore_errors=True)
FOLDER = Path(os.environ["CARDSITE_TESTS_PREPARED"])


def copy_prepared_database(target):
    with FileLock(FOLDER / "making.lock"):
        if not (FOLDER / "ready").exists():
            Site(FOLDER, DATABASE_URL="").command("load_content", check=True)
            (FOLDER / "ready").touch()
    shutil.copyfile(FOLDER / "cardsite.sqlite3", target)
