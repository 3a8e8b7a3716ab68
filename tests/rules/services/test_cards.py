from datetime import timedelta

import pytest
from django.utils import timezone

from rules.library import get_game
from rules.one_offs.finding import find_card
from rules.one_offs.storing import store_cards
from rules.services.cards import look_up
from rules.services.models import LookUp
from tests.rules.one_offs.cast import KELON, code, real, with_ranges
from tests.stand_ins import unique

NEW_RARE = "ALT_EOLE_B_AX_111_R2"


def test_nothing_is_asked_while_the_service_is_off(altered, django_assert_num_queries):
    look_up(altered, [code(7)])
    with django_assert_num_queries(0):
        assert not look_up(altered, [code(7)])


def test_a_unique_is_asked_for_once_and_kept(altered, services):
    services.add_card(unique(code(7), faction="MU", cost=7))
    assert look_up(altered, [KELON, code(7).lower(), code(7), "My secret plan"])
    assert not look_up(altered, [code(7)])
    assert services.asked == [[code(7)]]
    assert get_game("altered") is altered
    card = find_card(altered, code(7))
    assert (card.cost, card.faction, card.subtypes) == (7, "muna", ("Elemental",))
    assert card.stats == {"reserve": 2, "forest": 1, "mountain": 4, "water": 0}
    assert card.text == "{J} [Resupply].\n{H} Draw a card."


def test_an_imported_unique_keeps_nobody_waiting(altered, services):
    store_cards(altered, [real(7)])
    assert not look_up(altered, [code(7)])
    assert services.requests == []


def test_a_card_that_the_catalogue_lacks_joins_it(altered, services):
    services.add_card(unique(NEW_RARE, "Wind Tinker", "LY", isSuspended=True))
    assert look_up(altered, [NEW_RARE])
    catalogue = get_game("altered").catalogue
    card = catalogue.find(NEW_RARE)
    assert (card.name, card.faction, card.rarity) == ("Wind Tinker", "lyra", "rare")
    assert card.ban.startswith("suspended")
    assert card.ban.endswith(str(timezone.localdate()))
    assert catalogue.can_import


def test_a_miss_is_remembered_for_a_while(altered, services):
    assert not look_up(altered, [code(7)])
    services.add_card(unique(code(7)))
    assert not look_up(altered, [code(7)])
    LookUp.objects.update(due=timezone.now() - timedelta(seconds=1))
    assert look_up(altered, [code(7)])
    assert len(services.asked) == 2


def test_a_long_list_asks_one_batch_and_notes_the_rest(altered, services):
    look_up(altered, map(code, range(1, 251)))
    assert [len(batch) for batch in services.asked] == [200]
    assert LookUp.objects.filter(due__lte=timezone.now()).count() == 50


@pytest.mark.parametrize(
    "field", ["mainCost", "recallCost", "oceanPower", "faction", "name", "mainEffect"]
)
def test_a_unique_that_lacks_a_fact_stays_unknown(altered, services, field):
    services.add_card(unique(code(7), omit=[field]))
    services.add_card(unique(code(8)))
    look_up(altered, [code(7), code(8)])
    assert [find_card(altered, code(n)).origin for n in (7, 8)] == ["unlisted", "imported"]


def test_what_follows_from_the_code_may_be_omitted(altered, services):
    omitted = ["faction", "cardType", "cardSubTypes", "set", "isBanned", "isSuspended"]
    services.add_card(unique(code(101), omit=omitted))
    game = with_ranges(altered)
    assert look_up(game, [code(101)])
    card = find_card(game, code(101))
    assert (card.faction, card.type, card.ban) == ("muna", "character", "")
    assert card.subtypes == game.catalogue.find(KELON).subtypes


@pytest.mark.parametrize(
    "odd",
    [
        {"mainCost": -1},
        {"mainCost": 10**30},
        {"mainCost": "three"},
        {"name": {"en": "Nul\x00"}},
        {"name": {"en": "x" * 500}},
        {"mainEffect": {"en": ["a"]}},
        {"faction": {"code": "ZZ"}},
        {"reference": KELON},
    ],
)
def test_an_odd_record_spoils_no_other_card(altered, services, odd):
    services.cards[code(7)] = unique(code(7)) | odd
    services.add_card(unique(code(8)))
    look_up(altered, [code(7), code(8)])
    assert [find_card(altered, code(n)).origin for n in (7, 8)] == ["unlisted", "imported"]
    assert get_game("altered") is altered
