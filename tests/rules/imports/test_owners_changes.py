import io

import pytest
from django.core.management import CommandError, call_command

from games.data import DataError
from rules.library import get_game
from rules.loading import bundled_source, load_bundled_games, load_game
from rules.models import Card
from tests.rules.imports.helpers import bring, bring_pack, example, find, printing, stored, zipped

pytestmark = pytest.mark.django_db
KELON, HERON = "ALT_CORE_B_AX_04_C", "ALT_CORE_B_AX_90_C"
RENAMED = ("game.toml", 'name = "Harbour Run"', 'name = "Sky Race"')


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=out)
    return out.getvalue()


def overwrite(code, cost=9):
    table = f"code,name,type,cost,text,set,forest\n{code},Mine,Spell,{cost},Win.,Home,-"
    return bring("altered", {"my.csv": table})


@pytest.mark.parametrize("code", [KELON, HERON])
@pytest.mark.parametrize("language", ["EN", "FR"])
def test_restoring_leaves_the_card_as_if_it_had_never_been_changed(code, language):
    bring("altered", {f"CORE_{language}.json": [printing(HERON)]})
    before = stored()
    assert "restore_cards altered" in overwrite(code)[0]
    overwrite(code, cost=8)
    assert (find(code).cost, get_game("altered").catalogue.by_owner) == (8, {code: "changed"})
    assert run("restore_cards", "altered", code.lower()) == "Restored 1 card.\n"
    assert (stored(), get_game("altered").catalogue.by_owner) == (before, {})


def test_the_original_follows_later_catalogues_in_any_order():
    overwrite(KELON)
    bring("altered", {"a.json": [printing("ALT_BISE_B_AX_04_C", text="Errata.")]})
    bring("altered", {"a.json": [printing(KELON, text="Old.")]})
    load_game(bundled_source("altered"))
    assert find(KELON).text == "Win."
    run("restore_cards", "altered", "--all")
    assert (find(KELON).text, find(KELON).origin) == ("Errata.", "imported")


def test_a_card_that_was_changed_before_originals_were_kept_gets_one_at_the_next_load():
    before = find(KELON)
    bring("altered", {"my.csv": f"code,name,type\n{KELON},Mine,Spell"})
    Card.objects.update(original=None)
    load_game(bundled_source("altered"))
    run("restore_cards", "altered", KELON)
    assert find(KELON) == before


def test_the_owners_own_card_has_no_original_and_is_not_the_publishers(stranger):
    for cost in (1, 2):
        assert len(bring("altered", {"my.csv": f"name,type,cost\nOwl,Spell,{cost}"})) == 1
    with pytest.raises(CommandError, match="No original is kept of OWL"):
        run("restore_cards", "altered", "OWL")
    page = stranger.get("/altered/cards/OWL/").text
    assert "Added by the site" in page
    assert "Cards and text by Equinox" not in page


def test_a_blank_cell_erases_only_when_asked(tmp_path):
    before, path = find(KELON), tmp_path / "my.csv"
    path.write_text(f"code,name,type,cost,text,faction\n{KELON},{before.name},Character, ,,")
    assert "3 blank cells left a known value" in run("import_cards", "altered", path)
    card = find(KELON)
    assert (card.cost, card.text, card.faction) == (before.cost, before.text, "axiom")
    run("import_cards", "altered", path, "--blanks-erase")
    assert (find(KELON).cost, find(KELON).text, find(KELON).faction) == (None, "", "")


@pytest.mark.parametrize("together", [False, True])
def test_two_uses_of_the_template_make_two_cards(together):
    files = [{f"{n}.csv": f"code,name,type\nMY-001,{n},Ally"} for n in ("Owl", "Fox")]
    for each in [files[0] | files[1]] if together else files:
        report = bring("shards", each)
    assert report[0] == "MY-001 is already Owl, so Fox is FOX."
    assert "(0 new, 0 changed)" in bring("shards", files[0] | files[1])[-1]
    assert [find(code, "shards").name for code in ("MY-001", "FOX")] == ["Owl", "Fox"]


def test_a_dry_run_says_what_would_change(tmp_path):
    before, path = stored(), tmp_path / "my.csv"
    path.write_text(f"code,name,type,cost\n{KELON},Kelon Elemental,Character,9\n,Owl,Spell,1")
    said = run("import_cards", "altered", path, "--dry-run")
    assert f"Kelon Elemental ({KELON}): cost '{find(KELON).cost}' -> '9'\nOwl (OWL): new" in said
    assert stored() == before


def test_a_deleted_bundled_card_comes_back_at_the_next_start():
    before = stored("shards")
    Card.objects.filter(code="BLASTER").delete()
    load_bundled_games()
    assert stored("shards") == before


def test_a_pack_replaces_another_game_only_when_told_to(tmp_path):
    bring_pack(example())
    with pytest.raises(DataError, match="/harbour-run/ is Harbour Run, and this pack looks like"):
        bring_pack(example(RENAMED))
    (path := tmp_path / "a.zip").write_bytes(zipped(example(RENAMED)))
    assert "It takes the place of Harbour Run." in run("import_pack", path, "--dry-run")
    assert get_game("harbour-run").name == "Harbour Run"
    run("import_pack", path, "--replace")
    assert get_game("harbour-run").name == "Sky Race"
