import io
import json
import os
from datetime import date, datetime
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from games.data import DataError
from rules.library import get_game
from rules.loading import bundled_source, load_game
from rules.models import Card, CardRuling, Printing
from tests.rules.imports.helpers import bring, find, printing, stored, zipped

pytestmark = pytest.mark.django_db
HERON = "ALT_CORE_B_AX_90_C"
KELON = "ALT_CORE_B_AX_04_C"  # bundled


def run(*arguments):
    out = io.StringIO()
    call_command("import_cards", "altered", *map(str, arguments), stdout=out)
    return out.getvalue()


def after(*imports):
    """What these imports leave, one after another. They are then undone."""
    with transaction.atomic():
        for files in imports:
            bring("altered", files)
        result = stored()
        transaction.set_rollback(True)
    return result


def ruling(question, answer="Yes."):
    return {"cardRulings": [{"question": question, "answer": answer}]}


def test_numbers_and_markup_are_read():
    bring("altered", {"a.json": [printing(HERON, text="{J} #Draw.  []Rest.#")]})
    card = find(HERON)
    assert (card.name, card.cost, card.stats) == ("Brass Heron", 2, {"reserve": 1, "forest": 3})
    assert card.text == "{J} #Draw.#\n#Rest.#"


def test_a_second_import_changes_nothing():
    files = {"a.json": [printing(HERON, **ruling("Can it fly?"))]}
    assert bring("altered", files) == [
        "Imported 1 printing of 1 card (1 new, 0 changed), with 1 ruling."
    ]
    before = stored()
    assert "(0 new, 0 changed)" in bring("altered", files)[-1]
    assert stored() == before


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('[{"a": 1,\n\n}]', r"b.json is not valid JSON: .*\(line 3\)"),
        ("[" * 100_000, "b.json is not valid JSON"),
        ("7", "b.json should hold a list of cards"),
        (b"%PDF-1.7", "Save it as CSV or text"),
    ],
    ids=range(4),
)
def test_one_bad_file_refuses_the_whole_import(bad, message):
    before = stored()
    with pytest.raises(DataError, match=message):
        bring("altered", {"a.json": [printing(HERON)], "b.json": bad})
    assert stored() == before


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"name": "X"}, "field `reference`"),
        (7, "Expected `object`"),
        (printing("ALT_CORE_B_ZZ_01_C"), "'ALT_CORE_B_ZZ_01_C' is not a card code"),
        (printing(KELON, name=" "), "has no name"),
        (printing(KELON, name="x" * 201), "length <= 200 - at `$.name`"),
        (printing(KELON, name="a\0"), "NUL"),
        (printing(KELON, elements={"MAIN_COST": "two"}), "MAIN_COST is 'two'"),
        (printing("ALT_CORE_T_AX_01", cardType={"reference": "TOKEN"}), "is not a card code"),
        ({"@type": "Avatar", "reference": KELON}, "field `name`"),
    ],
    ids=range(9),
)
def test_a_record_of_an_unknown_shape_is_skipped_and_reported(bad, message):
    skipped, summary = bring("altered", {"b.json": [bad, printing(HERON)]})
    assert skipped.startswith("Skipped b.json, card 1: ")
    assert message in skipped
    assert summary.startswith("Imported 1 printing")
    assert (find(HERON).origin, find(KELON).origin) == ("imported", "bundled")


def test_many_skipped_records_are_counted_and_nothing_else_is_an_error():
    report = bring("altered", {"b.json": [printing(HERON), *[{}] * 1500]})
    assert (len(report), report[-2]) == (22, "Skipped 1,500 records in all.")
    with pytest.raises(DataError, match=r"b.json, card 1: .*\nNo cards were found"):
        bring("altered", {"b.json": [{}]})


def test_a_failure_while_storing_leaves_nothing(monkeypatch):
    before = stored()
    monkeypatch.setattr("rules.imports.storing._store_rulings", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bring("altered", {"a.json": [printing(HERON)]})
    assert stored() == before


def test_the_newest_booster_printing_wins_in_any_order():
    files = [
        {"a.json": [printing(HERON, text="Old.", **ruling("Can it fly?", "No."))]},
        {"b.json": [printing("ALT_BISE_B_AX_90_C", text="New.", **ruling("Can it fly?"))]},
        {"c.json": [printing("ALT_DUSTER_P_AX_90_C", text="Misprint.")]},
    ]
    together = {name: data for each in files for name, data in each.items()}
    expected = after(together)
    assert all(after(*order) == expected for order in permutations(files))
    bring("altered", together)
    card = find("ALT_DUSTER_P_AX_90_C")
    assert (card.code, card.text) == (HERON, "New.")
    assert CardRuling.objects.get().answer == "Yes."


@pytest.mark.parametrize("code", [HERON, KELON])
def test_languages_may_come_in_either_order(code):
    english = {"CORE_EN.json": [printing(code, **ruling("Can it fly?"))]}
    french = {"CORE_FR.json": [printing(code, "Héron de laiton", **ruling("Vole-t-il ?"))]}
    assert after(french, english) == after(english, french) == after(french | english)
    bring("altered", french)
    assert [each.question for each in CardRuling.objects.all()] == ["Vole-t-il ?"]
    bring("altered", english)
    assert [each.question for each in CardRuling.objects.all()] == ["Can it fly?"]
    [card] = [c for c in get_game("altered").catalogue.named("heron de laiton") if c.code == code]
    assert card.name == "Brass Heron"


def test_an_r2_card_is_of_its_main_faction():
    bring("altered", {"a.json": [printing("ALT_CORE_B_AX_90_R2", faction="YZ")]})
    card = find("ALT_CORE_B_AX_90_R2")
    assert (card.faction, card.rarity) == ("yzmir", "rare")


def test_a_faction_that_we_never_heard_of_is_added_once():
    for _ in range(2):
        bring("altered", {"a.json": [printing(HERON, faction="NEW ONE")]})
    assert get_game("altered").factions[find(HERON).faction].name == "New-One"


def test_both_numberings_of_a_neutral_card_are_one_card():
    report = bring(
        "altered", {"a.json": [printing("ALT_CORE_B_NE_7_C"), printing("ALT_BISE_B_NE_07_C")]}
    )
    assert "2 printings of 1 card" in report[-1]
    assert find("ALT_CORE_B_NE_07_C") is find("ALT_BISE_B_NE_7_C")


def test_a_bundled_card_is_updated_in_place_and_stays_so():
    ids = set(Card.objects.values_list("pk", flat=True))
    bring("altered", {"a.json": [printing(KELON, "Kelon Elemental", "Errata.")]})
    load_game(bundled_source("altered"))
    assert (find(KELON).text, find(KELON).origin) == ("Errata.", "imported")
    assert set(Card.objects.values_list("pk", flat=True)) == ids


def test_a_card_that_a_later_catalogue_lacks_stays():
    bring("altered", {"a.json": [printing(HERON)]})
    bring("altered", {"a.json": [printing(KELON)]})
    assert find(HERON).origin == "imported"


@pytest.mark.parametrize(("flag", "word"), [("isBanned", "banned"), ("isSuspended", "suspended")])
def test_a_ban_cites_the_catalogues_date_until_an_import_lifts_it(stranger, flag, word):
    def bans():
        verdict = stranger.api("POST", "games/altered/validate/", {"decklist": f"1 {HERON}"})
        return [p["message"] for p in verdict.json()["problems"] if p["code"] == "banned"]

    bring("altered", {"a.json": [printing(HERON, **{flag: True})]})
    assert bans() == [f"Brass Heron is {word} in the catalogue of 2025-11-20."]
    bring("altered", {"a.json": [printing(HERON)]}, date(2026, 1, 5))
    assert bans() == []


def test_an_import_leaves_the_sites_own_ban():
    Card.objects.filter(code=KELON).update(banned=True)
    bring("altered", {"a.json": [printing(KELON)]})
    assert find(KELON).ban == "banned on this site"


def test_a_ban_cites_no_date_unless_one_is_given(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps([printing(HERON, isBanned=True)]))
    os.utime(path, (0, datetime(2025, 3, 4, 12).timestamp()))
    run(path)
    assert find(HERON).ban == "banned"
    run(path, "--date", "2025-06-07")
    assert find(HERON).ban.endswith("2025-06-07")


@pytest.mark.parametrize("path", ["all", "all.zip", "all/SETS/CORE_EN.json"])
def test_a_folder_a_zip_or_a_file_is_read_and_the_rest_passed_over(tmp_path, path):
    files = {
        "all/SETS/CORE_EN.json": json.dumps([printing(HERON)]),
        "all/card_sets_en.json": '{"hydra:member": [{"@type": "CardSet", "reference": "CORE"}]}',
        "all/README.md": "Hello",
        "all/SETS/._CORE_EN.json": "\0\5",
        "__MACOSX/all/x.json": "\0\5",
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert run(tmp_path / path).startswith("Imported 1 printing of 1 card (1 new")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give either the paths"),
        (["TMP"], "No cards were found"),
        (["TMP/none.json"], "none.json can't be read: No such file"),
        (["TMP", "--language", "fr"], "go with --download"),
    ],
)
def test_the_command_says_what_is_wrong(tmp_path, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*(each.replace("TMP", str(tmp_path)) for each in arguments))


@pytest.mark.slow
def test_the_real_catalogue(shared):
    data = shared / "data/altered"
    assert "Imported 2,240 printings" in run(data / "catalogue", data / "card_sets_en.json")
    raw = [c for path in (data / "catalogue").iterdir() for c in json.loads(path.read_bytes())]
    assert Printing.objects.filter(game="altered").exclude(set_name="").count() == len(raw) == 2240
    asked = {r["question"].strip() for card in raw for r in card.get("cardRulings") or ()}
    assert set(CardRuling.objects.values_list("question", flat=True)) == asked
    catalogue = get_game("altered").catalogue
    assert len({card.name for card in catalogue.cards if card.origin == "imported"}) >= 515
    for card in raw:
        if card["reference"].endswith("_R2"):
            assert catalogue.find(card["reference"]).faction == card["mainFaction"]["name"].lower()
    texts = {card["reference"]: card["elements"].get("MAIN_EFFECT") for card in raw}
    assert texts["ALT_CORE_P_LY_01_C"] != texts["ALT_CORE_B_LY_01_C"]
    assert find("ALT_CORE_P_LY_01_C").text.split() == (
        texts["ALT_CORE_B_LY_01_C"].replace("[]", "").split()
    )
    assert find("ALT_CORE_B_NE_01_C") is find("ALT_CORE_B_NE_1_C")
    assert "(0 new, 0 changed)" in run(data / "catalogue")


@pytest.mark.slow
def test_the_real_catalogue_in_any_order_of_files_and_languages(shared):
    paths = sorted((shared / "data/altered").glob("catalogue*/*.json"))
    files = [{path.name: path.read_bytes()} for path in paths]
    assert "CORE_FR.json" in files[-1]
    english = {name: data for each in files[:-1] for name, data in each.items()}
    for found, wanted in zip(after(*files[::-1]), after(english, files[-1]), strict=True):
        assert sorted(set(found) ^ set(wanted))[:2] == []


def test_serialised_cards_are_printings_of_their_card():
    stamped = [f"ALT_DUSTERCB_P_AX_90_C_{stamp}" for stamp in ("029", "XXX")]
    report = bring("altered", {"a.json": [printing(code) for code in (*stamped, HERON)]})
    assert "3 printings of 1 card" in report[-1]
    catalogue = get_game("altered").catalogue
    assert catalogue.codes_of(HERON) == [HERON, *stamped]
    assert find("ALT_DUSTERCB_P_AX_90_C_007").code == HERON
    assert catalogue.plugin.normal_code("alt_dustercb_p_ax_90_c_29") == stamped[0]
    assert set(catalogue.sets_of(find(HERON))) == {"CORE", "DUSTERCB"}


@pytest.mark.parametrize(
    ("hand", "reserve", "stats"),
    [("", "1", {"reserve": 1}), ("", "0", {"reserve": 0}), ("0", "0", {})],
)
def test_a_token_keeps_a_reserve_cost_that_it_prints(hand, reserve, stats):
    costs = {"MAIN_COST": hand, "RECALL_COST": reserve}
    bring("altered", {"a.json": [printing(HERON, cardType={"reference": "TOKEN"}, elements=costs)]})
    assert (find(HERON).cost, find(HERON).stats) == (None, stats)


def test_the_sets_of_2026(shared):
    assert "Imported 667 printings" in run(shared / "data/altered/sets-2026")
    assert find("ALT_DUSTERCB_P_YZ_65_C_029").name == "Moyo & Silk"
    assert find("ALT_FUGUE_B_YZ_148_C").stats["reserve"] == 1
