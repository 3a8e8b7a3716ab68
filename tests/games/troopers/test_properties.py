"""What holds at every moment of every mission."""

from collections import Counter
from itertools import islice

import pytest

from games import registry
from games.engine.playout import play_out
from games.engine.run import Run
from games.troopers.engine.rows import in_play
from tests.games.playing import known_to, pauses, refs_seen
from tests.games.secrets import as_shown, redeal, with_other_secrets

ENGINE = registry.engine("troopers")
every_mission = pytest.mark.parametrize("mode", ENGINE.modes, ids=lambda mode: mode.slug)


def four_games(mode):
    for seed, player in enumerate(("bot", "bot", "random", "random")):
        yield from pauses(ENGINE, mode.setup(seed), player)


@every_mission
def test_each_side_keeps_its_own_cards_and_every_number_stays_in_range(mode):
    for run, _ in four_games(mode):
        state, table, kit = run.state, run.state.table, run.cards
        units = list(in_play(table))
        mine = [*state.deck, *table.hand, *table.discard, *table.home]
        theirs = [*state.local_deck, *table.local_discard, *table.locations, *table.missions]
        theirs += filter(None, table.timeline)
        assert Counter(mine + [u.code for u in units if not u.local]) == Counter(kit.deck)
        assert Counter(theirs + [u.code for u in units if u.local]) == Counter(kit.local_deck)
        assert len({unit.id for unit in units}) == len(units)
        assert min(table.tokens, table.stealth_tokens, *(unit.damage for unit in units), 0) == 0
        assert len(table.home) <= kit.mission.rules.defeats
        assert state.round <= kit.mission.rules.round_limit
        assert len(table.timeline) <= 3
        assert not any(unit.local for unit in (*table.deployed, *filter(None, table.troopers)))
        if state.phase == "Draw":
            assert None not in (*table.troopers, *table.locals)
            assert not any(unit.exhausted or unit.charges for unit in units)
            assert all(unit.damage < kit.cards[unit.code].health for unit in units)


@every_mission
def test_an_option_about_a_card_on_the_table_points_at_it(mode):
    for run, frame in four_games(mode):
        if frame is None:
            drawn = refs_seen(run, 0)
            for offer in run.question(run.open_choices[0]).options:
                if offer.id.split(":")[0] not in ("end", "reroll", "take"):
                    assert offer.ref
                    assert offer.ref in drawn


def other_decks(twin, seat):
    redeal(twin.rng, twin.deck)
    redeal(twin.rng, twin.local_deck)


@every_mission
def test_the_order_of_the_decks_and_the_coming_dice_show_to_neither_player_nor_bot(mode):
    for run, frame in pauses(ENGINE, mode.setup(3), "bot"):
        if frame is None:
            other, choice = with_other_secrets(run.state, 0, other_decks), run.open_choices[0]
            known = known_to(0, ENGINE, run.state, run.cards)
            assert known_to(0, ENGINE, other, run.cards) == known
            labels = [ENGINE.label(other, run.cards, choice, each) for each in choice.options]
            assert [each.text for each in labels] == [o.label for o in run.question(choice).options]


def test_a_search_lists_the_deck_without_telling_its_order():
    def offers(deck):
        position = {"tokens": 3, "hand": ["Past Tense"], "deck": deck}
        state, kit = ENGINE.arrange(ENGINE.mode().setup(1), position)
        run = Run.at(ENGINE, kit, ["Ada"], state)
        run.answer(0, "pay:TT-E1")
        run.step()
        return run.question(run.open_choices[0])

    assert offers(["Doc", "Axe", "Wren"]) == offers(["Wren", "Doc", "Axe"])


def test_a_spectator_cannot_tell_two_starting_hands_apart():
    def opening(seed, seat):
        frames = (frame for _, frame in pauses(ENGINE, ENGINE.mode().setup(seed)))
        return [as_shown(frame, seat) for frame in islice(frames, 4)]

    assert "draws 6 cards" in opening(1, None)[-1].text
    assert opening(1, None) == opening(2, None)
    assert opening(1, 0) != opening(2, 0)


@every_mission
@pytest.mark.slow
def test_the_bot_wins_between_30_and_90_percent(mode):
    wins = sum(bool(play_out(ENGINE, mode.setup(s), ["bot"]).result.winners) for s in range(50))
    assert 15 <= wins <= 45
