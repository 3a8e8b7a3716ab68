"""The `cardsite` command: Django's, with the database prepared first."""

import gc
import os
import sys

from cardsite import console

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
_JSON_COMMANDS = ("dumpdata", "spectacular")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command == "serve":
        _restart_with_one_heap()
        gc.disable()  # until it has started: collecting during imports only costs time
    console.never_fail(is_json="--json" in sys.argv or command in _JSON_COMMANDS)
    try:
        _run(command)
    except (Exception, SystemExit) as error:
        from cardsite import disk, environment

        folder = environment.chosen_data_dir()
        if disk.is_full(error, folder):
            raise SystemExit(disk.advice(folder)) from error
        raise


def _restart_with_one_heap() -> None:
    """glibc gives each thread a heap that the others can't reuse. Under the GIL, one will do.
    It reads this setting only when a process starts."""
    arguments = sys.argv[1:]
    is_whole_program = sys.orig_argv[-len(arguments) :] == arguments
    if sys.platform == "linux" and is_whole_program and "MALLOC_ARENA_MAX" not in os.environ:
        os.environ["MALLOC_ARENA_MAX"] = "1"
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def _run(command: str) -> None:
    # Imported here, so that the restart doesn't import Django twice.
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line, get_commands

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
