import pytest

from games import registry
from games.engine.playout import play_out
from games.engine.run import Run

ENGINE = registry.engine("altered")
DUEL = ENGINE.mode()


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
