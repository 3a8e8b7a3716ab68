"""Taps that move the match on: passes, steps, the clock and what it costs."""

from companions.sitting import Done, Sitting
from companions.state import BadTapError, RefusedError, Tap
from games.companion import Clock, Turns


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
    table.play.step = tap.amount
    table.play.moves += 1
    return f"On to {table.steps[tap.amount].name}.", table.steps[tap.amount].rule


def pause(table: Sitting, tap: Tap) -> Done:
    rule = _clock(table).pause_rule
    if table.state.stopwatch.since is None:
        return "", ""
    table.state.stopwatch.stop(table.now)
    return "Paused.", rule


def resume(table: Sitting, tap: Tap) -> Done:
    rule = _clock(table).pause_rule
    _not_over(table)
    if table.state.stopwatch.since is not None:
        return "", ""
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
    upkeep = table.offer.turns.upkeep if table.offer.turns else None
    if upkeep is None:
        raise BadTapError("Nothing falls due between this game's rounds.")
    if not table.play.upkeep_due or tap.at not in (None, table.play.upkeep_due):
        raise RefusedError(f"{upkeep.name} is already done.")
    table.play.upkeep_due = 0
    if not tap.amount:
        return f"{upkeep.name} is left to the players.", upkeep.rule
    seats = table.standing()
    for key, amount in upkeep.changes.items():
        counter = table.counter(key)
        for seat in seats[:1] if counter.shared else seats:
            table.add(counter, seat.id, amount)
    return f"{upkeep.name}: {upkeep.summary}", upkeep.rule


def settle(table: Sitting) -> None:
    """After any tap: deals with players who are out, and stops the clock at the end."""
    if table.state.play is None:
        return
    if table.is_over:
        table.state.stopwatch.stop(table.now)
        return
    standing = [seat.id for seat in table.standing()]
    for counter in table.offer.counters:
        for seat in table.state.seats:
            if counter.returns_to and seat.id not in standing:
                held = -table.add(counter, seat.id, -counter.high)
                table.add(table.counter(counter.returns_to), None, held)
    if table.offer.turns and table.play.active not in standing:
        _next_turn(table, table.offer.turns)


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
    for counter in table.offer.counters:
        if counter.refills_from:
            full = table.value(table.counter(counter.refills_from), play.active)
            table.add(counter, ending.id, -counter.high)
            table.add(counter, play.active, full - table.value(counter, play.active))
    if turns.each == "round" or not later:
        if turns.upkeep:
            play.upkeep_due = play.round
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


def _not_over(table: Sitting) -> None:
    if table.is_over:
        raise RefusedError("The match is over.")


def _clock(table: Sitting) -> Clock:
    if table.offer.clock is None:
        raise BadTapError("This game's table has no clock.")
    if table.state.play is None:
        raise RefusedError("The match hasn't started.")
    return table.offer.clock
