from typing import Any

from django.apps import AppConfig


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        from cardsite.backups import restored

        restored.connect(_forget_games)


def _forget_games(**signal: Any) -> None:
    from rules.models import Game

    for slug in list(Game.objects.values_list("slug", flat=True)):
        Game.touch(slug)
