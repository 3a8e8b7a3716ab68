"""Kinds of wording that are easy to get wrong, each in a made-up ability."""

import pytest

from games.altered.reading.parser import Grammar
from games.altered.reading.text import read
from games.altered.vocabulary import WATCHED, Count, Effect
from tests.games.altered.reading.test_grammar import DRAW, spell, target, understood


def test_words_with_two_meanings_have_none():
    sums = {"<a:digits> [- <b:sum>]": lambda a, b=0: int(a) - b}
    pairs = {"<a:sum> - <b:sum>": lambda a, b: a - b}
    grammar = Grammar({"sum": sums, "pair": pairs})
    assert grammar.parse("pair", list("9-4")) == 5
    assert sorted(grammar.meanings("pair", list("9-4-1"))) == [4, 6]
    assert grammar.parse("pair", list("9-4-1")) is None
    assert grammar.parse("pair", list("9-4-0")) == 5  # two parses, but one meaning


def test_an_ability_with_two_meanings_keeps_its_caveat():
    text = "{J} If I'm Asleep, if I'm Boosted, pass, otherwise Sabotage."
    assert read(text).unread == (text,)


@pytest.mark.parametrize(
    ("ending", "who"),
    [
        (", then draws four cards", "opponent"),
        (" and draws four cards", "opponent"),
        (", then draw four cards", "you"),
    ],
)
def test_a_verb_keeps_its_subject_and_an_order_is_yours(ending, who):
    first, second = spell(f"Target opponent sacrifices a Noble{ending}.")
    assert (first.who, second) == ("opponent", Effect("draw", n=4, who=who))


def test_details_after_a_bound_describe_the_card_in_the_bound():
    [effect] = spell(
        "Ready target Mage with {M} greater than or equal to the number of Nobles you control."
    )
    assert (effect.cards.whose, effect.cards.at_least.cards.whose) == ("any", "you")


def test_if_you_do_belongs_to_its_own_mode():
    [choice] = spell("Choose one:\n• Sabotage.\n• Sacrifice a Noble. If you do, draw a card.")
    assert (choice.then, choice.parts[0].then, choice.parts[1].then) == ((), (), (DRAW,))


def test_the_cards_that_you_control_include_your_hero():
    [spend] = spell("Spend 4 counters from a card you control.")
    assert spend.cards.zones == ("expedition", "landmarks", "hero")
    [spend] = spell("Spend 4 counters from a Permanent you control.")
    assert spend.cards.zones == ()


def test_a_hero_is_never_moved():
    assert read("Discard a card you control.", is_spell=True).unread


@pytest.mark.parametrize("ability", [": At Dusk — Sabotage.", ", {4} : Sabotage.", ": Tough 7."])
def test_a_completed_ability_is_no_support_ability(ability):
    found = understood("", f"[[Completed]]{ability}")
    [part] = [*found.passives, *found.reactions, *found.actions]
    assert (part.completed, part.support) == (True, False)


def test_a_spell_that_offers_a_lower_price_does_not_play_itself():
    found = understood("You may sacrifice a Noble to play me for {4} less.", is_spell=True)
    assert ([each.rule for each in found.passives], found.spell) == (["bargain"], ())
    assert read("Sabotage, then play me for free.", is_spell=True).unread


def test_it_is_you_who_may_give_the_opponent_a_token():
    [offer] = spell("You may create two Aerolith tokens in target opponent's Landmarks to pass.")
    assert (offer.who, offer.may, offer.parts[0].who) == ("you", True, "opponent")


def test_in_each_expedition_is_not_in_any():
    assert read("{J} If you control a Mage in each of your Expeditions, pass.").unread


def test_a_second_die_never_stands_in_for_the_first():
    assert read("{J} Roll a die. On a:\n• 1-2: Roll a die.\n• 5+: Sabotage.").unread
    [_, high] = spell("Roll a die. On a:\n• 2+: Roll a die.\n• 5+: Sabotage.")
    assert (high.test.at_least, [each.do for each in high.then]) == (5, ["roll", "sabotage"])
    assert (high.otherwise[0].test.at_least, high.otherwise[0].then) == (2, (Effect("roll"),))


def test_they_must_be_somebody():
    [_, discard] = spell("Target opponent draws six cards. Discard target Mage they control.")
    assert discard.cards == target("Mage", whose="opponent")
    assert read("Discard target Mage they control.", is_spell=True).unread


def test_it_is_the_card_of_the_trigger_and_not_the_one_that_pays():
    text = "When a Mage joins my Expedition — You may sacrifice a Noble to give it 7 boosts."
    [reaction] = understood(text).reactions
    assert reaction.effects[0].then == (Effect("gain", WATCHED, 7, "boost"),)


def test_its_controller_is_not_its_owner():
    for word in ("controller", "owner"):
        [_, draw] = spell(f"Discard target Mage. Its {word} draws six cards.")
        assert draw.who == word


def test_if_you_cant_skips_a_sentence_that_only_asks_about_the_card():
    text = (
        "Sacrifice a Mage. If its Base Cost was {9} or more, Sabotage. If you can't, draw a card."
    )
    [sacrifice] = spell(text)
    assert (sacrifice.then[0].test.cards.pick, sacrifice.otherwise) == ("was", (DRAW,))


def test_a_cost_of_x_says_what_x_is():
    [action] = understood("{2}, {X} : Draw X cards.").actions
    assert (action.costs[-1].do, action.effects[0].n) == ("pay_x", Count("result"))


def test_a_bound_needs_the_card_that_sets_it():
    text = "Ready target Mage with Base Cost less than or equal to the Hand Cost of a Noble."
    [ready] = spell(text)
    assert ready.test.cards.kinds == ("Noble",)
    [first] = spell("Ready target Mage. Exhaust another Noble with equal or lower {O}.")
    assert first.then[0].do == "exhaust"


def test_a_target_that_had_the_status_is_still_it():
    [offer] = spell("You may give target Mage Anchored. It gains 7 boosts.")
    assert (offer.do, [each.what for each in offer.then]) == ("target", ["anchored", "boost"])
