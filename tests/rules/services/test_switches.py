import msgspec
import pytest
from django.core import checks

from games.spec import GameSpec
from rules.library import get_game
from rules.models import Game
from rules.services.art import art_url, has_art
from rules.services.cards import look_up
from rules.services.switches import KINDS, address, how_to_turn_on, switch
from tests.rules.one_offs.cast import KELON, code

ADMIN = "/admin/services/servicestate/"


def addresses():
    return [address(get_game("altered"), kind) for kind in KINDS]


def images_allowed(client):
    policy = client.get("/altered/cards/")["Content-Security-Policy"]
    assert policy.count("http") <= 1
    return next(part.split()[1:] for part in policy.split(";") if "img-src" in part)


def test_all_are_off_until_the_owner_says_otherwise(altered, client):
    assert addresses() == ["", "", ""]
    assert art_url(altered, altered.catalogue.find(KELON)) == ""
    assert images_allowed(client) == ["'self'", "data:"]


def test_going_online_turns_on_each_usual_address(altered, monkeypatch):
    monkeypatch.setenv("CARDSITE_ONLINE", "1")
    assert addresses() == [f"https://{host}.alteredcore.org" for host in ("cards", "decks", "cdn")]
    assert not has_art(get_game("shards"))


def test_an_address_turns_on_its_own_service_alone(altered, client, monkeypatch):
    monkeypatch.setenv("CARDSITE_ALTERED_ART_URL", "http://127.0.0.1:9/art/")
    assert addresses() == ["", "", "http://127.0.0.1:9/art"]
    assert images_allowed(client) == ["'self'", "data:", "http://127.0.0.1:9"]


@pytest.mark.parametrize("url", ["art.invalid", "ftp://art.invalid", "https://art.invalid; a *"])
def test_a_wrong_address_is_named_and_never_used(altered, monkeypatch, url):
    monkeypatch.setenv("CARDSITE_ALTERED_ART_URL", url)
    assert not has_art(altered)
    assert any("CARDSITE_ALTERED_ART_URL must be" in each.msg for each in checks.run_checks())


def test_a_card_has_its_picture_and_a_unique_its_familys(altered, services):
    def path(card_code, *language):
        return art_url(altered, altered.catalogue.find(card_code), *language).removeprefix(
            services.url
        )

    assert path(KELON) == path(KELON, "it") == f"/cards/en/CORE/{KELON}.webp"
    assert path(KELON, "fr") == f"/cards/fr/CORE/{KELON}.webp"
    assert path(code(7)) == path(code(8)) == "/cards/assets/CORE/ALT_CORE_B_AX_04_U.webp"


def test_a_game_can_name_its_own_art(db, client):
    spec = msgspec.structs.replace(
        get_game("shards").spec, art_url="https://art.invalid/{name}.png?c={code}"
    )
    Game.objects.filter(slug="shards").update(spec=msgspec.json.encode(spec).decode())
    Game.touch("shards")
    assert not has_art(get_game("shards"))
    switch(get_game("shards"), "art", True)
    game = get_game("shards")
    card = msgspec.structs.replace(game.catalogue.cards[0], code="a/1", name="Fire & Ice")
    assert art_url(game, card) == "https://art.invalid/Fire%20%26%20Ice.png?c=a%2F1"
    assert images_allowed(client) == ["'self'", "data:", "https://art.invalid"]


@pytest.mark.parametrize(
    "url", ["https://{code}.invalid/a", "https://art.invalid/a.png", "javascript:{code}"]
)
def test_a_games_art_has_one_host_and_a_place_for_the_card(url):
    with pytest.raises(msgspec.ValidationError, match="art_url"):
        msgspec.convert({"name": "Ours", "art_url": url}, GameSpec)


def test_the_admin_says_what_is_sent_where_and_switches_each(admin_client):
    page = admin_client.get(ADMIN).text
    for words in ("cards.alteredcore.org", "the id in the link", "IP address", "CARDSITE_ONLINE=1"):
        assert words in page
    assert admin_client.post(ADMIN, {"on": ["altered.art"]}).status_code == 302
    assert addresses() == ["", "", "https://cdn.alteredcore.org"]
    admin_client.post(ADMIN, {})
    assert addresses() == ["", "", ""]


def test_the_admin_shows_a_failure_and_who_holds_the_switch(altered, admin_client, services):
    services.fail("refuse")
    look_up(altered, [code(7)])
    page = admin_client.get(ADMIN).text
    assert "The last request failed: it answered 500" in page
    assert "set by <code>CARDSITE_ALTERED_CARDS_URL" in page


def test_staff_without_the_permission_cant_switch(client, owner):
    owner.is_staff = True
    owner.save()
    client.force_login(owner)
    assert client.post(ADMIN, {"on": ["altered.art"]}).status_code == 403
    assert addresses() == ["", "", ""]


def test_a_terminal_is_told_how_to_turn_them_on(altered):
    text = "\n".join(how_to_turn_on(altered))
    assert (text.count("(off)"), text.count("alteredcore.org. ")) == (3, 3)
    assert "CARDSITE_ONLINE=1" in text
    assert how_to_turn_on(get_game("shards")) == []
