"""Where a deck's cards are, for playtests. A Local Deck is drawn into the Timeline."""

from games.engine.tracking import Tracker
from games.troopers.engine.box import Kit
from games.troopers.engine.rows import in_play
from games.troopers.engine.state import State


class TroopersTracker(Tracker[State, Kit]):
    verbs = ("cash",)

    def pile(self) -> list[str]:
        return self.state.local_deck if self.is_table_deck else self.state.deck

    def hand(self) -> list[str]:
        return self.state.table.timeline if self.is_table_deck else self.state.table.hand

    def in_play(self) -> list[str]:
        table = self.state.table
        codes = [unit.code for unit in in_play(table) if unit.local == self.is_table_deck]
        return [*codes, *table.missions, *table.locations[:1]] if self.is_table_deck else codes
