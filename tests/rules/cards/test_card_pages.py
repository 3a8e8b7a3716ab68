import html
import re

import pytest
from django.utils.html import strip_tags

from games import registry
from rules.faces import inline_text
from rules.library import get_game
from rules.models import Card, CardRuling, Printing

MECHANIC = "ALT_CORE_B_AX_07_C"


def test_the_browser_finds_cards_and_says_how_to_get_the_rest(stranger):
    page = stranger.get("/altered/cards/?q=kelon+t:character").text
    assert "Kelon Elemental" in page
    assert "Foundry Mechanic" not in page
    assert "import_cards altered --download" in page


def test_a_bad_query_is_explained_on_the_page_and_in_the_api(stranger):
    assert "Did you mean “axiom”?" in stranger.get("/altered/cards/?q=f:axion").text
    answer = stranger.api("GET", "games/altered/cards/?q=f:axion")
    assert (answer.status_code, answer.json()["detail"][:10]) == (400, "No faction")


@pytest.mark.parametrize("slug", registry.slugs())
def test_every_example_on_the_help_page_is_a_good_query(stranger, slug):
    page = stranger.get(f"/{slug}/cards/help/").text
    examples = re.findall(rf'href="/{slug}/cards/\?(q=[^"]+)"', page)
    assert len(examples) > 10
    for query in examples:
        answer = stranger.api("GET", f"games/{slug}/cards/?{html.unescape(query)}")
        assert answer.status_code == 200, answer.text


def test_a_cards_page_shows_its_versions_and_rulings_under_any_printings_code(stranger):
    card = Card.objects.get(code=MECHANIC)
    CardRuling.objects.create(game_id="altered", card=card, question="Twice?", answer="<i>No.</i>")
    page = stranger.get("/altered/cards/alt_coreks_b_ax_07_c/").text
    assert "/altered/cards/ALT_CORE_B_AX_07_R1/" in page
    assert "&lt;i&gt;No.&lt;/i&gt;" in page
    assert "Bundled with the site" in page
    details = stranger.api("GET", f"games/altered/cards/{MECHANIC}/").json()
    assert details["rulings"] == [{"question": "Twice?", "answer": "<i>No.</i>"}]


def test_a_unique_has_a_page_that_says_how_it_plays_and_nonsense_has_none(stranger):
    page = stranger.get("/altered/cards/ALT_CORE_B_AX_07_U_12/").text
    assert "Unlisted" in page
    assert re.search("plays as[^<]*Rare", page)
    assert stranger.get("/altered/cards/nonsense/").status_code == 404


def test_markup_is_drawn_as_symbols_and_keywords_and_the_rest_stays_text(altered):
    drawn = inline_text(altered, "{j} <b> [Tough 2], [[Asleep]] #pay {3}#")
    assert 'aria-label="On entering play"' in drawn
    assert 'href="/altered/rules/keyword.tough/"' in drawn
    assert 'href="/altered/rules/status.asleep/"' in drawn
    assert '<span class="changed">pay <b class="symbol">3</b></span>' in drawn
    assert "&lt;b&gt;" in drawn


@pytest.mark.parametrize(
    ("text", "ending"), [("If so, {E}: Gain 2.", ":"), ("{M}15: 5", "15:"), ("{E} : Go.", " :")]
)
def test_a_symbol_stays_on_one_line_with_its_number_and_colon(db, text, ending):
    drawn = inline_text(get_game("shards"), text)
    assert re.search(f'<span class="unbroken"><b class="symbol".*</b>{ending}</span> ', drawn)


def test_sets_go_by_their_names_on_pages_in_filters_and_in_searches(stranger):
    assert "<dd>Base set</dd>" in stranger.get("/shards/cards/FUNGAL-HERMIT/").text
    assert '<option value="horizon">Horizon set</option>' in stranger.get("/shards/cards/").text
    found = stranger.api("GET", "games/shards/cards/").json()["count"]
    by_code, by_name = (
        stranger.api("GET", f"games/shards/cards/?q=set:{word}").json()["count"]
        for word in ("base", '"base+set"')
    )
    assert 0 < by_code == by_name < found


def test_printings_are_listed_once_there_are_several(stranger):
    path, card = f"/altered/cards/{MECHANIC}/", Card.objects.get(code=MECHANIC)
    assert "<h2>Printings" not in stranger.get(path).text
    Printing.objects.create(game_id="altered", card=card, code="X1", set="PROMO")
    sets = re.findall(r"<tr>\s*<td>(.*?)</td>", stranger.get(path).text)
    assert sorted(sets) == ["Beyond the Gates", "PROMO"]


def test_notes_on_sources_are_on_the_credits_page_and_card_pages_link_to_it(stranger):
    for path in ("/shards/cards/", "/shards/cards/FUNGAL-HERMIT/", "/shards/cards/RUST-REGENT/"):
        page = stranger.get(path).text
        assert 'href="/credits/#shards"' in page
        assert "model-transcribed" not in page
        assert (">Unverified</a>" in page) == ("RUST-REGENT" not in path)
    assert re.search("model-transcribed.*practice set of ours", stranger.get("/credits/").text)


def test_a_search_of_plain_words_that_finds_no_name_offers_the_text(stranger):
    page = stranger.get("/altered/cards/?q=draw+a+card").text
    [link] = re.findall(r'href="([^"]+)">Search card text instead', page)
    assert "Baba Yaga" in stranger.get("/altered/cards/" + html.unescape(link)).text
    assert "Search card text instead" not in stranger.get("/altered/cards/?q=cost>99").text


def test_a_stand_in_serial_is_never_shown_as_a_cards_own(stranger):
    assert "Unique #12<" in stranger.get("/altered/cards/ALT_CORE_B_AX_07_U_12/").text
    for tail in ("", "enter/"):
        page = stranger.get(f"/altered/cards/ALT_CORE_B_AX_07_U_65535/{tail}").text
        assert "65535" not in strip_tags(page)


def test_the_api_lists_games_and_pages_of_cards(stranger):
    games = stranger.api("GET", "games/").json()["results"]
    assert [game["slug"] for game in games] == [
        "altered",
        "shards",
        "troopers",
        "shifters",
        "tbdtcg",
    ]
    for game in games:
        assert game["formats"][0]["slug"] == "standard"
        assert game["modes"]
        assert "league" in [campaign["slug"] for campaign in game["campaigns"]]
    cards = stranger.api("GET", "games/altered/cards/?q=-t:token&page_size=100").json()
    assert (cards["count"], len(cards["results"]), bool(cards["next"])) == (126, 100, True)
    assert {"code", "name", "faction", "type", "rarity"} <= cards["results"][0].keys()
