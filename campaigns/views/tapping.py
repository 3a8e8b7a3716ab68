"""Entries and amendments that take one button."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.entries import Attempt, EntryError, Game, Tick
from campaigns.log import Log
from campaigns.recording import StaleError
from campaigns.views import saving
from cardsite import limits
from cardsite.http import number, wants_fragment

# A button's name is the kind that it writes, and its value fills this field.
TAPS = {
    **dict.fromkeys(("retraction", "restoration"), "entry"),
    **dict.fromkeys(("open-all", "finish"), ""),
    "objective": "objective",
    "skip": "chapter",
}
_MOST_UNTICKED = 10  # entries that one tap amends; each costs a replay
_VERBS = {
    "retraction": "Undo",
    "restoration": "Restore",
    "untick": "Untick",
    "reward": "Apply the reward",
}


def _untick(objective: str, log: Log) -> list[dict[str, Any]]:
    """Takes back its tick, and takes it off each game that met it."""
    changes: list[dict[str, Any]] = []
    for line in log.lines.values():
        entry = line.entry
        if isinstance(entry, Tick) and entry.objective == objective and not line.taken_back:
            changes.append({"kind": "retraction", "entry": line.id})
        elif isinstance(entry, Game) and objective in entry.objectives and line.status == "counts":
            rest = {"objectives": [each for each in entry.objectives if each != objective]}
            changes.append({"kind": "correction", "entry": line.id, "changes": rest})
    # The latest first, while the earlier ones still hold its chapter open.
    return changes[::-1][:_MOST_UNTICKED]


def _reward(mission: str, log: Log) -> list[dict[str, Any]]:
    """Gives a mission's first win the reward that it went without."""
    for line in log.lines.values():
        match line.entry:
            case Attempt(result="won") as win if win.mission == mission and line.status == "counts":
                change = {"kind": "correction", "entry": line.id, "changes": {"reward": True}}
                return [change] if win.reward is False else []
    return []


_AMENDING = {"untick": _untick, "reward": _reward}


def _button(sent: QueryDict) -> str:
    return next((name for name in (*TAPS, *_AMENDING) if name in sent), "")


def _plan(sent: QueryDict) -> saving.Plan:
    kind = _button(sent)
    value = sent.get(kind, "")
    if kind in _AMENDING:
        return partial(_AMENDING[kind], value)
    fields: dict[str, Any] = {"kind": kind}
    if field := TAPS[kind]:
        is_text = field == "objective"
        fields[field] = value if is_text else number(value, 0, 0, limits.CAMPAIGN_RECORDS)
    if field != "entry" and "date" in sent:
        fields["date"] = sent["date"]  # the phone's, which may not be the server's
    return lambda log: [fields]


@require_POST
def tap(request: HttpRequest, campaign_id: str) -> HttpResponse:
    access, button = saving.editor(request, campaign_id), _button(request.POST)
    if not button:
        raise BadRequest
    version = number(request.POST.get("version"), 0, 0, limits.CAMPAIGN_RECORDS + 1)
    try:
        saving.save(request, access, version, _plan(request.POST), in_any_order=True)
    except saving.UnsureError:
        query = {button: request.POST.get(button, "")}
        question = reverse("campaigns:confirm", args=[access.campaign.pk], query=query)
        if not wants_fragment(request):
            return redirect(question)
        detail = "Not done yet: later entries depend on that one. Tap it again to see which."
        return JsonResponse({"detail": detail, "question": question}, status=422)
    except (EntryError, StaleError) as error:
        if wants_fragment(request):
            status = 409 if isinstance(error, StaleError) else 422
            return JsonResponse({"detail": str(error)}, status=status)
        messages.error(request, str(error))
    return saving.done(request, access)


@require_safe
@never_cache
def confirm(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Lists the entries that a tap would strand."""
    access, button = saving.editor(request, campaign_id), _button(request.GET)
    try:
        with suppress(EntryError):  # another phone has been quicker
            if button:
                saving.rehearse(access, _plan(request.GET))
    except saving.UnsureError as question:
        context = {
            "campaign": access.campaign,
            "question": question,
            "button": button,
            "value": request.GET[button],
            "verb": _VERBS.get(button, "Go on"),
            "in_sheet": wants_fragment(request),
        }
        template = "campaigns/confirm.html" + "#form" * wants_fragment(request)
        return render(request, template, context)
    if wants_fragment(request):
        return HttpResponse(status=204)
    return redirect(access.campaign)
