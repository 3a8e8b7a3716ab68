import random

import pytest

from decks.models import Deck
from games import registry
from play.models import Match
from tests.games.playing import games_with_engines
from tests.play.matches import advance, play_on, start

EVERY_MODE = [(g, m.slug) for g in games_with_engines() for m in registry.engine(g).modes]


@pytest.mark.parametrize(("game", "mode"), EVERY_MODE)
def test_every_mode_starts_with_defaults_and_asks_seat_0(as_owner, game, mode):
    match = start(as_owner, game, mode=mode, seed=4)
    assert match["players"][0] == "human"
    assert set(match["players"][1:]) <= {"bot"}
    assert (match["step"]["index"], match["step"]["phase"], match["result"]) == (0, "Set-up", None)
    if not match["choice"]:
        match = advance(as_owner, match, until="choice").json()
    assert match["choice"]["seat"] == 0
    assert all(option["id"] and option["label"] for option in match["choice"]["options"])


def test_a_match_of_random_choices_ends_a_step_at_a_time_and_replays_the_same(as_owner):
    match, dice, seen = start(as_owner, "altered", seed=1), random.Random(1), {}
    while match["result"] is None:
        seen[match["step"]["index"]] = (match["step"], match["board"])
        option = match["choice"] and dice.choice(match["choice"]["options"])["id"]
        after = advance(as_owner, match, option=option).json()
        assert after["version"] == match["version"] + 1
        assert after["step"]["index"] - match["step"]["index"] in ((0, 1) if option else (1,))
        match = after
    assert match["result"]["reason"]
    for index in (0, 31, 32, 33, 64, max(seen)):
        past = as_owner.api("GET", f"matches/{match['id']}/", {"step": index}).json()
        assert (past["step"], past["board"]) == seen[index]
        assert past["choice"] is past["result"] is None
    assert advance(as_owner, match).json() == {"detail": "This match is over."}
    assert Match.objects.get().outcome.winners == tuple(match["result"]["winners"])


def test_bots_play_the_same_game_whatever_the_stride(as_owner):
    logs = []
    for until in ("phase", "choice"):
        match = start(as_owner, "altered", seed=9, players=["bot", "bot"])
        while match["result"] is None:
            match = advance(as_owner, match, until=until).json()
        logs.append(as_owner.api("GET", f"matches/{match['id']}/log/", {"page_size": 200}).json())
    assert logs[0]["results"] == logs[1]["results"]
    assert logs[0]["count"] == logs[1]["count"] == match["last_step"] + 1


def test_a_stale_version_is_a_409_with_the_fresh_match(as_owner):
    match = start(as_owner, "altered")
    fresh = advance(as_owner, match).json()
    stale = advance(as_owner, match)
    assert stale.status_code == 409
    assert stale.json() == {"detail": stale.json()["detail"], **fresh}


@pytest.mark.parametrize("option", [None, "", "nonsense", 7, ["a"], "a\0"])
def test_an_option_that_is_not_offered_is_a_400_and_changes_nothing(as_owner, option):
    match = play_on(as_owner, start(as_owner, "altered"), choices=0)
    assert advance(as_owner, match, option=option).status_code == 400
    assert as_owner.api("GET", f"matches/{match['id']}/").json() == match


def test_an_option_without_an_open_choice_is_a_400(as_owner):
    match = start(as_owner, "altered", players=["bot", "bot"])
    assert advance(as_owner, match, option="pass").status_code == 400


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"game": "chess"}, "no such game"),
        ({"mode": "melee"}, "no mode named melee"),
        ({"players": ["human"]}, "seats 2, not 1"),
        ({"players": ["human", "cat"]}, "not a valid choice"),
        ({"options": {"last_day": 10**30}}, "from 5 to 100"),
        ({"options": {"speed": [1]}}, "no option named speed"),
        ({"seed": 2**64}, "less than or equal"),
        ({"names": ["a\0"]}, "Null characters"),
        ({"decks": ["tbdtcg"] * 13}, "no more than 12"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(as_owner, body, says):
    answer = as_owner.api("POST", "matches/", {"game": "altered", **body})
    assert answer.status_code == 400
    assert says in answer.content.decode()
    assert not Match.objects.exists()


@pytest.mark.parametrize("step", ["1", "-1", "x", "9" * 30])
def test_a_step_that_was_not_taken_is_a_400(as_owner, step):
    match = start(as_owner, "altered")
    assert as_owner.api("GET", f"matches/{match['id']}/", {"step": step}).status_code == 400


def test_a_saved_deck_is_played_only_if_it_is_legal_and_visible(as_owner, as_other, owner):
    cards = Deck.objects.ready().filter(game="altered").first().cards
    legal = Deck.objects.create(owner=owner, game_id="altered", name="Mine", cards=cards)
    short = Deck.objects.create(owner=owner, game_id="altered", name="Short", cards=cards[:5])
    assert start(as_owner, "altered", decks=[None, legal.pk])["board"]["titles"][1] == "Mine"
    refused = as_owner.api("POST", "matches/", {"game": "altered", "decks": [short.pk]})
    assert refused.status_code == 400
    assert refused.json()["detail"].startswith("Short isn't legal in Standard.")
    for visitor, game, status in ((as_other, "altered", 404), (as_owner, "shards", 400)):
        answer = visitor.api("POST", "matches/", {"game": game, "decks": [legal.pk]})
        assert answer.status_code == status


def test_a_deck_picks_the_mode_that_takes_it(as_owner):
    solo = Deck.objects.ready().filter(game="shards", format="nemesis").first()
    center = Deck.objects.ready().filter(game="shards", format="center").first()
    assert start(as_owner, "shards", decks=[solo.pk], table_deck=center.pk)["mode"] == "nemesis"
    misplaced = as_owner.api("POST", "matches/", {"game": "shards", "decks": [center.pk]})
    assert "Duel takes" in misplaced.json()["detail"]


def test_a_branch_goes_another_way_and_the_old_match_stays(as_owner):
    fork = play_on(as_owner, start(as_owner, "altered", seed=2), choices=12)
    assert fork["last_step"] > 32
    old = play_on(as_owner, fork, choices=6)
    answer = as_owner.api("POST", f"matches/{old['id']}/branch/", {"step": fork["last_step"]})
    new = answer.json()
    assert answer.status_code == 201
    assert (new["step"], new["board"]) == (fork["step"], fork["board"])
    assert new["choice"]
    assert advance(as_owner, new, option=new["choice"]["options"][-1]["id"]).status_code == 200
    assert as_owner.api("GET", f"matches/{old['id']}/").json() == old
    assert as_owner.api("DELETE", f"matches/{old['id']}/").status_code == 204
    assert as_owner.api("GET", f"matches/{new['id']}/", {"step": 3}).json()["step"]["index"] == 3
    assert [each["id"] for each in as_owner.api("GET", "matches/").json()["results"]] == [new["id"]]


def test_only_the_owner_may_touch_a_match_even_once_it_is_shared(as_owner, as_other, stranger):
    path = f"matches/{start(as_owner, 'altered')['id']}/"
    assert as_other.api("GET", path).status_code == stranger.api("GET", path).status_code == 404
    assert as_owner.api("POST", f"{path}share/").json()["shared"]
    assert stranger.api("GET", path).status_code == 200
    for route in ("advance/", "branch/", "share/"):
        assert as_other.api("POST", path + route, {"version": 1, "step": 0}).status_code == 404
    assert as_other.api("DELETE", path).status_code == 404
    assert as_other.api("GET", "matches/").json()["count"] == 0
    as_owner.api("POST", f"{path}share/", {"shared": False})
    assert stranger.api("GET", path).status_code == 404


@pytest.mark.parametrize("path", ["matches/", "matches/0/advance/", "playtests/"])
def test_asking_for_a_routes_options_is_no_error(as_owner, path):
    assert as_owner.options(f"/api/v1/{path}").status_code in (200, 405)
