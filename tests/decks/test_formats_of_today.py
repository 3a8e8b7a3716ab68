"""Sets, seasons, serials and bans in verdicts, and in repair."""

from collections import Counter

import pytest
from msgspec.structs import replace

from decks.allowances import pool_mask
from decks.contents import Contents
from decks.repair import repair
from decks.validation import check_format, validate
from games import registry
from rules.cards.finding import finder
from rules.imports.files import files_at
from rules.imports.pack_files import PACK_FILES
from rules.imports.packs import example_folder, import_pack
from rules.library import get_game
from rules.models import Card
from rules.one_offs.entering import enter
from rules.one_offs.pools import store_pool
from rules.one_offs.ranges import store_ranges
from tests.decks.building import (
    HERO,
    KELON,
    add_cards,
    made_up_family,
    problems,
    starter,
    verdict,
)
from tests.decks.test_validation import large_deck

FIRST, SECOND, STRAY = (f"ALT_CORE_B_AX_04_U_{n}" for n in (1, 700, 9000))


def with_one(code):
    return starter() - Counter([KELON]) + Counter([code])


def said(found):
    return {each.code: each.message for each in (*found.problems, *found.warnings)}


def repaired(game, cards, format_slug):
    mended = repair(Contents(game, cards.items()), format_slug)
    assert mended.verdict.legal
    return mended.cards


@pytest.fixture
def ranged(altered):
    store_ranges(altered, "CORE", {"AX_04": {"axiom": [(1, 660)], "muna": [(661, 1320)]}})
    return get_game("altered")


def test_a_uniques_faction_follows_from_its_serial(ranged):
    assert said(verdict(ranged, with_one(FIRST))) == {
        "unlisted": "Kelon Elemental (Unique) is not in this site's catalogue, "
        "so its ban status could not be checked."
    }
    assert problems(ranged, with_one(SECOND)) == ["faction"]
    assert SECOND not in repaired(ranged, with_one(SECOND), "standard")


def test_a_serial_outside_every_range_gets_a_warning(ranged):
    found = verdict(ranged, with_one(STRAY))
    assert found.legal
    assert said(found)["serial"].startswith("Kelon Elemental #9000 has a serial number outside")
    assert "exact faction" in said(found)["unlisted"]


def test_an_entered_card_is_marked(altered, owner):
    stats = {"reserve": 1, "forest": 1, "mountain": 1, "water": 1}
    enter(altered, owner.pk, FIRST, cost=2, stats=stats, faction="axiom")
    [warning] = validate(Contents(altered, with_one(FIRST).items(), owner.pk), "standard").warnings
    assert (warning.code, warning.cards) == ("entered", [FIRST])
    assert warning.message.startswith("Kelon Elemental #1 was entered by a player")


def test_frontier_takes_only_the_seasons_uniques_and_names_the_season(altered):
    store_pool(altered, "frontier", "Season 2", [FIRST])
    game = get_game("altered")
    assert problems(game, with_one(FIRST), "frontier") == []
    assert "frontier" in verdict(game, with_one(FIRST)).legal_in
    found = verdict(game, with_one(SECOND), "frontier")
    assert [(p.code, p.rule, p.cards) for p in found.problems] == [("pool", "deck.pool", [SECOND])]
    assert said(found)["pool"] == "Kelon Elemental #700 is not on the list for Season 2."
    assert said(found)["season"] == "Checked against the Frontier list for Season 2."
    both = with_one(FIRST) - Counter([KELON]) + Counter([SECOND])
    assert {FIRST, SECOND} & repaired(game, both, "frontier").keys() == {FIRST}


def test_frontier_says_when_no_list_is_loaded_and_is_then_not_suggested(altered):
    found = verdict(altered, with_one(FIRST), "frontier")
    assert found.legal
    assert said(found)["season"].startswith("No Frontier list is loaded on this site, so Kelon")
    assert "frontier" not in verdict(altered, with_one(FIRST)).legal_in


def test_a_card_of_fugue_is_for_limited_alone_but_its_reprints_are_not(altered):
    card = replace(made_up_family(131, "Late")[0], code="ALT_FUGUE_B_AX_131_C", set="FUGUE")
    reprint = replace(altered.catalogue.find(KELON), code="ALT_FUGUE_B_AX_04_C", set="FUGUE")
    own = replace(card, code="MY-001", name="Home-made", set="Ours", family="")
    game = add_cards([card, reprint, own], None)
    for code in (card.code, "ALT_FUGUE_B_AX_131_U_5", "ALT_LATER_B_AX_150_C"):
        refusing = {slug for slug in game.formats if "set" in problems(game, with_one(code), slug)}
        assert refusing == set(game.formats) - {"limited"}
        assert code not in repaired(game, with_one(code), "standard")
    assert card.code not in repaired(game, Counter([HERO]), "standard")
    assert problems(game, with_one(reprint.code)) == problems(game, with_one(own.code)) == []


def test_singleton_no_unique_allows_none_whoever_the_hero_is(wide):
    assert problems(wide, large_deck(60), "singleton-no-unique") == []
    assert problems(wide, large_deck(60, U=1), "singleton-no-unique") == ["uniques"]
    twice = large_deck(60) + Counter({KELON: 2})
    assert problems(wide, twice, "singleton-no-unique") == ["copies"]


def test_sandbox_takes_a_hero_and_4_to_100_of_anything(altered):
    Card.objects.filter(code=KELON).update(banned=True)
    Card.objects.get(code=KELON).save()
    game = get_game("altered")
    mixed = {HERO: 1, "ALT_CORE_B_MU_04_C": 1, FIRST: 2}
    found = [problems(game, {**mixed, KELON: n}, "sandbox") for n in (0, 1, 97, 98)]
    assert found == [["deck_size"], [], [], ["deck_size"]]
    assert problems(game, {KELON: 5}, "sandbox") == ["hero"]


def test_a_format_may_be_chosen_by_the_communitys_name_unless_that_is_one_of_ours(altered):
    chosen = [check_format(altered, name) for name in ("NUC", "sealed", "standard")]
    assert chosen == ["no-unique", "limited", "standard"]
    assert altered.formats["tournament"].label == "Tournament (the community's Standard)"


def ban(slug, code):
    card = Card.objects.get(game=slug, code=code)
    card.banned = True
    card.save()
    return get_game(slug)


@pytest.mark.parametrize("slug", registry.slugs())
def test_a_ban_counts_in_every_game(db, slug):
    for ready in {deck.format: deck for deck in registry.ready_decks(slug)}.values():
        code = list(ready.cards)[-1]
        game = ban(slug, code)
        found = {p.cards[0]: p for p in verdict(game, ready.cards, ready.format).problems}[code]
        assert (found.code, game.rule(found.rule).slug) == ("banned", "deck.banned")


def test_a_ban_takes_a_card_out_of_the_pools_that_refuse_it(altered):
    def offering(game):
        pools = {slug: pool_mask(game, slug, {"axiom"}) for slug in ("standard", "sandbox")}
        kelon = game.catalogue.find(KELON)
        return [slug for slug, pool in pools.items() if kelon in finder(game).cards_in(pool)]

    assert offering(altered) == ["standard", "sandbox"]
    assert offering(ban("altered", KELON)) == ["sandbox"]


def test_a_ban_counts_in_a_pack_that_says_nothing_of_bans(db, stranger):
    row, _ = import_pack(files_at(example_folder(), PACK_FILES))
    card = get_game(row.slug).catalogue.cards[0]
    found = verdict(ban(row.slug, card.code), {card.code: 1})
    [problem] = [each for each in found.problems if each.code == "banned"]
    assert stranger.get(problem.url).status_code == 200
