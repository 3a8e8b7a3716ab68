"""Stores a release's paused matches, and a transcript of each mode, using that release's code.

    PYTHONPATH=RELEASE_CHECKOUT python tests/releases/make_matches.py tests/releases/NAME

Each mode has one game. It is stored twice, paused at a turn's prompt and inside an action, and its
transcript runs from the deal to the end.
"""

import json
import lzma
import os
import sys
import tempfile
from pathlib import Path

import django

SEED = 1
EARLIEST_PAUSE = 40  # past the first chunk of frames, so that a full one is stored too


def as_a_bot_would(run, choice):
    return run.decide(choice, "bot", SEED)


def pause_at(run):
    """A turn's prompt is the first answer since a checkpoint; any later one is inside an action."""
    return "inside an action" if run.position.answers else "at a prompt"


def paused(owner, game, mode, pause):
    from play.playing import Play
    from play.starting import start_match

    players = ["human", *["bot"] * (mode.seats[0] - 1)]
    play = Play.of(start_match(owner, game, mode.slug, players=players, seed=SEED))
    while True:
        choice, match = play.open_choice(), play.match
        is_under_way = match.last_step >= EARLIEST_PAUSE and match.round
        if choice and is_under_way and pause_at(play.run) == pause:
            return match
        play.advance(match.version, choice and as_a_bot_would(play.run, choice), "choice")
        play = Play.find(match.pk, owner)


def make(folder):
    from django.core import serializers
    from django.core.management import call_command
    from transcripts import transcript

    from cardsite.accounts.models import User
    from games import registry
    from play.playing import Play
    from rules.library import get_game
    from rules.loading import load_bundled_games

    call_command("migrate", verbosity=0)
    load_bundled_games()
    owner, stored = User.objects.create_user("owner"), {}
    (folder / "transcripts").mkdir(parents=True)
    for slug in filter(registry.engine, registry.slugs()):
        for mode in registry.engine(slug).modes:
            for pause in ("at a prompt", "inside an action"):
                match = paused(owner, get_game(slug), mode, pause)
                rows = [match, match.kit, *match.chunks.all()]
                stored[f"{slug}-{mode.slug} {pause}"] = serializers.serialize("json", rows)
            lines = transcript(Play.of(match).run_at(0), as_a_bot_would)
            path = folder / "transcripts" / f"{slug}-{mode.slug}.txt"
            path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    rows = {name: json.loads(text) for name, text in stored.items()}
    (folder / "matches.json.xz").write_bytes(lzma.compress(json.dumps(rows).encode()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CARDSITE_DATA_DIR=data, DJANGO_SETTINGS_MODULE="cardsite.settings")
        django.setup()
        make(Path(sys.argv[1]))
