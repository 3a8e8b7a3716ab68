"""Knows a full disk by the errors that it causes."""

import errno
import shutil
import sqlite3
from pathlib import Path

_POSTGRES_DISK_FULL = "53100"
_SQLITE_VAGUE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
_NEXT_TO_NOTHING = 1024 * 1024


def is_full(error: BaseException | None, folder: Path) -> bool:
    """Whether this error, or one behind it, came of a full disk. `folder` holds the database."""
    if error is None:
        return False
    sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
        or sqlite_code == sqlite3.SQLITE_FULL
        # With no room for its side files, SQLite says only "disk I/O error".
        or (sqlite_code in _SQLITE_VAGUE and shutil.disk_usage(folder).free < _NEXT_TO_NOTHING)
        or is_full(error.__cause__ or error.__context__, folder)
    )


def advice(folder: Path) -> str:
    return f"The disk is full. Free some space, then try again. Cardsite's data is in {folder}."
