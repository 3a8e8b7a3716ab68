"""Notices Characters becoming Gigantic, or ceasing to be, which no single action does to them."""

from games.altered.engine.changes import RULES_5
from games.altered.engine.queries import presence
from games.altered.engine.table import Table
from games.altered.engine.triggers import spread


def notice_giants(table: Table) -> None:
    """Triggers what has changed since the last look. A first look at a card only takes note."""
    if not table.state.follows(RULES_5):
        return
    for player in table.players:
        for card in player.expedition:
            gigantic = len(presence(table, card)) > 1
            if table.giants.setdefault(card.id, gigantic) != gigantic:
                table.giants[card.id] = gigantic
                spread(table, "joins" if gigantic else "leaves", card)
