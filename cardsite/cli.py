"""The `cardsite` command: Django's, with the database prepared first."""

import gc
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands

# These inspect or change the schema themselves, or need no database.
UNPREPARED = {
    "backup",
    "check",
    "diffsettings",
    "makemigrations",
    "migrate",
    "restore",
    "sendtestemail",
    "showmigrations",
    "simulate",
    "spectacular",
    "sqlmigrate",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command == "serve":
        gc.disable()  # until it has started: collecting during imports only costs time
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise SystemExit(str(error)) from error
    from cardsite.prepare import disconnect, prepare

    wants_help = bool({"-h", "--help"} & set(sys.argv))
    try:
        if command in get_commands().keys() - UNPREPARED and not wants_help:
            prepare()
        execute_from_command_line(["cardsite", *sys.argv[1:]])
    except CommandError as error:
        raise SystemExit(str(error)) from error
    finally:
        disconnect()
