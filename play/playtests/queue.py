"""Starts playtests and reports on them. No game is played here."""

import os
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from filelock import FileLock, Timeout
from rest_framework.exceptions import Throttled

from cardsite import limits
from cardsite.accounts.models import User
from decks.models import Deck
from games.engine.modes import Mode, SetupError
from play.decklists import caveats, deck_list, engine_of, modes_for
from play.models import Playtest
from play.playtests.plans import Plan, Score, overall, scores_of
from play.starting import new_seed
from rules.library import GameContent
from rules.models import Game

DEFAULT_GAMES = 300
NOTE = (
    "These are bots' results. Both sides follow simple rules of thumb, so a deck that needs "
    "planning may do better in a person's hands."
)
_launching = threading.Lock()  # held while this worker's runner lives


def usual_opponents(game: GameContent, mode: Mode, deck: Deck) -> list[Deck]:
    if mode.seats[0] == 1 or deck.format in mode.table_deck_formats:
        return []
    ready = Deck.objects.ready().filter(game=game.slug, format__in=mode.deck_formats[:1])
    return list(ready.order_by("name")[: limits.PLAYTEST_OPPONENTS])


def start_playtest(
    owner: User,
    game: GameContent,
    deck: Deck,
    opponents: Sequence[Deck] = (),
    games: int = DEFAULT_GAMES,
    mode: str = "",
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> Playtest:
    """Raises `SetupError`, or `Throttled` while too many are running."""
    engine = engine_of(game)
    chosen = engine.mode(mode) if mode else [*modes_for(engine, deck.format), engine.mode()][0]
    is_table_deck = deck.format in chosen.table_deck_formats
    if opponents and chosen.seats[0] == 1 and not is_table_deck:
        raise SetupError(f"{chosen.name} is played alone, so it takes no opponents.")
    formats = chosen.table_deck_formats if is_table_deck else chosen.deck_formats
    tested = deck_list(game, chosen, deck, formats)
    rivals = [
        deck_list(game, chosen, each, chosen.deck_formats)
        for each in dict.fromkeys(opponents or usual_opponents(game, chosen, deck))
    ]
    seed = new_seed() if seed is None else seed
    checked = chosen.setup(seed, options=options)
    plan = Plan(
        chosen.slug,
        checked.options,
        seed,
        checked.seats,
        tested,
        is_table_deck,
        (*rivals,) or (None,),
    )
    engine.compile(plan.game(engine, 0)[0])
    noted = [caveat for each in (tested, *rivals) for caveat in caveats(engine, each)]
    test = Playtest(
        owner=owner,
        game_id=game.slug,
        deck=deck,
        deck_name=deck.name,
        mode=chosen.slug,
        plan=plan.pack(),
        games=games,
        caveats=msgspec.to_builtins(list({(c.deck, c.code): c for c in noted}.values())),
        scores=msgspec.to_builtins([Score(d.name if d else chosen.name) for d in plan.opponents]),
    )
    _enqueue(test)
    wake_runner()
    return test


@transaction.atomic
def _enqueue(test: Playtest) -> None:
    # One lock for the whole queue, so that simultaneous requests can't pass the limits together.
    Game.objects.select_for_update(no_key=True).order_by("pk").only("pk").first()
    running = list(Playtest.objects.unfinished().values_list("owner", flat=True))
    if running.count(test.owner_id) >= limits.PLAYTESTS_RUNNING_A_USER:
        most = limits.PLAYTESTS_RUNNING_A_USER
        wake_runner()
        raise Throttled(30, f"You have {most} playtests running. Let one finish, or delete it.")
    if len(running) >= limits.PLAYTESTS_RUNNING:
        wake_runner()
        raise Throttled(60, "The site is running as many playtests as it allows.")
    if Playtest.objects.filter(owner=test.owner_id).count() >= limits.PLAYTESTS_KEPT:
        raise SetupError(f"You may keep {limits.PLAYTESTS_KEPT} playtests. Delete an old one.")
    test.save(force_insert=True)


def report(test: Playtest) -> dict[str, Any]:
    """Looking at an unfinished playtest also revives it, should the server have been killed."""
    if test.state == Playtest.State.RUNNING:
        wake_runner()
    scores = scores_of(test)
    return {
        "id": test.pk,
        "url": test.get_absolute_url(),
        "game": test.game_id,
        "mode": test.mode,
        "deck": test.deck_id,
        "deck_name": test.deck_name,
        "state": test.state,
        "error": test.error,
        "games": test.games,
        "played": test.played,
        "overall": overall(scores).figures(),
        "opponents": [{"name": score.opponent, **score.figures()} for score in scores],
        "replays": {"win": None, "loss": None, **test.examples},
        "caveats": test.caveats,
        "note": NOTE,
    }


def runner_lock() -> FileLock:
    """One runner a machine. The system frees the lock however its holder ends."""
    return FileLock(settings.DATA_DIR / "playtests.lock")


def wake_runner() -> None:
    if _launching.acquire(blocking=False):
        threading.Thread(target=_launch, daemon=True).start()


def _launch() -> None:
    try:
        with runner_lock().acquire(blocking=False):
            pass
        # It imports from where this process does, whatever is in the working folder.
        subprocess.run(
            [sys.executable, "-P", "-m", "play.playtests"],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.DEVNULL,
        )
    except Timeout:
        pass
    finally:
        _launching.release()
