"""What holds throughout any game of Altered."""

from collections import Counter

import pytest

from games import registry
from games.altered.definitions import definitions
from games.altered.engine import resolving
from games.altered.engine.costs import bargain_terms
from games.altered.engine.setup import decks_of
from games.altered.vocabulary import every_effect
from games.engine.playout import play_out
from games.engine.run import Run
from tests.games.altered.invariants import check_state, owned_cards
from tests.games.playing import known_to, moments, pauses, refs_seen, stored
from tests.games.secrets import as_shown, redeal, with_other_secrets

ENGINE = registry.engine("altered")
DUEL = ENGINE.mode()


def test_any_36_seeds_in_a_row_give_every_pairing_of_the_six_starters():
    pairings = {tuple(deck.name for deck in decks_of(DUEL.setup(seed))) for seed in range(50, 86)}
    assert len(pairings) == 36


@pytest.mark.parametrize("seed", range(0, 36, 3))
def test_cards_are_conserved_and_counters_stay_in_range(seed):
    setup = DUEL.setup(seed)
    start = Run.begin(ENGINE, setup)
    dealt = owned_cards(start.state, start.cards)
    assert [sum(cards.values()) for cards in dealt] == [40, 40]
    for run in moments(ENGINE, setup):
        check_state(run.state, run.cards, dealt)


def other_cards_and_regions(twin, viewer):
    rival = twin.players[1 - viewer]
    held = [*rival.hand, *rival.mana]
    kinds = [card.kind for card in held]
    redeal(twin.rng, kinds, rival.deck)
    for card, kind in zip(held, kinds, strict=True):
        card.kind = kind
    redeal(twin.rng, twin.players[viewer].deck)
    for region in (1, 3, 5):
        if not twin.revealed[region]:
            twin.regions[region : region + 2] = twin.regions[region + 1], twin.regions[region]


@pytest.mark.parametrize("seed", range(6))
def test_two_states_that_differ_only_in_secrets_look_the_same(seed):
    viewer = seed % 2
    for run, frame in pauses(ENGINE, DUEL.setup(seed)):
        if frame is None:
            twin = with_other_secrets(run.state, viewer, other_cards_and_regions)
            assert twin != run.state
            known = known_to(viewer, ENGINE, run.state, run.cards)
            assert known_to(viewer, ENGINE, twin, run.cards) == known


@pytest.mark.parametrize("seed", range(6))
def test_no_sentence_names_a_card_that_is_drawn_or_made_mana(seed):
    told = 0
    for run, frame in pauses(ENGINE, DUEL.setup(seed)):
        if frame and frame.rule in ("setup.hand", "setup.mana", "morning.draw", "morning.expand"):
            names = [face.name for face in ENGINE.faces(run.cards).values()]
            mine, theirs = (as_shown(frame, seat).text for seat in (frame.seat, 1 - frame.seat))
            assert not [name for name in names if name in theirs]
            told += any(name in mine for name in names)
    assert told >= 4


@pytest.mark.parametrize("seed", range(6))
def test_an_option_about_a_card_or_an_expedition_names_a_piece_that_its_player_sees(seed):
    for run, frame in pauses(ENGINE, DUEL.setup(seed)):
        if frame is None:
            choice = run.open_choices[0]
            refs = refs_seen(run, choice.seat)
            for option, offer in zip(choice.options, run.question(choice).options, strict=True):
                if option[0] in ("play", "scout", "temple", "act", "orb", "drop", "card", "place"):
                    assert offer.ref in refs


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5])
def test_each_starter_goes_on_identically_after_being_stored_at_every_choice(seed):
    setup = DUEL.setup(seed)
    cards = stored(ENGINE.compile(setup))
    for run, frame in pauses(ENGINE, setup, "bot"):
        if frame is None:
            restored = Run(ENGINE, cards, setup.names, stored(run.position))
            assert restored.state == run.state
            assert restored.question(restored.open_choices[0]) == run.question(run.open_choices[0])


def test_every_effect_of_every_starter_card_is_carried_out(monkeypatch):
    done = Counter()

    def recorded(action):
        def run(table, cause, effect):
            succeeded = yield from action(table, cause, effect)
            done[table.kinds[cause.card.kind].code, effect] += succeeded
            return succeeded

        return run

    for verb, action in resolving.ACTIONS.items():
        monkeypatch.setitem(resolving.ACTIONS, verb, recorded(action))
    starters = {
        card.code for deck in registry.ready_lists("altered").values() for card, _ in deck.cards
    }
    assert len(starters) == 126
    wanted = set()
    for code in starters:
        abilities = definitions()[code].abilities
        terms = {
            each.effects[0]: bargain_terms(each)[0] for each in abilities.passives if each.effects
        }
        wanted |= {(code, terms.get(e, e)) for e in every_effect(abilities) if e.do != "if"}
    for seed in range(1500):
        play_out(ENGINE, DUEL.setup(seed), ["random", "random"])
        if seed % 36 == 35 and not (wanted := {each for each in wanted if not done[each]}):
            break
    assert wanted == set()
