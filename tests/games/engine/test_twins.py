"""Between people, no pause and no sentence depends on the other's hidden cards."""

import random

import pytest
from msgspec.structs import replace

from games import registry
from games.engine.run import Run
from tests.games.engine import twins

RIVALS = ("altered", "shards", "shifters", "tbdtcg")
MOST_STEPS, STEPS_APART = 400, 14


def player(dice):
    return lambda run, choice: run.decide(choice, dice.choice(("bot", "bot", "random")), 0)


def check_hands(game, setup, dice):
    """At most checkpoints, a twin with another hand goes on alike until a rule shows a card."""
    run, answer = Run.begin(registry.engine(game), setup), player(dice)
    while not run.result and run.steps < MOST_STEPS:
        if twins.is_at_checkpoint(run) and dice.random() < 0.5:
            hider = dice.randrange(setup.seats)
            twin = twins.copy_of(run, twins.redealt(game, run, hider, dice))
            watcher = (hider + 1) % setup.seats
            if frames := twins.follow(twins.copy_of(run), twin, watcher, answer, STEPS_APART):
                assert {frame.rule for frame in frames} <= twins.REVEALING[game], frames
        if choices := run.open_choices:
            run.answer(choices[0].seat, answer(run, choices[0]))
        else:
            run.skip()


def check_decks(game, setup, strangers, dice):
    """A whole game is the same for one player, whatever else the other's list holds."""
    engine, hider = registry.engine(game), dice.randrange(2)
    decks = list(setup.decks)
    decks[hider] = twins.with_strangers(decks[hider], strangers)
    run, twin = Run.begin(engine, setup), Run.begin(engine, replace(setup, decks=tuple(decks)))
    assert twins.follow(run, twin, 1 - hider, player(dice)) is None
    assert run.result


def between_friends(mode, seed, **given):
    return replace(mode.setup(seed, **given), discreet=True, hides_decks=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "mode"),
    [(g, mode.slug) for g in RIVALS for mode in registry.engine(g).modes if mode.seats[0] > 1],
)
def test_another_hand_changes_nothing_until_it_is_shown(game, mode):
    options = {"chapter": 5} if game == "shards" else {}
    setup = between_friends(registry.engine(game).mode(mode), 1, options=options)
    check_hands(game, setup, random.Random(1))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["shards", "shifters"])
def test_without_discretion_the_twins_do_differ(game):
    with pytest.raises(AssertionError, match="Choice"):
        check_hands(game, registry.engine(game).mode().setup(2), random.Random(2))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["altered", "shifters", "tbdtcg"])
def test_the_rest_of_a_deck_changes_nothing(game):
    dice = random.Random(2)
    decks = dice.sample(list(registry.ready_lists(game).values()), 2)
    setup = between_friends(registry.engine(game).mode(), 2, decks=decks)
    check_decks(game, setup, twins.every_card(game), dice)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_rest_of_a_real_altered_deck_changes_nothing(shared, seed):
    from tests.games.altered.whole_catalogue.test_random_games import decks_for, legal_cards

    dice = random.Random(seed)
    setup = between_friends(registry.engine("altered").mode(), seed, decks=decks_for(shared, seed))
    check_decks("altered", setup, dice.sample(legal_cards(shared), 250), dice)


@pytest.mark.parametrize(("discreet", "is_asked"), [(True, True), (False, False)])
def test_a_defender_without_a_shield_is_asked_only_between_people(discreet, is_asked):
    engine = registry.engine("shards")
    run = Run.begin(engine, replace(engine.mode().setup(3), discreet=discreet))
    asked = []
    while run.state.round < 3:
        if not run.open_choices:
            run.skip()
            continue
        question = run.question(run.open_choices[0])
        asked += [[o.label for o in question.options]] * (question.rule == "shield.reveal")
        ids = [offer.id for offer in question.options]
        run.answer(question.seat, "play-all" if "play-all" in ids else ids[-1])
    assert bool(asked) == is_asked
    assert all(labels == ["Take the damage"] for labels in asked)
