"""Stored sessions, read and signed outside a request: for pruning and for backups."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from cardsite.accounts.models import User

BATCH = 500


class SignIn(NamedTuple):
    key: str
    data: dict[str, Any]  # empty if another secret key signed it
    password: str | None  # the user's password hash; None if there is no such user

    @property
    def is_orphan(self) -> bool:
        return SESSION_KEY in self.data and self.password is None

    @property
    def holds(self) -> bool:
        """Not once the password has changed."""
        return self.password is not None and self.data.get(HASH_SESSION_KEY) == _seal(self.password)


def stored() -> Iterator[SignIn]:
    store, last = SessionStore(), ""
    sessions = Session.objects.order_by("pk").values_list("pk", "session_data")
    while rows := list(sessions.filter(pk__gt=last)[:BATCH]):
        last = rows[-1][0]
        batch = [(key, store.decode(text)) for key, text in rows]
        passwords = _passwords([data for _, data in batch])
        for key, data in batch:
            yield SignIn(key, data, passwords.get(data.get(SESSION_KEY, "")))


def sign_again(batch: list[tuple[str, dict[str, Any]]]) -> None:
    """Makes sessions that held under another secret key hold under this site's."""
    store, passwords = SessionStore(), _passwords([d for _, d in batch])
    sessions = [
        Session(key, store.encode({**data, HASH_SESSION_KEY: _seal(passwords[data[SESSION_KEY]])}))
        for key, data in batch
        if data[SESSION_KEY] in passwords
    ]
    Session.objects.bulk_update(sessions, ["session_data"])


def _passwords(sessions: list[dict[str, Any]]) -> dict[str, str]:
    users = User.objects.filter(pk__in=[s[SESSION_KEY] for s in sessions if SESSION_KEY in s])
    return {str(pk): password for pk, password in users.values_list("pk", "password")}


def _seal(password: str) -> str:
    return User(password=password).get_session_auth_hash()
