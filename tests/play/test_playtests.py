import time

import pytest

from cardsite import limits
from decks.models import Deck
from games import registry
from games.engine.playout import play_out
from play.models import Match, Playtest
from play.playtests import runner
from play.playtests.plans import wilson
from play.playtests.runner import play_slice, run_queue
from tests.games.playing import games_with_engines
from tests.serving import Site


def begin(visitor, deck, **given):
    return visitor.api("POST", "playtests/", {"deck": deck.pk, "games": 4, "seed": 1, **given})


def finished(visitor, deck, **given):
    test = begin(visitor, deck, **given).json()
    run_queue()
    return visitor.api("GET", f"playtests/{test['id']}/").json()


def test_wilsons_interval_has_its_known_values():
    assert wilson(50, 100) == (0.4038, 0.5962)
    assert wilson(0, 10) == (0.0, 0.2775)
    assert wilson(10, 10) == (0.7225, 1.0)


def test_a_playtest_scores_each_opponent_and_keeps_a_win_and_a_loss(as_owner, deck):
    test = finished(as_owner, deck, games=12)
    assert (test["state"], test["played"]) == ("done", 12)
    assert [each["games"] for each in test["opponents"]] == [2] * 6
    low, high = test["overall"]["interval"]
    assert low < test["overall"]["win_rate"] < high
    for kind, replay in test["replays"].items():
        winners = Match.objects.get(pk=replay["match"]).outcome.winners
        assert (replay["seat"] in winners) == (kind == "win")
    page = as_owner.get(test["url"]).text
    assert "These are bots" in page
    assert "My &lt;Muna&gt;" in page
    assert as_owner.api("GET", "matches/").json()["count"] == 0
    as_owner.api("DELETE", f"playtests/{test['id']}/")
    assert not Match.objects.exists()


@pytest.mark.parametrize("game", games_with_engines())
def test_a_ready_deck_of_every_format_can_be_tested(as_owner, game):
    for deck in {deck.format: deck for deck in Deck.objects.ready().filter(game=game)}.values():
        assert as_owner.get("/play/tests/new/", {"deck": deck.pk}).status_code == 200
        test = finished(as_owner, deck, games=1)
        assert (test["state"], test["error"]) == ("done", "")
        assert as_owner.get(test["url"]).status_code == 200


def test_the_form_starts_one_for_a_newcomer(stranger):
    form = {"games": 5, "opponents": ["altered-lyra"]}
    page = stranger.post("/play/tests/new/?deck=altered-muna", form, follow=True)
    assert "0 of 5 games played" in page.text


def test_a_slice_that_is_played_twice_counts_once(as_owner, deck):
    begin(as_owner, deck)
    one, other = Playtest.objects.get(), Playtest.objects.get()
    play_slice(one, seconds=0)
    play_slice(other, seconds=0)
    assert (Playtest.objects.get().played, Match.objects.count()) == (1, 1)


def test_games_between_the_same_decks_share_their_cards_and_end_as_they_would_apart(
    as_owner, deck, monkeypatch
):
    deck.name = "No longer the starter, whose cards are always shared"
    deck.save()
    used = []

    def play_out_both_ways(engine, setup, bots, keep_answers, tracker, cards):
        used.append(cards)
        shared = play_out(engine, setup, bots, keep_answers, tracker, cards)
        alone = play_out(engine, setup, bots)
        assert (shared.result, shared.steps) == (alone.result, alone.steps)
        return shared

    monkeypatch.setattr(runner, "play_out", play_out_both_ways)
    assert finished(as_owner, deck, games=8, opponents=["altered-ordis"])["state"] == "done"
    assert len({id(cards) for cards in used}) == 2  # one for each seat that the deck takes


def test_a_broken_game_fails_its_playtest_and_frees_the_queue(as_owner, deck, monkeypatch):
    monkeypatch.setattr(runner, "play_out", lambda *arguments: 1 / 0)
    test = finished(as_owner, deck)
    assert (test["state"], test["error"]) == ("failed", "The engine hit an error in game 1.")


def test_cards_that_wont_run_are_named(as_owner, deck, monkeypatch):
    def caveats(card, related=()):
        return ["Its ability won't run."] if card.name == "Kitsune" else []

    monkeypatch.setattr(registry.engine("altered"), "caveats", caveats)
    noted = begin(as_owner, deck, opponents=["altered-ordis"]).json()["caveats"]
    assert {(each["deck"], each["name"]) for each in noted} == {(deck.name, "Kitsune")}


def test_playtests_are_bounded_for_a_user_and_in_all(as_owner, as_other, deck, monkeypatch):
    assert [begin(as_owner, deck).status_code for _ in range(3)] == [201, 201, 429]
    ready = Deck.objects.get(pk="altered-muna")
    monkeypatch.setattr(limits, "PLAYTESTS_RUNNING", 3)
    assert [begin(as_other, ready).status_code for _ in range(2)] == [201, 429]


def test_bad_requests_and_other_peoples_are_refused(as_owner, as_other, deck, short_deck):
    assert begin(as_owner, deck, games=limits.PLAYTEST_GAMES + 1).status_code == 400
    assert begin(as_owner, short_deck).status_code == 400
    assert begin(as_owner, deck, opponents=[short_deck.pk]).status_code == 400
    assert begin(as_other, deck).status_code == 404
    test = begin(as_owner, deck).json()
    assert as_other.get(test["url"]).status_code == 404
    assert as_other.api("DELETE", f"playtests/{test['id']}/").status_code == 404


@pytest.mark.slow
def test_a_playtest_and_a_match_go_on_after_the_server_is_killed(tmp_path):
    def wait_until(is_there):
        deadline = time.monotonic() + 240
        while not is_there(test := client.get(path).json()):
            assert time.monotonic() < deadline, test
            time.sleep(0.1)
        return test

    with Site(tmp_path, workers=1) as site, site.guest() as client:
        match = client.post("/api/v1/matches/", json={"game": "altered"}).json()
        body = {"deck": "altered-muna", "games": limits.PLAYTEST_GAMES}
        path = f"/api/v1/playtests/{client.post('/api/v1/playtests/', json=body).json()['id']}/"
        wait_until(lambda test: test["played"])
        site.stop()
        site.start()
        played = client.get(path).json()["played"]
        assert played < limits.PLAYTEST_GAMES
        later = wait_until(lambda test: test["played"] > played)
        assert later["overall"]["games"] == later["played"]
        step = client.post(f"/api/v1/matches/{match['id']}/advance/", json={"version": 1})
        assert step.json()["step"]["index"] == 1


def test_only_an_unfinished_playtest_wakes_the_runner(as_owner, deck, wakings):
    url = begin(as_owner, deck, games=1).json()["url"]
    wakings.clear()
    as_owner.get(url)
    assert len(wakings) == 1
    run_queue()
    as_owner.get(url)
    assert len(wakings) == 1
