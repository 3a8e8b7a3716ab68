"""Where a deck's cards are, for playtests."""

from games.altered.engine.kinds import Cards
from games.altered.engine.state import State
from games.engine.events import Option
from games.engine.tracking import Tracker


class AlteredTracker(Tracker[State, Cards]):
    verbs = ("play", "scout", "temple")

    def pile(self) -> list[str]:
        kinds = self.cards.library.kinds
        return [kinds[kind].code for kind in self.state.players[self.seat].deck]

    def stack(self, codes: list[str]) -> None:
        self.state.players[self.seat].deck = [self.cards.library.by_code[code] for code in codes]

    def hand(self) -> list[str]:
        """With the Reserve, where a Resupply puts a card."""
        player, kinds = self.state.players[self.seat], self.cards.library.kinds
        return [kinds[card.kind].code for card in player.hand + player.reserve]

    def is_dealt(self) -> bool:
        return bool(self.state.players[self.seat].hand)

    def code_in(self, option: Option) -> str:
        kind: int = option[1].kind
        return self.cards.library.kinds[kind].code
