"""How Dusk is likely to go for one seat, and how that changes as statistics come and go."""

from collections.abc import Sequence

from games.altered.engine.adventure import is_defended, is_halted, totals, usable_terrains
from games.altered.engine.guide import Guide, Odds, guide_of
from games.altered.engine.margins import (
    BEST_MARGINS,
    BY_TERRAIN,
    ONE_EACH,
    BestMargins,
    packed,
    unpacked,
)
from games.altered.engine.queries import presence, statistics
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
_FACING_PAIRS = ((0, 2), (1, 3)), ((2, 0), (3, 1))  # by seat
# Two facing Expeditions: our packed margins and the table of their best, the same for the
# opponent's, and what that is worth.
Front = tuple[int, BestMargins, int, BestMargins, float]


class Outlook:
    """`spare` is the mana that the seat may yet spend on other cards today.

    A Hero that can still give a boost has a "trick", which Dusk's odds count unless it is the
    very thing that is weighed (`spends_trick`).
    """

    _sets_dusk_aside = False  # while the caller counts a card's statistics itself

    def __init__(
        self,
        table: Table,
        seat: int,
        guide: Guide | None = None,
        spare: int | None = None,
        spends_trick: bool = False,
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
        self.has_trick = has_trick = guide.has_trick and not (
            spends_trick or player.hero[0].exhausted or state.phase != "Afternoon"
        )
        self._prospect = prospect = spare, threat, own >= _CLOSE, other >= _CLOSE, has_trick
        self.ours, self.theirs = guide.forecasts[prospect]
        self.owed = 0  # the price of the card that is being weighed
        self._totals = _packed_totals(table, guide)
        self.ways = _ways_forward(table)
        self.fronts = self._fronts()

    def once_spent(self) -> tuple[Odds, Odds]:
        """`ours` and `theirs` when it has nothing more to play."""
        _, threat, own_close, rival_close, has_trick = self._prospect
        return self.guide.forecasts[0, threat, own_close, rival_close, has_trick]

    def _fronts(self) -> list[Front]:
        sums, ways, own, rival, fronts = self._totals, self.ways, self.ours, self.theirs, []
        is_usual = not (self.arena or self.table.library.ascends)
        for place, facing in _FACING_PAIRS[self.seat]:
            lead = sums[place] - sums[facing]
            lag, ours, theirs = -lead, BEST_MARGINS[ways[place]], BEST_MARGINS[ways[facing]]
            if not is_usual:
                if self.arena:
                    lead += sums[place ^ OTHER] - sums[facing ^ OTHER]
                    fronts.append((lead, ours, -lead, theirs, self._in_arena(lead)))
                    continue
                lead, lag = lead + self._ties(place), lag + self._ties(facing)
            fronts.append((lead, ours, lag, theirs, own[ours[lead]] - rival[theirs[lag]]))
        return fronts

    def _ties(self, place: int) -> int:
        """To an Ascended Expedition, a tie above 0 is as good as a lead."""
        if not self.table.state.expeditions[place].ascended:
            return 0
        return packed([rival > 0 for rival in unpacked(self._totals[place ^ FACING])])

    def _in_arena(self, lead: int) -> float:
        own, rival, worth = self.ours, self.theirs, 0.0
        for terrain in BY_TERRAIN:
            worth += own[margin := terrain[lead]] - rival[-margin]
        return worth

    def gain(self, place: int, more: int) -> float:
        """What it is worth that an Expedition's totals grow by these packed statistics."""
        if place >> 1 != self.seat:
            more = -more
        lead, ours, lag, theirs, now = self.fronts[place & 1]
        if self.arena:
            return self._in_arena(lead + more) - now
        return self.ours[ours[lead + more]] - self.theirs[theirs[lag - more]] - now

    def both(self, hero: int, companion: int) -> float:
        """What it is worth that its leads on the two sides grow by these packed statistics."""
        if self.arena:
            return self.gain(2 * self.seat, hero + companion)
        (lead, ours, lag, theirs, now), (lead2, ours2, lag2, theirs2, now2) = self.fronts
        own, rival = self.ours, self.theirs
        worth = own[ours[lead + hero]] - rival[theirs[lag - hero]] - now if hero else 0.0
        if companion:
            worth += own[ours2[lead2 + companion]] - rival[theirs2[lag2 - companion]] - now2
        return worth

    def either(self, more: int) -> tuple[float, float]:
        """`gain` for its own Hero's Expedition, and for its Companion's."""
        if self.arena:
            return (self.gain(2 * self.seat, more),) * 2
        (lead, ours, lag, theirs, now), (lead2, ours2, lag2, theirs2, now2) = self.fronts
        own, rival = self.ours, self.theirs
        return (
            own[ours[lead + more]] - rival[theirs[lag - more]] - now,
            own[ours2[lead2 + more]] - rival[theirs2[lag2 - more]] - now2,
        )

    def adding(self, where: Sequence[int], numbers: Sequence[int]) -> float:
        return sum([self.gain(place, packed(numbers)) for place in where])

    def growing(self, card: Card, more: int) -> float:
        """`gain`, wherever a card in play counts."""
        if self._sets_dusk_aside:
            return 0.0
        worth = self.gain(card.place, more)
        if card.kind in self.table.library.reshaped and len(presence(self.table, card)) > 1:
            worth += self.gain(card.place ^ OTHER, more)
        return worth

    def strength(self, card: Card) -> int:
        """The packed statistics of a card in play."""
        if card.kind in self.table.library.reshaped:
            return packed(statistics(self.table, card))
        return self.guide.bodies[card.kind] + card.boosts * ONE_EACH

    def suppose(self, place: int, more: int) -> list[Front]:
        """Goes on as if one of its own Expeditions had gained this. Gives the former `fronts`."""
        before = self.fronts
        lead, ours, lag, theirs, now = before[place & 1]
        front = lead + more, ours, lag - more, theirs, now + self.gain(place, more)
        self.fronts = [before[0], front] if place & 1 else [front, before[1]]
        return before

    def halting(self, place: int) -> float:
        """What it is worth that an Expedition can't advance today."""
        lead, ours, lag, theirs, _ = self.fronts[place & 1]
        return -self.ours[ours[lead]] if place >> 1 == self.seat else self.theirs[theirs[lag]]

    def rerouting(self, ways: dict[int, int]) -> float:
        """What it is worth that these Expeditions could advance by these terrains alone."""
        usual, worth = self.ways, -sum(front[-1] for front in self._fronts())
        self.ways = [ways.get(place, usual[place]) for place in PLACES]
        worth += sum(front[-1] for front in self._fronts())
        self.ways = usual
        return worth

    def side(self, seat: int) -> int:
        return 1 if seat == self.seat else -1

    @property
    def now(self) -> float:
        return self.fronts[0][-1] + self.fronts[1][-1]

    @property
    def sums(self) -> list[list[int]]:
        return totals(self.table)

    @property
    def stuck(self) -> list[bool]:
        return [not bits for bits in self.ways]

    @property
    def terrains(self) -> list[list[int]]:
        usable = [usable_terrains(self.table, place) for place in PLACES]
        return [[index for index in range(3) if bits >> index & 1] for bits in usable]


def _packed_totals(table: Table, guide: Guide) -> list[int]:
    sums, bodies, unusual = [0, 0, 0, 0], guide.bodies, table.library.reshaped
    for player in table.players:
        for card in player.expedition:
            if card.asleep:
                continue
            if card.kind not in unusual:
                sums[card.place] += bodies[card.kind] + card.boosts * ONE_EACH
            elif table.kinds[card.kind].is_character:
                for place in presence(table, card):
                    sums[place] += packed(statistics(table, card))
    return sums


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
