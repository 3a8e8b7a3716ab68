"""A table's state together with its game: what the taps and the pages both ask of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from companions import clock
from companions.state import BadTapError, Outcome, Play, RefusedError, Seat, State, Takeover, slot
from games import registry
from games.cards import CardFacts
from games.companion import Amount, Answer, Counter, Field, Sheet
from games.spec import CardType
from rules.library import GameContent


def leader_type(game: GameContent) -> CardType | None:
    return game.types.get(registry.companion(game.slug)[0].leader_type, game.leader_type)


def leaders(game: GameContent) -> dict[str, CardFacts]:
    """By name, in order. Use it through `game.keep`."""
    kind = leader_type(game)
    cards = [card for card in game.catalogue.cards if kind and card.type == kind.slug]
    return {card.name: card for card in sorted(cards, key=lambda card: card.name)}


@dataclass
class Sitting:
    game: GameContent
    state: State
    member: int  # who is tapping or looking
    now: int

    def __post_init__(self) -> None:
        self.offer, self.code = registry.companion(self.game.slug)
        self.dice = {die.key: die for die in (*self.offer.dice, *self.code.dice)}
        self.steps = self.offer.steps(self.game.spec)

    @property
    def play(self) -> Play:
        if self.state.play is None:
            raise RefusedError("The match hasn't started.")
        return self.state.play

    @property
    def is_host(self) -> bool:
        return self.state.host == self.member

    @property
    def own_seat(self) -> Seat | None:
        return next((seat for seat in self.state.seats if seat.member == self.member), None)

    @property
    def lost_seat(self) -> Takeover | None:
        return next((each for each in self.state.takeovers if each.holder == self.member), None)

    @property
    def is_cooperative(self) -> bool:
        return len(self.state.seats) == 1 or bool(self.amount(self.offer.cooperative))

    def amount(self, amount: Amount) -> int:
        if isinstance(amount, int):
            return amount
        return self.state.settings.get(amount, self.offer.setting(amount).default)

    def seat(self, seat_id: int | None) -> Seat:
        if seat_id is None:
            raise BadTapError("Say which seat this is for.")
        for seat in self.state.seats:
            if seat.id == seat_id:
                return seat
        raise RefusedError("That player is not at the table.")

    def counter(self, key: str) -> Counter:
        if counter := self.offer.counter(key):
            return counter
        keys = ", ".join(each.key for each in self.offer.counters)
        raise BadTapError(f"There is no counter {key!r}. The counters are: {keys}.")

    def slot(self, counter: Counter, seat_id: int | None) -> str:
        return slot(counter.key, None if counter.shared else self.seat(seat_id).id)

    def value(self, counter: Counter, seat_id: int | None) -> int:
        return self.play.counters.get(self.slot(counter, seat_id), 0)

    def add(self, counter: Counter, seat_id: int | None, amount: int) -> int:
        """Keeps the counter within its range, and returns how far it moved."""
        old = self.value(counter, seat_id)
        new = min(max(old + amount, 0), counter.high)
        self.play.counters[self.slot(counter, seat_id)] = new
        return new - old

    def spent(self, seat: Seat) -> Counter | None:
        """The counter whose running out has put this player out."""
        vital = (counter for counter in self.offer.counters if counter.out_rule)
        return next((counter for counter in vital if not self.value(counter, seat.id)), None)

    def standing(self) -> list[Seat]:
        return [seat for seat in self.state.seats if not seat.away and not self.spent(seat)]

    @property
    def is_over(self) -> bool:
        needed = 1 if self.is_cooperative else 2
        return self.play.declared is not None or len(self.standing()) < needed

    def travelled(self, seat: Seat) -> int:
        markers = self.offer.track.markers if self.offer.track else ()
        return sum(self.value(self.counter(key), seat.id) for key in markers)

    @property
    def outcome(self) -> Outcome | None:
        """The result that the players gave, or else the one that the table can see."""
        if self.state.play is None:
            return None
        if self.play.declared:
            return self.play.declared
        if not self.is_over:
            return self._won_on_the_track()
        if standing := self.standing():
            return Outcome("won", (standing[0].id,))
        if all(seat.left and not self.spent(seat) for seat in self.state.seats):
            return None  # put away unfinished
        return Outcome("lost" if self.is_cooperative else "draw")

    def _won_on_the_track(self) -> Outcome | None:
        """It stops nothing, since the others may yet catch up."""
        track = self.offer.track
        if not track or not track.won or self.is_cooperative:
            return None
        first, second, *_ = sorted(self.standing(), key=self.travelled, reverse=True)
        most, fewer = self.travelled(first), self.travelled(second)
        if most < track.last or most == fewer:
            return None
        reason = f"By {most} steps to {fewer}. {track.won}"
        return Outcome("won", (first.id,), reason, track.met_rule)

    @property
    def used(self) -> int:
        """The time that this turn has taken."""
        return max(0, self.state.stopwatch.read(self.now) - self.play.began)

    def reading(self) -> clock.Reading:
        if self.offer.clock is None:
            raise BadTapError("This game's table has no clock.")
        length = self.amount(self.offer.clock.turn_length) * 1000
        return clock.read(self.used, length, self.play.banks[self.play.active])

    def bank(self, seat: Seat) -> int:
        return self.reading().bank_left if seat.id == self.play.active else self.play.banks[seat.id]

    def owed(self, seat: Seat) -> int:
        owed = self.play.owed.get(seat.id, 0)
        if self.offer.clock and seat.id == self.play.active:
            owed += self.reading().penalties * self.amount(self.offer.clock.penalty)
        return owed

    def entry_fields(self) -> dict[str, Field]:
        calculator = self.offer.calculator
        if calculator is None:
            return {}
        places = range(len(self.state.seats) if calculator.per_seat else 1)
        cells = product(places, calculator.rows, calculator.fields)
        return {f"{place}-{row}-{field.key}": field for place, row, field in cells}

    def calculate(self, typed: Mapping[str, int]) -> Answer:
        """`typed` is keyed SEAT-ROW-FIELD, where SEAT is a place in turn order, from 0."""
        calculator, track, seats = self.offer.calculator, self.offer.track, self.state.seats
        if calculator is None or self.code.solve is None:
            raise BadTapError("This game's table has no calculator.")
        entries, unknown = {}, set(typed)
        for index in range(len(seats) if calculator.per_seat else 1):
            for row in calculator.rows:
                for field in calculator.fields:
                    key = f"{index}-{row}-{field.key}"
                    high = len(field.choices) - 1 if field.choices else field.high
                    entries[index, row, field.key] = value = typed.get(key, field.default)
                    unknown.discard(key)
                    if not 0 <= value <= high:
                        raise BadTapError(f"{field.name} must be from 0 to {high}.")
        if unknown:
            raise BadTapError(f"The calculator has no entry {min(unknown)!r}.")
        counters = {
            (index, counter.key): self.value(counter, seat.id)
            for index, seat in enumerate(seats)
            for counter in self.offer.counters
        }
        under = {}
        if track:
            spaces = track.spaces(self.play.tiles)
            for (index, key), steps in counters.items():
                if key in track.markers:
                    under[index, key] = spaces[track.place(key, steps)]
        return self.code.solve(Sheet([seat.name for seat in seats], entries, counters, under))


# What a tap did: a line for the log, and its rule. An empty line is not logged.
Done = tuple[str, str]
