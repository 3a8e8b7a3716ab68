"""What the bot is working towards, and where that takes its characters."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from games.shifters.definitions import Task
from games.shifters.engine.queries import Table
from games.shifters.engine.state import Cards, Unit
from games.shifters.engine.view import View
from games.shifters.objectives import requirements

COMPANY = 0.5  # the worth of having one more card with the Shifter
NEXT_TURN = 0.4  # how much a Location counts while it is still a turn away


class Goal(Struct, frozen=True):
    """A concealed Shift that still needs work."""

    task: Task
    worth: float
    marked_at: str
    markers: int


class Planner(Table):
    def __init__(self, view: View, cards: Cards) -> None:
        super().__init__(view.world, cards)
        self.view, self.seat, self.side = view, view.seat, view.world.sides[view.seat]
        self._worth: dict[str, float] = {}

    def _missing(self, completed: list[str]) -> int:
        parts = requirements(
            self.cards[self.shifter(self.seat).code], map(self.cards.__getitem__, completed)
        )
        return sum(max(0, part.need - part.have) for part in parts)

    @cached_property
    def missing(self) -> int:
        return self._missing(self.side.completed)

    def worth(self, code: str) -> float:
        """How much nearer to the Objective completing this Shift would come."""
        if code not in self._worth:
            useless = code in self.side.completed or not self.cards[code].task
            gain = 0 if useless else self.missing - self._missing([*self.side.completed, code])
            self._worth[code] = 1 + gain / 3 if gain else 0
        return self._worth[code]

    @cached_property
    def goals(self) -> list[Goal]:
        furthest: dict[str, tuple[int, str]] = {}
        for shift in self.view.shifts:
            site, markers = self.view.progress.get(shift.id, ("", 0))
            furthest[shift.code] = max((markers, site), furthest.get(shift.code, (0, "")))
        return [
            Goal(task, self.worth(code), site, markers)
            for code, (markers, site) in furthest.items()
            if (task := self.cards[code].task)
            and not 0 < task.turns <= markers
            and self.worth(code)
        ]

    @cached_property
    def wishes(self) -> list[Task]:
        """The tasks of the useful Shifts that are concealed or in hand."""
        held = (self.cards[code] for code in self.view.hand)
        coming = [c.task for c in held if c.type == "shift" and c.task and self.worth(c.code)]
        return [goal.task for goal in self.goals] + coming

    @cached_property
    def posts(self) -> tuple[set[int], list[Goal]]:
        """The personnel who stay put for a Shift of their own, and the goals left over."""
        posted, others = set[int](), []
        for goal in self.goals:
            guards = self._guards(goal)
            posted.update(unit.id for unit in guards)
            if not guards:
                others.append(goal)
        return posted, others

    def _guards(self, goal: Goal) -> list[Unit]:
        task = goal.task
        if task.shifter or task.attribute or task.objects:
            return []
        for site in [goal.marked_at] if goal.markers else self.sites:
            if self.fits(self.seat, site, task.at) and self.satisfied(self.seat, site, task):
                here = [unit for unit in self.personnel if unit.at == site]
                return sorted(here, key=lambda unit: self.cards[unit.code].price)[: task.personnel]
        return []

    @cached_property
    def personnel(self) -> list[Unit]:
        return [unit for unit in self.side.support if not self.is_object(unit)]

    def next_move(self) -> tuple[int, str] | None:
        """Who should move now, and where. Each move is planned afresh."""
        shifter = self.shifter(self.seat)
        if site := self._first_hop():
            return shifter.id, site
        posted, goals = self.posts
        errands = [goal.task for goal in goals if not goal.task.shifter and not goal.task.attribute]
        for unit in self.personnel:
            if unit.id in posted:
                continue
            sites = self.destinations(self.seat, unit)
            for site in sites:
                if any(self.fits(self.seat, site, task.at) for task in errands):
                    return unit.id, site
            if shifter.at in sites:
                return unit.id, shifter.at
        return None

    def _first_hop(self) -> str:
        shifter = self.shifter(self.seat)
        posted, goals = self.posts
        free = [unit for unit in self.side.support if unit.id not in posted]
        work = {
            site: here
            for site in self.sites
            if (here := [goal for goal in goals if self.fits(self.seat, site, goal.task.at)])
        }
        everyone = [shifter, *free]
        promise = {site: self._value(site, here, everyone) for site, here in work.items()}
        best, best_hop = -1.0, ""
        for hops, site, crew in self._journeys(free):
            later = (
                worth for far, worth in promise.items() if far != site and self._near(site, far)
            )
            score = (
                self._value(site, work.get(site, ()), [shifter, *crew])
                + NEXT_TURN * max(later, default=0)
                + COMPANY * len(crew)
                + self._comfort(site)
                - 0.05 * len(hops)
            )
            if score > best:
                best, best_hop = score, hops[0] if hops else ""
        return best_hop

    def _journeys(self, free: list[Unit]) -> Iterator[tuple[list[str], str, list[Unit]]]:
        """Where the Shifter can end this turn: the hops, the Location, and who would be there."""
        shifter = self.shifter(self.seat)
        jumps = self.shifting_ability(self.seat) - shifter.jumps
        waiting: dict[str, list[tuple[Unit, bool, bool]]] = {}
        for unit in free:
            waiting.setdefault(unit.at, []).append((unit, not unit.walked, not unit.jumps))
        queue = [(list[str](), shifter.at, not shifter.walked, jumps, waiting.get(shifter.at, []))]
        seen = set()
        for hops, site, walk, jumps, party in queue:
            yield hops, site, [unit for unit, _, _ in party]
            for to in self.routes(site, walk, jumps > 0) if len(hops) < 3 else ():
                if to == shifter.at or to in hops:
                    continue
                if walking := self.same_era(site, to):
                    along = [(unit, False, jump) for unit, may_walk, jump in party if may_walk]
                else:
                    along = [(unit, may_walk, False) for unit, may_walk, jump in party if jump]
                along += waiting.get(to, [])
                key = (to, walk and not walking, len(along))
                if key not in seen:
                    seen.add(key)
                    queue.append(([*hops, to], to, key[1], jumps - (not walking), along))

    def _near(self, site: str, other: str) -> bool:
        """Whether a whole party can go from one to the other in a turn."""
        one, two = self.cards[site], self.cards[other]
        return not self._squares.isdisjoint(((one.era, two.region), (two.era, one.region)))

    @cached_property
    def _squares(self) -> set[tuple[str, str]]:
        return {(self.cards[site].era, self.cards[site].region) for site in self.sites}

    def _value(self, site: str, goals: Sequence[Goal], crew: list[Unit]) -> float:
        value = 0.0
        for goal in goals:
            if self.meets(self.seat, site, goal.task, crew):
                held = goal.markers if goal.marked_at == site else 0
                value += goal.worth * 12 / (1 + goal.task.turns - held) + 4 * held
            else:
                value += 0.3 * goal.worth
        return value

    def _comfort(self, site: str) -> float:
        short = self.view.deck_sizes[self.seat] < 8
        worth = {"lose_time": -2 if short else -0.3, "draw": -2 if short else 0.3}
        return sum(worth.get(effect.do, 0.3) for effect in self.text(self.seat, site).each_turn)
