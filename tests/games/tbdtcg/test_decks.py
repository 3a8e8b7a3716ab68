"""Decks: their figures, and the matches that start from them."""

import pytest
from msgspec.structs import replace

from games import registry
from games.cards import CardFacts, DeckList
from games.engine.modes import SetupError
from games.engine.run import Run
from games.engine.scenarios import guide
from games.tbdtcg.facts import practice_facts
from tests.games.playing import pauses

ENGINE = registry.engine("tbdtcg")
FACES = practice_facts()


def deck(*lines):
    return DeckList(
        "Trial", tuple((FACES.get(c) if isinstance(c, str) else c, n) for c, n in lines)
    )


def frames_of(mine, **options):
    setup = ENGINE.mode().setup(1, decks=[mine], options=options)
    return [frame for _, frame in pauses(ENGINE, setup) if frame]


def test_match_options_set_the_hand_the_pool_and_the_head_start():
    options = {"hand": 7, "pool": 2, "head_start": 0, "first": "first-seat"}
    run = Run.begin(ENGINE, ENGINE.mode().setup(1, options=options))
    while run.state.round == 0:
        run.skip()
    assert (run.state.active, run.state.pool) == (0, 2)
    assert [(len(player.hand), player.reserve) for player in run.state.players] == [(7, 0)] * 2


def test_either_seat_may_go_first_and_the_other_has_the_head_start():
    states = [Run.begin(ENGINE, ENGINE.mode().setup(seed)).state for seed in range(10)]
    starts = {(state.first, *(player.reserve for player in state.players)) for state in states}
    assert starts == {(0, 0, 3), (1, 3, 0)}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([("CAMPAIGNER", 40)], "Trial has 0 Leaders; a match needs exactly 1."),
        ([("REGENT", 1), ("EDITOR", 1), ("CAMPAIGNER", 40)], "Trial has 2 Leaders"),
        ([("REGENT", 1), ("CAMPAIGNER", 5)], "5 cards besides its Leader; a starting hand of 5"),
        ([(CardFacts("X", "Nobody", "leader"), 1), ("CAMPAIGNER", 40)], "Nobody has no Legitimacy"),
    ],
)
def test_a_deck_with_which_no_game_can_start_is_refused(lines, message):
    with pytest.raises(SetupError, match=message):
        ENGINE.compile(ENGINE.mode().setup(1, decks=[deck(*lines)]))


@pytest.mark.parametrize(
    ("kind", "stats"),
    [
        ("agent", {"influence": 4}),
        ("agent-plus", {"influence": 4}),
        ("pawn", {}),
        ("institution", {"stability": 4}),
        ("movement", {}),
        ("policy", {}),
        ("event", {}),
        ("relic", {}),
    ],
)
def test_a_users_card_is_announced_for_the_deck_and_when_it_is_played(kind, stats):
    card = CardFacts("MINE", "Odd {0} One", kind, stats=stats, text="Win.", origin="imported")
    [caveat] = ENGINE.caveats(card)
    assert caveat.startswith("Odd {0} One has no")
    frames = frames_of(deck(("REGENT", 1), (card, 25), ("TOWN-HALL", 15)))
    announced = {frame.text for frame in frames if frame.rule == "deck.practice-set"}
    assert [text.startswith("Odd {0} One has no definition here") for text in announced] == [True]


def test_a_users_leader_is_announced_at_set_up_and_plays_by_its_legitimacy():
    leader = CardFacts("MINE", "Warden", "leader", stats={"legitimacy": 9}, text="Win.")
    first, second, *_ = frames_of(deck((leader, 1), ("CAMPAIGNER", 40)))
    assert first.text == "Player 1 is led by Warden, with 9 Legitimacy."
    assert (second.text,) == ENGINE.caveats(leader)


def test_a_practice_card_keeps_its_effects_under_new_numbers_but_not_under_new_text():
    assert not any(ENGINE.caveats(face) for face in FACES.values())
    stronger = replace(FACES["COLUMNIST"], cost=1, stats={"influence": 8})
    cards = ENGINE.compile(ENGINE.mode().setup(1, decks=[deck(("REGENT", 1), (stronger, 40))]))
    played = cards["COLUMNIST"]
    assert (played.cost, played.strength, played.on_play[0].do) == (1, 8, "draw")
    assert ENGINE.caveats(replace(stronger, text="Draw 9 cards."))


def test_a_decks_measures():
    lines = [("REGENT", 1), ("CAMPAIGNER", 1), ("VOLUNTEER", 5), ("TOWN-HALL", 3), ("AUSTERITY", 1)]
    measures = registry.plugin("tbdtcg").measures(deck(*lines), 0)
    assert {measure.name: measure.value for measure in measures} == {
        "Capital per card": "0.9",
        "Influence per card drawn": "1.5",
        "Stability per card drawn": "2.4",
        "Attacker on turn 1": "60%",
        "Pawns to other Agents": "5 to 1",
        "Policies to Institutions": "1 to 3",
        "Rounds before Attrition ends you": "26",
    }
    assert {measure.rule for measure in measures} <= registry.rulebook("tbdtcg").rules.keys()


def test_a_deck_of_only_a_leader_has_no_measures():
    assert registry.plugin("tbdtcg").measures(deck(("REGENT", 1)), 0) == ()


def test_the_guided_round_lets_the_newcomer_play_an_agent_attack_and_unsuppress():
    coach = guide("tbdtcg")
    run = Run.begin(ENGINE, ENGINE.mode().setup(coach.seed, options=coach.options))
    script = ["take:3", "play:CAMPAIGNER", "done", "unit:3", "unit:3"]
    rules = []
    while run.state.active == 0:
        if not run.open_choices:
            rules.append(run.step().rule)
        elif (choice := run.open_choices[0]).seat == 0:
            run.answer(0, script.pop(0))
        else:
            run.answer(1, run.decide(choice, "bot", coach.seed))
    assert not script
    assert {"action.play", "engagement.resolution", "end.unsuppress"} <= set(rules)
