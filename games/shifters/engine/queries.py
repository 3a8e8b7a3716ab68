"""Questions that anyone at the table can answer. The rules and the bot both ask them here."""

from collections.abc import Iterator, Sequence

from games.shifters.definitions import Boost, Card, Contest, LocationText, Place, Task
from games.shifters.engine.state import Cards, Unit, World
from games.shifters.objectives import Requirement, requirements


class Table:
    def __init__(self, world: World, cards: Cards) -> None:
        self.world, self.cards = world, cards.definitions
        self.sides, self.sites = world.sides, world.sites

    def name(self, code: str) -> str:
        return self.cards[code].name

    def opponents(self, seat: int) -> list[int]:
        """Those still playing, in turn order after this seat."""
        order = self.world.order
        place = order.index(seat)
        return [other for other in order[place + 1 :] + order[:place] if not self.sides[other].out]

    def shifter(self, seat: int) -> Unit:
        shifter = self.sides[seat].shifter
        if shifter is None:
            raise LookupError(f"Seat {seat} has no Shifter in play.")
        return shifter

    def find(self, unit_id: int) -> tuple[int, Unit]:
        """A unit in play, with its seat."""
        for seat, side in enumerate(self.sides):
            for unit in side.units:
                if unit.id == unit_id:
                    return seat, unit
        raise LookupError(f"No card in play has the id {unit_id}.")

    def is_object(self, unit: Unit) -> bool:
        return self.cards[unit.code].type == "object"

    # Locations

    def top(self, site: str) -> Card:
        """The version of a Location that applies."""
        alterations = self.sites[site].alterations
        return self.cards[alterations[-1].code if alterations else site]

    def holds(self, seat: int, site: str) -> bool:
        """Whether the Player Text faces this seat."""
        found = self.sites[site]
        return found.alterations[-1].seat == seat if found.alterations else seat in found.players

    def text(self, seat: int, site: str) -> LocationText:
        card = self.top(site)
        return card.player if self.holds(seat, site) else card.opposition

    def fits(self, seat: int, site: str, place: Place) -> bool:
        if not place.covers(self.cards[site]):
            return False
        if not self.sites[site].alterations:
            return place.version in ("any", "unaltered")
        return place.version in ("any", "altered") or (
            place.version == "yours" and self.holds(seat, site)
        )

    # Attributes and tasks

    def crew(self, seat: int, site: str) -> list[Unit]:
        return [unit for unit in self.sides[seat].units if unit.at == site]

    def boosts(self, seat: int, site: str, crew: Sequence[Unit]) -> Iterator[Boost]:
        side = self.sides[seat]
        yield self.text(seat, site).boost
        for unit in crew:
            yield self.cards[unit.code].boost
            if unit is side.shifter:
                yield from (self.cards[code].boost for code in side.completed)

    def total(self, seat: int, site: str, attribute: str, crew: Sequence[Unit]) -> int:
        """What these cards add up to at a Location. Bonuses need a character to use them."""
        printed = [
            getattr(self.cards[unit.code], attribute) for unit in crew if not self.is_object(unit)
        ]
        if not printed:
            return 0
        bonuses = [getattr(boost, attribute) for boost in self.boosts(seat, site, crew)]
        return max(0, sum(printed + bonuses))

    def markers_placed(self, seat: int, site: str) -> int:
        """How many markers go down when this seat places one here."""
        return 1 + sum(boost.markers for boost in self.boosts(seat, site, self.crew(seat, site)))

    def meets(self, seat: int, site: str, task: Task, crew: Sequence[Unit]) -> bool:
        """Whether these cards are enough for a task, at a Location that fits it."""
        shifter = self.sides[seat].shifter
        led = any(unit is shifter for unit in crew)
        objects = sum(map(self.is_object, crew))
        return (
            (led or not task.shifter)
            and objects >= task.objects
            and len(crew) - objects - led >= task.personnel
            and (not task.attribute or self.total(seat, site, task.attribute, crew) >= task.amount)
        )

    def satisfied(self, seat: int, site: str, task: Task) -> bool:
        return self.fits(seat, site, task.at) and self.meets(
            seat, site, task, self.crew(seat, site)
        )

    def objective(self, seat: int) -> list[Requirement]:
        completed = (self.cards[code] for code in self.sides[seat].completed)
        return requirements(self.cards[self.shifter(seat).code], completed)

    # Movement

    def shifting_ability(self, seat: int) -> int:
        side = self.sides[seat]
        helpers = [unit.code for unit in side.support] + side.completed
        printed = self.cards[self.shifter(seat).code].shifting
        return printed + sum(self.cards[code].boost.shifting for code in helpers)

    def same_era(self, site: str, other: str) -> bool:
        return self.cards[site].era == self.cards[other].era

    def routes(self, site: str, walk: bool, jump: bool) -> list[str]:
        """Where one move leads: across the era, or to another era of the region."""
        here = self.cards[site]
        return [
            other
            for other in self.sites
            if other != site
            and (
                walk
                if self.cards[other].era == here.era
                else jump and self.cards[other].region == here.region
            )
        ]

    def destinations(self, seat: int, unit: Unit) -> list[str]:
        """Where a card can go by itself now."""
        if self.is_object(unit):
            return []
        jump = unit is self.sides[seat].shifter and unit.jumps < self.shifting_ability(seat)
        return self.routes(unit.at, not unit.walked, jump)

    # Confrontations

    def vantage(self, seat: int, contest: Contest, site: str) -> tuple[int, str] | None:
        """A seat's best total within a Confrontation's reach of a Location, and where it is."""
        field = "code" if contest.reach == "location" else contest.reach
        wanted = getattr(self.cards[site], field)
        manned = {unit.at for unit in self.sides[seat].units if not self.is_object(unit)}
        return max(
            (
                (self.total(seat, base, contest.attribute, self.crew(seat, base)), base)
                for base in manned
                if getattr(self.cards[base], field) == wanted
            ),
            default=None,
        )

    def targets(self, seat: int, contest: Contest) -> list[Unit]:
        if contest.outcome == "send" and len(self.sites) < 2:
            return []
        return [
            unit
            for other in self.opponents(seat)
            for unit in self.sides[other].units
            if self._is_target(other, unit, contest) and self.vantage(seat, contest, unit.at)
        ]

    def odds(self, seat: int, contest: Contest, unit_id: int) -> tuple[int, int]:
        """The two totals that a Confrontation would compare, before any Reaction."""
        other, unit = self.find(unit_id)
        attack, _ = self.vantage(seat, contest, unit.at) or (0, "")
        return attack, self.total(other, unit.at, contest.attribute, self.crew(other, unit.at))

    def _is_target(self, seat: int, unit: Unit, contest: Contest) -> bool:
        if unit is self.sides[seat].shifter:
            return contest.target in ("shifter", "character") and contest.outcome != "eliminate"
        if self.is_object(unit):
            return contest.target == "object"
        return contest.target in ("personnel", "character")
