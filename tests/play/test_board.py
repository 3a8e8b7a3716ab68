"""What the board works out before it is drawn, and what a touch on it sends."""

import re

import pytest
from msgspec.structs import replace

from games import registry
from games.engine.board import Board, Cell, Layout, Piece, Zone
from games.engine.run import Offer
from games.engine.scenarios import every_scenario
from play.board.options import options_of
from play.board.pieces import Pieces
from play.board.story import beats
from play.board.table import Table, layout_for
from play.models import Match
from play.playing import Play
from play.sight import Line
from rules.library import get_game
from tests.games.playing import games_with_engines
from tests.play.matches import advance, play_on, start

HTMX = {"HX-Request": "true"}
HERO, COMPANION = "zone:hero_expedition:0", "zone:companion_expedition:0"


def listed(offers, *pieces, **given):
    options = options_of(offers, Board([Zone("hand", 0, list(pieces))]), **given)
    return [(each.label, each.copies) for each in options.all if not each.is_twin]


def test_copies_of_a_card_are_one_option():
    offers = [Offer("1", "Play Owl", "a"), Offer("2", "Play Owl", "b"), Offer("3", "Pass")]
    assert listed(offers, Piece("owl", "a"), Piece("owl", "b")) == [("Play Owl", 2), ("Pass", 1)]


def test_copies_that_differ_are_told_apart():
    offers = [Offer("1", "Owl", "a"), Offer("2", "Owl", "b")]
    pieces = Piece("owl", "a"), Piece("owl", "b", marks=("Asleep",))
    assert listed(offers, *pieces) == [("Owl", 1), ("Owl · Asleep", 1)]


@pytest.mark.parametrize("ref", ["", "a"])
def test_options_that_only_read_alike_are_not_merged(ref):
    offers = [Offer("1", "Use it", ref), Offer("2", "Use it", ref)]
    assert listed(offers, Piece("owl", "a")) == [("Use it", 1)] * 2


def test_the_way_on_and_what_was_chosen_are_never_folded_away():
    bids = [Offer(str(n), f"Bid {n}") for n in range(30)]
    options = options_of([*bids, Offer("skip", "Drop out")], Board([]), taken="17")
    shown = [each.label for each in options.all if not each.folded]
    assert shown == ["Bid 0", "Bid 1", "Bid 2", "Bid 17", "Drop out"]
    assert (options.count, options.folded) == (31, "spare extra")


def told(*said, reader=0):
    lines = [Line(n, 1, 1, phase, seat, text, "") for n, (seat, phase, text) in enumerate(said, 1)]
    return [(beat.since, beat.step, beat.text) for beat in beats(lines, reader)]


def test_a_story_has_a_beat_for_each_seat_and_phase_and_none_for_ones_own_move():
    own = (0, "Play", "I play."), (0, "Play", "I gain.")
    assert told(*own) == []
    assert told(*own, (1, "Play", "A."), (1, "Play", "B."), (1, "End", "C.")) == [
        (0, 2, "I play. I gain."),
        (2, 4, "A. B."),
        (4, 5, "C."),
    ]


def test_a_rivals_turn_is_told_whole_and_in_order_on_the_tables_of_its_time(as_owner):
    match = play_on(as_owner, start(as_owner, "shards", seed=1), 0)
    while match["choice"]["options"][-1]["id"] != "end":
        match = play_on(as_owner, match, 1)
    form = {"version": match["version"], "step": match["last_step"], "option": "end"}
    page = as_owner.post(match["url"], form, headers=HTMX)
    story = " ".join(beat["text"] for beat in page.context["told"])
    log = as_owner.api("GET", f"matches/{match['id']}/log/").json()["results"]
    plays = [
        line["text"]
        for line in log[match["last_step"] + 1 :]
        if re.match("Bot (plays .*gains|pays)", line["text"])
    ]
    assert len(plays) >= 2
    assert re.search(".*".join(map(re.escape, plays)), story)
    beat = next(beat for beat in page.context["told"] if plays[0] in beat["text"])
    stage = as_owner.get(beat["url"], headers=HTMX).text
    assert 'data-place="zone:play:1"' in stage.partition('class="band')[2]
    assert "<form" not in stage


@pytest.fixture
def turn(as_owner):
    """An Altered match in which a Character can be played, and that option."""
    match = play_on(as_owner, start(as_owner, "altered", seed=1, decks=["altered-ordis"] * 2), 3)
    option = next(each for each in match["choice"]["options"] if each["to"] == [HERO, COMPANION])
    return match, {"step": match["last_step"], "option": option["id"]}


def first_play(match_id):
    history = Play.of(Match.objects.get(pk=match_id)).history
    texts = (entry.text for entry in history.entries(0, history.last.index))
    return next((text for text in texts if text.startswith("Player 1 plays")), "")


@pytest.mark.parametrize(("place", "side"), [(HERO, "Hero"), (COMPANION, "Companion")])
def test_a_card_and_its_place_are_one_request(as_owner, turn, place, side):
    match, form = turn
    as_owner.post(match["url"], {**form, "version": match["version"], "place": place})
    assert f"into the {side} Expedition" in first_play(match["id"])


def test_a_place_that_is_not_on_offer_leaves_the_choice_open(as_owner, turn):
    match, form = turn
    sent = {**form, "version": match["version"], "place": "zone:hero_expedition:1"}
    assert "Choose an Expedition" in as_owner.post(match["url"], sent, follow=True).text
    assert not first_play(match["id"])


def test_only_another_card_or_another_place_makes_a_branch(as_owner, turn):
    match, form = turn
    as_owner.post(match["url"], {**form, "version": match["version"], "place": HERO})
    for place in ("", HERO):
        again = as_owner.post(match["url"], {**form, "past": "yes", "place": place})
        assert again.url.startswith(match["url"])
    assert Match.objects.count() == 1
    as_owner.post(match["url"], {**form, "past": "yes", "place": COMPANION})
    assert "Companion Expedition" in first_play(Match.objects.get(branched_from=match["id"]).pk)


def test_the_other_copy_of_the_chosen_card_makes_no_branch(as_owner):
    match = play_on(as_owner, start(as_owner, "altered", seed=1), 0)
    options = match["choice"]["options"]
    first, twin = (o["id"] for o in options if [p["label"] for p in options].count(o["label"]) == 2)
    advance(as_owner, match, option=first, until="choice")
    as_owner.post(match["url"], {"step": match["last_step"], "past": "yes", "option": twin})
    assert Match.objects.count() == 1


def test_a_branch_links_its_match_only_while_that_is_there(as_owner):
    old = play_on(as_owner, start(as_owner, "altered", seed=1), 0)
    branch = as_owner.api("POST", f"matches/{old['id']}/branch/", {"step": 1}).json()
    assert old["url"] in as_owner.get(branch["url"]).text
    as_owner.post(f"{old['url']}delete/")
    assert old["url"] not in as_owner.get(branch["url"]).text


@pytest.mark.parametrize(
    ("players", "query", "is_tucked_away"),
    [
        (["human", "bot"], {}, True),
        (["human", "bot"], {"step": 1}, False),
        (["human", "bot"], {"flow": "off"}, False),
        (["bot", "bot"], {}, False),
    ],
)
def test_stepping_is_in_front_except_in_live_play(as_owner, players, query, is_tucked_away):
    match = start(as_owner, "altered", players=players)
    advance(as_owner, match, until="choice" if "human" in players else "step")
    assert (" in-play" in as_owner.get(match["url"], query).text) == is_tucked_away


def test_an_old_match_gets_todays_layout_unless_that_lacks_one_of_its_zones():
    today = registry.engine("altered").layout
    old = Layout(((Cell("adventure", "The Adventure", "track"),),), ((Cell("hand", "Hand"),),))
    older = replace(old, seat=((Cell("gone", "Gone"),),))
    assert (layout_for(old, today), layout_for(older, today)) == (today, older)
    assert layout_for(old, None) == old


def test_an_old_frame_shows_its_totals_in_words_and_its_markers_by_initial(db):
    region = Piece(label="Forest", icons=("forest",), attached=(Piece(label="Hero", owner=0),))
    zones = [
        Zone("adventure", pieces=[region], public=True),
        Zone("hero_expedition", 0, public=True, note="Forest 3 · Mountain 0 · Water 1"),
    ]
    pieces, layout = (
        Pieces(get_game("altered"), {}, ["Al", "Bo"]),
        registry.engine("altered").layout,
    )
    html = Table(layout, pieces, Board(zones), Board(zones)).html()
    assert ">Forest 3 · Mountain 0 · Water 1<" in html
    assert '<i aria-hidden="true">H</i>' in html


@pytest.mark.parametrize("game", games_with_engines())
def test_every_example_of_a_refusal_says_what_cant_be_done(game):
    for scenario in every_scenario(game).values():
        assert bool(scenario.refusal) == bool(scenario.expect.not_offered), scenario.id


def test_an_example_without_steps_explains_itself_and_has_no_controls(stranger):
    page = stranger.get("/play/watch/troopers/protected/").text
    assert "Axe can&#x27;t attack Cleopatra: she is Protected" in page
    assert "<li>Withdraw Axe to the Deploy Zone</li>" in page
    assert "0/0" not in page
    assert "watch-controls" not in page
