import re

import pytest

from games import registry
from games.engine.scenarios import scenarios
from rules.library import get_game
from rules.reference.offline import HEADER

pytestmark = pytest.mark.django_db
PAGES = ("", "rules/", "glossary/", "reference/", "turn/")


def test_the_front_page_leads_to_every_game_and_tool(client, pack):
    page = client.get("/").text
    for path in (*registry.slugs(), "parlour", "decks", "play", "tables", "campaigns"):
        assert f'href="/{path}/"' in page
    assert "Parlour &lt;Game&gt;" in page


@pytest.mark.parametrize("slug", registry.slugs())
def test_every_rule_has_a_page_and_every_link_to_a_rule_resolves(client, slug):
    game = get_game(slug)
    for path in (*PAGES, *(f"rules/{rule_id}/" for rule_id in game.rules)):
        page = client.get(game.url + path)
        assert page.status_code == 200, path
        assert set(re.findall(rf'href="/{slug}/rules/([^"/#]+)/', page.text)) <= set(game.rules)


def test_a_games_home_page_says_how_to_win_and_where_to_start(client, altered):
    page = client.get("/altered/").text
    assert "The first player whose markers meet wins." in page
    assert altered.rules["setup.steps"].title in page
    assert 'href="/play/guide/altered/"' in page
    assert 'href="/decks/?game=altered"' in page
    assert re.findall(r'font-weight="700">(\w+)<', page) == [p.name for p in altered.spec.phases]


def test_a_game_that_is_data_alone_has_every_page_but_no_guided_turn(client, pack):
    for path in (*PAGES, "rules/turn.draw/", "turn/?phase=2"):
        assert client.get(pack.url + path).status_code == 200
    home = client.get(pack.url).text
    assert "/play/guide/" not in home
    assert 'href="/parlour/turn/"' in home


def test_the_walk_through_shows_a_phase_with_its_rules(client, pack):
    first = client.get("/parlour/turn/?phase=nonsense").text
    assert "You must draw." in first
    assert "<summary>Play a card</summary>" in first
    assert "Next: Play" in first
    assert "Start again: Draw" in client.get("/parlour/turn/?phase=99").text


@pytest.mark.parametrize(("old", "status"), [("turn.take", 301), ("Turn.Draw", 301), ("1.1", 302)])
def test_retired_ids_and_numbers_redirect(client, pack, old, status):
    answer = client.get(f"/parlour/rules/{old}/")
    assert (answer.status_code, answer.url) == (status, "/parlour/rules/turn.draw/")


@pytest.mark.parametrize("path", ["/chess/", "/altered/rules/no.such/", "/altered/rules/%00/"])
def test_what_does_not_exist_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_a_rule_lists_its_neighbours_and_the_rules_that_refer_to_it(client, pack):
    page = client.get("/parlour/rules/turn.play/").text
    assert 'rel="prev" href="/parlour/rules/turn.draw/"' in page
    assert 'rel="next" href="/parlour/rules/zone.stock/"' in page
    assert "Draw a card" in page.partition("Related rules")[2].partition("</section>")[0]
    assert "refer to this one" not in client.get("/parlour/rules/turn.draw/").text


def test_a_rule_lists_the_cards_with_its_keyword(client, altered):
    page = client.get("/altered/rules/keyword.sabotage/").text
    cards = altered.catalogue.cards
    shown = {card.name for card in cards if f'href="{altered.card_url(card.code)}"' in page}
    assert shown == {card.name for card in cards if "[Sabotage]" in card.text + card.footer}
    assert shown


def test_a_rule_offers_its_scenarios(client):
    scenario = next(iter(scenarios("troopers").values()))
    page = client.get(f"/troopers/rules/{scenario.rules[0]}/").text
    assert f'hx-get="/play/watch/troopers/{scenario.id}/"' in page


def test_an_edited_rule_shows_at_once(client, pack):
    client.get("/parlour/rules/zone.stock/")
    rule = pack.rules["zone.stock"]
    rule.body = "It lies face up."
    rule.save()
    assert "It lies face up." in client.get("/parlour/rules/zone.stock/").text


@pytest.mark.parametrize("path", ["/", "/shards/rules/", "/shards/rules/turn.order/"])
def test_a_page_seen_before_takes_one_query(as_owner, path, django_assert_num_queries):
    as_owner.get(path)
    with django_assert_num_queries(1):
        as_owner.get(path)


def test_only_reference_pages_may_be_kept_offline(as_owner, altered):
    assert as_owner.get("/altered/rules/")[HEADER] == altered.revision
    for path in ("/account/", "/decks/", "/search/?q=draw"):
        assert HEADER not in as_owner.get(path)


def test_the_api_lists_rules_in_plain_text(stranger, pack):
    listed = stranger.api("GET", "games/parlour/rules/", {"page_size": 2}).json()
    assert (listed["count"], len(listed["results"])) == (3, 2)
    assert listed["results"][1] == {
        "game": "parlour",
        "id": "turn.play",
        "number": "1.2",
        "chapter": "Playing",
        "title": "Play a card",
        "text": "Card · Worth\nAce · 11",
        "url": "/parlour/rules/turn.play/",
    }


def test_the_api_gives_one_rule_and_the_glossary(stranger, pack):
    rule = stranger.api("GET", "games/parlour/rules/turn.take/").json()
    assert (rule["id"], rule["refers_to"], rule["referred_to_by"]) == (
        "turn.draw",
        ["turn.play"],
        [],
    )
    assert stranger.api("GET", "games/parlour/rules/9.9/").status_code == 404
    [term] = stranger.api("GET", "games/parlour/glossary/").json()["results"]
    assert (term["name"], term["rule"]) == ("Stock", "zone.stock")
