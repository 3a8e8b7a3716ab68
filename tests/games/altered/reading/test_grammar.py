"""Made-up abilities, in the publisher's style."""

import pytest

from games.altered.phrases import condition
from games.altered.reading.text import MOST_ABILITIES, read
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    Abilities,
    Action,
    Condition,
    Count,
    Effect,
    Passive,
    Reaction,
    Select,
)
from games.altered.wording import card_text, plain

DRAW = Effect("draw")


def understood(text, footer="", **options):
    reading = read(text, footer, **options)
    assert reading.unread == ()
    return reading.abilities


def spell(text):
    return understood(text, is_spell=True).spell


def target(kind, **details):
    return Select("target", kinds=(kind,), **details)


def test_markup_and_reminders_are_not_part_of_the_meaning():
    marked = "#{J}# I gain\N{NO-BREAK SPACE}[[Anchored]]. (A reminder {T}.) Draw #four cards#."
    assert understood(marked).reactions == (
        Reaction("join", (Effect("gain", what="anchored"), Effect("draw", n=4))),
    )


def test_each_kind_of_ability_goes_to_its_own_slot():
    text = "[Tough 4], [Eternal].\nAt Dusk — Draw a card.\n{3}, {T} : [Sabotage]."
    assert understood(text, "{D} : Draw five cards.\n{I} At Night — Draw a card.") == Abilities(
        passives=(Passive("tough", n=4), Passive("eternal")),
        reactions=(Reaction("dusk", (DRAW,)), Reaction("night", (DRAW,), support=True)),
        actions=(
            Action((Effect("sabotage"),), costs=(Effect("pay", n=3), Effect("exhaust"))),
            Action((Effect("draw", n=5),), support=True),
        ),
    )


@pytest.mark.parametrize(
    ("words", "cards"),
    [
        ("target Druid", target("Druid")),
        ("another target Druid you control", target("Druid", other=True, whose="you")),
        ("up to four target Titans", target("Titan", count=4, up_to=True)),
        ("any number of target Titans", target("Titan", count=ANY_NUMBER, up_to=True)),
        ("target non-token Mage facing me", target("Mage", but=("token",), place="facing")),
        ("target Asleep or Boosted Mage", target("Mage", status=("asleep", "boosted"))),
        (
            "target Mage with Reserve Cost {6} or more",
            target("Mage", measure="reserve_cost", at_least=6),
        ),
        ("a Fairy from your hand", Select("choose", ("hand",), "you", ("Fairy",))),
        (
            "all Fairies, Nobles or Spells in Reserve",
            Select(zones=("reserve",), kinds=("Fairy", "Noble", "spell")),
        ),
    ],
)
def test_cards_are_described_piece_by_piece(words, cards):
    assert spell(f"Discard {words}.") == (Effect("send", cards, to="discard"),)


def test_a_target_is_picked_once_however_much_happens_to_it():
    assert spell("Target Mage loses Asleep and gains 7 boosts.") == (
        Effect("target", target("Mage")),
        Effect("lose", IT, what="asleep"),
        Effect("gain", IT, n=7, what="boost"),
    )


def test_both_branches_of_a_condition_share_their_target():
    text = "If your hand is empty, target Mage gains Asleep. Otherwise, it gains Fleeting."
    pick, branch = spell(text)
    assert pick == Effect("target", target("Mage"))
    assert branch.then == (Effect("gain", IT, what="asleep"),)
    assert branch.otherwise == (Effect("gain", IT, what="fleeting"),)


def test_a_price_in_two_parts_is_one_offer():
    [offer] = spell("You may pay {4} and sacrifice a Noble to draw a card.")
    assert (offer.do, offer.may, offer.then) == ("all", True, (DRAW,))
    assert [part.do for part in offer.parts] == ["pay", "sacrifice"]


def test_a_sentence_about_an_optional_card_runs_only_if_there_is_one():
    [offer, draw] = spell("You may exhaust target Noble. It gains Asleep. Draw a card.")
    assert offer.then == (Effect("gain", IT, what="asleep"),)
    assert draw == DRAW


def test_x_is_what_the_text_says_it_is():
    [draw] = spell("Draw X+3 cards, where X is the number of Dragons you control.")
    assert draw.n == Count(cards=Select(whose="you", kinds=("Dragon",)), plus=3)


def test_a_list_goes_on_over_several_lines():
    [choice] = spell("Choose up to two:\n• Draw a card.\n• Sabotage, then Sabotage.\n• Resupply.")
    assert (choice.do, choice.n, choice.may) == ("choose", 2, True)
    assert [mode.do for mode in choice.parts] == ["draw", "all", "resupply"]


def test_less_than_excludes_the_number():
    [passive] = understood("I am Eternal unless you have less than four Mana Orbs.").passives
    assert passive.test == Condition("orbs", at_least=0, at_most=3, unless=True)


@pytest.mark.parametrize(
    ("printed", "ours"),
    [
        ("{J} Each player sacrifices two Nobles.", "Each player sacrifices 2 Nobles they control."),
        ("{J} Target opponent may draw a card.", "Your opponent may draw a card."),
        (
            "{J} Create five Booda tokens in my Expedition.",
            "Create 5 Boodas in this card's Expedition.",
        ),
        ("{J} Roll a die. On a 2-3, pass.", "Roll a die. On a result of 2–3, pass."),
        ("{J} Sabotage. If you can't, draw a card.", "Sabotage. If not, draw a card."),
        (
            "{J} If I'm in {O}, I gain Asleep.",
            "If this card's Expedition is in Water, make this card Asleep.",
        ),
    ],
)
def test_what_is_read_can_be_retold_in_our_words(printed, ours):
    assert plain(card_text(understood(printed))[0].removeprefix("{J} ")) == ours


@pytest.mark.parametrize(
    "ability",
    [
        "{J} Draw a card. Then sing a song.",
        "{J} Draw a card twice.",
        "{J} Draw X cards.",
        "{J} It gains 1 boost.",
        "{J} If you do, draw a card.",
        "{J} Draw a card. Otherwise, Sabotage.",
        "{J} Discard target Teapot.",
        "{J} Discard target Mage in your hand in your Reserve.",
        "{J} Create a Booda 9/9/9 token in my Expedition.",
        "{J} Draw 99 cards.",
        "If you would roll a die, you may add 3 to its result.",
        "Draw a card.",
    ],
)
def test_an_ability_is_read_whole_or_not_at_all(ability):
    reading = read(f"{ability}\nGigantic.")
    assert reading.abilities == Abilities(passives=(Passive("gigantic"),))
    assert reading.unread == (ability,)


def test_a_line_that_depends_on_an_unread_one_is_unread_too():
    reading = read("Sing a song.\nThen, draw a card.", is_spell=True)
    assert reading.abilities == Abilities()
    assert reading.unread == ("Sing a song. Then, draw a card.",)


def test_abilities_past_the_limit_are_reported():
    reading = read("Eternal.\n" * MOST_ABILITIES + "Gigantic.\nDefender.")
    assert reading.unread == ("Gigantic. Defender.",)


@pytest.mark.parametrize(
    ("printed", "ours"),
    [
        ("you are first player", "you are not first player"),
        ("you control a Mage", "you don't control a Mage"),
        ("I'm in {M}", "this card's Expedition is not in Mountain"),
    ],
)
def test_a_condition_can_be_worded_turned_round(printed, ours):
    [passive] = understood(f"I am Eternal unless {printed}.").passives
    assert condition(passive.test) == ours
