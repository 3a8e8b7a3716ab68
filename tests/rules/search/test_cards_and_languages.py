"""A card's name, code or number finds that card first, and a keyword its rule, in any language."""

import json

import pytest
from django.core.management import call_command

from rules.collector_numbers import looks_like_a_number
from rules.library import all_games, get_game
from rules.models import Game, Printing
from rules.my_games import COOKIE
from rules.search.results import Results
from tests.rules.imports.helpers import bring, printing
from tests.rules.in_french import FRENCH, HERON, bring_french

pytestmark = pytest.mark.django_db


def listed(client, text, **more):
    answer = client.get("/api/v1/search/", {"q": text, **more}).json()
    return [(each["kind"], each["title"]) for each in answer["results"]]


def test_a_name_code_or_number_in_any_language_finds_the_card_first(client):
    bring_french()
    Printing.objects.filter(code=HERON).update(number="BTG-901-C-EN")
    Game.touch("altered")
    for text in ("brass heron", "Héron de Laiton", "heron de lai", HERON.lower(), "BTG-901-C-FR"):
        assert listed(client, text, game="altered")[0][0] == "card", text
    assert listed(client, "HERON DE LAITON")[0] == ("card", "Brass Heron")
    assert listed(client, HERON, lang="fr") == [("card", "Héron de Laiton")]

    suggested = client.get("/search/suggestions/", {"q": "brass heron"}, **FRENCH).text
    assert suggested.index("de Laiton") < suggested.index("<mark>Brass</mark>")
    assert "Ravitaillez" in suggested


def test_a_cards_name_is_never_corrected_and_comes_first_from_another_game(client):
    bring("altered", {"CORE_EN.json": [printing(HERON, "Aether Shard")]})
    assert Results([get_game("altered")], "Aether Shard").rules == []
    in_a_question = Results([get_game("altered")], "can I sabotage aether shard")
    assert in_a_question.rules[0].item.slug == "keyword.sabotage"
    assert not in_a_question.corrections
    for game in ("altered", "shards", ""):
        page = client.get("/search/", {"q": "Aether Shard", "game": game}).text
        results = page.partition('id="results"')[2]
        assert results.partition('href="')[2].startswith(f"/altered/cards/{HERON}/"), game
        assert "We read" not in results


def test_a_card_comes_before_the_term_of_its_name(client):
    assert listed(client, "blaster", game="shards")[:3] == [
        ("card", "Blaster"),
        ("term", "Blaster"),
        ("rule", "What the starting cards do"),
    ]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("fugace", "status.fleeting"),
        ("fuga", "status.fleeting"),
        ("que veut dire Fugace ?", "status.fleeting"),
        ("Verankert", "status.anchored"),
        ("après vous", "keyword.after-you"),
        ("Después de ti", "keyword.after-you"),
        ("coriace 2", "keyword.tough"),
    ],
)
def test_a_keyword_of_another_language_finds_its_term_and_rule(altered, text, rule):
    found = Results([altered], text)
    assert found.answer.item.slug == rule
    assert found.terms[0].url == altered.rule_url(rule)
    assert not found.corrections


def test_the_route_lists_what_the_box_does(client):
    answer = client.get("/api/v1/search/", {"q": "fleeting", "game": "altered"}).json()
    box = client.get("/search/suggestions/", {"q": "fleeting", "game": "altered"}).text
    links = [part.partition('"')[0] for part in box.split('class="hit" href="')[1:]]
    assert [each["url"] for each in answer["results"]] == links[: answer["count"]]
    assert [each["kind"] for each in answer["results"]][:2] == ["term", "rule"]
    assert answer["results"][-1]["kind"] == "card"
    assert listed(client, "") == []
    for bad, status in (({"game": "chess"}, 404), ({"q": "a" * 501}, 400), ({"lang": "xx"}, 400)):
        assert client.get("/api/v1/search/", {"q": "a", **bad}).status_code == status


def test_a_visitors_own_games_are_searched_and_the_others_only_if_those_have_nothing(client):
    client.cookies[COOKIE] = "troopers"
    assert "/shards/rules/" not in client.get("/search/", {"q": "who goes first"}).text
    assert "/shards/rules/" in client.get("/search/", {"q": "ingeminex"}).text


@pytest.mark.slow
def test_every_real_name_code_number_and_keyword_is_found_first(shared):
    folder = shared / "data" / "altered"
    files = [*folder.glob("catalogue*/**/*.json"), *folder.glob("languages/CORE_*.json")]
    call_command("import_cards", "altered", *map(str, files))
    altered, games = get_game("altered"), list(all_games().values())
    printed = [each for file in files for each in json.loads(file.read_text("utf-8"))]
    names = {each["name"]: altered.catalogue.find(each["reference"]).name for each in printed}
    assert len(names) > 1000
    for name, english in names.items():
        found = Results(games, name)
        assert [line.plain_title for line in found.best_lines()[:1]] == [english], name
        assert not any(hit.reading.corrections for hit in found.rules), name
    for each in printed:
        number = each.get("collectorNumber") or ""  # a dozen promos have a note in its place
        for text in (each["reference"], *filter(looks_like_a_number, [number])):
            [line] = Results([altered], text).exact_lines()
            assert line.plain_title == names[each["name"]], text

    keywords = json.loads((folder / "languages" / "keywords.json").read_text("utf-8"))
    for forms in keywords.values():
        rules = {form: Results([altered], form).rules[:1] for form in forms.values()}
        assert len({hits[0].item.slug if hits else form for form, hits in rules.items()}) == 1, (
            forms
        )
