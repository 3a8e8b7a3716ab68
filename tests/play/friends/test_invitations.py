import pytest

from decks.models import Deck
from games import registry
from play.models import Match, Seat
from play.playing import Play
from tests.play.friends.company import begin, guest, invite, join, look, post

pytestmark = pytest.mark.slow


def path_of(match):
    return f"matches/{match['id']}/"


def link_of(match):
    return f"/play/join/{match['invites'][0]['key']}/"


def test_a_match_waits_with_an_empty_table_until_its_last_seat_is_taken(ana, ben, cy):
    match = invite(ana, "tbdtcg", ["human", "friend", "bot", "friend"])
    assert [each["seat"] for each in match["invites"]] == match["waiting_for"] == [1, 3]
    assert match["invites"][0]["url"] == f"http://testserver{link_of(match)}"
    early = join(ben, match, name="Ben").json()
    assert (early["started"], early["choice"], early["board"]) == (False, None, {"zones": []})
    assert "invites" not in early
    assert "last seat" in post(ana, path_of(match), "advance").json()["detail"]
    full = join(cy, match, 1, name="Ben").json()
    assert full["started"]
    assert full["waiting_for"]
    assert full["names"] == ["Player 1", "Ben", "Bot", "Ben (4)"]


def test_an_invitation_works_once_and_not_for_its_sender(ana, ben, cy):
    match = invite(ana)
    assert join(ana, match).status_code == 400
    assert join(ben, match).status_code == 200
    assert join(cy, match).status_code == cy.get(link_of(match)).status_code == 404
    assert ben.get(link_of(match)).url == match["url"]


def test_a_withdrawn_invitation_is_dead_and_a_new_one_works(ana, ben):
    match = invite(ana)
    assert ana.api("DELETE", f"{path_of(match)}invites/1/").json()["invites"] == []
    assert join(ben, match).status_code == 404
    renewed = ana.api("POST", f"{path_of(match)}invites/1/").json()
    assert join(ben, match).status_code == 404
    assert join(ben, renewed).status_code == 200
    assert ana.api("POST", f"{path_of(match)}invites/1/").status_code == 400


def test_only_the_host_changes_invitations_and_may_seat_a_bot(ana, ben):
    match = invite(ana, "tbdtcg", ["human", "friend", "friend"])
    join(ben, match)
    assert ben.api("POST", f"{path_of(match)}invites/2/").status_code == 400
    ana.post(f"{match['url']}invites/", {"seat": 2, "do": "bot"})
    now = look(ben, path_of(match))
    assert (now["started"], now["players"]) == (True, ["human", "friend", "bot"])


def test_a_preview_of_the_link_uses_nothing_up_and_a_newcomer_joins_with_a_list(ana, stranger):
    match, starter = invite(ana), Deck.objects.get(pk="altered-muna")
    for _ in range(2):
        assert (
            stranger.get(link_of(match)).status_code
            == stranger.head(link_of(match)).status_code
            == 200
        )
    assert Seat.objects.get(number=1).user is None
    lines = [f"{copies} {code}" for code, copies in starter.cards]
    short = stranger.post(link_of(match), {"name": "Ben", "decklist": "\n".join(lines[:5])})
    assert short.status_code == 422
    assert "Your list isn&#x27;t legal" in short.text
    assert lines[0] in short.text
    assert stranger.post(link_of(match), {"name": "Ben", "decklist": "\r\n".join(lines)}).url
    brought = Play.of(Match.objects.get()).kit.setup.decks[1]
    assert {card.code: copies for card, copies in brought.cards} == starter.quantities


def test_a_friends_deck_must_be_theirs_and_legal_in_the_hosts_format(ana, as_owner, ben, deck):
    match = invite(ana)
    assert join(ben, match, deck=deck.pk).status_code == 404
    heaped = [[code, copies * 2 if copies > 1 else 1] for code, copies in deck.cards]
    Deck.objects.filter(pk=deck.pk).update(format="sandbox", cards=heaped)
    assert "isn't legal in Standard" in join(as_owner, match, deck=deck.pk).json()["detail"]
    assert "line 1" in join(as_owner, match, decklist="3 Nonesuch").json()["detail"].lower()
    Deck.objects.filter(pk=deck.pk).update(cards=deck.cards)
    assert join(as_owner, match, deck=deck.pk).status_code == 200


def test_nobody_chooses_the_seed(ana):
    answer = ana.api(
        "POST", "matches/", {"game": "altered", "players": ["human", "friend"], "seed": 1}
    )
    assert "takes no seed" in answer.json()["detail"]


def test_a_friend_who_leaves_before_the_start_frees_the_seat(ana, ben):
    match = invite(ana, "tbdtcg", ["human", "friend", "friend"])
    join(ben, match, name="Ben")
    assert ben.api("DELETE", path_of(match)).status_code == 204
    now = look(ana, path_of(match))
    assert (now["waiting_for"], now["names"][1]) == ([1, 2], "Player 2")
    assert join(ben, match).status_code == 404


def test_a_match_that_its_host_calls_off_tells_those_who_joined(ana, ben, cy):
    match = invite(ana, "tbdtcg", ["human", "friend", "friend"])
    join(ben, match)
    ana.api("DELETE", path_of(match))
    assert "called off" in look(ben, path_of(match))["result"]["reason"]
    assert ben.get(match["url"]).status_code == 200
    assert join(cy, match, 1).status_code == 404


@pytest.mark.parametrize("game", ["altered", "shards", "troopers", "shifters", "tbdtcg"])
def test_any_seat_of_any_mode_can_be_a_friend(ana, game):
    for mode in registry.engine(game).modes:
        for seat in range(mode.seats[0]):
            friend, players = guest(), ["bot"] * mode.seats[0]
            players[seat] = "friend"
            path = begin(ana, friend, game=game, mode=mode.slug, players=players)
            assert look(friend, path)["choice"]["seat"] == seat
            assert look(ana, path)["choice"] is None
