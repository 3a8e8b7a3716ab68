from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        from cardsite.backups import restored

        restored.connect(_forget_games)
        post_delete.connect(_load_again, sender="rules.Card")


def _load_again(instance: Any, **signal: Any) -> None:
    """A bundled game needs all its cards, so its next load must not be passed over."""
    from rules.models import Game

    Game.objects.filter(slug=instance.game_id).exclude(content_hash="").update(content_hash="stale")


def _forget_games(**signal: Any) -> None:
    from rules.models import Game

    for slug in list(Game.objects.values_list("slug", flat=True)):
        Game.touch(slug)
