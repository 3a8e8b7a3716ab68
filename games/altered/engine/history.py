"""What each player has done today. It is kept only in a match whose cards ask about it."""

from copy import copy

from games.altered.engine.state import Card, Deed
from games.altered.engine.table import Table

_NO_TURN = -1


def note(table: Table, seat: int, what: str, card: Card) -> None:
    """`what` is the name of the Quantity that counts such deeds."""
    if what in table.library.remembers:
        state, player = table.state, table.players[seat]
        turn = state.turn if state.phase == "Afternoon" else _NO_TURN
        today = [deed for deed in player.deeds if deed.day == state.round]
        player.deeds = [*today, Deed(what, state.round, turn, copy(card))]


def recall(table: Table, seat: int, what: str, during: str) -> list[Card]:
    state = table.state
    if during == "turn" and state.phase != "Afternoon":
        return []
    return [
        deed.card
        for deed in table.players[seat].deeds
        if (deed.what, deed.day) == (what, state.round)
        and (during == "day" or deed.turn == state.turn)
    ]
