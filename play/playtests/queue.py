"""Starts playtests and reports on them. No game is played here."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from filelock import FileLock, Timeout
from msgspec.structs import replace
from rest_framework.exceptions import Throttled

from cardsite import limits
from cardsite.accounts.models import User
from decks.labels import deck_labels, namesakes
from decks.models import Deck
from games.cards import DeckList
from games.engine.modes import Mode, SetupError
from play.decklists import caveats, deck_list, engine_of, modes_for
from play.models import Playtest
from play.playtests import findings
from play.playtests.plans import Plan, Score, overall, scores_of
from play.starting import new_seed
from rules.library import GameContent
from rules.models import Game

DEFAULT_GAMES = 300
NOTE = (
    "These are bots' results. Both sides follow simple rules of thumb, so a deck that needs "
    "planning may do better in a person's hands."
)
LAUNCH_SECONDS = 1.0  # the least between a worker's tries, however many polls wake it
_launching = threading.Lock()  # held while this worker's runner lives, or it waits to start one


def usual_opponents(game: GameContent, mode: Mode, deck: Deck) -> list[Deck]:
    if mode.seats[0] == 1 or deck.format in mode.table_deck_formats:
        return []
    ready = Deck.objects.ready().filter(game=game.slug, format__in=mode.deck_formats[:1])
    return list(ready.order_by("name")[: limits.PLAYTEST_OPPONENTS])


def mode_for(game: GameContent, deck: Deck, slug: str = "") -> Mode:
    """The one named, or else the first that takes the deck. Raises `SetupError`."""
    engine = engine_of(game)
    return engine.mode(slug) if slug else [*modes_for(engine, deck.format), engine.mode()][0]


def start_playtest(
    owner: User,
    game: GameContent,
    deck: Deck,
    opponents: Sequence[Deck | DeckList] = (),
    games: int = DEFAULT_GAMES,
    mode: str = "",
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    baseline: Deck | DeckList | None = None,
) -> Playtest:
    """Raises `SetupError`, or `Throttled` while too many are running."""
    engine = engine_of(game)
    chosen = mode_for(game, deck, mode)
    is_table_deck = deck.format in chosen.table_deck_formats
    if opponents and chosen.seats[0] == 1 and not is_table_deck:
        raise SetupError(f"{chosen.name} is played alone, so it takes no opponents.")
    formats = chosen.table_deck_formats if is_table_deck else chosen.deck_formats
    tested = deck_list(game, chosen, deck, formats)
    rivals = _rivals(game, chosen, opponents or usual_opponents(game, chosen, deck))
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
        _baseline(game, chosen, baseline, formats, tested) if baseline else None,
    )
    engine.compile(plan.game(engine, 0)[0])
    if baseline:
        engine.compile(plan.with_baseline().game(engine, 0)[0])
    noted = [caveat for each in plan.decks() for caveat in caveats(engine, each)]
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


def _rivals(game: GameContent, mode: Mode, decks: Sequence[Deck | DeckList]) -> list[DeckList]:
    """Each once, under a name of its own."""
    distinct = [deck for place, deck in enumerate(decks) if deck not in decks[:place]]
    if len(distinct) > limits.PLAYTEST_OPPONENTS:
        most = limits.PLAYTEST_OPPONENTS
        raise SetupError(f"That makes {len(distinct)} opponents. A playtest takes at most {most}.")
    lists = [deck_list(game, mode, deck, mode.deck_formats) for deck in distinct]
    # Decks that were only pasted have no history by which to tell them apart.
    stored = [deck for deck in distinct if isinstance(deck, Deck) and not deck._state.adding]
    labels = deck_labels({game.slug: game}, stored)
    names = [labels.get(getattr(deck, "pk", ""), deck.name) for deck in distinct]
    for group in namesakes(range(len(names)), names.__getitem__):
        for number, place in enumerate(group, 1):
            names[place] += f" (no. {number})"
    return [replace(each, name=name) for each, name in zip(lists, names, strict=True)]


def _baseline(
    game: GameContent, mode: Mode, deck: Deck | DeckList, formats: Sequence[str], tested: DeckList
) -> DeckList:
    other = deck_list(game, mode, deck, formats)
    if other.format not in formats:
        raise SetupError(f"{other.name} can't take this deck's place in {mode.name}.")
    name = f"{other.name} (the other one)" if other.name == tested.name else other.name
    # In one order, equal decks play equal games.
    places = {card.code: place for place, (card, _) in enumerate(tested.cards)}
    cards = sorted(other.cards, key=lambda line: places.get(line[0].code, len(places)))
    return replace(other, name=name, cards=tuple(cards))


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


def report(test: Playtest, plan: Plan | None = None) -> dict[str, Any]:
    """Looking at an unfinished playtest also revives it, should the server have been killed."""
    if test.state == Playtest.State.RUNNING:
        wake_runner()
    plan, scores = plan or Plan.of(test), scores_of(test)
    total, is_done = overall(scores), test.state != Playtest.State.RUNNING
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
        "overall": total.figures(),
        "opponents": [
            {
                "name": score.opponent,
                **score.figures(),
                "comparison": findings.gap(score, plan.compares_equals) if plan.baseline else None,
            }
            for score in scores
        ],
        "comparison": findings.comparison(plan, total, is_done),
        "lengths": [
            {"rounds": int(rounds), "games": games, "wins": wins}
            for rounds, (games, wins) in sorted(total.lengths.items(), key=lambda e: int(e[0]))
        ],
        "cards": findings.cards(plan, total, is_done),
        "cards_games": total.tracked,
        "cards_depth": total.depth,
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
        # Waiting also catches work that another worker's runner missed as it ended.
        with runner_lock().acquire(timeout=LAUNCH_SECONDS, poll_interval=0.2):
            pass
        # It imports from where this process does, whatever is in the working folder.
        ended = subprocess.run(
            [sys.executable, "-P", "-m", "play.playtests"],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.DEVNULL,
        )
        if ended.returncode:
            time.sleep(LAUNCH_SECONDS)
    except Timeout:
        pass
    finally:
        _launching.release()
