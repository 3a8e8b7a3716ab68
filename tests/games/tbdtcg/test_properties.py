"""What holds at every step of whole games."""

import re
from collections import Counter
from copy import deepcopy
from itertools import groupby

import pytest

from games import registry
from games.cards import DeckList
from games.engine.playout import play_out
from games.engine.rng import Rng
from games.engine.run import Run
from games.tbdtcg.engine.settle import refresh
from games.tbdtcg.engine.state import HAND_LIMIT
from games.tbdtcg.facts import practice_facts
from tests.games.playing import known_to, pauses, pieces_on, refs_seen
from tests.games.secrets import as_shown, redeal, with_other_secrets

ENGINE = registry.engine("tbdtcg")
STEPS = [
    f"engagement.{step}"
    for step in (
        "declare",
        "target",
        "defenders",
        "total",
        "attack-damage",
        "defense-damage",
        "resolution",
    )
]


def shuffled_match(seed):
    """Two to four decks from the whole set, so that every card takes part."""
    rng, cards = Rng.seeded(seed), list(practice_facts().values())
    decks = []
    for _ in range(2 + seed % 3):
        rng.shuffle(cards)
        leader = next(card for card in cards if card.type == "leader")
        others = [(card, 1) for card in cards if card.type != "leader"][:40]
        decks.append(DeckList("Mixed", ((leader, 1), *others)))
    return ENGINE.mode().setup(seed, len(decks), decks=decks)


every_game = pytest.mark.parametrize(
    ("setup", "player"),
    [
        pytest.param(shuffled_match(seed), player, id=f"{player}-{seed}")
        for player in ("random", "bot")
        for seed in range(3)
    ],
)


def cards_of(state, player):
    in_play = [each.code for unit in player.units for each in (unit, *unit.aligned)]
    debated = [event.code for event in state.stack if event.seat == player.seat]
    return Counter(player.hand + player.deck + player.discard + player.removed + in_play + debated)


def capital_on(board):
    return sum(each.value for each in board.counters if each.key in ("pool", "reserve"))


@every_game
def test_cards_are_conserved(setup, player):
    decks = [Counter({card.code: n for card, n in deck.cards}) for deck in setup.decks]
    for run, _ in pauses(ENGINE, setup, player):
        assert [cards_of(run.state, each) for each in run.state.players] == decks


@every_game
def test_capital_changes_only_by_what_a_step_says_is_minted_or_burned(setup, player):
    expected = 10 + 3 * (setup.seats - 1)
    for _, frame in pauses(ENGINE, setup, player):
        if frame:
            sign = {"capital.mint": 1, "attrition.pool": 1, "capital.burn": -1}.get(frame.rule, 0)
            if sign:
                expected += sign * int(re.search(r"(\d+) Capital", frame.text)[1])
            assert capital_on(frame.board) == expected


@every_game
def test_numbers_stay_in_range_and_cards_in_their_zones(setup, player):
    for run, frame in pauses(ENGINE, setup, player):
        state = run.state
        assert min(state.pool, *(each.reserve for each in state.players)) >= 0
        for each in state.clockwise(0):
            zone = [unit.type for unit in each.leader_zone]
            assert zone in (["leader"], ["leader", "agent-plus"])
            assert {unit.type for unit in each.agents} <= {"agent", "agent-plus", "pawn"}
            assert {unit.type for unit in each.institutions} <= {"institution"}
            for unit in each.units:
                allowed = "policy" if unit.type == "institution" else "movement"
                assert {run.cards[aligned.code].type for aligned in unit.aligned} <= {allowed}
                assert unit.lost >= 0
                assert 0 <= unit.pending <= unit.strength
            if frame is None:
                assert each.deck
                assert all(unit.strength for unit in each.units)
                fresh = deepcopy(each)
                refresh(fresh, run.cards)
                assert fresh == each, "a bonus is out of date"
        if frame and " passes" in frame.text:
            hand = next(z for z in frame.board.zones if (z.key, z.seat) == ("hand", frame.seat))
            assert hand.size <= HAND_LIMIT


@every_game
def test_every_engagement_shows_its_seven_steps_and_nothing_lands_before_the_last(setup, player):
    frames = [frame for _, frame in pauses(ENGINE, setup, player) if frame and frame.rule in STEPS]
    assert frames
    assert [frame.rule for frame in frames] == STEPS * (len(frames) // 7)
    for start in range(0, len(frames), 7):
        tables = [
            [(piece.ref, piece.stats, piece.turned) for piece in pieces_on(frame.board)]
            for frame in frames[start : start + 7]
        ]
        assert [len(list(same)) for _, same in groupby(tables)] == [6, 1]


@every_game
def test_an_option_about_a_card_names_a_piece_that_its_seat_can_tap(setup, player):
    about_no_card = ("done", "all", "take", "rearrange", "zone:agents", "deck", "seat")
    for run, frame in pauses(ENGINE, setup, player):
        if frame is None:
            question = run.question(run.open_choices[0])
            refs = refs_seen(run, question.seat)
            for offer in question.options:
                assert offer.ref in refs or offer.id.startswith(about_no_card)


def other_hands_and_decks(twin, seat):
    for player in twin.players:
        redeal(twin.rng, player.deck, [] if player.seat == seat else player.hand)


@pytest.mark.parametrize("seed", range(2))
def test_two_states_that_differ_only_in_secrets_look_the_same_to_a_seat(seed):
    rng = Rng.seeded(seed)
    for run, frame in pauses(ENGINE, shuffled_match(seed)):
        if frame is None:
            choice, seat = run.open_choices[0], rng.below(len(run.names))
            twin = with_other_secrets(run.state, seat, other_hands_and_decks, rng.below(1000))
            assert twin != run.state
            known = known_to(seat, ENGINE, run.state, run.cards)
            assert known_to(seat, ENGINE, twin, run.cards) == known
            if seat == choice.seat:
                for option in choice.options:
                    label = ENGINE.label(twin, run.cards, choice, option)
                    assert label == ENGINE.label(run.state, run.cards, choice, option)


def test_others_are_not_told_which_cards_are_drawn():
    names = [card.name for card in practice_facts().values()]
    frames = [frame for _, frame in pauses(ENGINE, shuffled_match(0), "bot") if frame]
    draws = [frame for frame in frames if " draws " in frame.text]
    assert {"setup.hand", "turn.capital-draw", "game.card-text"} == {each.rule for each in draws}
    for frame in draws:
        mine, theirs = (as_shown(frame, s).text for s in (frame.seat, 1 - frame.seat))
        assert any(name in mine.partition(" draws ")[2] for name in names)
        assert not any(name in theirs.partition(" draws ")[2] for name in names)


@pytest.mark.parametrize("held", ["POINT-OF-ORDER", "TOWN-HALL"])
def test_an_opponent_is_asked_to_answer_whether_or_not_they_hold_an_event(held):
    setup = ENGINE.mode().setup(1)
    seats = [{"reserve": 2, "hand": ["LEAKED-MEMO"]}, {"reserve": 1, "hand": [held]}]
    state, cards = ENGINE.arrange(setup, {"seats": seats})
    run = Run.at(ENGINE, cards, setup.names, state)
    run.skip()
    run.answer(0, "play:LEAKED-MEMO")
    run.skip()
    assert [(choice.seat, choice.kind) for choice in run.open_choices] == [(1, "answer")]


def test_the_bot_beats_random_play_with_either_deck():
    wins = 0
    for seed in range(40):
        players = ["bot", "random"] if seed % 2 == 0 else ["random", "bot"]
        outcome = play_out(ENGINE, ENGINE.mode().setup(seed), players)
        wins += outcome.result.winners == (seed % 2,)
    assert wins >= 32


@pytest.mark.slow
def test_neither_ready_deck_wins_over_70_percent_between_bots():
    outcomes = [play_out(ENGINE, ENGINE.mode().setup(seed), ["bot"] * 2) for seed in range(80)]
    assert max(Counter(outcome.result.winners for outcome in outcomes).values()) <= 56
