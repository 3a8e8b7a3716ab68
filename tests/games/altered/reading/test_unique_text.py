"""A Unique's ability is a trigger, a condition that ends in a colon, and an effect."""

import gzip
import json
import random
from functools import cache

import pytest

from games import registry
from games.altered.reading import definition
from games.altered.reading.text import read
from games.altered.vocabulary import Effect
from games.cards import DeckList
from tests.games.altered.invariants import played_soundly


def understood(text):
    reading = read(text)
    assert reading.unread == ()
    return reading.abilities


@pytest.mark.parametrize(
    "text",
    [
        "{H} If you control a token: Sabotage.",
        "At Noon — Unless your hand is empty: I gain 1 boost.",
        "{J} You may pay {2}. If you do: Resupply.",
        "{R} Roll a die. On a 5+: Draw two cards.",
        "{J} You may discard target Permanent. If it's a token: Sabotage.",
        "If I have 4 or more boosts: I am [Gigantic].",
    ],
)
def test_a_condition_means_what_it_does_on_other_cards(text):
    assert understood(text) == understood(text.replace(":", ","))


def test_empty_parts_mean_nothing():
    assert understood("[][]I am [Eternal].\n{H} []Sabotage.\n[][]") == understood(
        "I am Eternal.\n{H} Sabotage."
    )


@pytest.mark.parametrize("condition", ["If you control a token", "You may pay {1}. If you do"])
def test_a_condition_governs_every_sentence_after_it(condition):
    [reaction] = understood(f"{{H}} {condition}: Draw a card. Resupply.").reactions
    [effect] = reaction.effects
    assert [each.do for each in effect.then] == ["draw", "resupply"]


def test_it_is_never_taken_for_the_card_that_paid_the_price():
    trigger = "When another Character joins my Expedition — "
    understood(trigger + "You may pay {1}. If you do: It gains 1 boost.")
    assert read(trigger + "You may sacrifice a Permanent. If you do: It gains 1 boost.").unread


def test_each_player_does_both_deeds():
    [reaction] = understood("{J} Each player discards their hand, then draws two cards.").reactions
    assert reaction.effects[1] == Effect("draw", n=2, who="each")


@pytest.mark.parametrize("condition", ["If I'm Asleep", "You may pay {4}. If you do"])
def test_otherwise_answers_the_condition(condition):
    [reaction] = understood(f"{{H}} {condition}: Draw six cards, otherwise Sabotage.").reactions
    [effect] = reaction.effects
    assert (effect.then, effect.otherwise) == ((Effect("draw", n=6),), (Effect("sabotage"),))


def test_both_sides_of_otherwise_have_the_same_optional_target():
    text = "{H} If I'm Asleep: You may exhaust target Mage, otherwise ready it."
    [effect] = understood(text).reactions[0].effects
    assert effect.otherwise == (Effect("ready", effect.then[0].cards, may=True),)


def test_after_rest_puts_off_all_that_follows():
    [reaction] = understood("At Dusk — After Rest: Sabotage. Draw a card.").reactions
    assert reaction.effects == (Effect("after_rest", parts=(Effect("sabotage"), Effect("draw"))),)


def records(shared):
    return json.loads(
        gzip.decompress((shared / "data/altered/uniques/uniques.json.gz").read_bytes())
    )


def cards_of(some):
    reader = registry.plugin("altered").reader
    return [each.card for each in reader.read("sample.json", json.dumps(some))]


@cache
def real_uniques(shared):
    return cards_of(random.Random(1).sample(records(shared), 1000))


@pytest.mark.slow
def test_all_real_uniques_are_understood_in_full(shared):
    cards = cards_of(records(shared))
    assert len(cards) == 34_588
    assert [card.code for card in cards if definition(card).caveats] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_decks_of_real_uniques_play_to_the_end(shared, seed):
    dice = random.Random(seed)
    starters = dice.sample(list(registry.ready_lists("altered").values()), 2)
    decks = [
        DeckList(
            "Mixed", (*deck.cards, *((card, 1) for card in dice.sample(real_uniques(shared), 40)))
        )
        for deck in starters
    ]
    assert played_soundly(decks, seed).reason
