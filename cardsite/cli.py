"""The `cardsite` command: Django's, with the database prepared first."""

import os
import sys

import django
from django.core.management import execute_from_command_line, get_commands

# These inspect or change the schema themselves, or need no database.
UNPREPARED = {
    "check",
    "diffsettings",
    "makemigrations",
    "migrate",
    "showmigrations",
    "simulate",
    "spectacular",
    "sqlmigrate",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
    django.setup()
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    wants_help = bool({"-h", "--help"} & set(sys.argv))
    if command in get_commands().keys() - UNPREPARED and not wants_help:
        from cardsite.prepare import prepare

        prepare()
    execute_from_command_line(["cardsite", *sys.argv[1:]])
