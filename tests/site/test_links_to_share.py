"""A laptop that serves its network gives out its network address, however it opened the site."""

import pytest

from tests.things import call


@pytest.mark.parametrize("is_served", [True, False], ids=["--host 0.0.0.0", "loopback"])
def test_links_hold_an_address_that_a_phone_can_open(as_owner, settings, monkeypatch, is_served):
    monkeypatch.setattr("cardsite.network.local_addresses", lambda: ["192.168.1.9"])
    settings.ALLOWED_HOSTS = ["testserver", "localhost", *["192.168.1.9"] * is_served]
    match = call(as_owner, "POST", "matches/", {"game": "tbdtcg", "players": ["human", "friend"]})
    table = call(as_owner, "POST", "tables/", {"game": "tbdtcg", "name": "Al"})
    league = {"game": "tbdtcg", "campaign": "league", "name": "Ours", "players": ["Al", "Bo"]}
    league = call(as_owner, "POST", "campaigns/", league)["id"]
    call(as_owner, "POST", f"campaigns/{league}/links/", {"role": "view"})

    site = "http://192.168.1.9:8000/" if is_served else "http://localhost:8000/"
    for path in (match["url"], table["url"], f"/campaigns/{league}/share/"):
        assert f'value="{site}' in as_owner.get(path, HTTP_HOST="localhost:8000").text, path
