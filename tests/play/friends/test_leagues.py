import pytest

from tests.play.friends.company import join, look, post

pytestmark = pytest.mark.slow


def test_a_leagues_match_by_link_keeps_its_names_and_offers_its_result(as_owner, ben):
    asked = {"game": "altered", "campaign": "league", "name": "Club", "players": ["Ana", "Ben"]}
    league = f"campaigns/{as_owner.api('POST', 'campaigns/', asked).json()['id']}/matches/"
    started = as_owner.api("POST", league, {"choice": ["Ben", "Ana"], "friends": True}).json()
    path = f"matches/{started['id']}/"
    match = look(as_owner, path)
    assert "This is me" in as_owner.get(match["url"]).text
    join(as_owner, match, 1)
    assert join(ben, match, 0, name="Benny").json()["names"] == ["Ben", "Ana"]
    post(ben, path, "concede")
    assert "Back to Club" in as_owner.get(match["url"]).text
    assert "Back to Club" not in ben.get(match["url"]).text
    [offer] = look(as_owner, league)["results"]
    assert offer["entry"]["winners"] == ["Ana"]
