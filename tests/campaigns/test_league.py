import pytest

from decks.models import Deck
from rules.library import get_game
from rules.one_offs.entering import enter
from tests.campaigns.conftest import FilledIn, joined, sure, words


def test_the_form_ticks_nobody_unless_there_is_no_other_choice(league, start):
    for table, players in ((league, None), (start("altered", "league"), ["Ana", "Bo"])):
        fields = FilledIn(table.visitor.get(f"{table.url}record/result/")).fields
        assert (fields.get("players"), fields.get("winners")) == (players, None)


@pytest.mark.parametrize(
    ("players", "winners", "question"),
    [
        (["Ana", "Bo"], ["Ana", "Bo"], "would each get a win"),
        (["Ana"], ["Ana"], "Ana has no opponent"),
        (["Ana", "Bo", "Cy"], ["Ana"], "isn't usually played by 3"),
        (["Ana", "Bo"], [], "this counts as a draw"),
    ],
)
def test_the_page_asks_about_an_unlikely_result_and_the_api_takes_it(
    league, players, winners, question
):
    result = {"players": players, "winners": winners}
    asked = league.fill("record/result/", **result)
    assert (question in words(asked), league.statuses) == (True, [])
    league.fill("record/result/", sure=sure(asked), **result)
    league.add("result", **result)
    assert league.statuses == ["counts", "counts"]


def test_a_likely_result_is_saved_at_once(league, start):
    league.fill("record/result/", players=["Bo", "Cy"], winners=["Cy"])
    league.fill("record/result/", players=["Bo", "Cy"], nobody="on")
    solo = start("troopers", "league")
    solo.fill("record/result/", players=["Bo"], nobody="on")
    said = [each["summary"] for each in league.state["entries"] + solo.state["entries"]]
    assert said == ["Cy beat Bo", "Bo and Cy drew", "Bo lost"]


def test_real_results_come_before_play_on_the_site(league):
    page = league.page()
    assert page.index("Record a result") < page.index("Standings") < page.index("Bots play")


def test_an_attached_deck_shows_its_verdict_as_it_stands_today(league, owner):
    starter = Deck.objects.ready().filter(game="altered", format="standard").first()
    deck = Deck.objects.create(owner=owner, game_id="altered", name="Mine", cards=starter.cards)
    league.fill("record/deck/", player="Ana", deck=deck.pk)
    assert "Mine · Standard Legal" in league.page()
    Deck.objects.filter(pk=deck.pk).update(cards=starter.cards[:5])
    problem = league.visitor.api("GET", f"decks/{deck.pk}/").json()["verdict"]["problems"][0]
    assert problem["message"] in league.page()
    others = joined(league, "view").get(league.url)
    assert "Mine · Standard Not legal" in words(others)
    assert (problem["message"] in words(others), deck.pk in others.text) == (False, False)


def test_an_outsiders_private_deck_is_not_judged(league, other):
    deck = Deck.objects.create(owner=other, game_id="altered", name="Secret")
    league.add("deck", player="Ana", name="Guess", deck=deck.pk)
    assert "Guess (deleted or private)" in league.page()


def test_a_deck_is_judged_with_its_owners_uniques_whoever_looks(league, other, as_other):
    code, stats = "ALT_CORE_B_AX_04_U_1", {"reserve": 1, "forest": 1, "mountain": 1, "water": 1}
    enter(get_game("altered"), other.pk, code, cost=2, stats=stats, faction="axiom")
    deck = Deck.objects.create(owner=other, game_id="altered", name="U", cards=[[code, 1]])
    joined(league, "edit", as_other)
    league.add("deck", player="Ana", name="U", deck=deck.pk)
    verdict = league.visitor.get(league.url).context["standings"][0]["judged"].verdict
    assert "entered" in [warning.code for warning in verdict.warnings]
