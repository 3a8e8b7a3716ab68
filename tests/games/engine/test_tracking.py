from collections import Counter

import pytest

from games import registry
from games.engine.events import option_id
from games.engine.playout import play_out
from games.engine.rng import Rng
from games.engine.run import Run
from games.engine.tracking import aligned
from tests.games.playing import games_with_engines


def one_deck_a_format():
    return [
        (game, slug)
        for game in games_with_engines()
        for slug in {d.format[:5]: slug for slug, d in registry.ready_lists(game).items()}.values()
    ]


def followed(game, slug):
    engine, deck = registry.engine(game), registry.ready_lists(game)[slug]
    mode = next(m for m in engine.modes if deck.format in (*m.deck_formats, *m.table_deck_formats))
    is_shared = deck.format in mode.table_deck_formats
    setup = mode.setup(3, table_deck=deck) if is_shared else mode.setup(3, decks=[deck])
    tracker = registry.plugin(game).tracker(0, is_shared)
    return deck, setup, tracker, play_out(engine, setup, ["bot"] * setup.seats, True, tracker)


@pytest.mark.parametrize(("game", "slug"), one_deck_a_format())
def test_following_a_deck_changes_no_game(game, slug):
    deck, setup, tracker, outcome = followed(game, slug)
    plain = play_out(registry.engine(game), setup, ["bot"] * setup.seats, True)
    assert (outcome.result, outcome.steps) == (plain.result, plain.steps)
    assert [option_id(o) for _, o in outcome.answers] == [option_id(o) for _, o in plain.answers]
    codes = {card.code for card, _ in deck.cards}
    assert 0 < len(tracker.early) <= tracker.depth
    assert tracker.early <= codes
    assert tracker.early & tracker.drawn
    assert tracker.played & codes


@pytest.mark.parametrize(("game", "slug"), [("altered", "muna"), ("tbdtcg", "old-money")])
def test_the_cards_played_are_those_that_the_log_tells_of(game, slug):
    deck, setup, tracker, outcome = followed(game, slug)
    run, answers, told = Run.begin(registry.engine(game), setup), iter(outcome.answers), []
    while run.result is None:
        if run.open_choices:
            seat, option = next(answers)
            run.answer(seat, option_id(option))
        elif (frame := run.step()).text.startswith("Player 1"):
            told.append(frame.text)
    for card, _ in deck.cards:
        same_name = {each.code for each, _ in deck.cards if each.name == card.name}
        verbs = ("plays", "plays the Spell", "plays the Landmark", "aligns", "and puts")
        phrases = [f" {verb} {card.name} " for verb in verbs]
        is_told = any(phrase in line for phrase in phrases for line in told)
        assert bool(same_name & tracker.played) == is_told, card.name


def test_cards_that_start_in_play_count_as_played():
    engine, follow = registry.engine("shifters"), registry.plugin("shifters").tracker
    tracker = follow(0)
    outcome = play_out(engine, engine.mode().setup(1), ["bot", "bot"], True, tracker)
    starting = {option[1] for seat, option in outcome.answers if (seat, option[0]) == (0, "start")}
    assert len(starting) == 3
    assert starting <= tracker.played


def test_a_swapped_card_takes_the_place_of_the_one_that_it_replaces():
    assert aligned("aabx", "abca", Rng(1)) == list("abxa")


@pytest.mark.parametrize("pile", ["abx", "ax", "aabx"])
def test_aligning_keeps_a_shuffle_fair(pile):
    rng, tops, trials = Rng.seeded(1), Counter(), 1500
    for _ in range(trials):
        model = list("aab")
        rng.shuffle(model)
        result = aligned(pile, model, rng)
        assert sorted(result) == sorted(pile)
        tops[result[-1]] += 1
    for code in pile:
        assert tops[code] / trials == pytest.approx(pile.count(code) / len(pile), abs=0.04)
