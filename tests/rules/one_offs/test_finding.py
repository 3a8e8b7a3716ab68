from datetime import date

import pytest
from msgspec.structs import replace

from decks.contents import Contents
from decks.validation import validate
from games.catalogue import Ruling
from rules.library import get_game
from rules.models import OWNERS_PRECEDENCE, Card, Game
from rules.one_offs import pools
from rules.one_offs.finding import facts_of, find_card, find_cards, rulings_of, stored
from rules.one_offs.models import OneOff
from rules.one_offs.ranges import store_ranges
from rules.one_offs.storing import store_cards
from tests.rules.one_offs.cast import KELON, STATS, code, entered, real, with_ranges

SIERRA = "ALT_CORE_B_AX_01_C"


def test_a_stored_unique_has_its_own_numbers_and_changes_no_revision(altered):
    assert store_cards(altered, [real(7, cost=6)]) == (1, 1, 0)
    assert get_game("altered") is altered
    card = find_card(altered, code(7).lower())
    assert (card.code, card.cost, card.stats, card.origin) == (code(7), 6, STATS, "imported")
    assert altered.catalogue.find(code(7)).origin == "unlisted"


def test_storing_again_writes_only_what_changed(altered):
    store_cards(altered, [real(1), real(2)])
    assert store_cards(altered, [real(1), real(2, cost=1), real(3)]) == (3, 1, 1)
    assert [find_card(altered, code(n)).cost for n in (1, 2, 3)] == [5, 1, 5]


@pytest.mark.parametrize("order", [1, -1])
def test_english_leads_whatever_the_order_of_languages(altered, order):
    french = real(7, "fr", name="Élémentaire", text="{J} [Ravitaillez].")
    for printing in [real(7), french][::order]:
        store_cards(altered, [printing])
    row = stored(altered, code(7))
    assert (row.name, row.wordings["fr"]["name"]) == ("Kelon Elemental", "Élémentaire")
    assert row.words == "{j} resupply. {j} ravitaillez."


def test_the_owners_own_table_outranks_any_other_import(altered):
    def owners(cost):
        return replace(real(7, cost=cost), precedence=OWNERS_PRECEDENCE)

    for printing, cost in [(real(7), 5), (owners(1), 1), (real(7), 1), (owners(2), 2)]:
        store_cards(altered, [printing])
        assert find_card(altered, code(7)).cost == cost


def test_a_unique_keeps_its_rulings(altered):
    store_cards(altered, [real(7, rulings=(Ruling("When?", "At Noon."),)), real(7)])
    assert rulings_of(altered, code(7)) == [Ruling("When?", "At Noon.")]


@pytest.mark.parametrize(
    ("serial", "faction"), [(1, "axiom"), (100, "axiom"), (101, "muna"), (200, "muna")]
)
def test_the_serial_gives_the_faction(altered, serial, faction):
    card = find_card(with_ranges(altered), code(serial))
    assert (card.faction, card.other_factions, card.out_of_range) == (faction, (), False)
    assert card.origin == "unlisted"


def test_a_serial_of_another_faction_is_illegal(altered):
    verdict = validate(Contents(with_ranges(altered), [(SIERRA, 1), (code(101), 1)]), "standard")
    assert [each.cards for each in verdict.problems if each.code == "faction"] == [[code(101)]]


def test_only_a_set_with_ranges_has_serials_outside_them(altered):
    codes = [code(201), "ALT_CORE_B_AX_24_U_1", "ALT_COREKS_B_AX_04_U_201"]
    cards = find_cards(with_ranges(altered), codes).values()
    assert [card.out_of_range for card in cards] == [True, True, False]
    assert all(card.other_factions for card in cards)


def test_the_same_ranges_or_pool_again_change_no_revision(altered):
    pools.store_pool(altered, "frontier", "Season 2", [code(1)])
    game = with_ranges(altered)
    assert not store_ranges(game, "CORE", {"AX_04": {"muna": [[101, 200]], "axiom": [[1, 100]]}})
    pools.store_pool(game, "frontier", "Season 2", [code(1)])
    assert get_game("altered") is game


def test_a_pool_holds_known_and_unknown_uniques_until_the_next_season(altered):
    assert pools.season(altered, "frontier") is None
    store_cards(altered, [real(1), real(3)])
    assert pools.store_pool(altered, "frontier", "Season 2", [code(1), code(2), code(2)]) == 2
    game = get_game("altered")
    found = find_cards(game, map(code, (1, 2, 3)))
    assert [card.pools for card in found.values()] == [("frontier",), ("frontier",), ()]
    rows = OneOff.objects.filter(pools.in_pool(game, "frontier"))
    assert facts_of(game, rows) == [found[code(1)]]
    pools.store_pool(game, "frontier", "Season 3", [code(3)])
    game = get_game("altered")
    assert pools.season(game, "frontier") == "Season 3"
    assert [find_card(game, code(n)).pools for n in (1, 3)] == [(), ("frontier",)]


def test_a_ban_of_the_family_reaches_real_entered_and_unknown_uniques(altered, owner):
    store_cards(altered, [real(1)])
    entered(altered, owner, 2)
    Card.objects.filter(code=KELON).update(uniques_banned=True)
    Game.touch("altered")
    found = find_cards(get_game("altered"), [KELON, *map(code, (1, 2, 3))], owner.pk)
    assert [card.ban for card in found.values()] == ["", *["banned on this site"] * 3]


def test_a_suspension_cites_a_date_only_if_it_has_one_and_can_be_lifted(altered):
    store_cards(altered, [real(1, status="suspended")], date(2026, 11, 3))
    store_cards(altered, [real(1, status=None), real(2, status="suspended")])
    bans = [find_card(altered, code(n)).ban for n in (1, 2)]
    assert bans == ["suspended as of 2026-11-03", "suspended"]
    store_cards(altered, [real(1)], date(2026, 12, 1))
    assert find_card(altered, code(1)).ban == ""


def test_the_queries_dont_grow_with_the_decks(altered, owner, other, django_assert_num_queries):
    pools.store_pool(altered, "frontier", "Season 2", [code(1)])
    game = with_ranges(altered)
    store_cards(game, [real(1)])
    entered(game, owner, 2)
    cards = [(code(n), 1) for n in range(1, 30)]
    with django_assert_num_queries(3):
        decks = Contents.of_each(game, [(cards, owner.pk), (cards, other.pk), (cards, None)])
    assert [deck.lines[1].card.origin for deck in decks] == ["entered", "unlisted", "unlisted"]
    assert decks[0].one_offs_key != decks[1].one_offs_key == decks[2].one_offs_key
    with django_assert_num_queries(0):
        assert Contents(game, cards, owner.pk, decks[0].known).lines == decks[0].lines
        Contents(game, [(KELON, 3), ("GONE", 1)], owner.pk)
