"""Saves what a page sends: once, and never stranding entries unasked."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import recording, sharing
from campaigns.log import Line, Log
from campaigns.models import Role
from campaigns.recording import StaleError
from campaigns.sharing import Access
from cardsite.accounts import guests
from cardsite.http import wants_fragment

TRIES = 100
Plan = Callable[[Log], Sequence[dict[str, Any]]]  # the records to add to that log


class UnsureError(Exception):
    """What the writer should hear first. Sending `answer` back as `sure` says to go on."""

    def __init__(self, doubts: Sequence[str], stranded: Sequence[Line]) -> None:
        self.doubts, self.stranded = doubts, stranded
        self.answer = _digest([doubts, [line.id for line in stranded]])


def editor(request: HttpRequest, campaign_id: str) -> Access:
    return sharing.access(guests.viewer(request), campaign_id, Role.EDIT)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _key(request: HttpRequest) -> str:
    """The same for a form that is sent twice, since a form carries its version."""
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    return _digest([request.user.pk, request.path, fields])


def is_saved(request: HttpRequest, access: Access) -> bool:
    return access.campaign.records.filter(key=_key(request)).exists()


def rehearse(access: Access, plan: Plan, doubts: Sequence[str] = (), sure: str = "") -> Log:
    """Raises `EntryError` or `UnsureError`."""
    before = after = access.log
    for fields in plan(before):
        after = recording.rehearse(after, fields, access.signature)
    question = UnsureError(doubts, before.stranded_in(after))
    if (doubts or question.stranded) and sure != question.answer:
        raise question
    return after


def save(
    request: HttpRequest,
    access: Access,
    version: int,
    plan: Plan,
    in_any_order: bool,
    doubts: Sequence[str] = (),
) -> None:
    """Records once, however often the same form is sent.

    What names its own target, such as a note or a tick, means the same after another phone's
    entry, so it goes on top of that. Anything else raises `StaleError`.
    """
    campaign = access.campaign
    for _ in range(TRIES):
        if version != campaign.version:
            if is_saved(request, access):
                return
            if not in_any_order:
                break
        after = rehearse(access, plan, doubts, request.POST.get("sure", ""))
        try:
            if len(after.records) >= campaign.version:
                recording.store(campaign, after, _key(request))
        except StaleError:
            campaign.refresh_from_db()
            if campaign.deleted:
                raise Http404 from None
        else:
            return
    raise StaleError


def done(request: HttpRequest, access: Access) -> HttpResponse:
    if wants_fragment(request):
        return HttpResponse(status=204, headers={"HX-Trigger": "campaign-saved"})
    return redirect(access.campaign)
