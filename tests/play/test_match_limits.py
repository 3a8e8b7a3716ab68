"""No deck or match is so large that it does harm."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cardsite import limits
from decks.models import Deck
from decks.validation import is_legal
from games import registry
from games.cards import DeckList
from games.engine.modes import SEATED_CARDS, SetupError
from games.engine.simulation import Series
from play import history, playing
from play.decklists import contents_of
from play.models import Match, Playtest
from tests.play.matches import advance, long_match, play_on, start


@pytest.fixture
def limited(owner, deck, altered):
    def make(size):
        code = next(c for c, _ in deck.cards if altered.catalogue.find(c).type == "character")
        made = Deck.objects.create(
            owner=owner, game_id="altered", name="Heap", format="limited", cards=[[code, size]]
        )
        assert is_legal(contents_of(altered, made), "limited")
        return made

    return make


def test_a_legal_deck_past_the_limit_gets_no_seat(as_owner, deck, limited):
    heap, reason = limited(601), "Heap has 601 cards. A deck in a match may have at most 600."
    for path, body in (
        ("matches/", {"game": "altered", "decks": [None, heap.pk]}),
        ("playtests/", {"deck": heap.pk}),
        ("playtests/", {"deck": deck.pk, "opponents": ["altered-axiom", heap.pk]}),
    ):
        answer = as_owner.api("POST", path, body)
        assert (answer.status_code, answer.json()["detail"]) == (400, reason)
    for page in (f"deck/{heap.pk}/", f"?deck={heap.pk}", f"tests/new/?deck={heap.pk}"):
        assert reason in as_owner.get(f"/play/{page}").text
    assert (Match.objects.count(), Playtest.objects.count()) == (0, 0)


def test_a_deck_at_the_limit_plays(as_owner, limited):
    match = start(as_owner, "altered", decks=[limited(SEATED_CARDS).pk], seed=1)
    assert play_on(as_owner, match, choices=3)["choice"]


def test_the_limit_holds_in_a_simulation(monkeypatch):
    card = registry.ready_lists("altered")["muna"].cards[1][0]
    heap = DeckList("Heap", ((card, 602_398),))
    monkeypatch.setattr(registry, "ready_lists", lambda game: {"heap": heap})
    with pytest.raises(SetupError, match="Heap has 602,398 cards"):
        Series("altered", "duel", ("bot", "bot"), decks=("heap",)).setup(0)


def test_a_match_stops_at_its_limit_of_steps_and_says_so(as_owner, monkeypatch):
    monkeypatch.setattr(limits, "MATCH_STEPS", 50)
    match = start(as_owner, "altered", players=["bot", "bot"], seed=1)
    match = advance(as_owner, match, until="choice").json()
    assert (match["last_step"], match["stopped"]) == (50, "A match may have at most 50 steps.")
    assert advance(as_owner, match).json()["detail"] == match["stopped"]
    page = as_owner.get(match["url"]).text
    assert match["stopped"] in page
    assert "Next step</button>" not in page


def test_nor_does_a_branch_run_past_it(as_owner, monkeypatch):
    match = play_on(as_owner, start(as_owner, "altered", seed=1), choices=5)
    monkeypatch.setattr(limits, "MATCH_STEPS", match["last_step"])
    option = match["choice"]["options"][0]["id"]
    given = {"step": match["last_step"], "option": option, "until": "choice"}
    branch = as_owner.api("POST", f"matches/{match['id']}/branch/", given).json()
    assert branch["last_step"] == match["last_step"]


def test_the_pages_of_the_log_hold_every_step_once(as_owner, owner):
    url = long_match(owner, 450).get_absolute_url()
    pages = [as_owner.get(f"{url}log/", {"page": page}).text for page in (1, 2, 3)]
    steps = [[int(n) for n in re.findall(r'step=(\d+)" data-step', page)] for page in pages]
    assert steps == [list(range(200)), list(range(200, 400)), list(range(400, 451))]
    assert "Steps 200 to 399 of 450" in pages[1]
    assert f'href="{url}log/?page=2"' in as_owner.get(url, {"step": 399}).text


def test_reading_a_long_match_takes_no_more_queries_than_a_short_one(as_owner, owner):
    def queries(match):
        url = match.get_absolute_url()
        as_owner.get(url)
        for address in ("log/", "?step=0&go=choice", "?step=100&go=turn"):
            history._stored_chunk.cache_clear()
            with CaptureQueriesContext(connection) as made:
                assert as_owner.get(url + address).status_code == 200
            yield len(made)

    assert list(queries(long_match(owner, 320))) == list(queries(long_match(owner, 1600)))


def test_a_stride_that_finds_no_choice_stops_on_the_way(owner, monkeypatch):
    monkeypatch.setattr(playing, "SEEK_STEPS", 40)
    play = playing.Play.of(long_match(owner, 100))
    assert play.seek(10, "choice") == 100
    play.match.players.append("human")  # one who is never asked, as after leaving the game
    assert play.seek(10, "choice") == 50
