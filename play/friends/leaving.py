"""Conceding, and leaving a match without taking it from the others."""

import msgspec
from django.db import transaction

from cardsite.text import listed
from games.engine.base import Result
from play.decklists import engine_of
from play.friends import invitations
from play.friends.retrying import insist
from play.kits import PlayError
from play.models import OPEN, Match, Seat
from play.playing import Play, StaleError
from rules.library import get_game

CALLED_OFF = "The match was called off before it began."


def seats_in_play(play: Play, user_id: int | None) -> list[int]:
    return [seat for seat in play.seats_of(user_id) if seat not in play.match.live.conceded]


def conceding_seat(play: Play) -> int | None:
    """Of several people on one device, it is the one who must choose."""
    own = seats_in_play(play, play.user_id)
    if len(own) > 1 and not play.stopped:
        own = [choice.seat for choice in play.run.open_choices if choice.seat in own]
    return own[0] if own else None


def concede(play: Play, version: int | None = None, seat: int | None = None) -> None:
    """Raises `PlayError`, or `StaleError` if play has moved on since the given version."""

    def change(play: Play) -> None:
        match = play.match
        since = match.live.asked_in if match.is_live else match.version
        if version is not None and not since <= version <= match.version:
            raise StaleError
        play.check_under_way()
        who = conceding_seat(play) if seat is None else seat
        own = seats_in_play(play, play.user_id)
        if who is None and own:
            raise PlayError("Several people play on this device, so concede on your own turn.")
        if who is None or who not in own:
            raise PlayError("You have no such seat to concede.")
        _give_up(play, [who])

    if version is None:
        insist(play, change)
    else:
        change(play)


def _give_up(play: Play, seats: list[int]) -> None:
    """It ends the match, unless others can play on. Then a bot takes over, and can't win."""
    match, live = play.match, play.match.live
    live.conceded, live.proposal = [*live.conceded, *seats], None
    is_co_op = match.mode in get_game(match.game_id).spec.co_op_modes
    sides = _sides_left(play, is_co_op)
    left = sorted(seat for side in sides for seat in side if seat not in live.conceded)
    people_left = any(seat in left for seat in match.humans)
    if people_left and (is_co_op or len(sides) > 1) and not play.stopped:
        play.let_bots_answer()
        play.go_on("choice")
        play.save(match.version)
        return
    names = listed([match.names[seat] for seat in live.conceded])
    _end(play, Result(() if is_co_op else tuple(left), f"{names} conceded."))


def _sides_left(play: Play, is_co_op: bool) -> list[set[int]]:
    """Teams, or lone seats. One has lost when it is eliminated, or all its people have conceded."""
    match, seats = play.match, len(play.match.players)
    modes = engine_of(get_game(match.game_id)).modes
    count = 1 if is_co_op else next((m.teams for m in modes if m.slug == match.mode), 0) or seats
    out = set() if play.stopped else set(play.run.engine.eliminated(play.run.state))

    def has_lost(side: set[int]) -> bool:
        people = side.intersection(match.humans)
        return side <= out or (bool(people) and people.issubset(match.live.conceded))

    sides = (set(range(first, seats, count)) for first in range(count))
    return [side for side in sides if not has_lost(side)]


def _end(play: Play, result: Result) -> None:
    match = play.match
    match.result, match.expert_due = msgspec.to_builtins(result), None
    match.live.waiting, match.live.gathering = [], False
    match.live.asked_in = match.version + 1
    play.save_aside("result", "expert_due")


def leave(play: Play) -> None:
    """Takes the match off its user's list. It is deleted when nobody else has it on theirs."""
    insist(play, _leave)


def _leave(play: Play) -> None:
    match, user_id = play.match, play.user_id
    own = [seat for seat in play.seats if seat.user_id == user_id]
    staying = (match.owner_id, *(seat.user_id for seat in play.seats))
    heir = next((each for each in staying if each not in (None, user_id)), None)
    if heir is None:
        unjoined = {"version": match.version} if match.has_friends else {}
        if not Match.objects.filter(pk=match.pk, **unjoined).delete()[0]:
            raise StaleError
        return
    if match.live.gathering and own and heir == match.owner_id:
        invitations.vacate(play, own[0])
        if own[1:]:
            _leave(play.afresh())
        return
    if match.live.gathering and heir != match.owner_id:
        match.live.sealed = True  # nobody has played, so nobody has given their deck away
        _end(play, Result((), CALLED_OFF, tied=True))
    elif match.result is None and (seats := seats_in_play(play, user_id)):
        _give_up(play, seats)
    if match.live.proposal and match.live.proposal.state == OPEN:
        match.live.proposal = None
    if heir != match.owner_id and not match.live.arranged:
        match.back_label = match.back_path = ""
    match.owner_id = heir
    with transaction.atomic():
        play.save_aside("owner_id", "back_label", "back_path")
        Seat.objects.filter(match=match, user=user_id).update(user=None, key=None)
