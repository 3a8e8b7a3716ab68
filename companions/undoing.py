"""Takes back one tap, and nothing else.

A tap's receipt holds the play as it stood before. Later taps have been undone by the time that it
is used, but leaving and conceding can't be, and they may have moved the turn on.
"""

from msgspec.structs import replace

from companions import turns
from companions.sitting import Done, Sitting
from companions.state import Effects, Entry, Play, Snapshot, State, Tap


def snapshot(before: State, table: Sitting, tap: Tap) -> Snapshot:
    """What undoing needs, given the state before a tap and the table after it."""
    was = Sitting(table.game, before, table.member, table.now)
    payers = [table.seat(tap.seat)] if tap.kind == "pay_penalty" else []
    effects = Effects(
        ended_turn=was.play.turn != table.play.turn,
        stopped_clock=before.stopwatch.since is not None and table.state.stopwatch.since is None,
        paid={seat.id: was.owed(seat) - table.owed(seat) for seat in payers},
        cleared={} if table.state.entries else before.entries,
    )
    return Snapshot(was.play, before.stopwatch.read(table.now), before.undo, effects)


def undo(table: Sitting, last: Entry, before: Snapshot) -> Done:
    state, current, remark = table.state, table.play, ""
    effects = before.effects or _effects_by_the_log(table, last, before)
    reading, player = state.stopwatch.read(table.now), table.seat(before.play.active)
    state.play, state.undo = before.play, before.undo
    if before.play.turn == current.turn:
        state.play.began = current.began
    elif effects.ended_turn and not player.away:
        # The turn goes on from the second at which it was passed.
        state.play.began += reading - before.reading
    else:
        _keep_the_turn(table, current, effects)
        if effects.ended_turn:
            remark = f" {player.name} is out, so the turn stays where it is."
    if effects.stopped_clock and state.stopwatch.since is None and reading == before.reading:
        state.stopwatch.since = table.now
    state.enter(effects.cleared | state.entries)
    return f"Undone: {last.text}{remark}", last.rule


def _keep_the_turn(table: Sitting, current: Play, effects: Effects) -> None:
    restored = table.play
    table.state.play = play = replace(
        restored,
        active=current.active,
        round=current.round,
        step=current.step,
        turn=current.turn,
        moves=current.moves,
        began=current.began,
        banks=current.banks,
        owed=current.owed,
    )
    for seat, amount in effects.paid.items():
        play.owed[seat] = play.owed.get(seat, 0) + amount
    if current.round > restored.round and table.offer.turns and table.offer.turns.upkeep:
        play.await_upkeeps(min(restored.upkeeps, default=restored.round), current.round - 1)
    turns.refill(table, restored.active)


def _effects_by_the_log(table: Sitting, last: Entry, before: Snapshot) -> Effects:
    """For a tap stored by release 0.1.0, whose wording this relies on."""
    offer, paid = table.offer, {}
    passed = " passes to " in last.text or last.text.endswith(" begins.")
    is_pass = passed and offer.turns is not None and last.rule == offer.turns.rule
    if offer.clock:
        payment, _, amount = last.text.removesuffix(".").rpartition(" ")
        penalty = offer.setting(offer.clock.penalty).name
        payers = [seat for seat in table.state.seats if payment == f"{seat.name} pays {penalty}"]
        paid = {seat.id: int(amount) for seat in payers[:1] if amount.isdecimal()}
    put_out = table.spent(table.seat(before.play.active)) is not None
    return Effects(ended_turn=is_pass or put_out, paid=paid)
