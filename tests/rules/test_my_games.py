import html

import pytest

from cardsite.accounts.models import User
from decks import collection, editing
from rules.library import all_games
from rules.my_games import COOKIE
from tests.decks.building import KELON, starter

LISTS = ("/", "/decks/", "/decks/new/", "/decks/gallery/", "/decks/collection/")


def choose(visitor, *slugs):
    return visitor.post("/settings/?next=/decks/", {"games": slugs})


def games_on(visitor, path):
    page = visitor.get(path, follow=True).text
    return {slug for slug, game in all_games().items() if game.name in page}


def test_lists_show_only_the_chosen_games_and_the_way_to_the_others(stranger):
    assert choose(stranger, "shards", "tbdtcg").url == "/decks/"
    assert not User.objects.exists()
    for path in LISTS:
        assert games_on(stranger, path) == {"shards", "tbdtcg"}, path
        assert "More games" in stranger.get(path, follow=True).text, path
    stranger.post("/settings/", {"games": "shards", "all": "1"})
    assert games_on(stranger, "/") == all_games().keys()


def test_what_a_user_owns_and_a_direct_link_stay(altered, owner, as_owner):
    editing.create(altered, owner, starter(), name="Robots", sharing="public")
    collection.change(altered, owner, KELON, 2, relative=False)
    choose(as_owner, "shards")
    assert "Robots" in as_owner.get("/decks/").text
    assert "Robots" not in as_owner.get("/decks/gallery/").text
    assert "Robots" in as_owner.get("/decks/gallery/?game=altered").text
    assert 'href="/decks/collection/altered/"' in as_owner.get("/decks/collection/shards/").text


@pytest.mark.parametrize("cookie", ["", "chess", "..%00"])
def test_a_choice_of_no_known_game_shows_all(stranger, cookie):
    stranger.cookies[COOKIE] = cookie
    assert games_on(stranger, "/") == all_games().keys()


@pytest.mark.parametrize("way_back", ["//elsewhere.example/", "https://elsewhere.example/", "/\n"])
def test_saving_leads_only_to_a_page_of_the_site(stranger, way_back):
    assert stranger.post("/settings/", query_params={"next": way_back}).url == "/settings/"


def test_the_credits_hold_each_games_sources_and_its_home_links_them(stranger):
    page = html.unescape(stranger.get("/credits/").text)
    assert "PolluxTroy0" in page
    for slug, game in all_games().items():
        home = html.unescape(stranger.get(game.url).text)
        assert game.spec.cards_note in page
        assert game.spec.cards_note not in home
        assert f'id="{slug}"' in page
        assert f'href="/credits/#{slug}"' in home
