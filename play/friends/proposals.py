"""What a player may ask the others for: to take back a move, or a rematch."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.db import transaction

from games.engine.run import Run
from play.friends.leaving import seats_in_play
from play.friends.retrying import insist
from play.kits import PlayError
from play.models import AGREED, OPEN, REFUSED, REMATCH, TAKE_BACK, Proposal
from play.playing import Play
from play.starting import set_out_rematch
from rules.library import get_game

MOVES_BACK, STEPS_BACK = 8, 400


class Move(NamedTuple):
    """One of a player's answers, by its step and its place among the answers after that step."""

    step: int
    place: int
    seat: int
    option: str


def recent_moves(play: Play) -> list[Move]:
    """The user's own, the latest first."""
    own, last = seats_in_play(play, play.user_id), play.match.last_step

    def backwards() -> Iterator[Move]:
        for step in range(last, max(last - STEPS_BACK, -1), -1):
            for place, answer in reversed(list(enumerate(play.history.entry(step).answers))):
                if answer[0] in own:
                    yield Move(step, place, *answer)

    return list(islice(backwards(), MOVES_BACK))


def run_before(play: Play, step: int, place: int) -> Run:
    run = play.run_at(step)
    for seat, option in play.history.entry(step).answers[:place]:
        run.answer(seat, option)
    return run


def ask_to_take_back(play: Play, step: int | None = None, place: int | None = None) -> None:
    """The user's latest move that has that step and place, where given. Raises `PlayError`."""

    def change(play: Play) -> None:
        if not play.match.has_friends:
            raise PlayError("Against bots, go back to the step and choose again.")
        play.check_under_way()
        if stopped := play.stopped:
            raise stopped
        fitting = (
            m for m in recent_moves(play) if step in (None, m.step) and place in (None, m.place)
        )
        move = next(fitting, None)
        if move is None:
            raise PlayError("You have no such move to take back.")
        if _open_proposal(play):
            raise PlayError("Another request is waiting for its answer.")
        others = [seat for seat in _others(play) if seat not in play.match.live.conceded]
        _settle(play, Proposal(TAKE_BACK, move.seat, others, step=move.step, answers=move.place))

    insist(play, change)


def why_no_rematch(play: Play) -> str:
    if not (play.match.has_friends and play.match.result):
        return "A rematch follows a finished match with friends."
    if any(seat.user_id is None for seat in play.seats):
        return "A player has left, so there can be no rematch."
    if play.match.live.sealed:
        return "This match's decklists are secret, so it has no rematch."
    return "" if play.seats_of(play.user_id) else "Only a player can ask for a rematch."


def ask_for_rematch(play: Play) -> str:
    """Agrees, if another has asked. Gives the new match's id once all have. Raises `PlayError`."""

    def change(play: Play) -> str:
        proposal = play.match.live.proposal
        if proposal and proposal.rematch:
            return proposal.rematch
        if reason := why_no_rematch(play):
            raise PlayError(reason)
        first = play.seats_of(play.user_id)[0]
        proposal = _open_proposal(play) or Proposal(REMATCH, first, _others(play))
        _settle(play, proposal)
        return proposal.rematch

    return insist(play, change)


def reply(play: Play, version: int, agree: bool) -> str:
    """Whoever asked withdraws by not agreeing. `version` is one that showed the request.

    Gives the id of the rematch, if this starts one.
    """

    def change(play: Play) -> str:
        proposal, own = _open_proposal(play), play.seats_of(play.user_id)
        if proposal is None or version < proposal.asked_in:
            raise PlayError("That request is no longer open.")
        if not own or (proposal.kind == TAKE_BACK and not seats_in_play(play, play.user_id)):
            raise PlayError("Only a player can answer that.")
        if agree:
            _settle(play, proposal)
        else:
            proposal.state = REFUSED
            play.match.live.proposal = None if proposal.seat in own else proposal
            play.save_aside()
        return proposal.rematch

    return insist(play, change)


def _open_proposal(play: Play) -> Proposal | None:
    proposal = play.match.live.proposal
    return proposal if proposal and proposal.state == OPEN else None


def _others(play: Play) -> list[int]:
    return [seat.number for seat in play.seats if seat.user_id != play.user_id]


def _settle(play: Play, proposal: Proposal) -> None:
    """Notes the user's consent, and carries the proposal out if it was the last that was needed."""
    match, others = play.match, _others(play)
    proposal.awaited = [seat for seat in proposal.awaited if seat in others]
    proposal.asked_in = proposal.asked_in or match.version + 1
    match.live.proposal = proposal
    if proposal.awaited:
        play.save_aside()
        return
    proposal.state = AGREED
    if proposal.kind == TAKE_BACK:
        _take_back(play, proposal)
        return
    new, seats = set_out_rematch(play, get_game(match.game_id))
    proposal.rematch = new.match.pk
    with transaction.atomic():
        play.save_aside()
        new.insert(seats)


def _take_back(play: Play, proposal: Proposal) -> None:
    kept = play.history.entry(proposal.step).answers[: proposal.answers]
    play.run = play.run_at(proposal.step)
    play.history.rewind(proposal.step)
    for seat, option in kept:
        play.answer(seat, option)
    play.let_bots_answer()
    play.has_moved = True
    play.save(play.match.version)
