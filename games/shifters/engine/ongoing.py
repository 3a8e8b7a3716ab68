"""A game in progress, with the small actions that every step of the turn shares."""

from collections.abc import Iterable, Sequence, Sized
from typing import Any

from games.engine import asking
from games.engine.base import Result
from games.engine.events import Asking, Choice, Flow, Many, Option, Step, Who
from games.shifters.definitions import Task
from games.shifters.engine.queries import Table
from games.shifters.engine.state import Cards, Secrets, State, Unit
from games.shifters.facts import caveat
from games.words import tallied

PASS: Option = ("pass",)


class TurnOverError(Exception):
    """The game has ended, or the player whose turn it is has left it."""


class Game(Table):
    def __init__(self, state: State, cards: Cards) -> None:
        super().__init__(state.world, cards)
        self.state, self.secrets = state, state.secrets

    def new_id(self) -> int:
        self.world.last_id += 1
        return self.world.last_id

    def in_hand(self, seat: int, *types: str) -> list[str]:
        """Each different card of these types in a hand."""
        hand = dict.fromkeys(self.secrets[seat].hand)
        return [code for code in hand if self.cards[code].type in types]

    def may_from(
        self,
        hidden: Sized,
        rule: str,
        seat: int,
        kind: str,
        prompt: str,
        options: Sequence[Option],
        *args: object,
    ) -> Asking[Any]:
        """As `may`, for options among hidden cards. Where people play each other, it asks even if
        none of them fits."""
        is_asked = self.state.discreet and len(hidden) > 0
        return asking.may(Choice(rule, seat, kind, prompt, options, args), PASS, is_asked)

    def names(self, codes: Iterable[str]) -> str:
        return tallied(self.name(code) for code in codes)

    def warnings(self, *codes: str) -> str:
        """What to add to a sentence about cards that we have no definition for."""
        cards = (self.cards[code] for code in dict.fromkeys(codes))
        return "".join(f" {caveat(card)}" for card in cards if card.unread)

    def income(self, seat: int) -> int:
        shifts = [shift.code for shift in self.secrets[seat].shifts] + self.sides[seat].completed
        return sum(self.cards[code].particles for code in shifts)

    def tasks(self, seat: int) -> dict[int, tuple[str, Task]]:
        """The concealed Shifts and timed objects that can be worked on, by id."""
        held = [(shift.id, shift.code) for shift in self.secrets[seat].shifts]
        held += [(unit.id, unit.code) for unit in self.sides[seat].support]
        return {key: (code, task) for key, code in held if (task := self.cards[code].task)}

    def marker_count(self, seat: int, task_id: int) -> int:
        markers = self.secrets[seat].markers.get(task_id)
        return len(markers.cards) if markers else 0

    def take(self, seat: int, number: int) -> list[str]:
        """Lifts cards off a Time Deck. Follow it with `check_time`."""
        deck = self.secrets[seat].deck
        return [deck.pop() for _ in range(min(number, len(deck)))]

    def put_under(self, seat: int, codes: Sequence[str]) -> None:
        self.secrets[seat].deck[:0] = codes

    def discard(self, seat: int, code: str) -> None:
        side = self.sides[seat]
        (self.secrets[seat].removed if side.out else side.discard).append(code)

    def place(self, seat: int, unit: Unit, site: str) -> None:
        unit.at = site
        if markers := self.secrets[seat].markers.get(unit.id):
            markers.at = site

    def collect_markers(self, seat: int, task_ids: Iterable[int]) -> list[str]:
        secrets = self.secrets[seat]
        # Sorted, so that the order of a hand never tells which task each card was marking.
        codes = sorted(code for key in task_ids for code in secrets.markers.pop(key).cards)
        secrets.hand += codes
        return codes

    def draw(self, seat: int, number: int, rule: str, lead: str = "") -> Flow:
        drawn = self.take(seat, number)
        self.secrets[seat].hand += drawn
        left = len(self.secrets[seat].deck)
        yield Step(
            rule,
            seat,
            "{0}{who} draws {1}, leaving {2} in the Time Deck.",
            (lead, Many(len(drawn), "card"), left, self.names(drawn), self.warnings(*drawn)),
            "{0}{who} draws {1} ({3}), leaving {2} in the Time Deck.{4}",
        )
        yield from self.check_time(seat)

    def check_time(self, seat: int) -> Flow:
        if self.secrets[seat].deck or self.sides[seat].out:
            return
        others = self.opponents(seat)
        text = "{who} has no cards left in the Time Deck, and is out of time."
        if len(others) == 1:
            self.sides[seat].out = True
            self.state.result = Result((others[0],), "Every opponent ran out of time.")
            yield Step("win.out-of-time", seat, text + " {0} wins.", (Who(others[0]),))
            raise TurnOverError
        self._leave(seat)
        yield Step("win.out-of-time", seat, text + " The other {0} play on.", (len(others),))
        if seat == self.world.active:
            raise TurnOverError

    def _leave(self, seat: int) -> None:
        side, secrets = self.sides[seat], self.secrets[seat]
        removed = [
            *secrets.hand,
            *(shift.code for shift in secrets.shifts),
            *(code for markers in secrets.markers.values() for code in markers.cards),
            *(unit.code for unit in side.units),
            *side.completed,
            *side.discard,
        ]
        self.secrets[seat] = Secrets(secrets.decklist, [], removed=removed)
        side.shifter, side.support, side.completed, side.discard = None, [], [], []
        side.particles, side.out = 0, True


def may(
    rule: str, seat: int, kind: str, prompt: str, options: Sequence[Option], *args: object
) -> Asking[Any]:
    """Offers options that can be declined. Gives back the option taken, or None."""
    return asking.may(Choice(rule, seat, kind, prompt, options, args), PASS)
