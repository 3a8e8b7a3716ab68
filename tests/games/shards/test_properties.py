"""What holds at every pause of every mode, with every chapter and variant switched on."""

from collections import Counter

import pytest

from games import registry
from games.engine.playout import play_out
from games.engine.run import Run
from games.shards.definitions import MAX_MASTERY
from tests.games.playing import known_to, moments, pauses, refs_seen, stored
from tests.games.secrets import as_shown, redeal, with_other_secrets
from tests.games.shards.table import ENGINE

PILES = (
    *("deck", "hand", "discard", "allies", "hired", "champions", "banished", "relics"),
    *("dormant", "destinies", "offer", "summons", "shadows", "ongoing"),
)
SHARED_PILES = (
    *("center", "row", "revealed", "ingeminex", "destiny_deck", "destiny_row"),
    *("fate", "fate_discard"),
)
VARIANTS = (
    {"chapter": 5, "relic_deal": "mystery", "shadow_champions": True, "boss": "last-hour"},
    {"chapter": 5, "relic_deal": "draft", "destiny_row": True, "auction": True}
    | {"eleventh": "choose", "boss": "hollow-choir"},
)
every_mode = pytest.mark.parametrize("mode", ENGINE.modes, ids=lambda mode: mode.slug)


def set_up(mode, variant, seed):
    known = {setting.key for setting in mode.settings}
    return mode.setup(seed, options={key: variant[key] for key in variant.keys() & known})


def every_card(state):
    found = [code for pile in SHARED_PILES for code in getattr(state, pile) if code]
    for player in state.players:
        for pile in PILES:
            found += getattr(player, pile)
    return sorted(found)


@every_mode
@pytest.mark.parametrize(("variant", "player"), list(zip(VARIANTS, ("bot", "random"), strict=True)))
def test_cards_are_conserved_and_counters_stay_in_range(mode, variant, player):
    dealt = None
    for run in moments(ENGINE, set_up(mode, variant, seed=21), player):
        state = run.state
        for each in state.players:
            assert 0 <= each.health <= each.max_health
            assert 0 <= each.mastery <= MAX_MASTERY
            assert min(each.gems, each.power) >= 0
            assert not each.ready or Counter(each.ready) <= Counter(each.champions + each.destinies)
        if state.round:
            dealt = dealt or every_card(state)
            assert every_card(state) == dealt
            assert len(state.row) == 6
    assert dealt


def other_piles(twin, seat):
    others = [player for player in twin.players if player.seat != seat]
    for player in others:
        redeal(twin.rng, player.deck, player.hand)
    for pile in (twin.players[seat].deck, twin.center, twin.fate):
        redeal(twin.rng, pile)
    redeal(twin.rng, twin.destiny_deck, *(player.offer for player in others))
    for player in others:
        player.relics = ["WARPQUARTZ"] * len(player.relics)


@every_mode
def test_two_states_that_differ_only_in_secrets_look_the_same_to_a_seat(mode):
    compared = 0
    for place, run in enumerate(moments(ENGINE, set_up(mode, VARIANTS[0], seed=22), "random")):
        if place % 9 or not run.open_choices:
            continue
        choice, state, cards = run.open_choices[0], run.state, run.cards
        for seat in {choice.seat, place % run.cards.rules.seats}:
            twin = with_other_secrets(state, seat, other_piles)
            assert known_to(seat, ENGINE, twin, cards) == known_to(seat, ENGINE, state, cards)
        if choice.kind == "action":
            twin = Run.at(
                ENGINE, cards, run.names, with_other_secrets(state, choice.seat, other_piles)
            )
            assert twin.question(twin.open_choices[0]) == run.question(choice)
        compared += 1
    assert compared


def test_only_its_player_reads_what_was_drawn():
    setup = ENGINE.mode().setup(23)
    draws = [f for _, f in pauses(ENGINE, setup) if f and " draws " in f.text]
    for frame in draws:
        for reader in (1 - frame.seat, None):
            assert as_shown(frame, reader).text.endswith(("cards.", "card."))
    assert any("Crystal" in as_shown(frame, frame.seat).text for frame in draws)


@every_mode
def test_options_point_at_cards_that_their_player_sees_and_steps_cite_real_rules(mode):
    rules, tapped = registry.rulebook("shards").rules, 0
    for run in moments(ENGINE, set_up(mode, VARIANTS[1], seed=24), "random"):
        for choice in run.open_choices[:1]:
            question = run.question(choice)
            assert question.rule in rules
            if choice.kind != "action" or run.steps % 5 == 0:
                wanted = {offer.ref for offer in question.options if offer.ref}
                assert wanted <= refs_seen(run, choice.seat)
                tapped += len(wanted)
    assert tapped


@pytest.mark.parametrize("mode", ["duel", "nemesis", "boss"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_match_with_every_variant_goes_on_identically_when_restored(mode, variant):
    setup, rules = set_up(ENGINE.mode(mode), variant, 25), registry.rulebook("shards").rules
    cards = stored(ENGINE.compile(setup))
    for run, frame in pauses(ENGINE, setup):
        if frame:
            assert frame.rule in rules
        else:
            position = stored(run.position)
            assert Run(ENGINE, cards, setup.names, position).state == run.state


@pytest.mark.parametrize("seat", [0, 1])
def test_the_bot_beats_random_play_from_either_seat(seat):
    players = ["bot", "random"] if seat == 0 else ["random", "bot"]
    results = [play_out(ENGINE, ENGINE.mode().setup(seed), players).result for seed in range(40)]
    assert sum(result.winners == (seat,) for result in results) >= 38


def test_bots_win_both_by_damage_and_by_the_infinity_shard():
    results = [play_out(ENGINE, ENGINE.mode().setup(s), ["bot"] * 2).result for s in range(20)]
    assert {result.reason for result in results} == {
        "Damage took the last opponent to 0 Health.",
        "The Infinity Shard gave unlimited Power.",
    }
