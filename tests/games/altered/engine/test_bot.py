from contextlib import suppress
from itertools import combinations
from random import Random

import pytest
from msgspec.msgpack import decode, encode

from games import registry
from games.altered.engine.planning import Move, best_sum
from games.altered.engine.state import Card
from games.altered.fitting.decks import real_decks
from games.engine.events import Choice
from games.engine.playout import play_out
from games.engine.rng import Rng
from games.engine.run import Run

ENGINE = registry.engine("altered")
DUEL = ENGINE.mode()
PASS = "Pass for the rest of the Day"
OWN_HAND = {"pick": "choose", "zones": ["hand"], "whose": "you"}


@pytest.mark.parametrize("seat", [0, 1])
def test_the_bot_beats_random_play_in_nine_games_of_ten(seat):
    players = ["random", "random"]
    players[seat] = "bot"
    outcomes = [play_out(ENGINE, DUEL.setup(seed), players) for seed in range(72)]
    assert sum(outcome.result.winners == (seat,) for outcome in outcomes) >= 0.9 * len(outcomes)


def bot_takes(position, choices):
    setup = DUEL.setup(1)
    state, cards = ENGINE.arrange(setup, position)
    run, taken = Run.at(ENGINE, cards, setup.names, state), []
    while len(taken) < choices:
        if not run.open_choices:
            run.skip()
            continue
        choice = run.open_choices[0]
        answer = run.decide(choice, "bot", 1)
        taken += [offer.label for offer in run.question(choice).options if offer.id == answer]
        run.answer(choice.seat, answer)
    return taken


def test_the_bot_plays_into_the_expedition_that_it_can_win():
    position = {"one": {"hand": ["Inari"]}, "two": {"hero_expedition": ["Shenlong"]}}
    assert bot_takes(position, 2) == ["Play Inari (3 mana)", "Your Companion Expedition"]


def test_the_bot_removes_the_character_that_beats_it():
    position = {
        "one": {"hand": ["Off You Go!"], "hero_expedition": ["Ordis Trooper"]},
        "two": {"hero_expedition": ["Haven Warrior"]},
    }
    assert bot_takes(position, 2)[1] == "Haven Warrior (Player 2's Hero Expedition)"


def test_the_bot_keeps_a_spell_that_could_only_hurt_itself():
    position = {"one": {"hand": ["Off You Go!"], "hero_expedition": ["Inari"]}}
    assert bot_takes(position, 1) == ["Pass for the rest of the Day"]


def made_up(type_="spell", cost=1, **abilities):
    return {"cards": [{"name": "Trial", "type": type_, "costs": [cost, cost], **abilities}]}


def hero(**abilities):
    return {"cards": [{"name": "Trial", "type": "hero", **abilities}]}


def test_the_bot_keeps_a_landmark_that_works_every_day_and_gives_up_a_weak_character():
    hand = ["Brassbug Hive", "Amelia Earhart"]
    side = {"hero": ["Sierra & Oddball"], "hand": hand, "mana": 4, "deck": [hand[1]] * 6}
    position = {"phase": "Morning", "first": 1, "one": side}
    assert bot_takes(position, 1) == ["Make Amelia Earhart a Mana Orb"]


@pytest.mark.parametrize(
    ("steps", "taken"), [([1, 1], "Play Brassbug Hive (5 mana)"), ([3, 3], "Play Kappa (4 mana)")]
)
def test_the_bot_builds_a_landmark_only_while_days_are_left_to_use_it(steps, taken):
    one = {"hand": ["Brassbug Hive", "Kappa"], "mana": 5, "steps": steps}
    two = {"hero_expedition": ["Inari"], "steps": steps, "companion_expedition": ["Shenlong"]}
    position = {"one": one, "two": {**two, "passed": True}, "tumult": [["forest"]] * 6}
    assert bot_takes(position, 1) == [taken]


def test_the_bot_removes_the_landmark_that_does_most():
    position = {
        "one": {"hand": ["Banishing Gate"], "mana": 4},
        "two": {"landmarks": ["Axiom Reprocessor", "Brassbug Hive"], "passed": True},
    }
    assert bot_takes(position, 2)[1] == "Brassbug Hive (Player 2's Landmarks)"


def test_the_bot_would_rather_win_an_expedition_than_have_a_cheap_landmark_played_again():
    position = {
        "one": {"hand": ["Intimidation"], "mana": 2, "hero_expedition": ["Ordis Trooper"]},
        "two": {"landmarks": ["Ordis Carrier"], "hero_expedition": ["Kappa"], "passed": True},
    }
    assert bot_takes(position, 2)[1] == "Kappa (Player 2's Hero Expedition)"


@pytest.mark.parametrize(
    ("hero", "taken"), [("Nevenka & Blotch", "Play"), ("Kojo & Booda", "Pass")]
)
def test_the_bot_plays_for_a_tie_only_if_its_hero_can_break_it(hero, taken):
    one = {"hero": [hero], "hand": ["Lyra Chronicler"], "reserve": ["Kappa"] * 2}
    # Each Defender stays where it is, so there is no step to block.
    wall = [{"name": "Monolith Archivist", "boosts": 1}]
    two = {"hero_expedition": wall, "companion_expedition": wall, "passed": True}
    assert bot_takes({"one": one, "two": two}, 1)[0].startswith(taken)


def test_the_bot_rolls_for_the_character_that_one_boost_would_send_forward():
    one = {"hero": ["Nevenka & Blotch"], "hero_expedition": ["Kappa"]}
    one["companion_expedition"] = ["Ordis Trooper"]
    two = {"companion_expedition": ["Ordis Recruit"], "passed": True}
    use, target = bot_takes({"one": one, "two": two}, 2)
    assert use.startswith("Use Nevenka")
    assert target.startswith("Ordis Trooper")


def test_the_best_sum_is_the_best_of_every_set_that_fits_and_has_no_card_twice():
    dice = Random(1)
    for _ in range(300):
        cards = [Card(number, 0, 0, 0, "hand") for number in range(6)]
        moves = [Move(("play", dice.choice(cards)), dice.randint(0, 5), ()) for _ in range(7)]
        for move in moves:
            move.worth = dice.random()
            move.rate = move.worth / (move.cost or 0.001)
        moves.sort(key=lambda move: -move.rate)
        mana = dice.randint(5, 9)
        best = max(
            sum(move.worth for move in some)
            for size in range(len(moves) + 1)
            for some in combinations(moves, size)
            if sum(move.cost for move in some) <= mana
            and len({move.option[1].id for move in some}) == size
        )
        most, taken = best_sum(moves, mana)
        assert most == pytest.approx(best) == sum(move.worth for move in taken)


def test_the_bot_removes_two_characters_when_neither_alone_would_matter():
    position = {
        "one": {"hand": ["Kraken's Wrath"], "mana": 5, "hero_expedition": ["Ordis Trooper"]},
        "two": {"hero_expedition": ["Monolith Rune-Scribe"] * 2, "passed": True},
    }
    removal = "Monolith Rune-Scribe (Player 2's Hero Expedition)"
    assert bot_takes(position, 3) == ["Play Kraken's Wrath (5 mana)", removal, removal]


def test_the_bot_plays_two_cards_that_use_all_its_mana_before_one_that_does_not():
    position = {"one": {"hand": ["Haven Warrior", "Bravos Pathfinder", "Lyra Skald"], "mana": 4}}
    assert bot_takes(position, 1)[0].endswith("(2 mana)")


@pytest.mark.parametrize("card", ["Inari", "Physical Training", "Off You Go!", "Charge!"])
def test_the_bot_keeps_its_cards_when_dusk_is_won_already(card):
    one = {"hand": [card], "hero_expedition": ["Kappa"], "companion_expedition": ["Kappa"]}
    position = {"one": one, "two": {"hero_expedition": ["Ordis Recruit"], "passed": True}}
    assert bot_takes(position, 1) == [PASS]


@pytest.mark.parametrize(
    ("effect", "barren", "fruitful"),
    [
        ({"do": "draw"}, {"one": {"deck": []}}, {}),
        ({"do": "sabotage"}, {}, {"two": {"reserve": ["Inari"]}}),
        ({"do": "retreat", "place": "opponents"}, {}, {"two": {"steps": [1, 0]}}),
        (
            {"do": "gain", "what": "boost", "cards": {"pick": "target", "kinds": ["character"]}},
            {"one": {"hero_expedition": ["Kappa"]}},
            {"one": {"hero_expedition": ["Kappa"]}, "two": {"hero_expedition": ["Kappa"]}},
        ),
    ],
    ids=lambda each: each.get("do", "") if each else "",
)
def test_the_bot_pays_for_an_action_only_if_it_gains_something(effect, barren, fruitful):
    def taken(sides):
        card = hero(actions=[{"costs": [{"do": "pay"}], "effects": [effect]}])
        one = {"hero": ["Trial"], **sides.get("one", {})}
        return bot_takes({**card, "one": one, "two": {"passed": True, **sides.get("two", {})}}, 1)

    assert taken(barren) == [PASS]
    assert taken(fruitful)[0].startswith("Use Trial")


@pytest.mark.parametrize(("fuller", "picked"), [("one", "Yourself"), ("two", "Player 2")])
def test_the_bot_picks_a_player_for_the_sake_of_what_follows(fuller, picked):
    theirs = {"of": "cards", "cards": {"zones": ["reserve"], "whose": "that"}}
    spell = [{"do": "pick_player"}, {"do": "draw", "n": theirs}]
    position = {**made_up(spell=spell), "one": {"hand": ["Trial"], "mana": 1}, "two": {}}
    position[fuller]["reserve"] = ["Kappa"] * 3
    assert bot_takes(position, 2)[1] == picked


@pytest.mark.parametrize(
    ("effect", "picked"),
    [
        ({"do": "draw"}, "Yourself"),
        ({"do": "create", "what": "Aerolith", "to": "landmarks"}, "Yourself"),
        ({"do": "send", "to": "discard", "cards": OWN_HAND}, "Player 2"),
    ],
)
def test_the_bot_gives_a_boon_to_itself_and_a_bane_to_its_opponent(effect, picked):
    card = hero(reactions=[{"on": "noon", "effects": [{**effect, "who": "target"}]}])
    one, two = {"hero": ["Trial"], "hand": ["Inari"]}, {"hand": ["Inari"]}
    assert bot_takes({**card, "phase": "Noon", "one": one, "two": two}, 1) == [picked]


@pytest.mark.parametrize(("rivals", "answer"), [([], "No"), (["Lyra Cloth Dancer"], "Yes")])
def test_the_bot_places_an_optional_marker_only_where_it_hinders_the_opponent(rivals, answer):
    marking = {"do": "mark", "what": "own", "may": True}
    position = {
        **hero(reactions=[{"on": "noon", "effects": [marking]}]),
        "phase": "Noon",
        "markers": [{"terrain": "forest", "seat": 0}],
        "one": {"hero": ["Trial"], "steps": [1, 1]},
        "two": {"steps": [2, 2] if rivals else [1, 1], "hero_expedition": rivals},
        "tumult": [["forest"], ["mountain", "water"], ["water"], ["water"], ["water"], ["water"]],
    }
    assert bot_takes(position, 1) == [answer]


def choices_of(setup):
    """Each choice of a bots' game, with the state and cards, and the bot's answer."""
    cards = ENGINE.compile(setup)
    state = ENGINE.start(setup, cards)
    while state.result is None:
        flow, answer = ENGINE.flow(state, cards), None
        with suppress(StopIteration):
            while True:
                event, answer = flow.send(answer), None
                if isinstance(event, Choice):
                    before = encode(state), repr(event.args[2:])
                    answer = ENGINE.bot(ENGINE.observe(state, event.seat), cards, event, Rng(1))
                    assert (
                        encode(state),
                        repr(event.args[2:]),
                    ) == before  # thinking changes nothing
                    yield state, cards, event, answer


def assert_blind_to_secrets(setup):
    for state, cards, choice, answer in choices_of(setup):
        other = decode(encode(state), type=ENGINE.state_type)
        ENGINE.expertise.redeal(other, cards, [choice], Rng.seeded(state.serial))
        assert encode(ENGINE.observe(other, choice.seat)) == encode(
            ENGINE.observe(state, choice.seat)
        )
        assert answer in choice.options


def test_the_bot_sees_the_same_however_the_hidden_cards_lie_and_leaves_the_game_alone():
    assert_blind_to_secrets(DUEL.setup(0))


@pytest.mark.slow
def test_the_same_holds_with_real_decks(shared):
    decks = real_decks(shared / "data/altered")
    for seed, pair in enumerate(zip(decks[::2], decks[1::2], strict=False)):
        assert_blind_to_secrets(DUEL.setup(seed, 2, {}, pair))


def test_the_bot_plays_two_cards_when_neither_alone_would_win_the_expedition():
    position = {
        "one": {"hand": ["Monolith Rune-Scribe", "Off You Go!"], "mana": 4},
        "two": {
            "hero_expedition": ["Haven Warrior"],
            "companion_expedition": ["Shenlong"],
            "passed": True,
        },
    }
    taken = bot_takes(position, 4)
    assert {"Your Hero Expedition", "Haven Warrior (Player 2's Hero Expedition)"} < set(taken)


def test_a_card_goes_to_the_same_side_whether_or_not_the_bot_remembers_its_plan():
    asked = 0
    for seed in range(6):
        for state, cards, choice, answer in choices_of(DUEL.setup(seed * 7)):
            if choice.kind == "side":
                cards.library.guides.clear()
                assert (
                    ENGINE.bot(ENGINE.observe(state, choice.seat), cards, choice, Rng(1)) == answer
                )
                asked += 1
    assert asked > 50
