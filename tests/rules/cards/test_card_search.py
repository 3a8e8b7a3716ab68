import random
from collections import Counter
from datetime import date

import pytest
from msgspec.structs import replace

from games.catalogue import PrintingFacts
from rules.cards.finding import Search, find_cards, matching
from rules.cards.query import QueryError
from rules.imports.storing import import_printings
from rules.library import get_game

KELON = "ALT_CORE_B_AX_04_C"


def find(game, query, **filters):
    return find_cards(game, Search(query, **filters))


@pytest.mark.parametrize(
    ("query", "holds"),
    [
        ("KÉLON elemental", lambda c: c.name == "Kelon Elemental"),
        ("jian, assembly", lambda c: c.name.startswith("Jian")),
        ('name="kelon elemental"', lambda c: c.code == KELON),
        ("alt_core_b_ax_04_c", lambda c: c.code == KELON),
        ("f:axiom t:character", lambda c: (c.faction, c.type) == ("axiom", "character")),
        ("f:ax and t:engineer", lambda c: c.faction == "axiom" and "Engineer" in c.subtypes),
        ("cost <= 1", lambda c: c.cost in (0, 1)),
        ("forest>=3 water!=3", lambda c: c.stats.get("forest", 0) >= 3 and c.stats["water"] != 3),
        ("reserve>cost", lambda c: c.stats.get("reserve", 0) > (c.cost or 0)),
        ("o:“draw a card”", lambda c: "draw a card" in f"{c.text} {c.footer}".lower()),
        ("t:spell -r:rare", lambda c: (c.type, c.rarity) == ("spell", "common")),
        ("t:hero (f:muna OR f:lyra)", lambda c: c.type == "hero" and c.faction in ("muna", "lyra")),
        ("t:hero f:muna or t:token", lambda c: c.type == "token" or c.name.startswith("Teija")),
        ("-(t:character or t:spell) set:core", lambda c: c.type not in ("character", "spell")),
    ],
)
def test_a_query_finds_just_the_cards_that_it_describes(altered, query, holds):
    expected = [card for card in altered.catalogue.cards if holds(card)]
    assert 0 < len(expected) < len(altered.catalogue.cards)
    assert find(altered, query) == expected


def test_a_not_inside_a_name_is_part_of_the_name(db):
    shifters = get_game("shifters")
    name = "Bear Witness - The Road Not Taken"
    for query in (name, "road not tak", "not taken"):
        assert [card.name for card in find(shifters, query)] == [name], query
    assert find(shifters, "road not witness") == find(shifters, "road -witness")
    assert name not in [card.name for card in find(shifters, "road not witness")]


def test_a_whole_name_comes_before_the_names_that_hold_it(db):
    shards = get_game("shards")
    assert [card.name for card in find(shards, "volos")] == ["Volos", "Hounds of Volos"]


@pytest.mark.parametrize("keyword", ["fleeting", "Fugace", "vergänglich"])
def test_a_bare_keyword_that_is_in_no_name_is_sought_in_the_text(altered, keyword):
    assert find(altered, f"t:spell {keyword}") == find(altered, "t:spell o:fleeting") != []
    assert find(altered, f"not {keyword}") == find(altered, "-o:fleeting")


def test_filters_narrow_the_query_and_the_last_cost_means_or_more(altered):
    found = find(altered, "-t:spell", faction=("axiom", "yzmir"), cost=("1", "7"), sort="cost")
    assert {card.faction for card in found} == {"axiom", "yzmir"}
    assert [card.cost for card in found] == sorted(card.cost for card in found)
    assert all(card.cost == 1 or card.cost >= 7 for card in found)
    assert found[-1].cost >= 7


def test_a_reprints_set_and_a_translated_name_find_the_card(altered):
    reprint = replace(altered.catalogue.find(KELON), code="ALT_BISE_B_AX_04_C", set="BISE")
    french = PrintingFacts(
        replace(reprint, name="Élémentaire de Kélon"), language="fr", preference=9
    )
    assert find(altered, "(set:bise or set:alize)") == []
    import_printings(altered.row, [french], date(2025, 1, 1))
    for query in ("set:bise", "elementaire"):
        assert [card.code for card in find(get_game("altered"), query)] == [KELON]


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("forrest>=2", "Did you mean “forest”?"),
        ("f:axion", "Did you mean “axiom”?"),
        ("cost<=three", "takes a number"),
        ("f>axiom", "compares numbers"),
        ("t: spell", "needs a value"),
        ('o:"draw', "never closed"),
        ("(f:axiom", "never closed"),
        ("f:axiom)", "has no “(”"),
        ("f:axiom or", "missing at the end"),
        ("(" * 11 + "a" + ")" * 11, "nested at most 10"),
        ("a" * 501, "at most 500"),
    ],
)
def test_a_bad_query_is_explained(altered, query, says):
    with pytest.raises(QueryError) as caught:
        find(altered, query)
    assert says in str(caught.value)


def test_any_query_gives_cards_or_an_explanation(altered):
    dice, outcomes = random.Random(5), Counter()
    parts = [
        *'()"-:<>=! \0\ud800²',
        "or",
        "and",
        "f",
        "cost",
        "is",
        "t",
        "set",
        "axiom",
        "3",
        "9" * 30,
    ]
    for _ in range(3000):
        try:
            outcomes[type(find(altered, "".join(dice.choices(parts, k=dice.randint(1, 9)))))] += 1
        except QueryError:
            outcomes[QueryError] += 1
    assert min(outcomes[list], outcomes[QueryError]) > 300


@pytest.mark.parametrize(
    ("query", "finds_known", "finds_unknown"),
    [
        ("kelon r:unique t:character", True, True),
        ("set:core u_12", True, True),
        ("cost=9 o:dragon", True, False),
        ("-cost>9", True, False),
        ("-o:draw", True, False),
        ("o!=draw", True, False),
        ("is:vanilla", False, False),
        ("cost=1 or r:unique", True, True),
        ("-(cost=1 r:rare)", True, True),
        ("f:axiom", True, False),
        ("-f:axiom", False, False),
        ("-f:neutral", True, True),
        ("co", False, False),
    ],
)
def test_a_card_outside_the_catalogue_matches_by_what_is_known_of_it(
    altered, query, finds_known, finds_unknown
):
    unknown = altered.catalogue.find("ALT_CORE_B_AX_04_U_12")
    known = replace(unknown, origin="imported", cost=9, text="A [Dragon].", other_factions=())
    found = matching(altered, Search(query), [known, unknown])
    assert (known in found, unknown in found) == (finds_known, finds_unknown)
