"""Taps that arrange the table: seats, settings, the start and the end. Undo leaves them alone."""

import secrets
from itertools import count

from cardsite.text import fold
from companions.sitting import Done, Sitting, leaders
from companions.state import BadTapError, Play, RefusedError, Seat, Stopwatch, Tap
from games.companion import Counter


def add_seat(table: Sitting, tap: Tap, member: int | None = None) -> Done:
    _in_lobby(table)
    state = table.state
    if len(state.seats) >= table.offer.most:
        raise RefusedError("Every seat is taken.")
    state.seats_made += 1
    taken = {seat.name for seat in state.seats}
    names = (f"Player {number}" for number in count(len(state.seats) + 1))
    name = tap.name or next(name for name in names if name not in taken)
    state.seats.append(Seat(state.seats_made, name, _leader(table, tap), member))
    return f"{name} sits down.", ""


def join(table: Sitting, tap: Tap) -> Done:
    """Takes the seat named, or in a lobby a new one. Seat 0, or a full table, gives none."""
    state = table.state
    if state.host is None:
        state.host = table.member
    if tap.seat:
        seat, own = table.seat(tap.seat), table.own_seat
        if own:
            own.member = None
        # A host whose phone has died carries on from another.
        if seat.member == state.host:
            state.host = table.member
        seat.member, seat.away = table.member, False
        return f"{seat.name} joins.", ""
    if tap.seat == 0 or table.own_seat or state.play or len(state.seats) >= table.offer.most:
        return "", ""
    return add_seat(table, tap, table.member)


def leave(table: Sitting, tap: Tap) -> Done:
    seat = table.own_seat
    if seat is None:
        return "", ""
    seat.member, seat.away = None, True
    if table.state.play is None:
        table.state.seats.remove(seat)
    return f"{seat.name} leaves.", ""


def edit_seat(table: Sitting, tap: Tap) -> Done:
    seat = table.seat(tap.seat)
    seat.name, seat.leader = tap.name or seat.name, _leader(table, tap)
    return "", ""


def remove_seat(table: Sitting, tap: Tap) -> Done:
    _in_lobby(table, as_host=True)
    seat = table.seat(tap.seat)
    table.state.seats.remove(seat)
    return f"{seat.name} is removed.", ""


def move_up(table: Sitting, tap: Tap) -> Done:
    _in_lobby(table, as_host=True)
    seats = table.state.seats
    place = seats.index(table.seat(tap.seat))
    seats.insert(max(place - 1, 0), seats.pop(place))
    return "", ""


def sit_out(table: Sitting, tap: Tap) -> Done:
    if table.state.play is None:
        raise RefusedError("The match hasn't started.")
    seat = table.seat(tap.seat)
    seat.away = bool(tap.amount)
    return f"{seat.name} is {'out' if seat.away else 'back in'}.", ""


def change_settings(table: Sitting, tap: Tap) -> Done:
    _in_lobby(table, as_host=True)
    settings = {setting.key: setting for setting in table.offer.settings}
    for key, value in tap.values.items():
        if key not in settings:
            raise BadTapError(f"There is no setting {key!r}. They are: {', '.join(settings)}.")
        setting = settings[key]
        if not setting.low <= value <= setting.high:
            raise BadTapError(f"{setting.name} must be from {setting.low} to {setting.high}.")
        table.state.settings[key] = value
    return "", ""


def start(table: Sitting, tap: Tap) -> Done:
    """`seat` goes first: by default the top one, and with 0 a random one."""
    change_settings(table, tap)
    state, offer = table.state, table.offer
    while len(state.seats) < offer.fewest:
        add_seat(table, Tap("add_seat"))
    first = table.seat(tap.seat) if tap.seat else state.seats[0]
    if tap.seat == 0:
        first = secrets.choice(state.seats)
    place = state.seats.index(first)
    state.seats = state.seats[place:] + state.seats[:place]
    state.play = play = Play(first.id, step=offer.turns.first_step if offer.turns else 0)
    for counter in offer.counters:
        for place, seat in enumerate(state.seats[:1] if counter.shared else state.seats):
            table.add(counter, seat.id, _starting_value(table, counter, seat, place))
    if offer.track:
        play.tiles = [0] * len(offer.track.tiles)
    if offer.clock:
        play.banks = {seat.id: table.amount(offer.clock.bank) * 1000 for seat in state.seats}
        state.stopwatch = Stopwatch(since=table.now)
    return f"The match starts with {first.name}.", ""


def back_to_lobby(table: Sitting, tap: Tap) -> Done:
    _as_host(table)
    state = table.state
    state.play, state.undo, state.stopwatch = None, None, Stopwatch()
    for seat in state.seats:
        seat.away = False
    return "Back to the lobby.", ""


def _starting_value(table: Sitting, counter: Counter, seat: Seat, place: int) -> int:
    card = table.game.keep(leaders).get(seat.leader)
    printed = card.stats.get(counter.start_stat) if card else None
    extra = table.amount(counter.later_seats_add) * bool(place)
    extra += table.amount(counter.each_seat_adds) * place
    return (printed or table.amount(counter.start)) + extra


def _leader(table: Sitting, tap: Tap) -> str:
    """A listed Leader's name as it is printed, or else the name as it was typed."""
    typed = fold(tap.leader)
    return next((name for name in table.game.keep(leaders) if fold(name) == typed), tap.leader)


def _as_host(table: Sitting) -> None:
    if not table.is_host:
        raise RefusedError("Only the host can do that.")


def _in_lobby(table: Sitting, as_host: bool = False) -> None:
    if as_host:
        _as_host(table)
    if table.state.play:
        raise RefusedError("The match has already started.")
