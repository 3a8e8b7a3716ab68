from collections import Counter
from datetime import date

import pytest

from decks.contents import Contents
from decks.validation import tallies
from games import registry
from rules.library import get_game
from rules.models import Card
from tests.decks.building import (
    HERO,
    KELON,
    MECHANIC,
    RARE_MECHANIC,
    add_cards,
    made_up,
    problems,
    starter,
    verdict,
)

CONSTRUCTED = ("standard", "tournament", "no-unique")


def unique(number, serial=1, faction="AX"):
    return made_up(number, f"U_{serial}", faction)


def deck_of(size=40, hero=HERO, **rarities):
    """One of each name and rarity, so that only the limit under test is near."""
    cards = Counter({hero: 1} if hero else {})
    for tag, many in rarities.items():
        cards.update(unique(79 - n) if tag == "U" else made_up(79 - n, tag) for n in range(many))
    spare = [made_up(n) for n in (*range(40, 80), *range(90, 96))]
    cards.update(spare[: size - cards.total()])
    return cards


def large_deck(size, hero=HERO, **rarities):
    """Singleton's sizes need Rares too."""
    cards = deck_of(min(size, 47), hero, **rarities)
    cards.update([made_up(n, "R1") for n in range(40, 75)][: size - cards.total()])
    return cards


@pytest.mark.parametrize("slug", registry.slugs())
def test_every_ready_deck_is_legal(db, slug):
    decks = registry.ready_decks(slug)
    assert decks
    for ready in decks:
        found = verdict(get_game(slug), ready.cards, ready.format)
        assert (found.problems, found.warnings) == ([], []), ready.name


@pytest.mark.parametrize(
    ("format_slug", "least", "most"),
    [("standard", 40, 40), ("tournament", 40, 60), ("no-unique", 40, 60), ("singleton", 60, 80)],
)
def test_size_at_each_limit_and_one_past_it(wide, format_slug, least, most):
    def size_problems(size):
        return "deck_size" in problems(wide, large_deck(size), format_slug)

    assert [size_problems(n) for n in (least - 1, least, most, most + 1)] == [
        True,
        False,
        False,
        True,
    ]


def test_limited_needs_30_cards_and_has_no_other_cap(wide):
    assert problems(wide, {RARE_MECHANIC: 29}, "limited") == ["deck_size"]
    assert problems(wide, {RARE_MECHANIC: 30}, "limited") == []
    assert problems(wide, {unique(40): 99}, "limited") == []


def test_41_cards_fail_standard_and_are_told_that_tournament_allows_them(wide):
    found = verdict(wide, deck_of(41))
    assert [p.message for p in found.problems] == ["41 cards; the deck needs exactly 40."]
    assert found.legal_in == ["tournament", "frontier", "no-unique", "limited", "sandbox"]


def test_a_deck_has_one_hero_and_a_limited_deck_may_have_none(wide):
    two = deck_of(39) + Counter([made_up(80)])
    assert problems(wide, deck_of(hero=None)) == problems(wide, two) == ["hero"]
    assert problems(wide, deck_of(hero=None), "limited") == []
    assert problems(wide, two, "limited") == ["hero"]


@pytest.mark.parametrize("format_slug", CONSTRUCTED)
def test_15_rares_are_allowed_and_16_are_not(wide, format_slug):
    assert problems(wide, deck_of(R1=15), format_slug) == []
    [problem] = verdict(wide, deck_of(R1=16), format_slug).problems
    assert (problem.code, problem.message) == ("rares", "16 Rare cards; the limit is 15.")
    assert (problem.url, len(problem.cards)) == ("/altered/rules/deck.rares/", 16)


def test_a_shifted_rare_belongs_to_its_new_faction_and_counts_among_the_15(wide):
    shifted = Counter([made_up(82, "R2", "MU")])
    assert problems(wide, deck_of(39, R1=14) + shifted) == []
    assert problems(wide, deck_of(39, R1=15) + shifted) == ["rares"]
    [problem] = verdict(wide, deck_of(39) + Counter([made_up(79, "R2")])).problems
    assert problem.message == "1 card is not Axiom, the Hero's faction: Widget Bd (Rare)."


@pytest.mark.parametrize(("tag", "code"), [("U", "uniques"), ("E", "exalted")])
def test_three_uniques_or_exalted_are_allowed_and_four_are_not(wide, tag, code):
    assert problems(wide, deck_of(**{tag: 3})) == []
    assert problems(wide, deck_of(**{tag: 4})) == [code]


def test_no_unique_allows_none(wide):
    [problem] = verdict(wide, deck_of(U=1), "no-unique").problems
    assert problem.message == "1 Unique card; this format allows none."


def test_a_unique_is_in_a_deck_once_but_each_set_numbers_its_own(wide):
    assert problems(wide, deck_of(38) + Counter({unique(79): 2})) == ["unique_copies"]
    twins = Counter(["ALT_CORE_B_AX_04_U_7", "ALT_COREKS_B_AX_04_U_7"])
    assert problems(wide, deck_of(38) + twins) == []


def test_three_commons_and_a_rare_of_one_name_are_too_many(wide):
    assert problems(wide, deck_of(37) + Counter({MECHANIC: 2, RARE_MECHANIC: 1})) == []
    [problem] = verdict(wide, deck_of(36) + Counter({MECHANIC: 3, RARE_MECHANIC: 1})).problems
    assert (
        problem.message == "4 cards named Foundry Mechanic; the limit is 3, whatever their rarity."
    )


@pytest.mark.parametrize("fourth", ["ALT_COREKS_B_AX_04_C", "ALT_CORE_B_AX_04_U_9"])
def test_other_printings_and_uniques_count_towards_a_name(wide, fourth):
    assert problems(wide, deck_of(36) + Counter({KELON: 3, fourth: 1})) == ["copies"]


def test_singleton_allows_one_of_each_name_and_rarity_and_any_number_of_rares(wide):
    assert problems(wide, large_deck(80), "singleton") == []
    assert problems(wide, large_deck(60) + Counter([made_up(40)]), "singleton") == ["copies"]
    three = large_deck(60) + Counter([made_up(40, "E")])
    assert problems(wide, three, "singleton") == []
    assert problems(wide, three + Counter([unique(40)]), "singleton") == ["copies"]


@pytest.mark.parametrize(("hero", "most"), [(HERO, 5), (made_up(80), 4), (made_up(81), 3)])
def test_the_hero_sets_singletons_uniques(wide, hero, most):
    assert problems(wide, large_deck(60, hero, U=most), "singleton") == []
    assert problems(wide, large_deck(60, hero, U=most + 1), "singleton") == ["uniques"]


def test_limited_allows_three_factions_with_the_heros_among_them(altered):
    three = {"ALT_CORE_B_MU_04_C": 12, "ALT_CORE_B_BR_04_C": 12, "ALT_CORE_B_LY_04_C": 6}
    assert problems(altered, {**three, "ALT_CORE_B_NE_1_C": 1}, "limited") == []
    [problem] = verdict(altered, {**three, HERO: 1}, "limited").problems
    assert (problem.code, problem.cards) == ("faction", ["ALT_CORE_B_LY_04_C"])


def test_a_unique_fits_the_faction_of_its_common_or_of_its_shifted_rare(wide):
    piper = Counter([unique(82, faction="MU")])
    found = verdict(wide, deck_of(39) + piper)
    assert found.legal
    assert [(w.code, w.cards) for w in found.warnings] == [("unlisted", list(piper))]
    assert "exact faction and ban status could not be checked" in found.warnings[0].message
    assert "faction" in problems(wide, starter("yzmir") + piper)


def test_a_card_of_an_unknown_set_is_kept_and_checked_as_far_as_its_code_tells(wide):
    found = verdict(wide, deck_of(39, R1=15) + Counter(["ALT_EOLE_B_AX_120_R1"]))
    assert (found.total, [p.code for p in found.problems]) == (40, ["rares"])
    assert "name, type and ban status could not be checked" in found.warnings[0].message


def test_tokens_are_not_playable(wide):
    [token] = wide.catalogue.named("Brassbug")
    for format_slug in ("standard", "limited"):
        assert problems(wide, deck_of(39) + Counter([token.code]), format_slug) == ["not_playable"]


def test_a_suspension_gives_the_catalogues_date_and_spares_limited(altered):
    game = add_cards([altered.catalogue.find(KELON)], date(2025, 11, 3), status="suspended")
    [problem] = verdict(game, starter()).problems
    assert problem.message == "Kelon Elemental is suspended in the catalogue of 2025-11-03."
    assert problems(game, starter(), "limited") == []


def test_the_owner_can_ban_all_uniques_of_a_family(wide):
    card = Card.objects.get(code=made_up(79))
    card.uniques_banned = True
    card.save()
    assert problems(get_game("altered"), deck_of(U=1)) == ["banned"]
    assert problems(get_game("altered"), deck_of(39) + Counter([made_up(79)])) == []


def test_all_problems_are_reported_at_once(wide):
    cards = deck_of(R1=16, U=4) + Counter({KELON: 4, made_up(80): 1, "ALT_CORE_B_MU_04_C": 1})
    assert problems(wide, cards) == ["copies", "deck_size", "faction", "hero", "rares", "uniques"]


def test_counters_show_each_limit(wide):
    shown = tallies(Contents(wide, deck_of(R1=16, U=3).items()), "tournament")
    assert [(t.name, t.found, t.target, t.ok) for t in shown] == [
        ("Cards", 40, "40–60", True),
        ("Rares", 16, "15", False),
        ("Uniques", 3, "3", True),
        ("Exalted", 0, "3", True),
    ]
