import io
import zipfile

import pytest

from cardsite.accounts import personal_data
from cardsite.accounts.models import User
from decks.models import Deck
from rules.bans import set_bans
from rules.models import Card
from tests.events.night import AXIOM, MUNA, Night
from tests.rules.imports.helpers import bring
from tests.rules.in_french import FRENCH, in_french

KELON = "ALT_CORE_B_AX_04_C"


@pytest.mark.slow
def test_a_list_gets_its_verdict_at_once_and_can_be_replaced_until_round_1(as_owner):
    night = Night(as_owner, 1)
    refused = night.join("Bo", decklist="3 Kelon Elementl of Doom")
    assert (refused.status_code, "Line 1" in refused.text) == (400, True)
    seen = night.join("Bo", decklist=f"3 {KELON}").json()
    assert [each["legal"] for each in seen["players"]] == [None, False]
    desk = as_owner.get(night.url).text
    assert "Illegal list:</strong> Bo" in desk
    assert "No list yet:</strong> Ana" in desk
    again = {"key": night.key, "name": "Bo", "deck": MUNA}
    seen = night.phones[2].api("POST", "events/join/", again).json()
    assert (seen["you"], [each["legal"] for each in seen["players"]]) == (2, [None, True])
    night.pair()
    frozen = night.phones[2].api("POST", "events/join/", again | {"deck": AXIOM})
    assert (frozen.status_code, "frozen" in frozen.text) == (400, True)
    assert as_owner.api("PATCH", f"events/{night.id}/players/1/", {"deck": AXIOM}).json()["cards"]


def test_a_verdict_follows_bans_until_it_is_frozen_and_never_after(as_owner):
    night = Night(as_owner, 1, MUNA)
    night.join("Bo", deck=AXIOM)
    muna, axiom = (
        Card.objects.filter(code=Deck.objects.get(pk=d).cards[1][0]) for d in (MUNA, AXIOM)
    )
    set_bans(muna, banned=True)
    assert [each["legal"] for each in night.pair()["players"]] == [False, True]
    frozen = [night.get(f"players/{n}/").json() for n in (1, 2)]
    set_bans(muna, banned=False)
    set_bans(axiom, banned=True)
    Deck.objects.filter(pk=AXIOM).update(cards=[])
    assert [night.get(f"players/{n}/").json() for n in (1, 2)] == frozen
    changed = as_owner.api("PATCH", f"events/{night.id}/", {"format": "sandbox"})
    assert changed.status_code == 400


def test_anothers_private_deck_cannot_be_handed_in(as_owner):
    private = as_owner.api("POST", f"decks/{MUNA}/copy/").json()["id"]
    assert Night(as_owner).join("Ana", deck=private).status_code == 400


def all_that_bo_can_read(night, screen):
    pages = ["", "standings/", "rounds/", "players/", "players/1/", "lists/", "history/"]
    pages += ["settings/", "league/", "export/", "export/?as=csv"]
    bo, poll = night.phones[2], {"HX-Request": "true"}
    answers = [bo.get(night.url + page, headers=h) for page in pages for h in ({}, poll)]
    answers += [night.get(path, by=2) for path in ("", "players/1/", "export/", "export/?as=csv")]
    answers += [night.phones[0].get(screen)]  # even in the organiser's browser
    user = User.objects.get(pk=bo.session["_auth_user_id"])
    archive = zipfile.ZipFile(io.BytesIO(b"".join(personal_data.download(user))))
    files = [archive.read(name).decode() for name in archive.namelist()]
    return "".join(each.text for each in answers) + "".join(files)


@pytest.mark.slow
def test_nothing_of_a_list_shows_until_the_organiser_opens_them(as_owner):
    night = Night(as_owner)
    night.join("Ana", deck=AXIOM)
    night.join("Bo", deck=MUNA)
    screen = night.look()["screen_url"]
    cards = night.get("players/1/").json()["cards"]
    secrets = [card["code"] for card in cards] + ["Sierra", "Kelon"]
    for step in (str, night.play_round, lambda: night.act("finish"), lambda: night.post("league")):
        step()
        read = all_that_bo_can_read(night, screen)
        assert [each for each in secrets if each in read] == []
    league = as_owner.api("GET", "campaigns/").json()["results"][0]["id"]
    assert "Sierra" not in as_owner.api("GET", f"campaigns/{league}/").text
    assert (night.look(by=2)["leaders"], len(night.look()["leaders"])) == (None, 2)
    night.act("lists", open=True)
    read = all_that_bo_can_read(night, screen)
    assert [each for each in secrets if each not in read] == []
    assert "Sierra" in night.phones[2].get(f"{night.url}standings/").text


def test_a_player_neither_reads_nor_replaces_anothers_list(as_owner):
    night = Night(as_owner, 2, MUNA)
    assert night.get("players/1/", by=2).status_code == 404
    assert night.phones[2].get(f"{night.url}players/1/").status_code == 403
    night.act("lists", open=True)
    assert night.get("players/1/", by=2).json()["verdict"]["legal"]
    changed = night.phones[2].api("PATCH", f"events/{night.id}/players/1/", {"deck": AXIOM})
    assert changed.status_code == 403


@pytest.mark.slow
def test_the_page_offers_the_list_to_edit_and_leaves_an_unchanged_one_alone(as_owner):
    night = Night(as_owner, 1, MUNA)
    page, ana = f"{night.url}players/1/", night.phones[1]
    text = ana.get(page).context["form"].initial["decklist"].replace("\n", "\r\n")
    ana.post(page, {"name": "Ana", "decklist": f"{text}1 {KELON}"})
    assert night.get("players/1/").json()["verdict"]["total"] == 41
    text = ana.get(page).context["form"].initial["decklist"]
    ana.post(page, {"name": "Ana B", "decklist": text, "deck": AXIOM})
    assert night.look()["players"] == [{"id": 1, "name": "Ana B", "legal": True, "dropped": False}]


@pytest.mark.slow
def test_pages_name_cards_in_the_readers_language_and_exports_in_english(as_owner):
    hero = "ALT_CORE_B_AX_01_C"
    french = [in_french(hero, "Sierra & Bidule", "Rien."), in_french(KELON, "Élémentaire", "Rien.")]
    bring("altered", {"fr.json": french})
    night = Night(as_owner, 1)
    night.join("Bo", decklist=f"1 {hero}\n4 {KELON}")
    assert "4 cards named Élémentaire" in night.phones[2].get(night.url, **FRENCH).text
    night.play_round()
    night.act("finish")
    night.act("lists", open=True)
    for page in ("", "standings/", "lists/", "export/", "export/?as=csv"):
        text = as_owner.get(night.url + page, **FRENCH).text
        assert ("Oddball" in text, "Bidule" in text) == ("export" in page, "export" not in page)
