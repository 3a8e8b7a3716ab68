"""Missions as data, and the decks and options that a match starts from."""

from collections import Counter

import pytest
from msgspec.structs import replace

from games import registry
from games.cards import CardFacts, DeckList
from games.data import DataError
from games.engine.modes import SetupError
from games.engine.playout import play_out
from games.engine.run import Run
from games.formats import Fixed
from games.troopers.engine.actions import MAX_PLAYS
from games.troopers.engine.box import MAX_DECK
from games.troopers.facts import bundled_facts
from games.troopers.missions import local_deck, mission_book, trooper_deck
from tests.games.playing import pauses

ENGINE = registry.engine("troopers")
NILE = ENGINE.mode()
CARDS = {card.name: card for card in bundled_facts().values()}
LOCALS = registry.ready_lists("troopers")["local-1-1"]
every_mission = pytest.mark.parametrize("mission", mission_book().missions, ids=lambda m: m.number)


def deck(*lines):
    return DeckList("Mine", tuple((CARDS[c] if isinstance(c, str) else c, n) for c, n in lines))


def sentences(setup, player="random"):
    return [frame.text for _, frame in pauses(ENGINE, setup, player) if frame]


def test_the_first_mission_is_the_default_mode():
    assert [mode.slug for mode in ENGINE.modes] == ["mission-1-1", "mission-1-2", "mission-1-3"]


@every_mission
def test_set_up_follows_the_missions_data(mission):
    run = next(r for r, _ in pauses(ENGINE, ENGINE.mode(mission.mode).setup(1)) if r.state.round)
    table, start = run.state.table, mission.start
    assert tuple(unit.code for unit in table.deployed) == start.troopers
    assert tuple(unit.code for unit in table.locals) == start.locals
    assert (len(table.hand), len(table.discard)) == (start.draw - start.discard, start.discard)
    assert (table.tokens, table.missions) == (start.tokens, [mission.goal.card])
    assert Counter(run.cards.deck) == trooper_deck(mission)


@every_mission
def test_a_missions_sentences_give_the_numbers_that_the_engine_plays(mission):
    rules, start = mission.rules, mission.start
    failure = f"{rules.defeats} Troopers are defeated, or round {rules.round_limit} ends."
    assert mission.failure == failure
    assert f"Draw {start.draw} cards and discard {start.discard}." in mission.checklist
    assert f"Set the dial to {start.tokens} Time Tokens." in mission.checklist
    assert not mission.goal.tokens or f"Put {mission.goal.tokens} Stealth" in mission.objective


@every_mission
def test_a_missions_formats_and_ready_local_deck_hold_the_cards_that_it_plays(mission):
    formats = registry.formats("troopers")
    [fixed] = formats[mission.trooper_format].constraints
    assert fixed.cards == trooper_deck(mission)
    [fixed] = [c for c in formats[mission.local_format].constraints if isinstance(c, Fixed)]
    assert fixed.cards | {"EG-C1": 4} == local_deck(mission)
    ready = registry.ready_lists("troopers")[mission.local_format]
    assert {card.code: copies for card, copies in ready.cards} == local_deck(mission)


def test_options_change_how_a_mission_is_failed():
    short = play_out(ENGINE, NILE.setup(1, options={"round_limit": 1}), ["random"])
    assert short.result.reason == "Round 1 ended with the objective unmet."
    harsh = play_out(ENGINE, NILE.setup(1, options={"defeats": 1}), ["random"])
    assert harsh.result.reason == "1 Trooper was defeated."


@pytest.mark.parametrize(
    ("decks", "message"),
    [
        ({"decks": [deck(("Doc", 1))]}, "starts with Bull ×1 in play, but the Trooper Deck has 0"),
        ({"decks": [deck(("Bull", 1), ("Sandstorm", 1))]}, "Sandstorm belongs to the other side"),
        ({"decks": [deck(("Bull", 1), ("Doc", MAX_DECK))]}, "has 201 cards; .* at most 200"),
        ({"table_deck": deck(("Medjay Guard", 4))}, "starts with Cleopatra's Amulet"),
        ({"table_deck": deck(*LOCALS.cards, ("Doc", 1))}, "Doc belongs to the other side"),
    ],
)
def test_a_deck_that_cannot_be_set_up_is_refused_with_the_cause(decks, message):
    with pytest.raises(SetupError, match=message):
        ENGINE.compile(NILE.setup(1, **decks))


@pytest.mark.parametrize("player", ["bot", "random"])
@pytest.mark.parametrize("others", [0, MAX_DECK - 1])
def test_the_smallest_and_largest_decks_play_to_the_end(others, player):
    squad = deck(("Bull", 1), ("Time Token +1", others))
    era = deck(("Medjay Guard", 1), ("Cleopatra's Amulet", 1))
    assert "Mission 1.1 is" in sentences(NILE.setup(2, decks=[squad], table_deck=era), player)[-1]


def test_another_printing_of_a_starting_trooper_will_do():
    bull = replace(CARDS["Bull"], code="MY-1", origin="imported")
    assert ENGINE.compile(NILE.setup(1, decks=[deck((bull, 1))])).mission.start.troopers == (
        "MY-1",
    )


def test_a_deck_that_keeps_drawing_itself_cannot_hold_up_the_action_phase():
    position = {"hand": ["Flash Forward"], "deck": ["Flash Forward"], "locations": ["Night Market"]}
    state, kit = ENGINE.arrange(NILE.setup(1), position)
    run, plays = Run.at(ENGINE, kit, ["Ada"], state), 0
    while run.state.phase == "Action":
        if run.open_choices:
            run.answer(0, "deploy:TT-E8")
            plays += 1
        else:
            run.skip()
    assert plays == MAX_PLAYS


@pytest.mark.parametrize("kind", ["trooper", "attachment", "event", "time-token", "relic"])
def test_an_added_trooper_card_is_announced_and_plays_by_its_numbers(kind):
    stats = {"attack": 1, "health": 9, "tokens": 1}
    card = CardFacts("MY-1", "Odd {0}", kind, cost=0, stats=stats, text="Win.", origin="imported")
    [caveat] = ENGINE.caveats(card)
    setup = NILE.setup(1, options={"round_limit": 4}, decks=[deck(("Bull", 1), (card, 9))])
    assert caveat.startswith("Odd {0} plays by its printed numbers")
    assert caveat in sentences(setup)
    assert sentences(setup, "bot")


@pytest.mark.parametrize("kind", ["local", "enemy", "attachment", "event", "location", "mission"])
def test_an_added_local_card_is_announced_when_it_comes_into_play(kind):
    card = CardFacts("MY-1", "Sphinx", kind, stats={"health": 2}, text="Ask.", origin="imported")
    era = deck(("Medjay Guard", 1), ("Cleopatra's Amulet", 1), (card, 6))
    [caveat] = ENGINE.caveats(card)
    assert caveat in sentences(NILE.setup(1, options={"round_limit": 2}, table_deck=era))


def test_a_practice_card_with_other_numbers_and_text_keeps_our_ability_and_says_so():
    bull = replace(CARDS["Bull"], stats={"health": 7}, text="Roar.")
    played = ENGINE.compile(NILE.setup(1, decks=[deck((bull, 1))])).cards[bull.code]
    assert (played.health, played.played[0].do) == (7, "advance")
    assert ENGINE.caveats(bull) == (
        "Bull plays with our practice version's ability, in place of its printed text.",
    )


@pytest.mark.parametrize(
    ("position", "message"), [({"hand": ["Bul"]}, "no card named Bul"), ({"hnd": []}, "hnd")]
)
def test_a_mistake_in_a_scenarios_position_is_named(position, message):
    with pytest.raises(DataError, match=message):
        ENGINE.arrange(NILE.setup(1), position)
