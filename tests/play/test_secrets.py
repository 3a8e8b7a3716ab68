"""Hidden cards and the seed never reach a seat that may not see them."""

import pytest

from play.models import Match
from play.playing import Play
from tests.games.playing import games_with_engines
from tests.play.matches import advance, play_on, start

SEED = 7_654_321_987
DECKS = ["altered-muna", "altered-ordis"]


def secrets_of(match, seat):
    """The codes and names of the cards that only this seat may see now."""
    play = Play.of(Match.objects.get(pk=match["id"]))
    zones = play.run.board().zones
    codes = {p.card for z in zones if z.seen_by == (seat,) for p in z.pieces}
    names = {play.kit.faces[code].name for code in codes}
    assert codes
    return codes | {name for name in names if name != "Ordis Recruit"}


def all_that_is_sent(visitor, match, query=""):
    paths = [f"/play/{match['id']}/{query}", f"/play/{match['id']}/log/"]
    paths += [f"/api/v1/matches/{match['id']}/{end}" for end in (query, "log/")]
    paths += [f"/play/{match['id']}/?step={step}" for step in range(match["last_step"])]
    return "".join(visitor.get(path).content.decode() for path in paths)


def known(secrets, sent):
    return {each for each in secrets if each in sent}


def test_a_person_sees_their_own_hand_and_never_the_bots(as_owner):
    match = play_on(as_owner, start(as_owner, "altered", seed=SEED, decks=DECKS), choices=1)
    sent = all_that_is_sent(as_owner, match) + all_that_is_sent(as_owner, match, "?seat=1")
    assert known(secrets_of(match, 0), sent)
    assert not known(secrets_of(match, 1), sent)
    assert str(SEED) not in sent
    assert as_owner.api("GET", f"matches/{match['id']}/", {"seat": 1}).status_code == 400


@pytest.mark.parametrize("query", ["", "?seat=0"])
def test_a_shared_replay_shows_no_hand_and_no_choice(as_owner, stranger, query):
    match = play_on(as_owner, start(as_owner, "altered", seed=SEED, decks=DECKS), choices=1)
    as_owner.api("POST", f"matches/{match['id']}/share/")
    sent = all_that_is_sent(stranger, match, query)
    assert "Shared replay" in sent
    assert not known(secrets_of(match, 0) | secrets_of(match, 1), sent)
    assert match["choice"]["prompt"] not in sent
    assert str(SEED) not in sent


def test_people_on_one_device_get_a_curtain_and_one_hand_at_a_time(as_owner):
    match = start(as_owner, "altered", seed=SEED, decks=DECKS, players=["human", "human"])
    match = play_on(as_owner, match, choices=0)
    seat, url = match["choice"]["seat"], match["url"]
    mine, theirs = secrets_of(match, seat), secrets_of(match, 1 - seat)
    assert not known(theirs, str(match))
    for query in ("", f"?seat={1 - seat}"):
        curtain = as_owner.get(url + query).text
        assert f"Pass the device to Player {seat + 1}" in curtain
        assert not known(mine | theirs, curtain)
    revealed = as_owner.get(f"{url}?seat={seat}").text
    assert known(mine, revealed)
    assert not known(theirs, revealed)


def test_whoever_watches_bots_may_ask_for_one_hand(as_owner):
    match = start(as_owner, "altered", seed=SEED, decks=DECKS, players=["bot", "bot"])
    match = advance(as_owner, match, until="phase").json()
    assert not known(secrets_of(match, 0) | secrets_of(match, 1), str(match))
    sent = as_owner.api("GET", f"matches/{match['id']}/", {"seat": 1}).text
    assert known(secrets_of(match, 1), sent)
    assert not known(secrets_of(match, 0), sent)


@pytest.mark.parametrize("game", games_with_engines())
def test_no_game_lists_a_closed_zone_or_a_face_down_card_to_a_spectator(as_owner, stranger, game):
    match = play_on(as_owner, start(as_owner, game, seed=3), choices=8)
    as_owner.api("POST", f"matches/{match['id']}/share/")
    zones = stranger.api("GET", f"matches/{match['id']}/").json()["board"]["zones"]
    closed = [zone for zone in zones if not zone.get("public")]
    assert any(zone.get("count") for zone in closed)
    assert not any(zone.get("pieces") for zone in closed)
    pieces = [piece for zone in zones for piece in zone.get("pieces", ())]
    assert not any(piece.get("card") for piece in pieces if piece.get("face_down"))


def test_a_finished_match_on_one_device_offers_each_persons_view(as_owner):
    match = start(as_owner, "altered", players=["human"] * 2, options={"last_day": 5}, seed=1)
    assert "Show the hand of" not in as_owner.get(match["url"]).text
    while not match["result"]:
        option = match["choice"] and match["choice"]["options"][-1]["id"]
        match = advance(as_owner, match, option=option, until="choice").json()
    assert f'href="{match["url"]}?seat=1"' in as_owner.get(match["url"]).text


def test_nothing_that_holds_a_hand_may_be_stored_by_a_browser(as_owner):
    match = play_on(as_owner, start(as_owner, "altered", seed=SEED), choices=0)
    url, api, htmx = match["url"], f"matches/{match['id']}/", {"HX-Request": "true"}
    answers = [
        as_owner.get(url),
        as_owner.get(url, headers=htmx),
        as_owner.get(f"{url}log/"),
        as_owner.post(url, {"version": 0}),
        as_owner.api("GET", api),
        as_owner.api("GET", f"{api}log/"),
        as_owner.api("POST", f"{api}share/"),
        as_owner.api("POST", f"{api}branch/", {"step": 1}),
        as_owner.api("POST", "matches/", {"game": "altered"}),
        advance(as_owner, match, option=match["choice"]["options"][0]["id"]),
        advance(as_owner, match),
    ]
    assert [each.status_code for each in answers] == [
        200,
        200,
        200,
        409,
        200,
        200,
        200,
        201,
        201,
        200,
        409,
    ]
    assert {each["Cache-Control"] for each in answers} == {"no-store"}
