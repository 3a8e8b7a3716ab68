"""How Dusk is likely to go for one seat, and how that changes as statistics come and go."""

from collections.abc import Sequence

from games.altered.engine.adventure import is_defended, is_halted, totals, usable_terrains
from games.altered.engine.guide import Guide, guide_of
from games.altered.engine.state import (
    FACING,
    OTHER,
    PLACES,
    STEPS_TO_MEET,
    Card,
    Player,
)
from games.altered.engine.table import Table

_CLOSE = STEPS_TO_MEET - 2  # one Day can end the game
_NEVER = -999
# By a set of terrains: what to add to the margin in each, so that only those count.
_COUNTING = [tuple(0 if bits >> index & 1 else _NEVER for index in range(3)) for bits in range(8)]
# Two facing Expeditions: our margin in each terrain, theirs, and what that is worth.
Front = tuple[int, int, int, int, int, int, float]


class Outlook:
    """`spare` is the mana that the seat may yet spend on other cards today."""

    def __init__(
        self, table: Table, seat: int, guide: Guide | None = None, spare: int | None = None
    ) -> None:
        state, player, rival = table.state, table.players[seat], table.players[1 - seat]
        self.table, self.seat, self.arena = table, seat, state.arena
        self.guide = guide = guide or guide_of(table.library, player)
        self.spare = spare = spare_mana(table, player, player.ready) if spare is None else spare
        self.threat = threat = 0 if rival.passed or state.upcoming == "night" else rival.ready
        a, b, c, d = state.expeditions
        own, other = a.steps + b.steps, c.steps + d.steps
        if seat:
            own, other = other, own
        self.days, self.future = guide.time_left[own if own > other else other]
        self.ours, self.theirs = guide.forecasts[spare, threat, own >= _CLOSE, other >= _CLOSE]
        self.sums = totals(table)
        self.ways = _ways_forward(table)
        self.fronts = [self._front(2 * seat), self._front(2 * seat + 1)]

    def _front(self, place: int) -> Front:
        if self.arena:
            return self._arena_front()
        (forest, mountain, water), rival = self.sums[place], self.sums[place ^ FACING]
        forest, mountain, water = forest - rival[0], mountain - rival[1], water - rival[2]
        a, b, c = _COUNTING[self.ways[place]]
        x, y, z = _COUNTING[self.ways[place ^ FACING]]
        if self.table.library.ascends:
            a, b, c = self._with_ties(place, a, b, c)
            x, y, z = self._with_ties(place ^ FACING, x, y, z)
        a, b, c, x, y, z = a + forest, b + mountain, c + water, x - forest, y - mountain, z - water
        ours = (a if a > c else c) if a > b else (b if b > c else c)  # see `gain`
        theirs = (x if x > z else z) if x > y else (y if y > z else z)
        return a, b, c, x, y, z, self.ours[ours] - self.theirs[theirs]

    def _with_ties(self, place: int, *margins: int) -> Sequence[int]:
        if not self.table.state.expeditions[place].ascended:
            return margins
        return [
            n + (rival > 0) for n, rival in zip(margins, self.sums[place ^ FACING], strict=True)
        ]

    def _arena_front(self) -> Front:
        hero, sums = 2 * self.seat, self.sums
        a, b, c = (
            sum(sums[place][n] - sums[place ^ FACING][n] for place in (hero, hero ^ OTHER))
            for n in range(3)
        )
        return a, b, c, -a, -b, -c, self._in_arena(a, b, c)

    def _in_arena(self, *margins: int) -> float:
        return sum([self.ours[margin] - self.theirs[-margin] for margin in margins])

    def gain(self, place: int, forest: int, mountain: int, water: int) -> float:
        """What it is worth that an Expedition's totals grow by these."""
        if place >> 1 != self.seat:
            forest, mountain, water = -forest, -mountain, -water
        a, b, c, x, y, z, now = self.fronts[place & 1]
        a, b, c = a + forest, b + mountain, c + water
        if self.arena:
            return self._in_arena(a, b, c) - now
        x, y, z = x - forest, y - mountain, z - water
        # This is the bot's innermost step, and twice as fast as with `max`.
        ours = (a if a > c else c) if a > b else (b if b > c else c)
        theirs = (x if x > z else z) if x > y else (y if y > z else z)
        return self.ours[ours] - self.theirs[theirs] - now

    def best_gain(self, numbers: Sequence[int]) -> float:
        """`gain` for the better of its own Expeditions."""
        place, (forest, mountain, water) = 2 * self.seat, numbers
        hero = self.gain(place, forest, mountain, water)
        companion = self.gain(place + 1, forest, mountain, water)
        return hero if hero > companion else companion

    def adding(self, where: Sequence[int], numbers: Sequence[int]) -> float:
        worth = 0.0
        forest, mountain, water = numbers
        for place in where:
            worth += self.gain(place, forest, mountain, water)
        return worth

    def suppose(self, place: int, numbers: Sequence[int]) -> list[Front]:
        """Goes on as if one of its own Expeditions had gained these. Gives the former `fronts`."""
        before, (forest, mountain, water) = self.fronts, numbers
        a, b, c, x, y, z, now = before[place & 1]
        now += self.gain(place, forest, mountain, water)
        front = a + forest, b + mountain, c + water, x - forest, y - mountain, z - water, now
        self.fronts = [before[0], front] if place & 1 else [front, before[1]]
        return before

    def halting(self, place: int) -> float:
        """What it is worth that an Expedition can't advance today."""
        a, b, c, x, y, z, _ = self.fronts[place & 1]
        return -self.ours[max(a, b, c)] if place >> 1 == self.seat else self.theirs[max(x, y, z)]

    def rerouting(self, ways: dict[int, int]) -> float:
        """What it is worth that these Expeditions could advance by these terrains alone."""
        usual, own = self.ways, (2 * self.seat, 2 * self.seat + 1)
        worth = -sum(self._front(place)[-1] for place in own)
        self.ways = [ways.get(place, usual[place]) for place in PLACES]
        worth += sum(self._front(place)[-1] for place in own)
        self.ways = usual
        return worth

    def side(self, seat: int) -> int:
        return 1 if seat == self.seat else -1

    @property
    def now(self) -> float:
        return self.fronts[0][-1] + self.fronts[1][-1]

    @property
    def stuck(self) -> list[bool]:
        return [not bits for bits in self.ways]

    @property
    def terrains(self) -> list[list[int]]:
        usable = [usable_terrains(self.table, place) for place in PLACES]
        return [[index for index in range(3) if bits >> index & 1] for bits in usable]


def _ways_forward(table: Table) -> list[int]:
    """For each Expedition, the terrains by which it can advance today."""
    state = table.state
    if table.library.hinders or state.markers or state.arena:
        return [
            0 if is_halted(table, at) or is_defended(table, at) else usable_terrains(table, at)
            for at in PLACES
        ]
    regions, (a, b, c, d) = state.regions, state.expeditions
    ways = [regions[a.steps], regions[~b.steps], regions[c.steps], regions[~d.steps]]
    if defenders := table.library.defenders:
        for player in table.players:
            for card in player.expedition:
                if card.kind in defenders and is_defended(table, card.place):
                    ways[card.place] = 0
    return ways


def spare_mana(table: Table, player: Player, mana: int, playing: Card | None = None) -> int:
    """`mana`, if the player has another card to spend it on today."""
    if mana > 0 and not player.passed and table.state.upcoming != "night":
        kinds = table.kinds
        for card in player.hand:
            if kinds[card.kind].cost <= mana and card is not playing:
                return mana
        for card in player.reserve:
            if kinds[card.kind].reserve_cost <= mana and card is not playing and not card.exhausted:
                return mana
    return 0
