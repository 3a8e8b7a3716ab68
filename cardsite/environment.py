"""Reads settings from the environment. None is required."""

import hashlib
import os
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import platformdirs
from filelock import FileLock

# In each worker. Each holds a database connection.
THREADS = 4

SQLITE, POSTGRES = "django.db.backends.sqlite3", "django.db.backends.postgresql"
POOL = {
    "min_size": 1,
    "max_size": THREADS + 1,  # and one for pruning
    "timeout": 5,
    # Retries back off for this long. After that, the next request tries afresh.
    "reconnect_timeout": 3,
}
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


def number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal():
        raise SystemExit(f"{name} must be a whole number, not {text!r}.")
    return int(text)


def origins(name: str) -> list[str]:
    for origin in words(name):
        if not origin.startswith(("https://", "http://")):
            raise SystemExit(f"{name} must list origins such as https://{origin}.")
    return [origin.rstrip("/") for origin in words(name)]


def time_zone() -> str:
    name = os.environ.get("CARDSITE_TIME_ZONE") or "UTC"
    try:
        return name if name == "UTC" else ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise SystemExit(
            f"CARDSITE_TIME_ZONE must be a name such as Europe/Paris, not {name!r}."
        ) from None


def chosen_data_dir() -> Path:
    chosen = os.environ.get("CARDSITE_DATA_DIR") or platformdirs.user_data_dir("cardsite", False)
    return Path(chosen).expanduser().resolve()


def data_dir() -> Path:
    folder = chosen_data_dir()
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


def cookie_prefix(key: str, database: dict[str, Any]) -> str:
    """Browsers share cookies between all the ports of a host, so each site needs its own names.
    Every server of one site has the same key and database."""
    name = Path(database["NAME"]).resolve() if database["ENGINE"] == SQLITE else database["NAME"]
    return f"cardsite_{hashlib.sha256(ascii(('cookies', key, str(name))).encode()).hexdigest()[:8]}"


class MailServer(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str


def email() -> MailServer:
    """Without CARDSITE_EMAIL_URL the host is empty, and the site sends no email."""
    ports = {"": 25, "smtp": 25, "smtp+tls": 587, "smtps": 465}
    try:
        url = urlsplit(os.environ.get("CARDSITE_EMAIL_URL", ""))
        port = url.port or ports[url.scheme]
    except (KeyError, ValueError):
        port = 0
    if not port or url.scheme not in ports or (url.geturl() and not url.hostname):
        raise SystemExit(
            "CARDSITE_EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:PORT, "
            "with smtp, smtp+tls or smtps."
        )
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return MailServer(url.scheme, url.hostname or "", port, user, password)


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "cardsite.sqlite3"}
    if url := os.environ.get("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {}
    if config.get("ENGINE") == SQLITE and config["NAME"] != ":memory:":
        return config | {"OPTIONS": SQLITE_OPTIONS, "CONN_MAX_AGE": None}
    if config.get("ENGINE") != POSTGRES or not config["NAME"]:
        raise SystemExit(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME or "
            "sqlite:////PATH, with any special character in the password percent-encoded."
        )
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise SystemExit(
            "DATABASE_URL names PostgreSQL, which needs Cardsite's `postgres` extra. "
            "Run: pip install 'psycopg[binary,pool]'"
        )
    options = {"connect_timeout": 10, **config.get("OPTIONS", {}), "pool": POOL}
    return config | {"ENGINE": "cardsite.postgres", "OPTIONS": options}
