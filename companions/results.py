"""How a match ends: the result that the players give, its wording, and the record of it."""

from copy import copy

from cardsite.text import listed
from companions.sitting import Done, Sitting
from companions.state import BadTapError, Finished, Outcome, RefusedError, Tap


def finish(table: Sitting, tap: Tap) -> Done:
    """The players give the result: `winners`, or in `what` one without any."""
    if table.play.declared:
        raise RefusedError("The match already has a result. Undo it to give another.")
    seats, named = table.state.seats, {table.seat(each).id for each in tap.winners}
    if table.is_cooperative and tap.what == "lost" and not named:
        outcome = Outcome("lost")
    elif table.is_cooperative and (named or tap.what == "won"):
        outcome = Outcome("won", tuple(seat.id for seat in seats))
    elif table.is_cooperative:
        raise BadTapError("Say whether you won or lost.")
    elif tap.what == "draw":
        outcome = Outcome("draw")
    elif 0 < len(named) < len(seats):
        outcome = Outcome("won", tuple(seat.id for seat in seats if seat.id in named))
    else:
        raise BadTapError("Choose who won. If nobody lost, it is a draw.")
    table.play.declared = outcome
    return f"{headline(table, outcome)}.", ""


def headline(table: Sitting, outcome: Outcome) -> str:
    if outcome.verdict == "draw":
        return "It's a draw"
    if table.is_cooperative:
        seats = table.state.seats
        who = seats[0].name if len(seats) == 1 else "The team"
        return f"{who} {'wins' if outcome.winners else 'loses'}"
    names = [table.seat(each).name for each in outcome.winners]
    return f"{listed(names)} {'wins' if len(names) == 1 else 'win'}"


def finished(table: Sitting) -> Finished | None:
    state, outcome = table.state, table.outcome
    if outcome is None:
        return None
    seats = [copy(seat) for seat in state.seats]
    return Finished(state.match, state.started, seats, table.is_cooperative, outcome)
