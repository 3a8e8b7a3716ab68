"""Taps that move the match on: passes, steps, the clock and what it costs."""

from companions.sitting import Done, Sitting
from companions.state import BadTapError, RefusedError, Tap
from games.companion import Clock, Counter, Turns


def pass_turn(table: Sitting, tap: Tap) -> Done:
    turns = _meant_for_now(table, tap)
    if table.offer.clock and table.state.stopwatch.since is None:
        raise RefusedError("The match is paused.")
    name = table.seat(table.play.active).name
    _next_turn(table, turns)
    if turns.each == "round":
        return f"{table.game.spec.round_name} {table.play.round} begins.", turns.rule
    return f"{name} passes to {table.seat(table.play.active).name}.", turns.rule


def next_step(table: Sitting, tap: Tap) -> Done:
    _meant_for_now(table, tap)
    if table.play.step + 1 >= len(table.steps):
        return pass_turn(table, tap)
    return go_to_step(table, Tap("go_to_step", amount=table.play.step + 1))


def go_to_step(table: Sitting, tap: Tap) -> Done:
    if not 0 <= tap.amount < len(table.steps):
        raise BadTapError(f"There is no step {tap.amount}; they count from 0.")
    _same_turn(table, tap, "tap")
    table.play.step = tap.amount
    table.play.moves += 1
    return f"On to {table.steps[tap.amount].name}.", table.steps[tap.amount].rule


def pause(table: Sitting, tap: Tap) -> Done:
    rule = _clock(table).pause_rule
    if table.state.stopwatch.since is None:
        return "", ""
    _same_turn(table, tap, "Pause")
    table.state.stopwatch.stop(table.now)
    return "Paused.", rule


def resume(table: Sitting, tap: Tap) -> Done:
    rule = _clock(table).pause_rule
    _not_over(table)
    if table.state.stopwatch.since is not None:
        return "", ""
    _same_turn(table, tap, "Resume")
    table.state.stopwatch.since = table.now
    return "Resumed.", rule


def pay_penalty(table: Sitting, tap: Tap) -> Done:
    penalty = table.offer.setting(_clock(table).penalty)
    seat = table.seat(tap.seat)
    paid = min(tap.amount, table.owed(seat))
    if paid < 1:
        raise RefusedError(f"{seat.name} has nothing to pay.")
    table.play.owed[seat.id] = table.play.owed.get(seat.id, 0) - paid
    return f"{seat.name} pays {penalty.name} {paid}.", penalty.rule


def run_upkeep(table: Sitting, tap: Tap) -> Done:
    """Deals with every round that waits, or with those up to round `at`."""
    upkeep = table.offer.turns.upkeep if table.offer.turns else None
    if upkeep is None:
        raise BadTapError("Nothing falls due between this game's rounds.")
    play = table.play
    last = play.upkeep_due if tap.at is None else tap.at
    if last not in play.upkeeps:
        raise RefusedError(f"{upkeep.name} is already done.")
    due = play.upkeeps.index(last) + 1
    play.await_upkeeps(last + 1, play.upkeep_due)
    if not tap.amount:
        return f"{upkeep.name}{_times(due)} is left to the players.", upkeep.rule
    applied = 0
    # One at a time: if the first leaves a winner, the second mustn't put them out too.
    while applied < due and not (applied and table.is_over):
        applied, seats = applied + 1, table.standing()
        for key, amount in upkeep.changes.items():
            counter = table.counter(key)
            for seat in seats[:1] if counter.shared else seats:
                table.add(counter, seat.id, amount)
    return f"{upkeep.name}{_times(applied)}: {upkeep.summary}", upkeep.rule


def settle(table: Sitting) -> str:
    """After any tap: deals with players who are out or back, and stops the clock at the end.

    Returns what the log should add, if anything.
    """
    if table.state.play is None:
        return ""
    if table.outcome is None:
        # Someone may have left after a result that has now been taken back.
        for seat in table.state.seats:
            seat.away |= seat.left
    standing = [seat.id for seat in table.standing()]
    held = [counter for counter in table.offer.counters if counter.returns_to]
    remarks = "".join(_give_back(table, counter, seat) for counter in held for seat in standing)
    if table.is_over:
        table.state.stopwatch.stop(table.now)
        return remarks
    for counter in held:
        for seat in table.state.seats:
            if seat.id not in standing:
                amount = -table.add(counter, seat.id, -counter.high)
                table.add(table.counter(counter.returns_to), None, amount)
                table.play.returned.setdefault(table.slot(counter, seat.id), amount)
    if table.offer.turns and table.play.active not in standing:
        _next_turn(table, table.offer.turns)
    return remarks


def refill(table: Sitting, ending: int) -> None:
    """Moves what lasts for a turn from the seat whose turn has ended to the active one."""
    active = table.play.active
    for counter in table.offer.counters:
        if counter.refills_from:
            full = table.value(table.counter(counter.refills_from), active)
            table.add(counter, ending, -counter.high)
            table.add(counter, active, full - table.value(counter, active))


def _give_back(table: Sitting, counter: Counter, seat: int) -> str:
    """A player who comes back has all that they had, even if the others have since taken it."""
    amount = table.play.returned.pop(table.slot(counter, seat), 0)
    shared = table.counter(counter.returns_to)
    table.add(counter, seat, amount)
    short = amount + table.add(shared, None, -amount)
    return f" The {shared.name} was {short} short of their {counter.name}." if short else ""


def _times(count: int) -> str:
    return f" ×{count}" if count > 1 else ""


def _next_turn(table: Sitting, turns: Turns) -> None:
    play, seats = table.play, table.state.seats
    ending = table.seat(play.active)
    if table.offer.clock:
        play.owed[ending.id], play.banks[ending.id] = table.owed(ending), table.bank(ending)
        play.began = table.state.stopwatch.read(table.now)
    standing = table.standing()
    later = [seat for seat in seats[seats.index(ending) + 1 :] if seat in standing]
    play.active = (later or standing)[0].id
    play.turn, play.moves, play.step = play.turn + 1, play.moves + 1, 0
    refill(table, ending.id)
    if turns.each == "round" or not later:
        if turns.upkeep:
            play.await_upkeeps(min(play.upkeeps, default=play.round), play.round)
            if table.amount(turns.upkeep.pause):
                table.state.stopwatch.stop(table.now)
        play.round += 1


def _meant_for_now(table: Sitting, tap: Tap) -> Turns:
    if table.offer.turns is None:
        raise BadTapError("This game's table doesn't follow turns.")
    if tap.at is None:
        raise BadTapError("Send the table's `moves` as `at`, so that a double tap passes once.")
    if tap.at != table.play.moves:
        raise RefusedError("Someone has already moved the match on.")
    _not_over(table)
    return table.offer.turns


def _same_turn(table: Sitting, tap: Tap, button: str) -> None:
    if tap.turn not in (None, table.play.turn):
        raise RefusedError(f"Your {button} was for an earlier turn, so it wasn't applied.")


def _not_over(table: Sitting) -> None:
    if table.is_over:
        raise RefusedError("The match is over.")


def _clock(table: Sitting) -> Clock:
    if table.offer.clock is None:
        raise BadTapError("This game's table has no clock.")
    if table.state.play is None:
        raise RefusedError("The match hasn't started.")
    return table.offer.clock
