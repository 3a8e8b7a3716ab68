from collections import defaultdict
from fractions import Fraction

import msgspec
import pytest

from games import registry
from games.altered.engine.state import STEPS_TO_MEET
from games.altered.vocabulary import TERRAINS
from games.companion import PLAIN, Sheet
from games.shards.definitions import MAX_HEALTH, MAX_MASTERY
from games.shards.engine.options import DESTINY_MASTERY, RELIC_MASTERY
from games.tbdtcg.engine.attrition import LEGITIMACY_LOSS, MINTED


def offer(slug):
    return registry.companion(slug)[0]


def fields(data):
    """Every key and value in a companion, at any depth."""
    if isinstance(data, dict):
        yield from data.items()
    if isinstance(data, dict | tuple):
        for each in data.values() if isinstance(data, dict) else data:
            yield from fields(each)


@pytest.mark.parametrize("slug", registry.slugs())
def test_all_that_a_companion_names_exists(slug):
    companion, code = registry.companion(slug)
    counters = {each.key for each in companion.counters}
    settings = {each.key for each in companion.settings}
    known = {
        "rule": set(registry.rulebook(slug).rules),
        "leader_type": {each.slug for each in registry.spec(slug).types},
        **dict.fromkeys(("source", "target", "returns_to", "refills_from", "counter"), counters),
        **dict.fromkeys(("start", "add", "adds", "pause", "length", "bank", "penalty"), settings),
    }
    checked = 0
    for key, value in fields(msgspec.to_builtins((companion, code.dice))):
        choices = known.get(key, known.get(key.rpartition("_")[2]))
        if choices is not None and isinstance(value, str) and value:
            assert value in choices, key
            checked += 1
    assert checked
    assert all(each.rule for each in (*companion.counters, *companion.transfers))
    assert bool(companion.calculator) == bool(code.solve)


def test_a_game_without_a_companion_gets_a_score():
    assert offer("an-imported-pack") is PLAIN


def test_the_companions_agree_with_the_engines():
    health, mastery = offer("shards").counters
    assert (health.start, health.high, mastery.high) == (MAX_HEALTH, MAX_HEALTH, MAX_MASTERY)
    thresholds = {each.rule: each.at for each in mastery.thresholds}
    assert thresholds["destiny.activate"] == DESTINY_MASTERY
    assert thresholds["relic.recruit"] == RELIC_MASTERY
    assert offer("tbdtcg").turns.upkeep.changes == {"legitimacy": -LEGITIMACY_LOSS, "pool": MINTED}
    adventure = offer("altered")
    assert {adventure.track.last, *(each.high for each in adventure.counters)} == {STEPS_TO_MEET}
    assert adventure.track.ends == TERRAINS


def dusk(mine, theirs, under=TERRAINS, status=0, steps=(0, 0)):
    """Both Hero Expeditions stand on `under`; the Companions have travelled `steps`."""
    entries = defaultdict(int, {(0, "hero", "status"): status})
    for seat, totals in enumerate((mine, theirs)):
        entries |= {(seat, "hero", name): n for name, n in zip(TERRAINS, totals, strict=True)}
    counters = defaultdict(int, {(seat, "companion"): n for seat, n in enumerate(steps)})
    spaces = {(seat, side): under for seat in (0, 1) for side in ("hero", "companion")}
    return registry.companion("altered")[1].solve(Sheet(("Ada", "Bo"), entries, counters, spaces))


@pytest.mark.parametrize(
    ("mine", "theirs", "under", "status", "movers"),
    [
        ((5, 0, 1), (3, 4, 2), ("forest", "water"), 0, [0, 1]),
        ((5, 0, 1), (3, 4, 2), ("mountain",), 0, [1]),
        ((2, 0, 0), (2, 0, 0), TERRAINS, 0, []),
        ((2, 0, 0), (2, 0, 0), TERRAINS, 1, [0]),  # Ascended takes a tie
        ((0, 0, 0), (0, 0, 0), TERRAINS, 1, []),  # but not at 0
        ((3, 3, 3), (1, 1, 1), TERRAINS, 2, []),  # a Defender stays, and still counts
        ((3, 3, 3), (1, 1, 1), (), 0, []),  # face down
    ],
)
def test_who_advances_at_dusk(mine, theirs, under, status, movers):
    assert dusk(mine, theirs, under, status).changes == {(seat, "hero"): 1 for seat in movers}


def test_dusk_foresees_victory_and_the_arena():
    def verdict(mine, theirs, steps):
        return dusk(mine, theirs, steps=steps).lines[-1].text

    assert verdict((1, 0, 0), (0, 0, 0), (6, 6)) == "Ada then wins at Night, by 7 steps to 6."
    assert verdict((1, 0, 0), (0, 1, 0), (6, 6)) == "7 steps each: play on in the Arena."
    assert verdict((1, 2, 2), (2, 2, 2), (7, 7)) == "Bo wins in the Arena."
    assert "goes on" in verdict((1, 0, 0), (0, 1, 0), (7, 7))


def test_the_odds_of_bull_against_a_wounded_guard():
    entries = {(0, "main", key): n for key, n in (("attack", 3), ("defence", 2), ("health", 2))}
    defeat, damage, *_ = registry.companion("troopers")[1].solve(Sheet(("Ada",), entries)).lines
    assert (defeat.chance, damage.chance) == (Fraction(2, 6), Fraction(4, 6))
