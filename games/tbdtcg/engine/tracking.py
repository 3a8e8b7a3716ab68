"""Where a deck's cards are, for playtests."""

from games.engine.tracking import Tracker
from games.tbdtcg.engine.state import Cards, State


class TbdtcgTracker(Tracker[State, Cards]):
    verbs = ("play",)

    def pile(self) -> list[str]:
        return self.state.players[self.seat].deck

    def hand(self) -> list[str]:
        return self.state.players[self.seat].hand
