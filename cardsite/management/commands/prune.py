from typing import Any

from django.core.management import BaseCommand

from cardsite.accounts.pruning import prune
from cardsite.text import counted, listed


class Command(BaseCommand):
    help = (
        "Removes idle tables, abandoned guests that own nothing, ended sessions, old rate "
        "windows and old answers. `serve` does this once a day."
    )
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        removed = [counted(number, kind) for kind, number in prune().items() if number]
        self.stdout.write(f"Removed {listed(removed) if removed else 'nothing'}.")
