"""The release imported Uniques as cards of the catalogue."""

import gzip
import sqlite3
from contextlib import closing
from importlib import import_module

import pytest
from django.apps import apps

from games.catalogue import Ruling
from rules.library import get_game
from rules.models import Card, CardRuling, Faction, Printing
from rules.one_offs.finding import find_card, rulings_of, stored
from rules.one_offs.storing import store_cards
from tests.rules.one_offs.cast import KELON, STATS, code, real
from tests.serving import ROOT, Site

move = import_module("rules.one_offs.migrations.0002_move_imported_uniques")._move


def wording(name, text, rank=1):
    return {"name": name, "text": text, "footer": "", "rank": [rank, ""]}


def old_card(serial, family="AX_04", **fields):
    usual = {"name": "Kelon Elemental", "type": "character", "rarity": "unique", "cost": 5}
    usual |= {"stats": STATS, "text": "{J} [Resupply].", "set": "CORE", "family": family}
    usual |= {"faction": Faction.objects.get(game="altered", slug="axiom")}
    usual |= {"key": f"CORE_{family}_U_{serial}", "code": f"ALT_CORE_B_{family}_U_{serial}"}
    card = Card.objects.create(game_id="altered", **usual | fields)
    Printing.objects.create(game_id="altered", card=card, code=card.code)
    return card


def moved():
    move(apps, None)
    Card.objects.get(code=KELON).save()  # as loading the games does, after any migration
    return get_game("altered")


def test_it_leaves_the_catalogue_with_its_facts_rulings_and_languages(db):
    english, french = wording("Kelon Elemental", "{J} [Resupply]."), wording("Élémentaire", "Oui.")
    card = old_card(7, wordings={"en": english, "fr": french})
    CardRuling.objects.create(game_id="altered", card=card, question="When?", answer="At Noon.")
    game = moved()
    assert code(7) not in game.catalogue.ids
    assert find_card(game, code(7)) == real(7).card
    assert rulings_of(game, code(7)) == [Ruling("When?", "At Noon.")]
    row = stored(game, code(7))
    assert (row.wordings["fr"]["name"], row.words) == ("Élémentaire", "{j} resupply. oui.")


def test_bans_and_the_owners_corrections_last(db):
    old_card(1, banned=True)
    old_card(2, status="suspended", status_date="2026-12-25")
    old_card(3, cost=1, wordings={"en": wording("Kelon Elemental", "", rank=2**40)})
    game = moved()
    store_cards(game, [real(3)])
    cards = [find_card(game, code(n)) for n in (1, 2, 3)]
    assert [card.ban for card in cards] == ["banned on this site", "suspended", ""]
    assert cards[2].cost == 1


def test_a_ban_of_a_whole_family_lasts(db):
    old_card(1, uniques_banned=True)
    old_card(1, "AX_99", uniques_banned=True)
    old_card(2, "AX_99")
    game = moved()
    assert find_card(game, code(2)).ban
    assert find_card(game, "ALT_CORE_B_AX_99_U_2").ban
    assert not find_card(game, KELON).ban


def test_the_owners_own_card_of_that_rarity_stays(db):
    old_card(1, key="OURS-1", code="OURS-1")
    assert find_card(moved(), "OURS-1").cost == 5


@pytest.mark.slow
def test_the_releases_own_database_is_upgraded(tmp_path):
    path = tmp_path / "cardsite.sqlite3"
    path.write_bytes(
        gzip.decompress((ROOT / "tests/releases/a45a6ba/cardsite.sqlite3.gz").read_bytes())
    )
    with closing(sqlite3.connect(path)) as old, old:
        old.execute(
            "UPDATE rules_card SET key = 'CORE_AX_04_U_7', code = ?, rarity = 'unique', cost = 9,"
            " banned = 1, origin = 'imported' WHERE code = ?",
            [code(7), KELON],
        )
    with Site(tmp_path, 1, DATABASE_URL="") as site, site.client() as client:
        card = client.get(f"/api/v1/games/altered/cards/{code(7)}/").json()
    assert (card["cost"], card["origin"], card["ban"]) == (9, "imported", "banned on this site")
    with closing(sqlite3.connect(path)) as new:
        assert new.execute("SELECT code FROM one_offs_oneoff").fetchall() == [(code(7),)]
