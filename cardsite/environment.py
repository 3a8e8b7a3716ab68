"""Reads settings from the environment. None is required."""

import os
import secrets
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import dj_database_url
import platformdirs
from filelock import FileLock

SQLITE_OPTIONS = {
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    # A deferred transaction that later writes fails at once instead of waiting its turn.
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
}


def flag(name: str) -> bool:
    return os.environ.get(name, "").lower() in ("1", "true", "yes", "on")


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def data_dir() -> Path:
    chosen = os.environ.get("CARDSITE_DATA_DIR") or platformdirs.user_data_dir("cardsite", False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(
            f"Can't use {folder} as the data folder: {error.strerror}. "
            "Set CARDSITE_DATA_DIR to another."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("CARDSITE_SECRET_KEY"):
        return given
    path = folder / "secret_key"
    if not path.exists():
        with FileLock(folder / "prepare.lock"):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(path)
    return path.read_text().strip()


class MailServer(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str


def email() -> MailServer:
    """Without CARDSITE_EMAIL_URL the host is empty, and the site sends no email."""
    ports = {"": 25, "smtp": 25, "smtp+tls": 587, "smtps": 465}
    url = urlsplit(os.environ.get("CARDSITE_EMAIL_URL", ""))
    if url.scheme not in ports or (url.geturl() and not url.hostname):
        raise SystemExit(
            "CARDSITE_EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:PORT, "
            "with smtp, smtp+tls or smtps."
        )
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return MailServer(url.scheme, url.hostname or "", url.port or ports[url.scheme], user, password)


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "cardsite.sqlite3",
    }
    if url := os.environ.get("DATABASE_URL"):
        config = dict(dj_database_url.parse(url))
    if config["ENGINE"].endswith("sqlite3"):
        config |= {"OPTIONS": SQLITE_OPTIONS, "CONN_MAX_AGE": None}
    return config
