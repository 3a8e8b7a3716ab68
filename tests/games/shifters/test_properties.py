"""What holds at every moment of every game."""

from collections import Counter

import pytest

from games.engine.playout import play_out
from games.engine.rng import Rng
from games.shifters.definitions import practice_set
from games.shifters.engine.ongoing import Game
from games.shifters.engine.state import Shift
from tests.games.playing import known_to, moments, refs_seen
from tests.games.secrets import as_shown, with_other_secrets

GAMES = [(1, 2, "bot"), (2, 2, "random"), (3, 3, "random"), (4, 4, "bot"), (5, 4, "random")]


def cards_of(state, seat):
    world, side, secrets = state.world, state.world.sides[seat], state.secrets[seat]
    sites = world.sites.values()
    return [
        *(*secrets.deck, *secrets.hand, *secrets.removed, *side.completed, *side.discard),
        *(card.code for card in (*secrets.shifts, *side.units)),
        *(code for markers in secrets.markers.values() for code in markers.cards),
        *(site.code for site in sites if seat in site.players),
        *(card.code for site in sites for card in site.alterations if card.seat == seat),
        *(play.code for play in world.plays if play.seat == seat),
    ]


@pytest.mark.parametrize(("seed", "seats", "player"), GAMES)
def test_cards_are_conserved_and_numbers_stay_in_range(engine, seed, seats, player):
    for run in moments(engine, engine.mode().setup(seed, seats), player):
        state, game = run.state, Game(run.state, run.cards)
        for seat, side in enumerate(game.sides):
            assert tuple(sorted(cards_of(state, seat))) == state.secrets[seat].decklist
            assert side.particles >= 0
            assert all(unit.at in game.sites for unit in side.units)
            assert all(unit.jumps <= 1 for unit in side.support)
            for code, copies in Counter(unit.code for unit in side.units).items():
                assert copies <= (game.cards[code].blips or copies)
            if state.round and seat != state.world.active:
                assert side.particles == 0
        if state.phase == "Markers" and state.turn == 2:
            assert len(state.secrets[state.world.order[0]].hand) <= 7


def other_cards(twin, seat):
    """Swaps every card that this seat can't see for another."""
    rng, cards = twin.rng, practice_set()
    codes = list(cards)
    for other, secrets in enumerate(twin.secrets):
        piles = [secrets.deck, *(markers.cards for markers in secrets.markers.values())]
        if other != seat:
            piles += [secrets.hand, secrets.removed]
            secrets.decklist = ()
            for place, shift in enumerate(secrets.shifts):
                alike = [c for c in codes if cards[c].particles == cards[shift.code].particles]
                secrets.shifts[place] = Shift(shift.id, rng.pick(alike))
            # Which Shift a heap of markers belongs to is a secret too.
            ids = [shift.id for shift in secrets.shifts]
            moved = dict(zip(ids, ids[1:] + ids[:1], strict=True))
            secrets.markers = {moved.get(key, key): v for key, v in secrets.markers.items()}
        for pile in piles:
            pile[:] = [rng.pick(codes) for _ in pile]


@pytest.mark.parametrize(("seed", "seats", "player"), GAMES[:4])
def test_two_states_that_differ_only_in_secrets_look_the_same(engine, seed, seats, player):
    _, cards = engine.arrange(engine.mode().setup(1), {"seats": [{}]})
    rng, differences = Rng(seed), 0
    for moment, run in enumerate(moments(engine, engine.mode().setup(seed, seats), player)):
        if moment % 7:
            continue
        seat = rng.below(seats)
        twin = with_other_secrets(run.state, seat, other_cards, rng.below(10**9))
        differences += engine.board(twin, cards) != engine.board(run.state, cards)
        known = known_to(seat, engine, run.state, cards)
        assert known_to(seat, engine, twin, cards) == known
    assert differences > 20


def seen(playback, seat):
    return [as_shown(frame, seat) for frame in playback.frames]


def test_a_declined_reaction_leaves_no_trace_in_other_frames(play):
    attacker = {"hand": ["AMBUSH"], "particles": 2}
    defender = {"shifter": "REFORMER", "support": ["FIELD-NURSE"]}
    ambush = ["Play Ambush", "Field Nurse"]
    armed, unarmed = (
        play("Confront", attacker, {**defender, "hand": [card]}, choices=choices, until="Resolve")
        for card, choices in (("STAND-FIRM", [*ambush, "Don't react"]), ("CAIRO", ambush))
    )
    assert seen(armed, 0) == seen(unarmed, 0)
    assert seen(armed, 1) != seen(unarmed, 1)


def test_a_match_can_ask_for_a_reaction_even_when_none_fits(play):
    defender = {"shifter": "REFORMER", "support": ["FIELD-NURSE"], "hand": ["CAIRO"]}
    attacker = {"hand": ["AMBUSH"], "particles": 2}
    asked = play("Confront", attacker, defender, choices=["Ambush", "Nurse"], always_ask=True)
    assert asked.question.seat == 1
    assert [offer.label for offer in asked.question.options] == ["Don't react"]


def test_opponents_learn_only_the_time_particles_of_a_shift_that_is_worked_on(play):
    def turn(marked, concealed):
        seat = {"locations": ["SUTTERS-MILL"], "support": ["LAB-ASSISTANT"] * 2}
        seat |= {"shifts": [marked], "hand": [concealed]}
        rival = {"shifter": "REFORMER", "locations": ["GENEVA"]}
        seat["support"] += ["SUFFRAGIST", "ROYAL-SEAL"]
        choices = ["Mark", "Deploy"]
        return play("Markers", seat, rival, choices=choices, until="Resolve")

    one, other = turn("GOLD-RUSH", "LEONARDO"), turn("FAIR-WAGES", "LOST-COLONY")
    assert seen(one, 1) == seen(other, 1)
    assert seen(one, 0) != seen(other, 0)
    shifts = next(z for z in seen(one, 1)[-1].board.zones if (z.key, z.seat) == ("shifts", 0))
    assert [(p.card, p.label, p.marks) for p in shifts.pieces] == [
        ("", "", ("1 Time Particle",))
    ] * 2


def test_every_option_about_a_visible_card_names_a_piece_that_its_player_can_tap(engine):
    untapped = set()
    for seed, player in ((1, "bot"), (2, "random")):
        for run in moments(engine, engine.mode().setup(seed), player):
            for choice in run.open_choices:
                visible = refs_seen(run, choice.seat)
                for offer in run.question(choice).options:
                    assert not offer.ref or offer.ref in visible
                    if not offer.ref:
                        untapped.add(offer.id.split(":")[0])
    assert untapped <= {"pass", "draw", "redraw", "everyone", "start", "find"}


def test_the_bot_beats_random_play_from_either_seat(engine):
    wins = 0
    for seed in range(20):
        players = ["bot", "random"] if seed % 2 else ["random", "bot"]
        result = play_out(engine, engine.mode().setup(seed), players).result
        wins += result.winners == (players.index("bot"),)
    assert wins >= 16


def test_bots_win_by_objective_and_neither_ready_deck_dominates(engine):
    results = [play_out(engine, engine.mode().setup(s), ["bot"] * 2).result for s in range(60)]
    assert 0.3 <= sum(result.winners == (0,) for result in results) / len(results) <= 0.7
    assert sum("Objective" in result.reason for result in results) > 0.8 * len(results)
