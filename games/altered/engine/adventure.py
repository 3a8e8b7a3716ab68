"""The markers' travels: by effects, and at Dusk."""

from games.altered.engine.changes import RULES_5
from games.altered.engine.choosing import pick_places
from games.altered.engine.queries import (
    amount,
    presence,
    rules_on,
    rules_over,
    statistics,
    terrains,
)
from games.altered.engine.replacing import advancing, ascending_again
from games.altered.engine.resolving import action
from games.altered.engine.speech import Comparison, Terrains
from games.altered.engine.state import (
    EVERY_TERRAIN,
    FACING,
    FOREST,
    MOUNTAIN,
    PLACES,
    SIDES,
    STEPS_TO_MEET,
    TERRAIN_BITS,
    WATER,
    State,
)
from games.altered.engine.table import Cause, Table
from games.altered.engine.triggers import ASCENSION, expedition_did
from games.altered.vocabulary import Effect
from games.engine.base import Result
from games.engine.events import Asking, Flow, Many, Step
from games.engine.rng import Rng

_TUMULT_CARDS = ((FOREST, MOUNTAIN | WATER), (MOUNTAIN, FOREST | WATER), (WATER, FOREST | MOUNTAIN))
_ORDER = (PLACES[::2] + PLACES[1::2], (2, 0, 3, 1))  # Heroes, then Companions, first player first
_TERRAIN_RULES = frozenset({"set_terrain", "add_terrain", "only_terrain"})
_NOTHING = [0, 0, 0]

# How Progress ends for an Expedition: the rule that decides it, and its sentence.
_ADVANCES = ("dusk.progress", "{0}: the {1} Expedition advances for {who}.")
_ASCENDS = ("status.ascended", "{0}: the {1} Expedition is Ascended, so it advances for {who}.")
_STRIDES = ("dusk.one-step", "{0}: the {1} Expedition advances {2} regions for {who}.")
_LOSES = ("dusk.progress", "{0}: {who}'s {1} Expedition stays where it is.")
_TIES = ("dusk.ties", "{0}: a tie isn't enough, so {who}'s {1} Expedition stays.")
_EMPTY = ("dusk.ties", "{0}: with no total above 0, {who}'s {1} Expedition stays.")
_DEFENDS = ("keyword.defender", "{0}: a Defender holds back {who}'s {1} Expedition.")
_HALTED = ("timing.cant", "{0}: a card keeps {who}'s {1} Expedition from advancing.")
_REPLACED = ("timing.replacement", "{0}: {who}'s {1} Expedition stays, instead of advancing.")
_AT_THE_END = ("keyword.move-forward", "{0}: {who}'s {1} Expedition has no further to go.")


def lay_out(rng: Rng) -> list[int]:
    cards = list(_TUMULT_CARDS)
    rng.shuffle(cards)
    middle = [region for card in cards for region in (card[::-1] if rng.below(2) else card)]
    return [EVERY_TERRAIN, *middle, EVERY_TERRAIN]


def reveal_tumult(state: State, place: int) -> Flow:
    """Turns over each face-down Tumult card that a marker has reached or passed."""
    for steps in range(1, state.expeditions[place].steps + 1):
        region = STEPS_TO_MEET - steps if place & 1 else steps
        if not state.revealed[region]:
            other = region + 1 if region & 1 else region - 1
            state.revealed[region] = state.revealed[other] = True
            text = "{who} reaches a Tumult card and turns it over: {0}, then {1}."
            args = (Terrains(state.regions[region]), Terrains(state.regions[other]))
            yield Step("adventure.tumult", place >> 1, text, args)


def usable_terrains(table: Table, place: int) -> int:
    """The terrains by which an Expedition may advance."""
    region = terrains(table, table.state.region_of(place))
    if "only_terrain" in table.library.auras:
        under = region
        for _, passive in rules_over(table, "only_terrain", place):
            if under & TERRAIN_BITS[passive.what]:
                region &= TERRAIN_BITS[passive.what]
    return region


def is_halted(table: Table, place: int) -> bool:
    return table.state.expeditions[place].halted or (
        "halted" in table.library.auras and bool(rules_over(table, "halted", place))
    )


def is_defended(table: Table, place: int) -> bool:
    kinds, granted = table.kinds, "defender" in table.library.auras
    for card in table.players[place >> 1].expedition:
        if (
            (granted or "defender" in kinds[card.kind].own_rules)
            and rules_on(table, "defender", card)
            and place in presence(table, card)
        ):
            return not rules_over(table, "ignore_defender", place)
    return False


def _beaten(ours: list[int], theirs: list[int]) -> int:
    """The terrains in which our total is higher."""
    forest, mountain, water = ours
    return (forest > theirs[0]) | (mountain > theirs[1]) << 1 | (water > theirs[2]) << 2


def _matched(ours: list[int], theirs: list[int]) -> int:
    return (
        (0 < ours[0] == theirs[0])
        | (0 < ours[1] == theirs[1]) << 1
        | (0 < ours[2] == theirs[2]) << 2
    )


def progress(table: Table) -> Flow:
    """Works out every result first, then moves the markers."""
    state, library, sums, results = table.state, table.library, totals(table), []
    plain = _TERRAIN_RULES.isdisjoint(library.auras) and not state.markers
    watched = "advances" in library.triggers or "stalls" in library.triggers
    for place in _ORDER[state.first]:
        region = state.regions[state.region_of(place)] if plain else usable_terrains(table, place)
        ours, theirs = sums[place], sums[place ^ FACING]
        if ours == _NOTHING:
            won, steps, outcome = 0, 0, _EMPTY if theirs == _NOTHING else _LOSES
        else:
            won = _beaten(ours, theirs) & region
            steps, outcome = _fare(table, place, won, 0 if won else _matched(ours, theirs) & region)
            if outcome is _LOSES and theirs == _NOTHING:
                outcome = _EMPTY
            if state.expeditions[place].ascended and _matched(ours, theirs) & region:
                won |= ASCENSION
                if steps and state.follows(RULES_5):
                    won |= _matched(ours, theirs) & region  # a tied terrain carries it too
        results.append((place, steps, outcome, Comparison(region, ours, theirs), won))
    if "advance_instead" in library.auras:
        for index, (place, steps, outcome, comparison, won) in enumerate(results):
            now = yield from advancing(table, place, steps, bool(won & ASCENSION))
            now = min(now, STEPS_TO_MEET - state.expeditions[place].steps)
            outcome = outcome if now == steps else _STRIDES if now else _REPLACED
            results[index] = (place, now, outcome, comparison, won)
    if watched:
        for place, steps, _, _, won in results:
            by_ascension = "by_ascension" if won & ASCENSION else ""
            state.expeditions[place].outcome = by_ascension if steps else "stalled"
        for place, steps, _, _, won in results:
            expedition_did(table, "advances" if steps else "stalls", place, won)
    for place, steps, (rule, text), comparison, _ in results:
        if steps:
            expedition = state.expeditions[place]
            expedition.steps += steps
            expedition.moved = True
        yield Step(rule, place >> 1, text, (comparison, SIDES[place & 1], steps))
        if steps and (steps > 1 or not state.revealed[state.region_of(place)]):
            yield from reveal_tumult(state, place)


def _fare(table: Table, place: int, won: int, tied: int) -> tuple[int, tuple[str, str]]:
    """How far an Expedition goes that has won and tied these terrains, and why."""
    expedition = table.state.expeditions[place]
    if not won and not (tied and expedition.ascended):
        return 0, _TIES if tied else _LOSES
    if is_halted(table, place):
        return 0, _HALTED
    if is_defended(table, place):
        return 0, _DEFENDS
    room = STEPS_TO_MEET - expedition.steps
    if (
        room > 1
        and "stride" in table.library.auras
        and (more := rules_over(table, "stride", place))
    ):
        return min(1 + len(more), room), _STRIDES
    return (1, _ADVANCES if won else _ASCENDS) if room else (0, _AT_THE_END)


def contest_arena(table: Table) -> Flow:
    state, sums = table.state, totals(table)
    region = terrains(table, STEPS_TO_MEET)
    ours, theirs = (
        [
            hero + companion
            for hero, companion in zip(sums[2 * seat], sums[2 * seat + 1], strict=True)
        ]
        for seat in (0, 1)
    )
    taken = []
    for seat, (own, rival) in enumerate(((ours, theirs), (theirs, ours))):
        taken.append((_beaten(own, rival) & region).bit_count())
        args = (Comparison(region, own, rival), Many(taken[seat], "terrain"))
        yield Step("win.arena", seat, "{0}: in the Arena, {who} takes {1}.", args)
    if taken[0] == taken[1]:
        yield Step("win.arena", None, "Neither player takes more terrains, so the Arena goes on.")
        return
    winner, score = int(taken[1] > taken[0]), (max(taken), min(taken))
    state.result = Result((winner,), "Won in the Arena, by {} to {} in terrains.".format(*score))
    yield Step("win.arena", winner, "{who} wins in the Arena, by {0} to {1} in terrains.", score)


@action("advance", "retreat")
def _move(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    state, says, moved = table.state, table.says(cause), False
    if state.arena:
        yield Step("win.arena-effects", cause.seat, "{0}nothing moves in the Arena.", (says,))
        return False
    for place in (yield from pick_places(table, cause, effect)):
        expedition, seat = state.expeditions[place], place >> 1
        forward, distance = effect.do == "advance", amount(table, cause, effect.n)
        can_go = forward and expedition.steps < STEPS_TO_MEET
        if "advance_instead" in table.library.auras and can_go and not _held_back(table, place):
            distance = yield from advancing(table, place, distance)
            if not distance:
                continue
        steps = min(distance, STEPS_TO_MEET - expedition.steps if forward else expedition.steps)
        args = (says, SIDES[place & 1], Many(steps, "region"))
        rule = "keyword.move-forward" if forward else "keyword.move-backward"
        if forward and _held_back(table, place):
            yield Step("timing.cant", seat, "{0}{who}'s {1} Expedition can't move forward.", args)
        elif not steps:
            yield Step(rule, seat, "{0}{who}'s {1} Expedition has no further to go that way.", args)
        elif forward:
            expedition.steps += steps
            expedition.moved = moved = True
            expedition_did(table, "advances", place)
            yield Step(rule, seat, "{0}{who}'s {1} Expedition moves forward {2}.", args)
            yield from reveal_tumult(state, place)
        else:
            expedition.steps -= steps
            moved = True
            yield Step(rule, seat, "{0}{who}'s {1} Expedition moves back {2}.", args)
    return moved


def _held_back(table: Table, place: int) -> bool:
    if is_halted(table, place):
        return True
    region = terrains(table, table.state.region_of(place))
    limits = [*rules_over(table, "no_pushes", place)]
    if table.state.phase == "Dusk":
        if is_defended(table, place):
            return True
        limits += rules_over(table, "only_terrain", place)
    return any(region & TERRAIN_BITS[rule.what] for _, rule in limits)


@action("halt", "ascend")
def _mark(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    named = yield from pick_places(table, cause, effect)
    for place in named:
        expedition = table.state.expeditions[place]
        if effect.do == "ascend" and expedition.ascended:
            yield from ascending_again(table, place)
        if effect.do == "halt":
            expedition.halted = True
            rule, text = "timing.cant", "{0}{who}'s {1} Expedition can't move forward today."
        else:
            expedition.ascended = True
            rule, text = "keyword.ascend", "{0}{who}'s {1} Expedition is Ascended until Rest."
        yield Step(rule, place >> 1, text, (table.says(cause), SIDES[place & 1]))
    return bool(named)


def totals(table: Table) -> list[list[int]]:
    """Each Expedition's Forest, Mountain and Water, as they would count at Dusk."""
    sums = [[0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]]
    kinds, reshaped = table.kinds, table.library.reshaped
    for player in table.players:
        for card in player.expedition:
            kind = kinds[card.kind]
            if card.asleep or not kind.is_character:
                continue
            if card.kind in reshaped:
                (forest, mountain, water), boosts = statistics(table, card), 0
                where = presence(table, card)
            else:
                (forest, mountain, water), boosts = kind.statistics, card.boosts
                where = (card.place,)
            for place in where:
                total = sums[place]
                total[0] += forest + boosts
                total[1] += mountain + boosts
                total[2] += water + boosts
    return sums
