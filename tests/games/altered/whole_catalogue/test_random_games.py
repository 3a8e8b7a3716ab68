"""Games between random legal decks, drawn from every set and the Uniques.

ALTERED_GAMES=5000 plays more of them, and ALTERED_FIRST_GAME starts at another seed.
"""

import os
import random
from collections import Counter
from functools import cache

import pytest

from decks.contents import Contents
from decks.validation import validate
from games import registry
from games.cards import DeckList
from games.engine.run import Run
from tests.games.altered.invariants import check_state, owned_cards, played_soundly
from tests.games.altered.test_properties import other_cards_and_regions
from tests.games.altered.whole_catalogue.printed import newest, uniques_by_faction
from tests.games.playing import known_to, moments, refs_seen, stored
from tests.games.secrets import with_other_secrets

pytestmark = pytest.mark.slow

ENGINE = registry.engine("altered")
FIRST = int(os.environ.get("ALTERED_FIRST_GAME", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("ALTERED_GAMES", "150")))
SLOTS = {"unique": 3, "exalted": 3, "rare": 15, "common": 39}
CARDS, COPIES = 39, 3
# Wording every step, or checking every choice, costs several times as much as the game.
WORDED_EVERY, CHOICE_EVERY = 5, 12


@cache
def legal_cards(shared):
    cards = [each.card for each in newest(shared).values() if not each.status]
    return [card for card in cards if card.type not in ("token", "mana")]


def random_deck(shared, dice):
    cards = legal_cards(shared)
    hero = dice.choice([card for card in cards if card.type == "hero"])
    pool = [card for card in cards if card.faction == hero.faction and card.type != "hero"]
    pool += dice.sample(uniques_by_faction(shared)[hero.faction], 6)
    dice.shuffle(pool)
    lines, names = [(hero, 1)], Counter()
    for rarity, slots in SLOTS.items():
        for card in (card for card in pool if card.rarity == rarity):
            wanted = 1 if rarity == "unique" else dice.randint(1, COPIES)
            if copies := min(wanted, slots, COPIES - names[card.name], CARDS - names.total()):
                lines.append((card, copies))
                names[card.name] += copies
                slots -= copies
    return DeckList("Random", tuple(lines))


def decks_for(shared, seed):
    dice = random.Random(seed)
    return [random_deck(shared, dice) for _ in range(2)]


def test_the_decks_are_legal_and_come_from_every_set(shared, altered):
    sets = set()
    for deck in (deck for seed in range(40) for deck in decks_for(shared, seed)):
        known = {card.code: card for card, _ in deck.cards}
        contents = Contents(altered, [(card.code, n) for card, n in deck.cards], known=known)
        drawn_from = {card.set for card in known.values()}
        unreleased = {"set"} if "FUGUE" in drawn_from else set()
        assert {each.code for each in validate(contents, "standard").problems} == unreleased
        assert sum(card.rarity == "unique" for card in known.values()) == 3
        sets |= drawn_from
    assert sets >= {"CORE", "COREKS", "ALIZE", "BISE", "CYCLONE", "DUSTER", "EOLE", "FUGUE"}


def check_choice(run, stored_cards):
    """It survives being stored, keeps its secrets, and names only pieces that its player sees."""
    choice = run.open_choices[0]
    question = run.question(choice)
    restored = Run(ENGINE, stored_cards, run.names, stored(run.position))
    assert restored.state == run.state
    assert restored.question(restored.open_choices[0]) == question
    twin = with_other_secrets(run.state, choice.seat, other_cards_and_regions)
    known = known_to(choice.seat, ENGINE, run.state, run.cards)
    assert known_to(choice.seat, ENGINE, twin, run.cards) == known
    assert {offer.ref for offer in question.options} - {""} <= refs_seen(run, choice.seat)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_ends_and_stays_sound(shared, seed):
    decks = decks_for(shared, seed)
    if seed % WORDED_EVERY == 0:
        assert played_soundly(decks, seed).reason
        return
    setup = ENGINE.mode().setup(seed, decks=decks)
    dealt, choices = None, seed
    for run in moments(ENGINE, setup, "bot" if seed % 2 else "random"):
        if dealt is None:
            dealt, stored_cards = owned_cards(run.state, run.cards), stored(run.cards)
        check_state(run.state, run.cards, dealt)
        if run.open_choices and (choices := choices + 1) % CHOICE_EVERY == 0:
            check_choice(run, stored_cards)
    assert run.result.reason
