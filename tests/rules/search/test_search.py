import random
import re

import pytest

from cardsite import limits
from games import registry
from rules.library import all_games, get_game
from rules.models import CardRuling, Rule
from rules.prose import plain_text
from rules.search.finding import find_rules
from rules.search.query import Query
from rules.search.results import Results
from rules.search.snippets import snippet
from rules.search.words import stem

pytestmark = pytest.mark.django_db


def found(text, slug=""):
    games = [get_game(slug)] if slug else list(all_games().values())
    return [hit.item for hit in find_rules(games, Query(text))]


@pytest.mark.parametrize(
    ("slug", "text", "rule"),
    [
        ("", "can shields protect champions", "faq.shield-champions"),
        ("", "Can Shields protect Champions?", "faq.shield-champions"),
        ("", "what does fleeting do", "status.fleeting"),
        ("", "mercenery", "card.mercenary"),
        ("", "sabbotage", "keyword.sabotage"),
        ("", "mercen", "card.mercenary"),
        ("altered", "resup", "keyword.resupply"),
        ("altered", "graveyard", "zone.discard"),
        ("altered", "gravyard", "zone.discard"),
        ("altered", "tap", "status.exhausted"),
        ("shards", "hp", "resource.health"),
        ("shifters", "redraw", "setup.mulligan"),
        ("shifters", "honour", "card.attributes"),
        ("altered", "aérolith", "keyword.aerolith"),
        ("altered", "deck.rares", "deck.rares"),
    ],
)
def test_the_right_rule_comes_first(slug, text, rule):
    assert found(text, slug)[0].slug == rule


@pytest.mark.parametrize("slug", registry.slugs())
def test_a_glossary_term_finds_its_rule_first(slug):
    terms = get_game(slug).terms
    assert [term.name for term in terms if found(term.name, slug)[:1] != [term.rule]] == []


@pytest.mark.parametrize(
    "spellings",
    [
        "colour color",
        "defence defense",
        "centre center",
        "organised organized",
        "neighbours neighbors",
        "travelling traveling",
        "grey gray",
        "bought buy",
        "three 3",
    ],
)
def test_spellings_and_forms_share_a_stem(spellings):
    assert len(set(map(stem, spellings.split()))) == 1


def test_a_number_finds_that_rule_in_each_game():
    assert [rule.number for rule in found("Rule 2.1", "altered")] == ["2.1"]
    assert {rule.game_id for rule in found("2.1")} == set(registry.slugs())


def test_a_quoted_phrase_must_appear_as_it_is():
    rules = found("“banish pile”", "shards")
    assert len(rules) > 2
    assert all("banish pile" in plain_text(rule.body).lower() for rule in rules)
    assert found('"pile banish"', "shards") == []


@pytest.mark.parametrize("slug", ["shards", "shifters", "tbdtcg"])
def test_naming_a_game_puts_it_first(slug):
    for name in (slug, get_game(slug).name):
        best = found(f"who goes first in {name}?")[0]
        assert (best.game_id, best.slug) == (slug, "setup.first-player")


def test_a_word_of_one_game_is_no_typo_in_another():
    assert {rule.game_id for rule in found("mastery")} == {"shards"}


def test_a_new_rule_is_found_at_once():
    assert found("quokka", "shards") == []
    rule = Rule.objects.create(game_id="shards", slug="q", position=999, title="Quokkas", body="")
    assert found("quokka", "shards") == [rule]


def test_the_api_answers_with_rules_in_one_query(stranger, django_assert_num_queries):
    asked = {"q": "can shields protect champions", "game": "shards"}
    stranger.api("GET", "rules/search/", asked)
    with django_assert_num_queries(1):
        best = stranger.api("GET", "rules/search/", asked).json()["results"][0]
    assert best["url"] == "/shards/rules/faq.shield-champions/"
    assert best["text"].startswith("A Shield stops damage")


def test_an_unknown_game_and_an_overlong_search_are_refused(stranger):
    assert stranger.api("GET", "rules/search/", {"q": "a", "game": "chess"}).status_code == 404
    asked = {"q": "a" * (limits.QUERY_LENGTH + 1)}
    refusal = stranger.api("GET", "rules/search/", asked)
    assert (refusal.status_code, "at most 500" in refusal.json()["detail"]) == (400, True)
    assert "at most 500 characters" in stranger.get("/search/", asked).text


def test_any_input_is_safe(stranger):
    pieces = [
        *"\"'()*:\\\0%_.-+ ßİ½\u0301😀",
        "hero's",
        "AND",
        "<script>",
        "the",
        "draw",
        "1.1",
        "ﷺ",
    ]
    dice = random.Random(1)
    texts = ["".join(dice.choices(pieces, k=dice.randint(2, 9))) for _ in range(40)]
    for text in ("", *pieces, *texts, '"the"', '"a a"', "x" * 500, "draw " * 100):
        for path in (
            "/api/v1/rules/search/",
            "/api/v1/search/",
            "/search/",
            "/search/suggestions/",
        ):
            answer = stranger.get(path, {"q": text, "game": dice.choice(["", "altered"])})
            assert answer.status_code == 200, text
            assert "<script>" not in answer.text or path.startswith("/api/")


def test_a_snippet_starts_at_the_sentence_that_matches():
    text = "Nothing here. Two <Shields> add up. And so on."
    assert snippet(text, {"shield"}) == "… Two &lt;<mark>Shields</mark>&gt; add up. And so on."


def test_the_page_shows_the_whole_answer_then_other_games(client):
    page = client.get("/search/", {"q": "who goes first", "game": "shards"}).text
    here, _, elsewhere = page.partition("<main")[2].partition("In other games")
    assert "turns then pass clockwise" in here
    assert set(re.findall(r'href="/(\w+)/rules/', here)) == {"shards"}
    assert "shards" not in re.findall(r'href="/(\w+)/rules/', elsewhere)
    assert "setup.first-player" in elsewhere


def test_no_result_offers_near_terms(client):
    page = client.get("/search/", {"q": "sbtaoge", "game": "altered"}).text
    assert "Nothing in Altered matches that" in page
    assert ">Sabotage</a>" in page


def test_a_players_word_shows_the_glossarys_entry(altered):
    [entry] = Results([altered], "graveyard").terms
    assert (entry.kind, entry.url) == ("Glossary", "/altered/rules/zone.discard/")


@pytest.mark.parametrize("text", ["Fungal Hermit", "fungal her", "fungel hermit"])
def test_a_cards_name_puts_the_card_first(text):
    first = Results(list(all_games().values()), text).best_lines()[0]
    assert (first.kind, re.sub("<.*?>", "", first.title)) == ("Card", "Fungal Hermit")


def test_cards_are_found_by_their_text_after_the_rule(altered):
    results = Results([altered], "sabotage")
    assert not results.names_a_card
    assert results.cards
    assert all("Sabotage" in hit.item.text + hit.item.footer for hit in results.cards)


def test_card_rulings_are_found(client, altered):
    card = altered.catalogue.cards[0]
    CardRuling.objects.create(
        game_id="altered",
        card_id=altered.catalogue.ids[card.code],
        question="May a quokka join?",
        answer="Only at [Noon].",
    )
    page = client.get("/search/suggestions/", {"q": "can a quokka join at noon"}).text
    assert f'href="{altered.card_url(card.code)}#rulings"' in page
    assert "Only at <mark>Noon</mark>." in page
