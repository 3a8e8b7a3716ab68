import io

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from cardsite import limits
from games import registry
from games.data import DataError
from rules.imports.card_sheets import MOST_ERRORS
from tests.rules.imports.helpers import bring, find, printing, stored

pytestmark = pytest.mark.django_db
KELON = "ALT_CORE_B_AX_04_C"
PRISM = 'name,type,faction,cost,gems,text\nÉclat Seer,Ally,Prism,3,2,"Gain 2 Gems, then rest."\n'


def errors(text, slug="shards"):
    before = stored(slug)
    with pytest.raises(DataError) as caught:
        bring(slug, {"my.csv": text})
    assert stored(slug) == before
    return str(caught.value).splitlines()


@pytest.mark.parametrize("slug", registry.slugs())
def test_the_template_imports_as_it_is(stranger, slug):
    out = io.StringIO()
    call_command("import_cards", slug, "--template", stdout=out)
    assert bring(slug, {"my.csv": out.getvalue()}) == [
        "Imported 1 printing of 1 card (1 new, 0 changed), with 0 rulings."
    ]
    assert "My first card" in stranger.get(f"/{slug}/cards/MY-001/").text


@pytest.mark.parametrize(("given", "code"), [("base SET", "base"), ("Mine", "Mine")])
def test_a_set_may_be_given_by_the_name_that_pages_show(given, code):
    bring("shards", {"my.csv": f"code,name,type,set\nX1,Seer,Ally,{given}\n"})
    assert find("X1", "shards").set == code


def test_a_prism_card_can_be_found_and_put_in_a_deck(stranger):
    bring("shards", {"my.csv": PRISM})
    assert "Éclat Seer" in stranger.get("/shards/cards/?q=f:prism").text
    decklist = "7 Crystal\n1 Blaster\n1 Shard Reactor\n1 Infinity Shard\n1 eclat seer"
    body = {"decklist": decklist, "format": "nemesis"}
    assert stranger.api("POST", "games/shards/validate/", body).json()["legal"]


@pytest.mark.parametrize(
    "saved",
    [
        PRISM.encode("utf-8-sig"),
        PRISM.encode("cp1252"),
        PRISM.replace("\n", "\r\n").encode("utf-16"),
        "[Draft] cards\n\n" + PRISM + ",,,,,\n",
        "sep=;\nCard Name;TYPE;Faction;Cost;Gems;Effect;\n"
        "Éclat Seer; ally ;PRISM;3,00E+00;2.0;Gain 2 Gems, then rest.;",
        "text\tgems\tcost\tfaction\ttype\tname\tshield\n"
        "Gain 2 Gems, then rest.\t2\t3\tprism\tAlly\tÉclat\xa0Seer\t–",
        '[{"name": "Éclat Seer", "type": "Ally", "faction": "Prism", "cost": 3.0, "gems": "2",'
        ' "shield": null, "text": "Gain 2 Gems, then rest."}]',
    ],
    ids=["bom", "windows", "utf-16", "title", "semicolons", "tabs", "json"],
)
def test_a_table_is_read_however_it_was_saved(saved):
    bring("shards", {"my.csv": saved})
    card = find("ECLAT-SEER", "shards")
    assert (card.name, card.type, card.faction) == ("Éclat Seer", "ally", "prism")
    assert (card.cost, card.stats, card.text) == (3, {"gems": 2}, "Gain 2 Gems, then rest.")


def test_a_game_with_a_catalogue_also_takes_our_columns_as_json():
    bring("altered", {"my.json": [{"name": "Tin Owl", "type": "Spell", "subtypes": ["Boon"]}]})
    assert find("TIN-OWL").subtypes == ("Boon",)


def test_every_bad_cell_is_named_by_the_row_that_a_spreadsheet_shows():
    table = (
        'name,type,cost,text\nA,Ally,1,"two\nlines"\n\nB,Aly,1.5,\n,-,1,\nA,Ally,1,\nC,Ally,1,x,y'
    )
    found = errors(table + "\nD,Ally,1,#NAME?")
    assert found[0].startswith("my.csv, row 4, column type: 'Aly' is not ")
    assert found[1:] == [
        "my.csv, row 4, column cost: '1.5' is not a whole number up to 9999",
        "my.csv, row 5, column name: it is empty",
        "my.csv, row 5, column type: it is empty",
        "my.csv, row 6, column code: A is already used in row 2",
        "my.csv, row 7, column after the last: the row has too many cells; quote any with a comma",
        "my.csv, row 8, column text: a spreadsheet turned it into #NAME?; format the cell as text",
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,cost\nA,1", "no header row has both name and type"),
        ("name,card,type\nA,B,Ally", "both give the name"),
        ('name,type\n"A,Ally\nB,Ally', "quotation mark is never closed"),
        ("code,name,type\na/b,A,Ally", "row 2, column code: 'A/B' should be"),
        ("name,type,cost\nA,Ally,10000", "up to 9999"),
        (f"name,type\n{'A' * 201},Ally", "longer than 200"),
        ("name,type\n" + "A,Ally\n" * limits.SHEET_LINES, "more than 50,000 lines"),
        ("name,type\n", "No cards were found"),
        ('[{"name": "A",\n"type": "Ally",\n}]', "trailing comma in object (line 3)"),
    ],
    ids=range(9),
)
def test_a_bad_table_is_refused(table, message):
    assert message in errors(table)[0]


def test_a_flood_of_errors_is_cut_short():
    found = errors("name,type\n" + "A,Nothing\n" * 500)
    assert found[MOST_ERRORS:] == ["...and more after these."]


def test_two_files_may_not_give_the_same_card():
    with pytest.raises(DataError, match=r"b\.csv, row 2, .* already used in a\.csv, row 2"):
        bring("shards", {"a.csv": PRISM, "b.csv": PRISM})


def test_unknown_columns_are_reported():
    note, _ = bring("shards", {"my.csv": "name,type,Artist\nA,Ally,Me"})
    assert note == "my.csv: passed over the columns Artist."


def test_types_that_differ_only_in_punctuation_are_told_apart():
    plus = next(kind for kind in registry.spec("tbdtcg").types if kind.slug == "agent-plus")
    bring("tbdtcg", {"my.csv": f"name,type\nA,{plus.name}\nB,agent"})
    assert [find(code, "tbdtcg").type for code in "AB"] == ["agent-plus", "agent"]


def test_a_known_card_keeps_what_the_table_has_no_column_for():
    bring("altered", {"a.json": [printing(KELON, "Kelon Elemental", isBanned=True)]})
    before = find(KELON)
    bring("altered", {"my.csv": f"code,name,type,cost,forest\n{KELON},{before.name},Character,9,-"})
    assert find(KELON) == replace(before, cost=9, stats={"reserve": 1})


def test_a_row_for_a_promo_edits_the_card_and_leaves_its_printings():
    promo = "ALT_BISE_P_AX_04_C"
    bring("altered", {"a.json": [printing(KELON), printing(promo)]})
    _, printings, _ = stored()
    bring("altered", {"my.csv": f"code,name,type\n{promo},Kelon,Character"})
    assert (find(promo).code, find(promo).name, stored()[1]) == (KELON, "Kelon", printings)


def test_without_a_code_a_known_name_is_that_card():
    assert "(0 new, 1 changed)" in bring("shards", {"my.csv": "name,type\nblaster,Ally"})[-1]
    bring("altered", {"a.json": [printing(f"ALT_CORE_B_AX_90_{r}") for r in ("C", "R1")]})
    assert "has several versions" in errors("name,type\nBrass Heron,Spell", "altered")[0]


def test_the_owners_table_outranks_a_later_catalogue_but_not_its_bans():
    bring("altered", {"my.csv": f"code,name,type,text\n{KELON},Kelon,Character,House rule."})
    bring("altered", {"a.json": [printing(KELON, isBanned=True)]})
    assert find(KELON).text == "House rule."
    assert find(KELON).ban == "banned in the catalogue of 2025-11-20"


def test_the_status_column_bans_and_lifts():
    bring("shards", {"my.csv": "name,type,status\nA,Ally,Banned"})
    assert find("A", "shards").ban == "banned in the catalogue of 2025-11-20"
    bring("shards", {"my.csv": "name,type,status\nA,Ally,"})
    assert find("A", "shards").ban
    bring("shards", {"my.csv": "name,type,status\nA,Ally,-"})
    assert find("A", "shards").ban == ""
