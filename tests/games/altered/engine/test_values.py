"""The bot has a value for every word, and so for every card of every set."""

from math import isfinite
from typing import get_args

import pytest
from msgspec import convert

from games.altered import vocabulary
from games.altered.definitions import Entry
from games.altered.engine import values
from games.altered.engine.guide import Guide
from games.altered.engine.margins import BEST_MARGINS, packed, unpacked
from games.altered.engine.setup import with_tokens
from games.altered.engine.state import FOREST, NOWHERE, WATER
from games.altered.engine.weights import FITTED
from games.altered.reading import definition
from games.altered.vocabulary import STATUSES, Effect, Passive, Select
from tests.games.altered.whole_catalogue import printed

VALUES = values.Values(FITTED)
DRAW = Effect("draw")
TARGET = {"pick": "target", "kinds": ["character"]}


@pytest.mark.parametrize(
    ("words", "table"),
    [
        (vocabulary.Rule, values.RULES),
        (vocabulary.Trigger, values.TRIGGERS),
        (vocabulary.Quantity, values.QUANTITIES),
        (vocabulary.Place, values.PLACES_MEANT),
        (vocabulary.Who, values.PLAYERS_MEANT),
    ],
)
def test_every_word_has_an_entry(words, table):
    assert set(table) == set(get_args(words))


@pytest.mark.parametrize("verb", sorted({*get_args(vocabulary.Verb)} - {*values.LEADING_VERBS}))
def test_every_verb_that_does_something_is_worth_something(verb):
    what = "Brassbug" if verb == "create" else "boost"
    passives = (Passive("extra_die"),)
    effect = Effect(verb, Select("target"), what=what, parts=(DRAW,), passives=passives)
    assert VALUES.effect(effect) != 0


@pytest.mark.parametrize("rule", get_args(vocabulary.Rule))
def test_every_rule_is_worth_something(rule):
    assert VALUES.passive(Passive(rule)) != 0


@pytest.mark.parametrize("status", STATUSES)
def test_losing_a_status_undoes_gaining_it(status):
    gained, lost = (VALUES.effect(Effect(verb, what=status)) for verb in ("gain", "lose"))
    assert gained == -lost != 0


def test_a_verb_without_a_value_is_noticed():
    with pytest.raises(KeyError):
        VALUES.effect(Effect("teleport"))


def appraised(type_="character", **more):
    body = {"statistics": [2, 2, 2]} if type_ == "character" else {}
    entry = convert({"name": "Trial", "type": type_, "costs": [2, 2], **body, **more}, Entry)
    return Guide(with_tokens([entry.definition()]).library, NOWHERE).cards[0]


def on(trigger, **effect):
    return {"reactions": [{"on": trigger, "effects": [effect]}]}


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (on("hand", do="draw"), {}),
        ({}, on("hand", do="draw", who="opponent")),
        (on("join", do="draw", n=2), on("join", do="draw")),
        (on("join", do="gain", what="anchored"), {}),
        (on("join", do="gain", what="boost", test={"of": "first_player"}), {}),
        (on("join", do="draw"), on("join", do="draw", test={"of": "first_player"})),
        (on("leaves", do="create", what="Brassbug", place="yours"), {}),
        (on("hand", do="send", to="discard", cards=TARGET), on("hand", do="sabotage")),
        ({"passives": [{"rule": "gigantic"}]}, {}),
        ({}, {"passives": [{"rule": "defender"}]}),
        ({}, {"passives": [{"rule": "fleeting"}]}),
        ({"actions": [{"support": True, "effects": [{"do": "draw"}]}]}, {}),
    ],
)
def test_abilities_make_a_character_better_or_worse_to_hold(better, worse):
    assert appraised(**better).in_hand > appraised(**worse).in_hand


def test_a_landmark_is_worth_what_it_does_each_day():
    made = [on("noon", do="create", what=name, place="target") for name in ("Booda", "Woollyback")]
    large, small, idle = (appraised("landmark", **each).daily for each in (*made, {}))
    assert large > small > idle == 0


@pytest.mark.slow
def test_every_printed_card_has_a_worth(shared):
    uniques = [
        card for cards in printed.uniques_by_faction(shared).values() for card in cards[::50]
    ]
    cards = [*printed.booster_cards(shared).values(), *uniques]
    assert len(cards) > 1500
    for card in cards:
        appraisal = Guide(with_tokens([definition(card)]).library, NOWHERE).cards[0]
        assert all(map(isfinite, (appraisal.in_hand, appraisal.in_reserve, appraisal.daily)))
        assert -1 < appraisal.in_hand < 5, card.name


@pytest.mark.parametrize("margins", [[0, 0, 0], [3, -2, 5], [-200, 200, -1], [-1, -1, -1]])
def test_packed_statistics_subtract_and_compare_as_three_numbers_do(margins):
    lead = packed([n + 7 for n in margins]) - packed([7, 7, 7])
    assert unpacked(lead) == margins
    assert BEST_MARGINS[FOREST | WATER][lead] == max(margins[0], margins[2])
