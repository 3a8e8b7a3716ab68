"""Lists as other sites and spreadsheets write them."""

import json

import pytest
from msgspec.structs import replace

from cardsite import limits
from decks.contents import Contents
from decks.lists.entries import ListError
from decks.lists.reading import COLLECTION, explain_unread, read_list
from decks.lists.writing import as_csv
from decks.pasting import read_collection
from games.catalogue import PrintingFacts
from rules.collector_numbers import numbered_code
from rules.imports.storing import import_printings
from rules.library import get_game
from tests.decks.building import HERO, KELON, MECHANIC, made_up, read

PIPER, SHIFTED_PIPER = made_up(82, "R1", "MU"), made_up(82, "R2", "MU")
WITH_HERO = "deck_id;deck_name;format;hero;card_reference;quantity\n"


@pytest.fixture
def numbered(altered):
    card = replace(altered.catalogue.find(KELON), origin="imported")
    import_printings(altered.row, [PrintingFacts(card, set_name="First", number="BTG-010-C-EN")])
    return get_game("altered")


def whole(game, source):
    reading = read_list(game, source)
    assert (reading.errors, reading.warnings) == ([], [])
    return reading


@pytest.mark.parametrize(
    "line",
    [
        "3 BTG-010-C",
        "btg-10-c-fr x3",
        "3 Kelon Elemental (BTG-010-C)",
        "3 Kelon Elemental (CORE) 10",
        "3x Kelon Elemental [BTG] 010 *F*",
        "Collector number,Qty\nBTG-010-C-EN,3",
    ],
)
def test_collector_numbers(numbered, line):
    assert whole(numbered, line).cards == {KELON: 3}


def test_a_collector_number_names_one_card_or_none(numbered):
    assert numbered_code(numbered, "BTG-010-U-4744") == "ALT_CORE_B_AX_04_U_4744"
    assert {numbered_code(numbered, n) for n in ("BTG-010-R", "BTG-011-C", "BTG-010-C-7")} == {""}


def test_a_collector_number_without_the_catalogue_says_what_is_missing(altered):
    for source in ("3 BTG-010-C", "collector number,qty\nBTG-010-C,3"):
        [error] = read_list(altered, source).errors
        assert "imported the catalogue" in error.message


@pytest.mark.parametrize("mark", ["*F*", "(foil)", "[Foil]", "FOIL", "- foil", "(C) *F*", "✨"])
def test_a_foil_is_the_same_card(altered, mark):
    for source in (f"3 Kelon Elemental {mark}", f"name,qty\nKelon Elemental {mark},3"):
        assert whole(altered, source).cards == {KELON: 3}


@pytest.mark.parametrize(
    "source",
    [
        "1 Sierra &amp; Oddball",
        "name;qty\nSierra &#38; Oddball;1",
        '[{"name": "Sierra &amp; Oddball"}]',
    ],
)
def test_html_entities(altered, source):
    assert whole(altered, source).cards == {HERO: 1}


def test_a_decks_own_name_keeps_what_looks_like_an_entity(altered):
    assert whole(altered, f"# Name: R&amp;D\n1 {HERO}").details == {"name": "R&amp;D"}


def test_headings_in_five_languages(altered):
    headings = (
        "Heroes|Landmark Permanents (2)|Héros|Personnages (24)|Permanents d'expédition|Repères|"
        "Held|Charaktere: 24|Zauber|Bleibende Karten (3)|Héroe|Personajes (3)|Hechizos|Permanentes|"
        "Eroe|Personaggi (9)|Incantesimi|Permanenti|Únicas|Communes"
    )
    lines = "".join(f"{heading}\n1 {KELON}\n" for heading in headings.split("|"))
    assert whole(altered, lines).cards == {KELON: 20}


@pytest.mark.parametrize("delimiter", ",;\t")
def test_excels_separator_line_is_not_the_title(altered, delimiter):
    reading = whole(altered, f"sep=,\r\ncode,quantity\r\n{KELON},3".replace(",", delimiter))
    assert (reading.cards, reading.details) == ({KELON: 3}, {})


def test_a_hero_column_gives_one_hero_and_the_decks_name_and_format(altered):
    rows = "".join(f"1;Robots;STANDARD;{HERO};{code};3\n" for code in (KELON, MECHANIC))
    reading = whole(altered, WITH_HERO + rows + "Total;;;;;6")
    assert reading.cards == {HERO: 1, KELON: 3, MECHANIC: 3}
    assert reading.details == {"name": "Robots", "format": "tournament"}
    assert whole(altered, f"{WITH_HERO}1;Robots;;{HERO};{HERO};1").cards == {HERO: 1}
    assert HERO not in read_list(altered, WITH_HERO + rows, faction="axiom").cards


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("standard", "tournament"),
        ("nuc", "no-unique"),
        ("frontier", "frontier"),
        ("singleton", "singleton"),
        ("singleton_nuc", "singleton-no-unique"),
        ("sealed", "limited"),
        ("sandbox", "sandbox"),
    ],
)
@pytest.mark.parametrize("key", ["cards", "deckCards"])
def test_the_communitys_json_brings_its_format(altered, key, theirs, ours):
    card = {"cardReference": KELON, "id": 812, "quantity": 3, "name": {"en": "Kelon Elemental"}}
    reading = whole(altered, json.dumps({"format": theirs, "description": "Go", key: [card]}))
    assert (reading.cards, reading.details) == ({KELON: 3}, {"format": ours, "notes": "Go"})


def test_standard_in_our_own_json_stays_standard(altered):
    ours = {"format": "standard", "cards": [{"code": KELON}]}
    assert whole(altered, json.dumps(ours)).details == {"format": "standard"}


def test_the_publishers_json(altered):
    line = {"quantity": 3, "card": {"@id": "/cards/x", "reference": KELON, "name": "Élémentaire"}}
    deck = {
        "eventFormat": "NO_UNIQUE",
        "alterator": {"reference": HERO, "name": "Sierra & Oddball"},
        "deckCardsByType": {"character": {"deckUserListCard": [line]}},
    }
    reading = whole(altered, json.dumps(deck))
    assert (reading.cards, reading.details) == ({HERO: 1, KELON: 3}, {"format": "no-unique"})


def test_json_lines_and_a_comment_above_json(altered):
    lines = f'{{"code": "{HERO}"}}\r\n\r\n{{"name": "Kelon Elemental", "quantity": 3}}\r\n'
    assert whole(altered, "// saved today\n" + lines).cards == {HERO: 1, KELON: 3}
    assert whole(altered, lines.splitlines()[2]).cards == {KELON: 3}


TWO_DECKS = [
    f"{WITH_HERO}1;A;;;{KELON};1\n2;B;;;{KELON};2",
    json.dumps([{"name": name, "cards": {KELON: n}} for name, n in (("A", 1), ("B", 2))]),
    f'{{"cards": ["1 {KELON}"]}}\n{{"cards": ["2 {KELON}"]}}',
    f"# Name: A\n1 {KELON}\n# Name: B\n2 {KELON}",
    "EBAgWSA\nEBAgaSA",
]


@pytest.mark.parametrize("source", TWO_DECKS)
def test_several_decks_are_refused_as_a_deck_and_added_up_as_a_collection(altered, source):
    with pytest.raises(ListError, match="holds 2 decks"):
        read_list(altered, source)
    reading = read_collection(altered, source)
    assert reading.cards == {KELON: 3}
    assert "Their cards were added up." in reading.warnings[0].message


def test_a_second_plain_list_under_the_first_is_pointed_out(altered):
    [warning] = read_list(altered, f"1 {HERO}\n3 {KELON}\n\n1 Teija & Nauraa\n1 Inari").warnings
    assert warning.message.startswith("Line 4: a second deck seems to start here.")


@pytest.mark.parametrize(
    ("faction", "rarity", "expected"),
    [("Muna", "Rare", PIPER), ("Axiom", "rara", SHIFTED_PIPER), ("AX", "", SHIFTED_PIPER)],
)
def test_a_faction_column_picks_the_version(wide, faction, rarity, expected):
    reading = read_collection(wide, f"Name,Faction,Rarity,Qty\nMoss Piper,{faction},{rarity},2")
    assert (reading.cards, reading.errors, reading.warnings) == ({expected: 2}, [], [])


@pytest.mark.parametrize(("faction", "says"), [("Lyra", "no version"), ("Red", "not a faction")])
def test_a_faction_that_the_card_lacks_is_an_error(wide, faction, says):
    [error] = read_collection(wide, f"name,faction,qty\nMoss Piper,{faction},2").errors
    assert says in error.message


@pytest.mark.parametrize("delimiter", ",;\t")
def test_unread_rows_keep_their_header_and_are_read_once_corrected(wide, delimiter):
    table = "set,qty,name,rarity,faction\n,1,Kelon Elemental,,\n,2,Moss Pipr,Rare,Axiom\n"
    table += "4,5,Moss Piper,Rare,Lyra"
    unread = read_collection(wide, table.replace(",", delimiter)).unread
    assert [error.near for error in explain_unread(wide, unread)] == [["Moss Piper"], []]
    corrected = read_collection(wide, unread.replace("Pipr", "Piper").replace("Lyra", "Muna"))
    assert (corrected.cards, corrected.unread) == ({SHIFTED_PIPER: 2, PIPER: 5}, "")


def test_unread_json_is_read_once_corrected(altered):
    cards = [{"name": "Kelon Elementl", "quantity": 2}, {"code": HERO}, {"name": "Kelon Elementl"}]
    unread = read_list(altered, json.dumps(cards)).unread
    assert read(altered, unread.replace("Elementl", "Elemental")) == {KELON: 3}


@pytest.mark.parametrize("copies", [0, 1, limits.OWNED_COPIES])
def test_a_collections_export_reads_back(altered, copies):
    owned = {card.code: copies for card in altered.catalogue.cards if copies}
    reading = read_collection(altered, as_csv(Contents(altered, owned.items())).encode())
    assert (reading.cards, reading.errors, reading.warnings) == (owned, [], [])


@pytest.mark.slow
def test_the_largest_collections_export_reads_back(altered):
    owned = {f"ALT_COREKS_B_AX_10_U_{n}": limits.OWNED_COPIES for n in range(COLLECTION.lines - 1)}
    assert read_collection(altered, as_csv(Contents(altered, owned.items()))).cards == owned
