"""Where a deck's cards are, for playtests."""

from games.engine.tracking import Tracker
from games.shifters.engine.state import Cards, State


class ShiftersTracker(Tracker[State, Cards]):
    verbs = ("deploy", "alter", "support", "react", "target")

    def pile(self) -> list[str]:
        return self.state.secrets[self.seat].deck

    def hand(self) -> list[str]:
        return self.state.secrets[self.seat].hand

    def in_play(self) -> list[str]:
        """For the starting cards, which no option names when there is no choice."""
        world = self.state.world
        if self.state.round or not (shifter := world.sides[self.seat].shifter):
            return []
        shifts = self.state.secrets[self.seat].shifts
        return [shifter.code, shifter.at, *(shift.code for shift in shifts)]

    def is_dealt(self) -> bool:
        """A mulligan shuffles again."""
        return self.state.round > 0
