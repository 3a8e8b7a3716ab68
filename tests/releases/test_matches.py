"""Matches that a release stored go on, under the rules that they began with."""

import json
import lzma
from functools import cache
from pathlib import Path

import pytest
from django.core import serializers

from games.engine.events import option_id
from play.models import Match
from play.playing import Play
from tests.play.matches import advance
from tests.releases.transcripts import answers_in, transcript

TRANSCRIPTS = sorted(Path(__file__).parent.glob("*/transcripts/*.txt"))
PAUSES = ("at a prompt", "inside an action")
every_mode = pytest.mark.parametrize(
    "path", TRANSCRIPTS, ids=lambda path: f"{path.parents[1].name}-{path.stem}"
)


@cache
def stored_matches(release):
    return json.loads(lzma.decompress((release / "matches.json.xz").read_bytes()))


def restore(path, pause, owner):
    rows = stored_matches(path.parents[1])[f"{path.stem} {pause}"]
    rows[0]["fields"]["owner"] = owner.pk
    for row in serializers.deserialize("python", rows):
        row.save()
    return Play.of(Match.objects.get(pk=rows[0]["pk"]))


def golden(path):
    return path.read_text(encoding="utf-8").splitlines()


def replayed(run, lines):
    answers = iter(answers_in(lines))

    def answer(run, choice):
        taken = next(answers, "")
        # With an answer that is no longer offered, the comparison still shows the first difference.
        return taken if taken in map(option_id, choice.options) else option_id(choice.options[0])

    return transcript(run, answer)


def assert_same(now, then):
    for number, (line, wanted) in enumerate(zip(now, then, strict=True), 1):
        assert line == wanted, f"line {number}"


def test_every_game_has_released_matches():
    games = {path.stem.partition("-")[0] for path in TRANSCRIPTS}
    assert games >= {"altered", "shards", "shifters", "tbdtcg", "troopers"}
    assert len(TRANSCRIPTS) >= 14


@every_mode
def test_a_match_replays_its_transcript_from_the_deal(path, owner):
    play, lines = restore(path, PAUSES[0], owner), golden(path)
    assert_same(replayed(play.run_at(0), lines), lines)


@every_mode
@pytest.mark.parametrize("pause", PAUSES)
def test_a_paused_match_goes_on_as_it_would_have(path, pause, owner):
    play = restore(path, pause, owner)
    assert bool(play.run.position.answers) == (pause == "inside an action")
    entries = list(play.history.entries(0, play.match.last_step))
    rest = golden(path)[play.match.last_step + sum(len(entry.answers) for entry in entries) :]
    assert_same(replayed(play.run, rest), rest)


@every_mode
@pytest.mark.slow
@pytest.mark.parametrize("pause", PAUSES)
def test_a_paused_match_is_drawn_and_played_to_its_end_on_the_site(path, pause, owner, as_owner):
    play = restore(path, pause, owner)
    url, seed = play.match.get_absolute_url(), play.kit.setup.seed
    assert 'name="option"' in as_owner.get(url).text
    assert as_owner.get(url, {"step": 1}).status_code == 200
    match = as_owner.api("GET", f"matches/{play.match.pk}/").json()
    assert advance(as_owner, match, option=match["choice"]["options"][0]["id"]).status_code == 200
    while (play := Play.find(match["id"], owner)).match.result is None:
        choice = play.open_choice()
        play.advance(play.match.version, choice and play.run.decide(choice, "bot", seed), "choice")
    assert "Play again" in as_owner.get(url).text
