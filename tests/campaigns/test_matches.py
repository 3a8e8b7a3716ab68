import random

import msgspec
import pytest

from games.engine.base import Result
from play.models import Match
from play.playing import Play


def started(table, **body):
    answer = table.visitor.api("POST", f"{table.path}matches/", body)
    assert answer.status_code == 201, answer.json()
    return Play.of(Match.objects.get(pk=answer.json()["id"]))


def offers(table):
    return table.visitor.api("GET", f"{table.path}matches/").json()["results"]


def end(play, *result):
    Match.objects.filter(pk=play.match.pk).update(result=msgspec.to_builtins(Result(*result)))


def way_back(play):
    return play.match.back_path.replace("{match}", play.match.pk)


def test_a_mission_is_played_with_the_campaigns_deck_and_its_result_is_logged(missions):
    missions.add("attempt", result="won")
    missions.add("deck-change", remove={"Doc": 1})
    play, rng = started(missions), random.Random(3)
    cards = {card.code for card, _ in play.kit.setup.decks[0].cards}
    assert (play.match.mode, "TT-C9" in cards, "TT-C5" in cards) == ("mission-1-2", True, False)
    assert missions.visitor.get(way_back(play)).url == missions.url

    while play.match.result is None:
        question = play.open_choice() and play.run.question(play.open_choice())
        option = rng.choice(question.options).id if question else None
        play.advance(play.match.version, option, "choice")
        play = Play.of(play.match)
    [offer] = offers(missions)
    missions.add(**offer["entry"])
    attempts = missions.progress["eras"][0]["missions"][1]["attempts"]
    assert attempts == ["won" if play.match.outcome.winners else "lost"]
    assert offers(missions) == []


def test_a_saga_match_offers_its_winner_and_the_open_objectives_that_it_saw(start):
    saga = start("shards", "saga", ["Ana", "Bo", "Cy"])
    saga.add("skip")
    saga.add("edit-objective", objective="relic-at-20", text="Something else")
    play = started(saga, bots=True)
    assert (play.match.mode, play.kit.setup.options["chapter"]) == ("free-for-all", 2)
    assert (play.match.names, play.match.players) == (["Ana", "Bo", "Cy"], ["human", "bot", "bot"])

    end(
        play,
        (1,),
        "The last one standing.",
        ((0, "recruit-relic"), (1, "relic-at-20"), (1, "warp")),
    )
    assert "Log the result" in saga.visitor.get(saga.url).text
    initial = saga.visitor.get(way_back(play)).context["form"].initial
    assert (initial["winner"], initial["objectives"]) == ("Bo", ["recruit-relic"])
    saga.visitor.post(way_back(play), initial)
    assert saga.refresh()["entries"][-1]["match"] == play.match.pk
    assert "Log the result" not in saga.visitor.get(saga.url).text


def test_a_battle_takes_the_teams_boss_leader_difficulty_and_decks(shadow):
    shadow.add("battle", result="won")
    shadow.add("team", leader="Bo", difficulty="heroic")
    shadow.add("deck-change", player="Bo", add={"Kiln Drone": 1})
    play = started(shadow)
    setup = play.kit.setup
    assert (
        setup.options.items()
        >= {"boss": "hollow-choir", "first": "2", "difficulty": "heroic"}.items()
    )
    assert sum(copies for _, copies in setup.decks[1].cards) == 11

    end(play, (), "The boss still stands.")
    shadow.add(**offers(shadow)[0]["entry"])
    assert shadow.progress["scene"]["id"] == "ambush"


def test_the_end_of_the_story_unlocks_its_mode(shadow):
    shadow.add("battle", boss="Talos", result="won", ends=True)
    answer = shadow.post("play/")
    assert answer.url == Match.objects.get().get_absolute_url()
    assert Play.of(Match.objects.get()).kit.setup.options["shadow_champions"] is True
    assert started(shadow).match.back_path == shadow.url


@pytest.mark.parametrize("game", ["altered", "shards", "troopers", "shifters", "tbdtcg"])
def test_a_league_match_is_offered_as_a_result(start, game):
    league = start(game, "league")
    play = started(league)
    end(play, (0,), "Won.")
    league.add(**offers(league)[0]["entry"])
    assert league.progress["headline"] == "Ana leads after 1 game"


def test_a_dismissed_match_is_kept_and_no_longer_offered(saga):
    play = started(saga)
    saga.post(f"matches/{play.match.pk}/", dismiss="")
    assert (offers(saga), Match.objects.count()) == ([], 1)


def test_a_card_that_the_site_lacks_stops_the_match_and_is_named(missions):
    missions.add("deck-change", add={"Golden Scarab": 1})
    answer = missions.visitor.post(f"{missions.url}play/", follow=True)
    assert "know Golden Scarab" in answer.text
    assert not Match.objects.exists()
