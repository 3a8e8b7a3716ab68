"""What the board says of the other players: whose turn it is, and what they ask for."""

from typing import Any

from django.urls import reverse
from django.utils.crypto import salted_hmac

from cardsite.text import listed
from play.friends import leaving, proposals
from play.models import AGREED, EXPERT, OPEN, REFUSED, TAKE_BACK, Match, Proposal
from play.sight import Sight

# Between polls, in milliseconds: when another must move, and when only a request can come.
WAITING_MS, IDLE_MS = 600, 2000


def poll_key(match_id: str) -> str:
    """Lets a poll through without a session. It tells only that the version has changed."""
    return salted_hmac(__name__, match_id, algorithm="sha256").hexdigest()[:24]


def poll(match: Match, is_urgent: bool, title: str = "") -> dict[str, Any]:
    """For `friends/poll.html`. `title` goes before the tab's own."""
    query = {"key": poll_key(match.pk), "version": match.version}
    return {
        "url": reverse("play:poll", args=[match.pk], query=query),
        "every": WAITING_MS if is_urgent else IDLE_MS,
        "asked_in": match.live.asked_in,
        "title": title,
    }


def company(sight: Sight) -> dict[str, Any]:
    """The context of the partials in `templates/play/friends/`. A solo match needs none."""
    match, play = sight.match, sight.play
    if not (match.is_live and sight.may_act):
        return {}
    play.remind_expert()
    is_mine = sight.waiting_for() is not None
    others = [seat for seat in sight.waited_for if seat not in sight.own_seats]
    asked = _request(sight, match.live.proposal) if match.live.proposal else {}
    can_rematch = match.result and not proposals.why_no_rematch(play)
    is_playing = not match.result and bool(leaving.seats_in_play(play, play.user_id))
    shown = {
        "waiting": "" if is_mine else _waiting(match, others),
        "is_choosing": is_mine,
        "request": asked,
        "can_concede": is_playing,
        "can_take_back": is_playing and match.has_friends,
        "can_rematch": can_rematch and (not asked or asked["state"] == REFUSED),
        "stand_ins": "" if match.result else listed([match.names[s] for s in match.live.conceded]),
    }
    if not match.result or (can_rematch and asked.get("state") != AGREED):
        title = "Your turn" if is_mine else "Your answer" if asked.get("is_for_me") else ""
        is_urgent = bool(others) or asked.get("state") == OPEN
        shown["poll"] = poll(match, is_urgent, title)
    return {"company": shown}


def _waiting(match: Match, seats: list[int]) -> str:
    names = listed([match.names[seat] for seat in seats])
    if seats and all(match.players[seat] == EXPERT for seat in seats):
        return f"{names} {'is' if len(seats) == 1 else 'are'} thinking"
    return names and f"Waiting for {names}"


def _request(sight: Sight, proposal: Proposal) -> dict[str, Any]:
    names, own = sight.match.names, sight.own_seats
    if proposal.state == REFUSED and proposal.seat not in own:
        return {}
    undoes_steps = proposal.kind == TAKE_BACK and proposal.step < sight.match.last_step
    return {
        "kind": proposal.kind,
        "state": proposal.state,
        "who": names[proposal.seat],
        "is_mine": proposal.seat in own,
        "is_for_me": proposal.state == OPEN and any(seat in own for seat in proposal.awaited),
        "awaited": listed([names[seat] for seat in proposal.awaited]),
        "undone": sight.line(proposal.step + 1).text if undoes_steps else "",
        "yes": "Allow" if proposal.kind == TAKE_BACK else "Accept",
        "no": "Refuse" if proposal.kind == TAKE_BACK else "No thanks",
        "rematch": proposal.rematch,
    }
