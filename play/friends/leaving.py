"""Conceding, and leaving a match without taking it from the others."""

import msgspec
from django.db import transaction

from cardsite.text import listed
from games.engine.base import Result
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
        if who is None or who not in seats_in_play(play, play.user_id):
            raise PlayError("You have no seat to concede. On a shared device, name the seat.")
        _give_up(play, [who])

    if version is None:
        insist(play, change)
    else:
        change(play)


def _give_up(play: Play, seats: list[int]) -> None:
    """It ends the match, unless others can play on. Then a bot takes over, and can't win."""
    match, live = play.match, play.match.live
    live.conceded, live.proposal = [*live.conceded, *seats], None
    left = [seat for seat in range(len(match.players)) if seat not in live.conceded]
    is_co_op = match.mode in get_game(match.game_id).spec.co_op_modes
    people_left = any(seat in left for seat in match.humans)
    if people_left and (is_co_op or len(left) > 1) and not play.stopped:
        play.let_bots_answer()
        play.go_on("choice")
        play.save(match.version)
        return
    names = listed([match.names[seat] for seat in live.conceded])
    _end(play, Result(() if is_co_op else tuple(left), f"{names} conceded."))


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
