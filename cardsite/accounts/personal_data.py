"""All that the site keeps about a user: downloading it, and deleting it.

An app takes part through its own `personal_data` module, which may define:

- `files(user)`: yields the path and the content of each file for the download;
- `forget(user)`: removes what deleting the user's rows would leave behind;
- `prune()`: deletes what has lain idle, and gives the counts by name.
"""

import zipfile
from collections.abc import Callable, Iterator
from importlib import import_module
from tempfile import TemporaryFile
from typing import Any

import msgspec
from django.apps import apps
from django.db import OperationalError, transaction
from django.http import FileResponse
from django.utils import timezone
from django.utils.module_loading import module_has_submodule

from cardsite.accounts.models import User
from cardsite.http import file_stem

FORMAT, FORMAT_VERSION = "cardsite-personal-data", 1
DEADLOCK, DELETION_TRIES = "40P01", 5  # PostgreSQL's code
Files = Iterator[tuple[str, str | bytes]]

README = """\
Everything that this Cardsite keeps about you.

account.json   your account, and the names of your API tokens
decks/         each deck, ready to import on the Decks page; history/ has its edits and versions
collections/   the cards that you own in each game, ready to import on its collection page;
               imports/ has the imports that you can still undo
entered-cards/ the cards whose numbers and text you typed in
campaigns/     each campaign, ready to import on the Campaigns page; joined/ has those of others
events/        each tournament, ready to import on the Tournaments page; joined/ has those of others
matches/       each match, step by step
playtests/     each playtest's results
tables/        each table that you have joined

A folder is absent if you have nothing of its kind. What you deleted but could still restore is
under deleted/ in its folder.
"""


def hooks(name: str, module: str = "personal_data") -> list[Callable[..., Any]]:
    modules = (
        import_module(f"{app.name}.{module}")
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, module)
    )
    return [getattr(each, name) for each in modules if hasattr(each, name)]


def as_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def file_name(title: str, unique: str) -> str:
    """Safe in any unzipper, whatever the user called the thing."""
    return f"{file_stem(title)[:50] or 'untitled'}-{unique}.json"


def profile(user: User) -> dict[str, Any]:
    return {
        "username": user.username,
        "email": user.email,
        "is_guest": user.is_guest,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
    }


def files(user: User) -> Files:
    yield "README.txt", README
    head = {"format": FORMAT, "format_version": FORMAT_VERSION, "made": timezone.now()}
    tokens = list(user.tokens.order_by("created").values("name", "created"))
    yield "account.json", as_json({**head, **profile(user), "tokens": tokens})


def download(user: User) -> FileResponse:
    buffer = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for hook in hooks("files"):
            for path, content in hook(user):
                archive.writestr(path, content)
    buffer.seek(0)
    return FileResponse(
        buffer,
        as_attachment=True,
        filename=f"cardsite-data-{timezone.localdate()}.zip",
        content_type="application/zip",
        headers={"Cache-Control": "private, no-store"},
    )


def delete_account(user: User) -> None:
    """A write under way locks its own row, then the user's. If we lose that race, we go again."""
    for tries_left in reversed(range(DELETION_TRIES)):
        try:
            _delete(user)
            return
        except OperationalError as error:
            if not tries_left or getattr(error.__cause__, "sqlstate", "") != DEADLOCK:
                raise


@transaction.atomic
def _delete(user: User) -> None:
    # With the row locked, nothing new can be saved in the user's name meanwhile.
    for locked in User.objects.select_for_update().filter(pk=user.pk):
        for hook in hooks("forget"):
            hook(locked)
        locked.delete()
