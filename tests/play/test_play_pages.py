import re
from html import unescape
from itertools import pairwise, product

import pytest
from django.utils.html import strip_tags

from cardsite.accounts.models import User
from decks.models import Deck
from games import registry
from games.cards import CardFacts
from games.engine.base import Result
from games.engine.board import Piece
from games.engine.scenarios import guide, play_scenario, scenarios
from play.board.changes import compare
from play.board.pieces import Pieces
from play.board.words import ending
from play.kits import kit_of
from play.models import Match
from rules.library import get_game
from tests.games.playing import games_with_engines
from tests.play.matches import advance, play_on, start

HTMX = {"HX-Request": "true"}
DUEL = {"player0": "human", "player1": "bot"}


def options_on(page):
    return [unescape(each) for each in re.findall(r'name="option" value="([^"]*)"', page.text)]


def press(visitor, match, **button):
    match.refresh_from_db()
    form = {"version": match.version, "step": match.last_step, **button}
    return visitor.post(match.get_absolute_url(), form, follow=True)


def test_a_newcomer_starts_a_match_and_finds_it_again(stranger):
    page = stranger.post("/play/?game=altered", {**DUEL, "name0": "<b>{0}"}, follow=True)
    assert "The table is laid for &lt;b&gt;{0} and Bot" in page.text
    assert "<b>{0}" not in press(stranger, Match.objects.get(), go="choice").text
    assert Match.objects.get().get_absolute_url() in stranger.get("/play/").text


@pytest.mark.parametrize(("game", "name"), [("altered", "Day"), ("tbdtcg", "Round")])
def test_a_round_goes_by_the_games_own_word(as_owner, game, name):
    match = play_on(as_owner, start(as_owner, game), 3)
    board = as_owner.get(f"/play/{match['id']}/").text
    assert f'<li class="round">{name} 1</li>' in board
    assert f'<li class="when">{name} 1 · ' in board
    assert re.search(f"{name} 1.* · just now", " ".join(as_owner.get("/play/").text.split()))


@pytest.mark.parametrize(
    ("game", "given", "others"),
    [
        ("shards", {}, ["Health 50 /50", "Mastery 0 /30"]),
        (
            "shards",
            {"mode": "boss"},
            ["Health 50 /50", "Mastery 0 /30", "Boss Health 90 /90", "Boss Mastery 0 /30"],
        ),
        ("shards", {"mode": "alliance"}, ["Health 50 /50", "Mastery 0 /30"] * 4),
        ("altered", {}, ["Mana ready 0 /0", "Steps (7 to win) 0"]),
    ],
)
def test_the_others_main_counters_are_marked_to_stay_in_sight(as_owner, game, given, others):
    match = play_on(as_owner, start(as_owner, game, seed=1, **given), 0)
    theirs = as_owner.get(f"/play/{match['id']}/").text.partition('class="mat near"')[0]
    items = re.findall(r'(?s)<li class="score".*?</li>', theirs)
    assert [" ".join(strip_tags(re.sub("<ins.*</ins>", "", i)).split()) for i in items] == others


@pytest.mark.parametrize("game", games_with_engines())
def test_a_games_score_names_counters_that_its_board_draws(as_owner, game):
    engine = registry.engine(game)
    boards = [play_scenario(engine, each).closing for each in scenarios(game).values()]
    drawn = {counter.key for board in boards for counter in board.counters}
    match = play_on(as_owner, start(as_owner, game, seed=3), 5)
    drawn |= {counter["key"] for counter in match["board"]["counters"]}
    assert set() < {score.counter for score in engine.layout.score} <= drawn


@pytest.mark.parametrize(
    ("mode", "players", "headline"),
    [
        ("boss", ["random", "random"], "The team loses"),
        ("nemesis", ["random"], "Random 1 loses"),
    ],
)
def test_a_defeat_by_the_game_looks_and_reads_like_one(as_owner, mode, players, headline):
    match = start(as_owner, "shards", mode=mode, players=players, seed=1)
    assert advance(as_owner, match, until="choice").json()["result"]["winners"] == []
    page = as_owner.get(f"/play/{match['id']}/").text
    assert re.search(rf'"ending" data-tone="bad"[^>]*>\s*<h2>.*#skull.* {headline}</h2>', page)
    assert headline in as_owner.get("/play/").text


@pytest.mark.parametrize(
    ("winners", "tied", "is_co_op", "reader", "shown"),
    [
        ((), False, False, 0, ("It is a tie", "scales")),
        ((), True, True, 0, ("It is a tie", "scales")),
        ((), False, True, 0, ("The team loses", "skull")),
        ((1,), False, False, 0, ("Ben wins", "skull")),
        ((1,), False, False, 1, ("Ben wins", "crown")),
        ((1,), False, False, None, ("Ben wins", "crown")),
    ],
)
def test_only_a_win_has_a_crown(winners, tied, is_co_op, reader, shown):
    assert ending(Result(winners, "", tied=tied), ["Ana", "Ben"], is_co_op, reader)[:2] == shown


def test_a_link_preselects_a_deck_in_the_place_and_mode_that_take_it(as_owner, deck):
    assert f'value="{deck.pk}" selected' in as_owner.get("/play/", {"deck": deck.pk}).text
    local = Deck.objects.get(game="troopers", format="local-1-2")
    form = as_owner.get("/play/", {"game": "troopers", "deck": local.pk}).context["form"]
    assert (form["mode"].value(), form["table_deck"].value()) == ("mission-1-2", local.pk)


def test_an_illegal_deck_is_refused_with_the_reason(as_owner, short_deck):
    assert "t legal in Standard" in as_owner.get("/play/", {"deck": short_deck.pk}).text
    refused = as_owner.post("/play/?game=altered", {**DUEL, "deck0": short_deck.pk})
    assert refused.status_code == 422
    assert "t legal in Standard" in refused.text
    assert not Match.objects.exists()


def test_another_mode_shows_its_own_seats_and_starts_nothing(as_owner):
    typed = {"mode": "team-3v3", "reload": "", "name0": "Ana"}
    page = as_owner.post("/play/?game=shards", typed, follow=True)
    assert len(page.redirect_chain) == 1
    assert 'name="player5"' in page.text
    assert 'value="Ana"' in page.text
    assert not Match.objects.exists()


def test_a_game_without_an_engine_points_to_its_walk_through(stranger, monkeypatch):
    monkeypatch.setattr(registry, "engine", lambda slug: None)
    assert 'href="/altered/turn/"' in stranger.get("/play/?game=altered").text
    assert stranger.get("/play/guide/altered/").url == "/altered/turn/"


def test_a_decks_buttons_appear_when_it_is_legal(as_owner, as_other, deck, short_deck):
    assert f"/play/tests/new/?deck={deck.pk}" in as_owner.get(f"/play/deck/{deck.pk}/").text
    assert "Once the deck is legal" in as_owner.get(f"/play/deck/{short_deck.pk}/").text
    assert as_other.get(f"/play/deck/{deck.pk}/").status_code == 404


def test_a_deck_says_which_cards_wont_run(as_owner, deck):
    deck.cards = [*deck.cards, ["ALT_CORE_B_MU_06_U_123", 1]]
    deck.save()
    assert "1 card isn&#x27;t fully simulated" in as_owner.get(f"/play/deck/{deck.pk}/").text


@pytest.mark.parametrize("game", games_with_engines())
def test_the_guide_writes_nothing_until_begun_then_coaches_to_its_outro(stranger, game):
    assert stranger.get(f"/play/guide/{game}/").status_code == 200
    assert not User.objects.exists()
    page = stranger.post(f"/play/guide/{game}/", follow=True)
    match, coaching = Match.objects.get(), guide(game)
    said = [page.context["coach"]]
    while match.round < 2:
        options = options_on(page)
        page = press(stranger, match, **({"option": options[-1]} if options else {"go": "phase"}))
        said.append(page.context["coach"])
        match.refresh_from_db()
    assert said[0].startswith(coaching.intro)
    assert set(said) & set(coaching.notes.values())
    assert said[-1] == coaching.outro


@pytest.mark.parametrize("game", games_with_engines())
@pytest.mark.slow
def test_the_guide_tells_each_note_once_and_again_on_going_back(stranger, game):
    page = stranger.post(f"/play/guide/{game}/", follow=True)
    match, coaching = Match.objects.get(), guide(game)
    said, asked = {}, {}
    while match.round < 3:
        step, choice = match.last_step, page.context.get("asked")
        said.setdefault(step, page.context["coach"])
        asked.setdefault(step, choice and choice.question.rule)
        options = options_on(page)
        page = press(stranger, match, **({"option": options[-1]} if options else {"go": "step"}))
        match.refresh_from_db()
    for key, note in {**coaching.notes, "outro": coaching.outro}.items():
        later = [step for step, text in said.items() if note in text][1:]
        assert all(asked[step - 1] == asked[step] == key for step in later), note
    assert coaching.outro in said.values()
    for step, text in said.items():
        assert stranger.get(match.get_absolute_url(), {"step": step}).context["coach"] == text


@pytest.mark.parametrize(
    ("game", "mode"),
    [(g, m.slug) for g in games_with_engines() for m in registry.engine(g).modes if m.phases],
)
def test_the_phase_track_has_a_modes_own_phases_where_they_are_played(as_owner, game, mode):
    players = ["bot"] * registry.engine(game).mode(mode).seats[0]
    match, played = start(as_owner, game, mode=mode, seed=2, players=players), []
    while Match.objects.get().round < 2:
        page = as_owner.get(match["url"]).context["phases"]
        played += re.findall('aria-current="step">([^<]+)', page) if "round" in page else []
        match = advance(as_owner, match, until="phase").json()
    assert re.findall("<li (?:aria[^>]*)?>([^<]+)", page) == list(dict.fromkeys(played))


def test_the_start_form_shows_main_options_unfolded_and_links_each_ones_rule(stranger):
    shown, folded = stranger.get("/play/?game=shards&mode=boss").text.split("<summary>Options")
    assert re.findall(r'<select name="boss-(\w+)"', shown) == ["boss", "difficulty", "chapter"]
    assert "/shards/rules/coop.difficulty/" in shown
    assert "/shards/rules/variant.destiny-row/" in folded
    stranger.post("/play/?game=shards", {**DUEL, "duel-chapter": "4"})
    assert kit_of(Match.objects.get().pk).setup.options["chapter"] == 4


def test_cards_shown_by_name_become_cards_while_one_of_them_must_be_chosen(as_owner):
    options = {"chapter": 5, "masters": "random"}
    match = play_on(as_owner, start(as_owner, "shards", seed=1, options=options), 0)
    laid_out = "<span>Destinies set aside</span>"
    page = as_owner.get(match["url"]).text
    assert (
        page.count(laid_out),
        len(re.findall(r' offered"[^>]*>\s*<\w+ class="mini"', page)),
    ) == (1, 3)
    play_on(as_owner, match, 1)
    page = as_owner.get(match["url"]).text
    assert laid_out not in page
    assert "<strong>Destinies set aside</strong>" in page


def test_a_small_card_keeps_its_symbols_and_escapes_its_text(db):
    card = CardFacts("X", "X", "ally", text="<i> [Unify] {M}10: Gain 5." + " And more." * 30)
    html = Pieces(get_game("shards"), {"X": card}, ["Al"]).row([Piece("X")], ())
    text = re.search(r"(?s)<small[^>]*>\s*<span>(.*)</span>\s*</small>", html)[1]
    symbol = '<span class="unbroken"><b class="symbol".*</b>10:</span>'
    assert re.fullmatch(rf"&lt;i&gt; <b>Unify</b> {symbol} Gain 5\.( And more\.){{30}}", text)


def test_a_target_is_offered_with_its_health_and_lights_its_seat(as_owner):
    match = play_on(as_owner, start(as_owner, "shards", mode="free-for-all", seed=1), 0)
    while not match["choice"]["prompt"].startswith("Assign"):
        match = play_on(as_owner, match, 1)
    assert re.fullmatch(
        r"\d+ damage to Bot 2, on \d+ Health", match["choice"]["options"][0]["label"]
    )
    assert match["choice"]["options"][0]["to"] == ["seat:1"]
    assert 'data-place="seat:1"' in as_owner.get(match["url"]).text


@pytest.mark.parametrize(
    ("game", "mode"), [(g, m.slug) for g in games_with_engines() for m in registry.engine(g).modes]
)
def test_the_board_draws_every_mode_with_a_button_for_each_option(as_owner, game, mode):
    match = play_on(as_owner, start(as_owner, game, mode=mode, seed=2), choices=6)
    page = as_owner.get(match["url"])
    assert options_on(page) == [option["id"] for option in match["choice"]["options"]]
    assert page.text.count('class="who"') == len(match["players"])
    assert f"/{game}/rules/{match['choice']['rule']}/" in page.text


def test_a_choice_runs_on_to_the_next_unless_single_steps_are_asked_for(as_owner):
    lengths = {}
    for flow in ("on", "off"):
        asked = play_on(as_owner, start(as_owner, "altered", seed=1), choices=3)
        match = Match.objects.get(pk=asked["id"])
        press(as_owner, match, option=asked["choice"]["options"][-1]["id"], flow=flow)
        match.refresh_from_db()
        lengths[flow] = match.last_step - asked["last_step"]
    assert lengths["off"] == 1 < lengths["on"]


def test_choosing_otherwise_in_the_past_branches_and_keeps_the_old_match(as_owner):
    fork = play_on(as_owner, start(as_owner, "altered", seed=1), choices=0)
    old = play_on(as_owner, fork, choices=5)
    past = as_owner.get(old["url"], {"step": fork["last_step"]})
    first, *_, last = options_on(past)
    assert past.context["asked"].taken == first
    form = {"step": fork["last_step"], "past": "yes"}
    as_owner.post(old["url"], {**form, "option": last})
    branch = Match.objects.get(branched_from=old["id"])
    assert as_owner.get(branch.get_absolute_url()).status_code == 200
    assert as_owner.api("GET", f"matches/{old['id']}/").json() == old
    assert as_owner.post(old["url"], {**form, "option": "nonsense"}).status_code == 422
    assert Match.objects.count() == 2


def test_strides_through_the_past_land_where_the_live_ones_did(as_owner):
    match, stops = start(as_owner, "altered", seed=1, players=["bot", "bot"]), [0]
    for _ in range(12):
        match = advance(as_owner, match, until="phase").json()
        stops.append(match["last_step"])
    for here, there in pairwise(stops):
        assert (
            as_owner.get(match["url"], {"step": here, "go": "phase"}).context["look"].step == there
        )


def test_a_stale_page_gets_a_409_with_the_fresh_board(as_owner):
    match = start(as_owner, "altered")
    advance(as_owner, match)
    page = as_owner.post(match["url"], {"version": 1, "go": "step"}, headers=HTMX)
    assert page.status_code == 409
    assert 'name="version" value="2"' in page.text


def test_only_the_owner_shares_deals_again_or_deletes(as_owner, as_other):
    url = start(as_owner, "altered", decks=["altered-muna", "altered-lyra"])["url"]
    for end in ("", "share/", "again/", "delete/"):
        assert as_other.post(url + end).status_code == 404
    assert f"{url}?step=0" in as_owner.post(f"{url}share/", {"shared": "yes"}, follow=True).text
    again = as_owner.post(f"{url}again/").url
    as_owner.post(f"{url}delete/")
    left = Match.objects.get()
    assert (left.get_absolute_url(), left.title) == (again, "Muna starter against Lyra starter")


@pytest.mark.parametrize("game", games_with_engines())
@pytest.mark.slow
def test_every_scenario_plays_in_a_fragment_and_writes_nothing(stranger, game):
    for name, step in product(scenarios(game), (0, 999)):
        page = stranger.get(f"/play/watch/{game}/{name}/", {"step": step}, headers=HTMX)
        assert page.status_code == 200
        assert re.match(r'\s*<div class="watch panel">\s*<link rel="stylesheet"', page.text)
    assert "<html" in stranger.get(f"/play/watch/{game}/{name}/").text
    assert stranger.get(f"/play/watch/{game}/nothing/").status_code == 404
    assert not User.objects.exists()


def test_what_changed_tells_a_new_card_from_a_changed_one_and_from_its_twin():
    wolf, hurt, owl = Piece("wolf"), Piece("wolf", marks=("1 damage",)), Piece("owl")
    changes = compare([hurt, wolf, owl], before=[wolf, wolf])
    assert [change for change, _ in changes] == ["changed", "", "new"]


def test_the_builder_names_the_decks_format(as_owner, deck):
    heading = as_owner.get(f"{deck.get_absolute_url()}build/").text.split("<h1>")[0]
    assert heading.split()[-2:] == ["Standard", "</p>"]
