import pytest

from play.friends.company import poll_key
from play.models import Match
from play.playing import Play
from play.sight import Sight
from tests.play.friends.company import begin, look, move, mover, page_of, post
from tests.play.matches import start


def sealed_choice(ana, ben):
    """A game of Shards in which both must keep a Destiny."""
    options = {"chapter": 5, "masters": "random"}
    path = begin(ana, ben, game="shards", options=options)
    assert sorted(look(ana, path)["waiting_for"]) == [0, 1]
    return path


def answer_to(match):
    return {"version": match["version"], "option": match["choice"]["options"][0]["id"]}


def test_a_stranger_and_a_player_out_of_turn_are_refused(duel, ana, ben, cy):
    active = mover(duel, ana, ben)
    idle, before = ben if active is ana else ana, look(active, duel)
    assert look(idle, duel)["choice"] is None
    assert look(idle, duel)["waiting_for"] == [before["seat"]]
    for body in (answer_to(before), {"version": before["version"]}):
        refusal = idle.api("POST", f"{duel}advance/", body)
        assert (refusal.status_code, "isn't your turn" in refusal.json()["detail"]) == (400, True)
    for route in ("advance", "concede", "take-back", "rematch", "reply", "share", "invites/1"):
        assert cy.api("POST", f"{duel}{route}/", answer_to(before)).status_code == 404
    for route in ("", "log/", f"?version={before['version']}"):
        assert cy.get(f"/api/v1/{duel}{route}").status_code == 404
    assert look(active, duel) == before


def test_no_other_seat_and_no_branch_until_the_end_and_then_all_of_them(duel, ana, ben):
    for player, other in ((ana, 1), (ben, 0)):
        assert player.get(f"/api/v1/{duel}?seat={other}").status_code == 400
        assert player.api("POST", f"{duel}branch/", {"step": 1}).status_code == 400
    post(ana, duel, "concede")
    hands = [
        z for z in ben.get(f"/api/v1/{duel}?seat=0").json()["board"]["zones"] if z["key"] == "hand"
    ]
    assert [bool(zone.get("pieces")) for zone in hands] == [True, False]
    branch = ben.api("POST", f"{duel}branch/", {"step": 1}).json()
    assert branch["players"] == ["bot", "human"]
    assert ana.api("GET", f"matches/{branch['id']}/").status_code == 404


def test_sealed_choices_are_answered_from_the_same_version(ana, ben):
    path = sealed_choice(ana, ben)
    hers, his = answer_to(look(ana, path)), answer_to(look(ben, path))
    assert ben.api("POST", f"{path}advance/", his).json()["waiting_for"] == [0]
    assert his["option"].split(":")[1] not in ana.api("GET", path).text
    assert ben.api("POST", f"{path}advance/", his).status_code == 409
    assert ana.api("POST", f"{path}advance/", hers).json()["step"]["round"] == 1
    assert ana.api("POST", f"{path}advance/", hers).status_code == 409


def test_a_sealed_answer_that_loses_the_race_to_write_still_counts(ana, ben):
    path = sealed_choice(ana, ben)
    hers, slow = answer_to(look(ana, path)), Play.of(Match.objects.get())
    move(path, ben)
    slow.advance(**hers)
    assert look(ana, path)["step"]["round"] == slow.match.round == 1


def test_a_poll_is_one_query_until_someone_moves(
    duel, ana, ben, stranger, django_assert_num_queries
):
    match = look(ana, duel)
    url = f"{page_of(duel)}poll/?version={match['version']}&key="
    with django_assert_num_queries(1):
        assert ana.get(url + poll_key(match["id"])).status_code == 204
    assert stranger.get(url + poll_key("another")).status_code == 404
    assert ben.get(f"/api/v1/{duel}?version={match['version']}").status_code == 204
    move(duel, ana, ben)
    assert ana.get(url + poll_key(match["id"])).json() == {"version": match["version"] + 1}
    assert ben.get(f"/api/v1/{duel}?version={match['version']}").json() == look(ben, duel)


def test_play_lists_the_matches_where_it_is_your_turn(duel, ana, ben):
    active = mover(duel, ana, ben)
    idle = ben if active is ana else ana
    assert "<title>(1) Your turn · Play" in active.get("/play/").text
    waiting = idle.get("/play/").text
    assert "Your turn" not in waiting
    assert "Waiting for" in waiting
    assert [each["title"] for each in look(ben, "matches/")["results"]] == ["Ana against Ben"]


def test_matches_with_one_name_are_told_apart(ana):
    ids = [start(ana, "altered", seed=1)["id"] for _ in range(2)]
    page = ana.get("/play/").text
    assert all(f"(#{each[:4]})" in page for each in ids)


@pytest.mark.parametrize("route", ["", "log/"])
def test_a_shared_match_shows_a_stranger_no_choice_and_no_request(duel, ana, ben, cy, route):
    move(duel, ana, ben)
    ben.api("POST", f"{duel}share/")
    seen = cy.api("GET", duel + route)
    assert seen.status_code == 200
    assert '"options"' not in seen.text
    assert '"invites"' not in seen.text


def test_play_stops_at_an_experts_choice_and_the_match_says_so(ana, wakings):
    match = start(ana, "altered", players=["expert", "expert"])
    path = f"matches/{match['id']}/"
    waiting = post(ana, path, "advance", until="choice").json()
    assert (waiting["choice"], len(waiting["waiting_for"])) == (None, 1)
    assert Match.objects.get().expert_due
    assert post(ana, path, "advance").json() == waiting
    assert post(ana, path, "advance", option="orb:1").status_code == 400


def test_a_sight_has_the_faces_of_the_cards_that_its_reader_has_seen_and_no_others(duel, ana, ben):
    play = Play.of(Match.objects.get())
    zones = look(ana, duel)["board"]["zones"]
    shown = {piece.get("card") for zone in zones for piece in zone.get("pieces", ())} - {None}
    assert {card.code for card in Sight(play, play.match.owner).faces()} == shown
    post(ben, duel, "concede")
    assert len(list(Sight(play.afresh(), play.match.owner).faces())) == len(play.kit.faces)
