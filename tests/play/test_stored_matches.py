from concurrent.futures import ThreadPoolExecutor

import pytest

from games import registry
from games.engine.modes import SetupError
from play.kits import kit_of
from play.models import Match
from play.playing import Play, StaleError
from play.starting import Back, start_match
from rules.library import get_game
from tests.games.playing import games_with_engines
from tests.play.matches import advance, play_on, start


def bots_match(owner, slug, seed=1):
    seats = registry.engine(slug).mode().seats[0]
    return start_match(owner, get_game(slug), players=["bot"] * seats, seed=seed)


def reloaded(match):
    kit_of.cache_clear()
    return Play.of(Match.objects.get(pk=match.pk))


@pytest.mark.parametrize("slug", games_with_engines())
def test_a_whole_match_is_small_and_a_branch_of_it_ends_the_same(owner, slug):
    match = bots_match(owner, slug)
    Play.of(match).advance(1, until="choice")
    whole = reloaded(match)
    stored = [match.tail, match.position, match.kit.data, *(c.data for c in match.chunks.all())]
    assert sum(map(len, stored)) < 200_000
    branch = reloaded(whole.branch(match.last_step // 2).match)
    branch.advance(1, until="choice")
    assert branch.match.outcome == whole.match.outcome is not None
    assert branch.history.last.text == whole.history.last.text
    assert branch.history.board(match.last_step) == whole.history.board(match.last_step)


def test_the_loser_of_a_race_writes_nothing(owner):
    match = bots_match(owner, "altered")
    winner, loser = reloaded(match), reloaded(match)
    winner.advance(1)
    with pytest.raises(StaleError):
        loser.advance(1, until="choice")
    assert (reloaded(match).match.last_step, match.chunks.count()) == (1, 0)


@pytest.mark.slow
def test_of_simultaneous_steps_exactly_one_is_taken(site):
    with site.guest() as client:
        match = client.post("/api/v1/matches/", json={"game": "altered"}).json()
        path = f"/api/v1/matches/{match['id']}/advance/"
        with ThreadPoolExecutor(6) as pool:
            answers = list(pool.map(lambda _: client.post(path, json={"version": 1}), range(6)))
    assert sorted(answer.status_code for answer in answers) == [200, *[409] * 5]
    assert {answer.json()["version"] for answer in answers} == {2}


def test_a_step_makes_as_many_queries_late_as_early(as_owner, django_assert_max_num_queries):
    match = start(as_owner, "altered", players=["bot", "bot"], seed=1)
    for wanted in (2, 100):
        while match["last_step"] < wanted or match["last_step"] % 32 == 31:
            match = advance(as_owner, match, until="turn").json()
        with django_assert_max_num_queries(4):
            match = advance(as_owner, match).json()


def test_a_match_outlives_its_deck(as_owner, deck):
    with_deck, twin = (start(as_owner, "altered", seed=5, decks=[deck.pk]) for _ in range(2))
    twin = play_on(as_owner, twin, choices=5)
    deck.delete()
    kit_of.cache_clear()
    assert play_on(as_owner, with_deck, choices=5)["board"] == twin["board"]


def test_a_match_of_an_older_engine_stays_readable_and_says_so(as_owner, monkeypatch):
    match = play_on(as_owner, start(as_owner, "altered", seed=1), choices=5)
    engine = registry.engine("altered")
    monkeypatch.setattr(engine, "version", engine.version + 1)
    monkeypatch.setattr(engine, "changes", ())  # none leads from the match's version
    monkeypatch.setattr(engine, "cards_type", int)
    kit_of.cache_clear()
    now = as_owner.api("GET", f"matches/{match['id']}/").json()
    assert (now["outdated"], now["choice"], now["board"]) == (True, None, match["board"])
    refused = advance(as_owner, match, option=match["choice"]["options"][0]["id"])
    assert refused.status_code == 400
    assert "engine has changed" in refused.json()["detail"]
    assert "engine has changed" in as_owner.get(match["url"]).text
    for step in range(match["last_step"]):
        assert as_owner.get(match["url"], {"step": step}).status_code == 200


def test_the_link_back_leads_the_ending_and_is_the_owners_alone(as_owner, owner, stranger, altered):
    back = Back("Record it", "/campaigns/1/?match={match}")
    match = start_match(owner, altered, players=["bot", "bot"], names=["Ana", "Ana"], back=back)
    play = Play.of(match)
    play.advance(1, until="choice")
    play.share(True)
    link = f'<a class="button primary" href="/campaigns/1/?match={match.pk}">Record it</a>'
    assert link in as_owner.get(match.get_absolute_url()).text
    assert "/campaigns/1/" not in stranger.get(match.get_absolute_url()).text
    assert match.names == ["Ana (1)", "Ana (2)"]
    with pytest.raises(SetupError, match="path on this site"):
        start_match(owner, altered, back=Back("Away", "//example.org/"))
