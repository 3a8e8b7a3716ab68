import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from decks.contents import Contents
from decks.repair import repair
from games import registry
from rules.library import get_game
from tests.decks.building import HERO, KELON, made_up, problems, starter

seeded = settings(
    max_examples=120,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def mend(game, cards, format_slug="standard", owned=None):
    return repair(Contents(game, cards.items()), format_slug, owned)


def cuts(mended):
    return sum(max(old - new, 0) for old, new in mended.changes.values())


def playsets(first, last, rarity="C"):
    return Counter({made_up(number, rarity): 3 for number in range(first, last)})


@pytest.mark.parametrize("catalogue", ["altered", "wide"])
@seeded
@given(data=st.data())
@pytest.mark.slow
def test_any_deck_with_a_hero_comes_out_legal_and_then_stays_as_it_is(request, catalogue, data):
    game = request.getfixturevalue(catalogue)
    cards = game.catalogue.cards
    hero = data.draw(st.sampled_from([card for card in cards if card.type == "hero"]))
    others = [card for card in cards if card.type != "hero"]
    own = [card for card in others if card.faction == hero.faction]
    uniques = [code for card in own for n in (1, 2) if (code := game.plugin.serial_code(card, n))]
    codes = st.sampled_from([card.code for card in own * 8 + others] + uniques)
    deck = data.draw(st.dictionaries(codes, st.sampled_from([1, 2, 3, 3, 4, 50]), max_size=35))
    mended = mend(game, {**deck, hero.code: data.draw(st.integers(1, 2))})
    assert (mended.verdict.problems, mended.lacking) == ([], [])
    assert mended.cards[hero.code] == 1
    assert mend(game, mended.cards).changes == {}


@pytest.mark.parametrize("slug", registry.slugs())
def test_in_every_game_a_legal_deck_is_unchanged_and_a_broken_one_is_mended(db, slug):
    game, dice = get_game(slug), random.Random(3)
    for ready in registry.ready_decks(slug):
        assert mend(game, ready.cards, ready.format).changes == {}
        for _ in range(5):
            cards = Counter({code: n for code, n in ready.cards.items() if dice.random() < 0.7})
            cards.update(
                {card.code: dice.randint(1, 5) for card in dice.sample(game.catalogue.cards, 4)}
            )
            assert mend(game, cards, ready.format).verdict.problems == [], ready.name


def test_16_rares_need_one_swap_to_the_same_card_at_a_lower_rarity(wide):
    cards = Counter([HERO, made_up(45, "R1")]) + playsets(40, 45, "R1") + playsets(46, 53)
    cards[made_up(53)] = 2
    (rare, cut), (common, added) = mend(wide, cards).changes.items()
    assert (cut[1] - cut[0], added, common) == (-1, (0, 1), rare.replace("R1", "C"))


def test_one_cut_mends_size_copies_and_rares_together(wide):
    cards = Counter([HERO, made_up(46, "R1")]) + playsets(40, 45, "R1") + playsets(46, 54)
    assert problems(wide, cards) == ["copies", "deck_size", "rares"]
    assert mend(wide, cards).changes == {made_up(46, "R1"): (1, 0)}


def test_no_repair_cuts_fewer_cards(wide):
    """Checked against trying every smaller set of cuts."""
    dice = random.Random(4)
    for _ in range(25):
        cards = Counter([HERO]) + playsets(40, 44, "R1")
        for number in range(50, 53):
            tags = dice.choices(["C", "R1", "R1", "E", "U_1", "U_2"], k=dice.randint(3, 4))
            cards.update(made_up(number, tag) for tag in tags)
        fewer = cuts(mend(wide, cards)) - 1
        copies = [
            code for code in cards.elements() if (code != HERO and cards[code] < 3) or "_5" in code
        ]
        for cut in set(combinations([*copies, *[made_up(40, "R1")] * 3], max(fewer, 0))):
            assert fewer < 0 or problems(wide, cards - Counter(cut)) != ["deck_size"], cards


def test_a_card_of_another_faction_becomes_its_version_in_the_heros(wide):
    cards = starter() - Counter([KELON]) + Counter([made_up(82, "C", "MU")])
    assert mend(wide, cards).changes == {
        made_up(82, "C", "MU"): (1, 0),
        made_up(82, "R2", "MU"): (0, 1),
    }


def test_gaps_are_filled_where_the_curve_is_low(wide):
    cheap = [card for card in wide.catalogue.cards if card.faction == "axiom" and card.cost == 1]
    cards = Counter({HERO: 1, **{c.code: 3 for c in cheap if c.rarity == "common"}})
    added = Counter(wide.catalogue.find(code).cost for code in mend(wide, cards).changes)
    assert 1 not in added
    assert {2, 3} <= added.keys()


def test_a_deck_without_a_hero_gets_one_of_its_faction(altered):
    cards = starter("muna")
    del cards["ALT_CORE_B_MU_01_C"]
    assert mend(altered, cards).changes == {"ALT_CORE_B_MU_01_C": (0, 1)}


def test_it_can_keep_to_the_cards_owned(wide):
    owned = starter() - Counter({KELON: 2}) + Counter({made_up(40): 1, made_up(41, "E"): 5})
    assert mend(wide, starter(), owned=owned).changes == {
        KELON: (3, 1),
        made_up(40): (0, 1),
        made_up(41, "E"): (0, 1),
    }


def test_where_no_legal_deck_exists_it_says_what_is_lacking(altered):
    mended = mend(altered, starter(), owned=starter() - Counter({KELON: 2}))
    assert mended.lacking == [
        "It needs 2 more cards, and your collection has no more that it may hold."
    ]
    assert [problem.code for problem in mended.verdict.problems] == ["deck_size"]
    assert "the site's catalogue" in mend(altered, starter(), "singleton").lacking[0]
