"""What the server's background thread asks of the card services: retries, and each day's bans."""

import time
from contextlib import suppress

from django.utils import timezone

from cardsite.accounts.models import RateWindow
from games.services import CardService
from rules.bans import refresh_statuses
from rules.library import GameContent, all_games, get_game
from rules.services import switches
from rules.services.cards import ask_what_is_due
from rules.services.client import NoAnswerError, consult, waiting_at_most
from rules.services.models import ServiceState

ROUND_SECONDS = 300
BATCHES_A_ROUND = 5
BACKGROUND_WAIT_SECONDS = 60  # in a round; nobody is waiting for these answers


def catch_up() -> None:
    """Of all the workers on all the servers, the first to call in each round acts."""
    ends = (int(time.time()) // ROUND_SECONDS + 1) * ROUND_SECONDS
    for game in all_games().values():
        service, key = game.plugin.services.cards, f"services {game.slug} {ends}"
        if not service or not switches.address(game, "cards"):
            continue
        if RateWindow.objects.get_or_create(key=key, defaults={"ends": ends})[1]:
            with waiting_at_most(BACKGROUND_WAIT_SECONDS), suppress(NoAnswerError):
                _retry(game, service)
                _refresh_bans(game, service)


def _retry(game: GameContent, service: CardService) -> None:
    for _ in range(BATCHES_A_ROUND):
        if not ask_what_is_due(get_game(game.slug), service):
            return


def _refresh_bans(game: GameContent, service: CardService) -> None:
    """It has a state of its own, so that a broken list of bans never stops look-ups."""
    today, state = timezone.localdate(), ServiceState.objects.filter(game=game.slug, kind="bans")
    if not state.filter(refreshed=today).exists():
        refresh_statuses(game, consult(game, "cards", service.statuses, job="bans"), today)
        state.update(refreshed=today)
