"""Taps that arrange the table: seats, settings, the start and the end. Undo leaves them alone."""

import secrets
from itertools import count

from cardsite.text import fold
from companions.results import finished
from companions.sitting import Done, Sitting, leaders
from companions.state import (
    RESULTS_KEPT,
    BadTapError,
    Play,
    RefusedError,
    Seat,
    Stopwatch,
    Takeover,
    Tap,
)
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
    seat = Seat(state.seats_made, name, _leader(table, tap), member, player=_player(table, name))
    state.seats.append(seat)
    return f"{name} sits down.", ""


def join(table: Sitting, tap: Tap) -> Done:
    """Takes the seat named, or in a lobby a new one. Seat 0, or a full table, gives none."""
    state = table.state
    if state.host is None:
        state.host = table.member
    if tap.seat:
        return _take(table, table.seat(tap.seat), only_if_free=tap.kind == "claim")
    if tap.seat == 0 or table.own_seat or state.play:
        return "", ""
    for seat in state.seats:
        if seat.player and seat.member is None and fold(seat.name) == fold(tap.name):
            return _take(table, seat)
    if len(state.seats) >= table.offer.most:
        return "", ""
    _forget_takeover(table)
    return add_seat(table, tap, table.member)


def take_back(table: Sitting, tap: Tap) -> Done:
    """Reverses a takeover, or with `amount` 0 accepts it."""
    lost = table.lost_seat
    if lost is None:
        raise RefusedError("Nobody has taken your seat.")
    _forget_takeover(table)
    if not tap.amount:
        return "", ""
    seat = table.seat(lost.seat)
    free = (each for each in table.state.seats if each.member is None)
    if theirs := next((each for each in free if each.id == lost.takers_seat), None):
        theirs.member, seat.member = seat.member, None
    host, conceded = table.state.host, seat.away and not seat.left
    _take(table, seat)
    table.state.host, seat.away = table.member if lost.was_host else host, conceded
    return f"{seat.name} takes their seat back.", ""


def leave(table: Sitting, tap: Tap) -> Done:
    state, seat = table.state, table.own_seat
    _forget_takeover(table)
    if seat is None:
        return "", ""
    seat.member = None
    if state.play:
        # Going home after the match doesn't change its result.
        seat.left, seat.away = True, seat.away or table.outcome is None
    elif all(each.seat != seat.id for each in state.takeovers):
        state.seats.remove(seat)
    return f"{seat.name} leaves.", ""


def edit_seat(table: Sitting, tap: Tap) -> Done:
    seat = table.seat(tap.seat)
    seat.name, seat.leader = tap.name or seat.name, _leader(table, tap)
    return "", ""


def remove_seat(table: Sitting, tap: Tap) -> Done:
    _in_lobby(table, as_host=True)
    seat = table.seat(tap.seat)
    _remove(table, seat)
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
    seat.left &= seat.away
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
    state.match, state.started = state.match + 1, table.now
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
    if state.origin and (ended := finished(table)):
        state.finished = [*state.finished, ended][-RESULTS_KEPT:]
    state.play, state.undo, state.stopwatch = None, None, Stopwatch()
    state.enter({})
    for seat in list(state.seats):
        if _has_left(table, seat):
            _remove(table, seat)
        seat.away = False
    return "Back to the lobby.", ""


def _take(table: Sitting, seat: Seat, only_if_free: bool = False) -> Done:
    state, own, holder = table.state, table.own_seat, seat.member
    if seat is own and not seat.away:
        return "", ""
    is_takeover = holder is not None and seat is not own
    if is_takeover and only_if_free:
        raise RefusedError(f"Another phone has just taken {seat.name}'s seat.")
    _forget_takeover(table)
    if holder is not None and is_takeover:
        state.takeovers.append(
            Takeover(seat.id, holder, holder == state.host, own.id if own else None)
        )
    # A host whose phone has died carries on from another.
    if holder == state.host:
        state.host = table.member
    if own:
        own.member = None
    # Whoever comes back is in again, but a change of phone doesn't reopen a finished match.
    seat.member, seat.left = table.member, False
    seat.away &= is_takeover and table.outcome is not None
    if is_takeover:
        return f"Another phone takes over {seat.name}'s seat.", ""
    return f"{seat.name} joins.", ""


def _forget_takeover(table: Sitting) -> None:
    if lost := table.lost_seat:
        table.state.takeovers.remove(lost)


def _remove(table: Sitting, seat: Seat) -> None:
    table.state.seats.remove(seat)
    table.state.takeovers = [each for each in table.state.takeovers if each.seat != seat.id]


def _has_left(table: Sitting, seat: Seat) -> bool:
    # In release 0.1.0, only the log tells leaving from conceding.
    lines = (f"{seat.name} leaves.", f"{seat.name} is out.")
    latest = next((entry.text for entry in table.state.log if entry.text in lines), "")
    return seat.left or (seat.away and seat.member is None and latest == lines[0])


def _player(table: Sitting, name: str) -> str:
    """The campaign's player of that name, unless they have a seat."""
    seated = {seat.player for seat in table.state.seats}
    players = table.state.origin.players if table.state.origin else []
    return next((each for each in players if each not in seated and fold(each) == fold(name)), "")


def _starting_value(table: Sitting, counter: Counter, seat: Seat, place: int) -> int:
    card = table.game.keep(leaders).get(seat.leader)
    printed = card.stats.get(counter.start_stat) if card else None
    if table.is_cooperative:
        place = 0  # a team needs no making up for going later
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
