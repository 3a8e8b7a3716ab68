import json
import random
from collections import Counter

import pytest

from cardsite import limits
from decks.contents import Contents
from decks.lists.entries import ListError
from decks.lists.reading import read_list
from decks.lists.writing import EXPORTS
from decks.models import Deck
from games import registry
from games.deck_code import DeckCodeError
from rules.library import get_game
from tests.decks.building import HERO, KELON, MECHANIC, RARE_MECHANIC, made_up, read, starter

JIAN = "ALT_CORE_B_AX_10_C"

THREE_KELON = f"""
3 {KELON}
3 {KELON.lower()}
3 ALT_CORE_B_AX_4_C
3 Kelon Elemental
3 KÉLON   elemental
3x Kelon Elemental
3 x Kelon Elemental
3× Kelon Elemental
3X Kelon Elemental
x3 Kelon Elemental
Kelon Elemental x3
Kelon Elemental × 3
Kelon Elemental (3)
Kelon Elemental 3
Kelon Elemental: 3
3 - Kelon Elemental
3\u00a0Kelon\u2009Elemental\u200b
３ Kelon Elemental
- 3 Kelon Elemental
• 3 Kelon Elemental
> * **3x** Kelon Elemental
1. 3 Kelon Elemental
`3 Kelon Elemental`
```3 Kelon Elemental```
3\tKelon Elemental
Kelon Elemental\t3
"Kelon Elemental",3
3;Kelon Elemental;;
| 3 | Kelon Elemental |
3.0\tKelon Elemental
3.00E+00\tKelon Elemental
\x1b[32m3 Kelon Elemental\x1b[0m
{KELON};Kelon Elemental;Common;3
3 Kelon Elemental (C)
3 Kelon Elemental [common]
3 Kelon Elemental # the best
3 Kelon Elemental // the best
3 {KELON} Kelon Elemental
3 Kelon Elemental ({KELON})
{KELON} x3
Characters: 3 Kelon Elemental
""".strip().split("\n")


def test_every_way_to_write_a_count(altered):
    for line in THREE_KELON:
        reading = read_list(altered, line)
        assert (reading.cards, reading.errors, reading.warnings) == ({KELON: 3}, [], []), line


def test_a_list_from_a_chat(altered):
    pasted = """```text
    Hero: Sierra and Oddball
    Deck: 39 cards

    **Characters (24)**
    # cheap ones
    Kelon Elemental
    2 Kelon Elemental
    --- Spells ---
    Permanents:
    Total: 40
    ```"""
    reading = read_list(altered, pasted)
    assert (reading.cards, reading.errors, reading.warnings) == ({HERO: 1, KELON: 3}, [], [])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Kelon", {made_up(90): 1}),
        ("2 Kelon Elemental", {KELON: 2}),
        ("Three Kelon Sisters", {made_up(91): 1}),
        ("Agent 47", {made_up(92): 1}),
        ("Agent 47 x2", {made_up(92): 2}),
        ("7 Samurai", {made_up(93): 1}),
        ("2 7 Samurai", {made_up(93): 2}),
        ("2 xylo eclair", {made_up(94): 2}),
        ("2 o’hara’s box", {made_up(95): 2}),
        ("Jian, Assembly Overseer, 2", {JIAN: 2}),
    ],
)
def test_a_name_is_never_read_as_another_card(wide, line, expected):
    assert read(wide, line) == expected


def test_r_means_the_rare_in_the_heros_faction_wherever_the_hero_stands(wide):
    assert made_up(82, "R2", "MU") in read(wide, "Moss Piper (R)\nSierra & Oddball")
    assert made_up(82, "R1", "MU") in read(wide, "Teija & Nauraa\nMoss Piper (R)")
    assert made_up(82, "R1", "MU") in read(wide, "Sierra & Oddball\nMoss Piper (R1)")


def test_a_bare_name_means_the_common_or_else_the_only_version_in_the_faction(wide):
    assert made_up(82, "C", "MU") in read(wide, "Teija & Nauraa\nMoss Piper")
    assert made_up(82, "R2", "MU") in read(wide, "Sierra & Oddball\nMoss Piper")
    assert made_up(82, "C", "MU") in read(wide, "Akesha & Taru\nMoss Piper")


def test_a_rare_that_could_be_either_is_not_guessed_silently(wide):
    [warning] = read_list(wide, "2 Moss Piper (R)").warnings
    assert warning.message.endswith(f"took {made_up(82, 'R1', 'MU')}.")


def test_uniques_by_name(altered):
    assert read(altered, "Kelon Elemental (U 77)") == {"ALT_CORE_B_AX_04_U_77": 1}
    reading = read_list(altered, "1 ALT_CORE_B_AX_04_U_1\n2 Kelon Elemental (Unique)")
    assert sorted(reading.cards) == [f"ALT_CORE_B_AX_04_U_{n}" for n in (1, 2, 3)]
    assert [warning.code for warning in reading.warnings] == ["assumed"]


def test_a_first_line_that_is_no_card_is_the_title(altered):
    reading = read_list(altered, "\nRobots v2\n3 Kelon Elemental")
    assert reading.details == {"name": "Robots v2"}
    assert [(w.code, w.message[:19]) for w in reading.warnings] == [
        ("title", "Line 2: “Robots v2”")
    ]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("2 Kelon Elementl", "Did you mean Kelon Elemental?"),
        ("Kelon Elementl", "Did you mean Kelon Elemental?"),
        ("2 Kelon Elemental Lord", "no card is called"),
        ("2 De", "no card is called"),
        ("-2 Kelon Elemental", "whole number"),
        ("2.5 Kelon Elemental", "whole number"),
        ("2. Kelon Elemental", "is 2 a count?"),
        ("2 Kelon Elemental x3", "no card is called"),
        (f"2 {KELON} 1 {JIAN}", "several cards"),
        (f"2 {KELON}, 1 Axiom Salvager", "no card is called"),
        ("2 Kelon Elemental (R2)", "no version “R2”"),
        ("2 ALT_CORE_B_XX_04_C", "no card is called"),
        ("EBAg3hHfC8IAEBAg3hHf", "as a deck code"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_the_others_are_kept(altered, line, says):
    reading = read_list(altered, f"1 Sierra & Oddball\n\n{line}\n1 Foundry Mechanic")
    [error] = reading.errors
    assert error.message.startswith("Line 3: ")
    assert says in error.message
    assert (reading.cards, reading.unread) == ({HERO: 1, MECHANIC: 1}, line)


def test_a_lone_line_that_is_no_card_is_an_error_not_a_title(altered):
    assert len(read_list(altered, "Kelon Elementl").errors) == 1


def test_what_is_left_out_is_said(altered):
    reading = read_list(
        altered, "0 Foundry Mechanic\n1 Kelon Elemental\nSideboard\n2 Axiom Salvager"
    )
    assert reading.cards == {KELON: 1}
    assert [warning.code for warning in reading.warnings] == ["passed_over", "passed_over"]


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_table_as_a_spreadsheet_saves_it(altered, delimiter, encoding):
    rows = [
        ["Décembre’s deck", "", "", ""],
        ["", "", "", ""],
        ["card_reference", "Card Name", "rarity", "quantity"],
        [JIAN, '"Jian, Assembly Overseer"', "Common", "2"],
        ["", "Foundry Mechanic", "Rare", "1.0"],
        [KELON, "Élémentaire de Kélon", "Commune", " 3 "],
        ["Total", "", "", "6"],
    ]
    reading = read_list(altered, "".join(delimiter.join(r) + "\r\n" for r in rows).encode(encoding))
    assert (reading.cards, reading.errors) == ({JIAN: 2, RARE_MECHANIC: 1, KELON: 3}, [])
    assert reading.details["name"] == "Décembre’s deck"


@pytest.mark.parametrize("quantity", ["", "two", "1.5", "-1", "1,000"])
def test_a_bad_quantity_in_a_table_is_named_by_line(altered, quantity):
    [error] = read_list(altered, f"name;qty\nFoundry Mechanic;1\nKelon Elemental;{quantity}").errors
    assert error.message.startswith("Line 3: the quantity")


def test_a_row_that_names_no_card_is_an_error_unless_it_is_a_sum(altered):
    reading = read_list(altered, "name;rarity;qty\nKelon Elemental;Common;1\n;Common;2\n;;3")
    assert [error.message for error in reading.errors] == [
        "Line 3: the row gives neither a code nor a name."
    ]


@pytest.mark.parametrize(
    "data",
    [
        {"cards": [{"code": KELON, "quantity": 3}]},
        {"format_version": "1", "game": " Altered", "cards": [{"code": KELON, "quantity": 3}]},
        [{"name": "Kelon Elemental", "count": "3"}],
        {KELON: 3},
        {"cards": {"Kelon Elemental": 3}},
        ["2 Kelon Elemental", KELON],
    ],
)
def test_json_in_its_usual_shapes(altered, data):
    assert read(altered, json.dumps(data, indent=2)) == {KELON: 3}


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ('{"cards": [', "looks like JSON"),
        ("[" * 50_000, "nested too deeply"),
        ('{"game": "shards", "cards": []}', "not for Altered"),
        ('{"format_version": 2, "cards": []}', "newer Cardsite"),
        (b"PK\x03\x04rest", "Save it as CSV"),
        ('name,quantity\n"Kelon Elemental,1\nFoundry Mechanic,1', "Line 2: a quotation mark"),
        ("1000 Kelon Elemental", "at most 999"),
        (("1 " + "decklist" * 30 + "z\n") * 301, "Over 300 lines"),
        (json.dumps(["Kelon Elemental"] * 2001), "2,001 entries"),
        ("999 Kelon Elemental\nKelon Elemental", "over 999"),
        ("# note\n" * (limits.DECKLIST_LINES + 1), "the limit is 2,000"),
        ("#" * (limits.DECKLIST_BYTES + 1), "the limit is 256 KB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_list_refused_whole_says_why(altered, source, says):
    with pytest.raises(ListError, match=says):
        read_list(altered, source)


def test_a_list_at_each_limit_is_read(altered):
    assert read(altered, "999 Kelon Elemental") == {KELON: 999}
    assert read(altered, "Kelon Elemental\n" + "# note\n" * (limits.DECKLIST_LINES - 1)) == {
        KELON: 1
    }
    assert read(altered, "Kelon Elemental\n".ljust(limits.DECKLIST_BYTES, "#")) == {KELON: 1}


def exported(game, cards, form, **fields):
    deck = Deck(game_id=game.slug, cards=list(cards.items()), **{"name": "A deck", **fields})
    return EXPORTS[form].write(deck, Contents(game, deck.cards))


def test_a_deck_code_in_either_alphabet_padded_or_wrapped(altered):
    cards = starter() + Counter({"ALT_COREKS_B_LY_07_U_65535": 1, KELON: 70})
    code = exported(altered, cards, "code")
    standard = code.replace("-", "+").replace("_", "/") + "=" * (-len(code) % 4)
    for source in (code, standard, f"My deck\n```\n{code}\n```", f"{code[:21]}\n{code[21:]}"):
        assert read(altered, source) == cards


def test_a_card_that_no_deck_code_can_hold_is_named(altered):
    with pytest.raises(DeckCodeError, match="ALT_LATER_B_AX_120_C"):
        exported(altered, {"ALT_LATER_B_AX_120_C": 1}, "code")


@pytest.mark.parametrize("form", EXPORTS)
@pytest.mark.parametrize("slug", registry.slugs())
def test_each_export_reads_back_as_the_same_deck(db, slug, form):
    game = get_game(slug)
    everything = {card.code: 1 + n % 3 for n, card in enumerate(game.catalogue.cards)}
    if slug == "altered":
        everything = {**starter(), "ALT_CORE_A_AX_04_C": 1, "ALT_CORE_B_AX_04_U_12": 1}
    for cards in (everything, {}):
        for name in ("A deck", "3 Kelon Elemental", "code, name; #1"):
            reading = read_list(game, exported(game, cards, form, name=name).encode())
            assert (reading.cards, reading.errors, reading.warnings) == (cards, [], [])


@pytest.mark.parametrize("form", ["text", "names", "json"])
def test_an_export_keeps_the_name_and_format(altered, form):
    text = exported(altered, starter(), form, name="Kelon Elemental", format="limited")
    assert {"name": "Kelon Elemental", "format": "limited"}.items() <= read_list(
        altered, text
    ).details.items()


@pytest.mark.parametrize("slug", ["altered", "shards"])
def test_damaged_lists_and_codes_give_a_reading_or_a_list_error(db, slug):
    game, dice = get_game(slug), random.Random(2)
    cards = registry.ready_decks(slug)[0].cards
    sources = [exported(game, cards, form) for form in EXPORTS]
    noise = [
        '"',
        ",",
        ";",
        "\t",
        "\n",
        "\r",
        "\0",
        "(",
        "[",
        "{",
        "x",
        "9" * 40,
        "\ud800",
        "²",
        "٣",
        "=",
        "#",
    ]
    outcomes = Counter()
    for _ in range(600):
        text = list(dice.choice(sources))
        for _ in range(dice.randint(1, 6)):
            place = dice.randrange(len(text) + 1)
            text[place : place + dice.choice((0, 1, 9))] = dice.choice(noise) * dice.choice(
                (0, 1, 1, 400)
            )
        try:
            reading = read_list(game, "".join(text))
        except ListError:
            outcomes["refused"] += 1
        else:
            outcomes["read"] += 1
            assert all(game.catalogue.find(c) and 0 < n <= 999 for c, n in reading.cards.items())
            assert "\0" not in reading.unread.encode().decode()
    assert min(outcomes["read"], outcomes["refused"]) > 20
