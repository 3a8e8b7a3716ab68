"""A wrong answer must not look sure."""

import pytest

from games import registry
from rules.library import all_games, get_game
from rules.search.results import Results

pytestmark = pytest.mark.django_db


def ask(slug, text):
    return Results([get_game(slug)], text)


@pytest.mark.parametrize(
    ("slug", "text", "rule"),
    [
        ("shifters", "my support guy wants to change era on his own", "move.escort"),
        ("troopers", "my trooper got killed what now", "defeat.troopers"),
        ("shards", "can I attack two players at once", "attack.assign"),
        ("shards", "can I attack two players at once in bloodbath", "variant.bloodbath"),
        ("shards", "does a champion that I kill come back", "play.attack-champion"),
        ("shards", "does a champion that I kill come back in solo", "nemesis.champions"),
    ],
)
def test_the_base_game_answers_unless_a_mode_is_named(slug, text, rule):
    assert ask(slug, text).rules[0].item.slug == rule


def test_a_modes_rule_is_never_the_answer_to_a_question_that_names_no_mode():
    found = ask("shards", "can I restore my friend's life")
    assert "coop.healing" in [hit.item.slug for hit in found.rules[:3]]
    assert found.answer is None
    assert ask("shards", "can I heal my teammate").answer.item.slug == "coop.healing"


@pytest.mark.parametrize("slug", registry.slugs())
def test_every_mode_has_rules(slug):
    game = get_game(slug)
    for start in game.spec.mode_words:
        assert any(f"{rule}.".startswith(f"{start}.") for rule in game.rules), start


@pytest.mark.parametrize(
    "text",
    [
        "can I eat pizza during my turn",
        "card",
        "what happens if I cheat",
        "what is the best deck to buy",
    ],
)
def test_a_doubtful_search_lists_candidates_and_no_answer(client, text):
    page = client.get("/search/", {"q": text, "game": "altered"}).text
    assert "Rules that may help" in page
    assert "<article" not in page.partition("Rules that may help")[0]


def test_a_question_that_each_game_answers_in_its_own_way_has_no_one_answer():
    assert Results(list(all_games().values()), "who goes first").answer is None
    assert ask("shards", "who goes first").answer.item.slug == "setup.first-player"


def test_the_answer_gives_the_makers_number_and_not_ours(client, altered):
    rule = altered.rules["status.fleeting"]
    page = client.get("/search/", {"q": "what does fleeting do", "game": "altered"}).text
    assert f"Official rule: {rule.source}" in page
    assert f"Rule {rule.number}" not in page


def test_an_unofficial_rule_has_no_official_number(client):
    page = client.get("/search/", {"q": "keyword.temple", "game": "altered"}).text
    assert "Source: Unofficial" in page
    assert "Official rule" not in page


@pytest.mark.parametrize("number", ["2.4.5", "rule 2.4.5.a"])
def test_an_official_number_finds_the_rule_that_cites_it(number):
    assert ask("altered", number).answer.item.slug == "status.boosted"


@pytest.mark.parametrize(
    "rule",
    [
        *("keyword.unify", "keyword.dominion", "keyword.echo", "keyword.inspire"),
        *("ingeminex.rewards", "setup.shard-masters", "card.starters"),
    ],
)
def test_shards_marks_what_comes_from_a_fans_implementation(client, rule):
    page = client.get(f"/shards/rules/{rule}/").text
    assert "<strong>Unverified.</strong>" in page
    assert 'href="/credits/#shards"' in page.partition("Unverified.")[2].partition("</p>")[0]


def test_a_candidate_for_a_question_starts_with_the_sentence_that_answers():
    [line] = ask("shards", "can I attack two players at once").rule_lines(1)
    assert line.text.startswith("Share out your remaining Power")
