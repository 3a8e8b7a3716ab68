"""Where a deck's cards are, for playtests. A Center Deck is drawn into the Center Row."""

from games.engine.tracking import Tracker
from games.shards.engine.state import Cards, State


class ShardsTracker(Tracker[State, Cards]):
    def pile(self) -> list[str]:
        return self.state.center if self.is_table_deck else self.state.players[self.seat].deck

    def hand(self) -> list[str]:
        if self.is_table_deck:
            return self.state.row + self.state.ingeminex
        return self.state.players[self.seat].hand

    def in_play(self) -> list[str]:
        played = self.state.players[self.seat].played
        return played + self.state.ingeminex if self.is_table_deck else played
