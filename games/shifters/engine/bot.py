"""The bot scores each option from its seat's view. Declining scores 0."""

from collections.abc import Sequence

from games.engine.events import Choice, Option
from games.engine.rng import Rng
from games.shifters.definitions import ATTRIBUTES, Card, Effect
from games.shifters.engine.ongoing import PASS
from games.shifters.engine.plans import Planner
from games.shifters.engine.state import HAND_SIZE, Cards, Unit
from games.shifters.engine.view import View
from games.shifters.objectives import requirements

NEVER = -100.0
RESERVE = 5  # cards to keep in the Time Deck for markers, and against being drained


def decide(view: View, cards: Cards, choice: Choice, rng: Rng) -> Option:
    bot = Bot(view, cards)
    if choice.kind in ("mover", "destination"):
        move = bot.next_move()
        wanted = move and (("mover", move[0]) if choice.kind == "mover" else ("go", *move))
        return wanted if wanted and wanted in choice.options else PASS
    scores = [0.0 if option == PASS else bot.score(option) for option in choice.options]
    best = max(scores)
    if best <= 0 and PASS in choice.options:
        return PASS
    return rng.pick([each for each, n in zip(choice.options, scores, strict=True) if n == best])


class Bot(Planner):
    @property
    def time(self) -> int:
        return self.view.deck_sizes[self.seat]

    def score(self, option: Option) -> float:
        match option:
            case ("bury" | "discard", code):
                return -self.keep(self.cards[code]) + 3 * (self.view.hand.count(code) > 1)
            case ("draw", paid):
                return self.draw(paid + 1)
            case ("deploy", code):
                card = self.cards[code]
                return self.shift(card) if card.type == "shift" else self.location(card)
            case ("support", code, site):
                return self.support(self.cards[code], site)
            case ("everyone",):
                _, leader = self.find(self.world.trip.party[0] if self.world.trip else 0)
                crew = self.crew(self.seat, leader.at)
                return (
                    2 if all(self.comes_along(unit) for unit in crew if unit is not leader) else 0
                )
            case ("bring", unit_id):
                return self.comes_along(self.find(unit_id)[1])
            case ("mark", task_id, site):
                return self.mark(task_id, site)
            case ("reveal", task_id):
                return self.reveal(task_id)
            case ("resolve", _):
                return 1
            case ("alter", code):
                return self.alter(self.cards[code])
            case ("restore", site):
                return not self.holds(self.seat, site) and not self.wants_altered(site)
            case ("find", code):
                fresh = code not in self.view.hand and code not in self.sites
                return self.location(self.cards[code]) if fresh and self.time > 2 else NEVER
            case ("confront", code):
                contest = self.cards[code].contest
                targets = self.targets(self.seat, contest) if contest else []
                return max(self.attack(self.cards[code], unit.id) for unit in targets)
            case ("target", code, unit_id):
                return self.attack(self.cards[code], unit_id)
            case ("send", unit_id, site):
                return -len(self.routes(site, True, True)) - 5 * self.reachable(unit_id, site)
            case ("react", code):
                return self.react(self.cards[code])
            case ("redraw",):
                return not any(self.cards[code].type == "shift" for code in self.view.hand)
            case ("start", code):
                return self.opening(self.cards[code])
        raise ValueError(f"The bot has no opinion of {option}")

    def affords(self, effects: Sequence[Effect]) -> bool:
        """Whether these effects leave enough of the Time Deck to finish the turn."""
        spent = sum(effect.amount for effect in effects if effect.do in ("draw", "lose_time"))
        return not spent or self.time - spent > 2

    def opening(self, card: Card) -> float:
        shifts = [self.cards[code] for code in sorted(set(self.view.decklist))]
        shifts = [shift for shift in shifts if shift.type == "shift"]
        if card.type == "location":
            return max(self.head_start(shift, card) for shift in shifts)
        if card.type == "shift":
            home = self.cards[self.shifter(self.seat).at]
            return self.head_start(card, home) + self.worth(card.code)
        parts = requirements(card, shifts)
        return min(part.have / part.need for part in parts) + any(p.key == "of_kind" for p in parts)

    def head_start(self, shift: Card, location: Card) -> float:
        task = shift.task
        if not task or not task.at.covers(location) or task.at.version in ("altered", "yours"):
            return 0
        return 10 - task.amount / 2 - 2 * (task.personnel + task.objects)

    def shift(self, card: Card) -> float:
        concealed = any(shift.code == card.code for shift in self.view.shifts)
        if concealed or not card.task or not self.worth(card.code):
            return card.particles if self.time > RESERVE + 3 else NEVER
        ready = any(self.fits(self.seat, site, card.task.at) for site in self.sites)
        return 3 + card.particles + self.worth(card.code) + 3 * ready - card.task.amount / 4

    def location(self, card: Card) -> float:
        if card.code in self.sites:
            return 0.5 if self.time > 3 * RESERVE and self.holds_nothing(card.code) else NEVER
        needed = sum(bool(task.at.era) and task.at.covers(card) for task in self.wishes)
        return 1 + 4 * needed

    def holds_nothing(self, site: str) -> bool:
        """Whether a copy of this Location would turn its Player Text this way."""
        return not self.sites[site].alterations and not self.holds(self.seat, site)

    def wants_altered(self, site: str) -> bool:
        return any(
            task.at.version == "altered" and task.at.covers(self.cards[site])
            for task in self.wishes
        )

    def alter(self, card: Card) -> float:
        site = self.cards[card.alters]
        places = [task.at for task in self.wishes if task.at.covers(site)]
        if any(place.version == "unaltered" for place in places):
            return NEVER
        needed = any(
            place.version != "any" and not any(self.fits(self.seat, s, place) for s in self.sites)
            for place in places
        )
        spoils = any((other, site.code) in self.view.marked for other in self.opponents(self.seat))
        return 5 * needed + 2 * spoils + (self.time > 3 * RESERVE) - 0.5

    def help(self, card: Card) -> float:
        """What a support card adds to the Shifts in view."""
        value = 0.0
        for name in ATTRIBUTES:
            wanted = any(task.attribute == name for task in self.wishes)
            value += (getattr(card, name) + getattr(card.boost, name)) * (1 if wanted else 0.25)
        field = "objects" if card.type == "object" else "personnel"
        have = len(self.personnel)
        have = len(self.side.support) - have if card.type == "object" else have
        value += 3 * any(getattr(task, field) > have for task in self.wishes)
        return value + card.boost.shifting + 3 * card.boost.markers + 2 * bool(card.task)

    def support(self, card: Card, site: str) -> float:
        if not self.affords(card.on_play):
            return NEVER
        home = self.shifter(self.seat).at
        distance = 0 if site == home else 1 if self.same_era(site, home) else 2.5
        # Unspent Time Particles draw cards, which matters most with no Shift in hand.
        digging = not any(self.cards[code].type == "shift" for code in self.view.hand)
        price = card.price * (0.8 if digging else 0.3)
        return self.help(card) + 0.5 - distance - price - 2 * (self.time <= RESERVE + 2)

    def keep(self, card: Card) -> float:
        """How much a card in hand is worth holding."""
        if card.type == "shift":
            return self.shift(card) + 2
        if card.type == "location":
            return self.location(card) + 2
        if card.type == "altered":
            needed = any(task.at.version in ("altered", "yours") for task in self.wishes)
            return 1 + 5 * needed * (card.alters in self.sites)
        if card.type in ("confrontation", "reaction"):
            return NEVER if card.unread else 2
        copies = sum(unit.code == card.code for unit in self.side.units)
        native = card.native
        homeless = native and not any(self.fits(self.seat, site, native) for site in self.sites)
        return 0 if homeless or 0 < card.blips <= copies else 1 + self.help(card)

    def draw(self, number: int) -> float:
        """Cards past the hand limit go back, so a big draw costs time only up to the limit."""
        kept = min(number, HAND_SIZE - len(self.view.hand))
        safe = self.time > number and self.time - kept >= RESERVE
        useful = number <= 3 + HAND_SIZE - len(self.view.hand)
        return number if safe and useful else -number

    def comes_along(self, unit: Unit) -> bool:
        trip = self.world.trip
        shifter = self.shifter(self.seat)
        joins = trip is not None and (trip.party[0] == shifter.id or trip.to == shifter.at)
        return joins and unit is not shifter and unit.id not in self.posts[0]

    def mark(self, task_id: int, site: str) -> float:
        if self.time - self.markers_placed(self.seat, site) < 2:
            return NEVER
        code = next((shift.code for shift in self.view.shifts if shift.id == task_id), None)
        if code is None:
            return 1
        held = self.view.progress.get(task_id, ("", 0))[1]
        twin = any(
            shift.code == code and shift.id != task_id and shift.id in self.view.progress
            for shift in self.view.shifts
        )
        return NEVER if twin and not held else self.worth(code) * (2 + held)

    def reveal(self, task_id: int) -> float:
        card = next(self.cards[shift.code] for shift in self.view.shifts if shift.id == task_id)
        if self.worth(card.code):
            return 2 + self.worth(card.code)
        return 1 if self.time > 2 * RESERVE else NEVER

    def attack(self, card: Card, unit_id: int) -> float:
        contest = card.contest
        if contest is None or self.time <= RESERVE:
            return NEVER
        attack, defence = self.odds(self.seat, contest, unit_id)
        if attack <= defence:
            return NEVER
        other, unit = self.find(unit_id)
        working = (other, unit.at) in self.view.marked
        if contest.outcome == "unmark":
            return 4 if working else NEVER
        if contest.outcome == "eliminate":
            return 1 + self.cards[unit.code].price + 2 * working
        return (3 if unit is self.sides[other].shifter else 1) + 2 * working

    def reachable(self, unit_id: int, site: str) -> bool:
        """Whether a card sent there could come straight back."""
        return self.find(unit_id)[1].at in self.routes(site, True, True)

    def react(self, card: Card) -> float:
        play = self.world.plays[-1]
        if not self.affords(card.on_play):
            return NEVER
        contest = self.cards[play.code].contest
        if contest and play.target is not None:
            attack, defence = self.odds(play.seat, contest, play.target)
            margin = attack - defence - play.defence
            bonus = sum(effect.amount for effect in card.on_play if effect.do == "defend")
            return NEVER if margin <= 0 or 0 < bonus < margin else 1 + bool(bonus)
        if any(effect.do == "draw" for effect in card.on_play):
            return self.time > 2 * RESERVE
        if card.answers == "reaction":
            return self.world.plays[-2].seat == self.seat
        return 1
