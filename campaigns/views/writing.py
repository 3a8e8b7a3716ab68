"""Forms and taps that write to the log. With scripts they answer 204, and the board polls."""

import hashlib
import json
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import matches, recording, sharing
from campaigns.entries import EntryError, fields_of
from campaigns.entry_forms import FORMS
from campaigns.entry_forms.base import EntryForm
from campaigns.log import Line
from campaigns.models import Role
from campaigns.recording import StaleError
from campaigns.sharing import Access
from cardsite import limits
from cardsite.accounts import guests
from cardsite.http import number, wants_fragment
from games.engine.modes import SetupError

PREFILLED = ("objective", "player", "scene", "mission")
# A button's name is the kind that it writes, and its value fills this field.
TAPS = {
    **dict.fromkeys(("retraction", "restoration"), "entry"),
    **dict.fromkeys(("open-all", "finish"), ""),
    "objective": "objective",
    "skip": "chapter",
}
TRIES = 100
form_view = require_http_methods(["GET", "HEAD", "POST"])


def _editor(request: HttpRequest, campaign_id: str) -> Access:
    return sharing.access(guests.viewer(request), campaign_id, Role.EDIT)


def _key(request: HttpRequest) -> str:
    """The same for a form that is sent twice, since a form carries its version."""
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    sent = json.dumps([request.user.pk, request.path, fields])
    return hashlib.sha256(sent.encode()).hexdigest()[:32]


def _write(
    access: Access, version: int, fields: dict[str, Any], key: str, in_any_order: bool
) -> None:
    """Records once, however often the same form is sent.

    What names its own target, such as a note or a tick, means the same after another phone's
    entry, so it goes on top of that. Anything else raises `StaleError`.
    """
    campaign = access.campaign
    for _ in range(TRIES):
        if version != campaign.version:
            if campaign.records.filter(key=key).exists():
                return
            if not in_any_order:
                break
        try:
            recording.append(access.game, campaign, campaign.version, fields, access.signature, key)
        except StaleError:
            campaign.refresh_from_db()
            if campaign.deleted:
                raise Http404 from None
        else:
            return
    raise StaleError


def _done(request: HttpRequest, access: Access) -> HttpResponse:
    if wants_fragment(request):
        return HttpResponse(status=204, headers={"HX-Trigger": "campaign-saved"})
    return redirect(access.campaign)


@require_POST
def tap(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """An entry or an amendment that takes one button."""
    access = _editor(request, campaign_id)
    kind = next((name for name in TAPS if name in request.POST), None)
    if kind is None:
        raise BadRequest
    fields: dict[str, Any] = {"kind": kind}
    if field := TAPS[kind]:
        value = request.POST.get(kind)
        is_text = field == "objective"
        fields[field] = value if is_text else number(value, 0, 0, limits.CAMPAIGN_RECORDS)
    if field != "entry" and "date" in request.POST:
        fields["date"] = request.POST["date"]  # the phone's, which may not be the server's
    version = number(request.POST.get("version"), 0, 0, limits.CAMPAIGN_RECORDS + 1)
    try:
        _write(access, version, fields, _key(request), in_any_order=True)
    except (EntryError, StaleError) as error:
        if wants_fragment(request):
            return JsonResponse(
                {"detail": str(error)}, status=409 if isinstance(error, StaleError) else 422
            )
        messages.error(request, str(error))
    return _done(request, access)


@form_view
@never_cache
def record(request: HttpRequest, campaign_id: str, kind: str) -> HttpResponse:
    access = _editor(request, campaign_id)
    if kind not in access.log.tracker.kinds:
        raise Http404
    initial = {name: request.GET[name] for name in PREFILLED if name in request.GET}
    return _form_page(request, access, kind, initial)


@form_view
@never_cache
def correct(request: HttpRequest, campaign_id: str, entry_id: int) -> HttpResponse:
    access = _editor(request, campaign_id)
    line = access.log.lines.get(entry_id)
    if line is None or line.entry.kind not in access.log.tracker.kinds:
        raise Http404
    return _form_page(request, access, line.entry.kind, fields_of(line.entry), line=line)


@require_POST
def play(request: HttpRequest, campaign_id: str) -> HttpResponse:
    access = _editor(request, campaign_id)
    try:
        match = matches.start(access, request.POST.getlist("choice"), "bots" in request.POST)
    except (EntryError, SetupError) as error:
        messages.error(request, str(error))
        return redirect(access.campaign)
    return redirect(match)


@form_view
@never_cache
def offer(request: HttpRequest, campaign_id: str, match_id: str) -> HttpResponse:
    """Where a match leads back to: its result, ready for the log."""
    access = sharing.access(guests.viewer(request), campaign_id)
    if "dismiss" in request.POST:
        matches.dismiss(_editor(request, campaign_id), match_id)
        return redirect(access.campaign)
    found = next(iter(matches.offers(access, match_id)), None)
    if found is None or not found.finished:
        return _done(request, access)
    return _form_page(request, access, found.entry["kind"], dict(found.entry), reason=found.reason)


def _form_page(
    request: HttpRequest,
    access: Access,
    kind: str,
    initial: dict[str, Any],
    line: Line | None = None,
    reason: str = "",
) -> HttpResponse:
    def build(data: Any) -> EntryForm:
        tracker = access.log.before(line.id) if line else access.log.tracker
        usual = {"version": access.campaign.version, "date": timezone.localdate()}
        return FORMS[kind](tracker, access.user, data, usual | initial)

    status, news = 200, []
    form = build(request.POST if request.method == "POST" else None)
    if form.is_bound:
        seen = number(request.POST.get("version"), 0, 0, access.campaign.version)
        if form.is_valid():
            fields = {"kind": kind, **form.entry()}
            if line:
                fields = {"kind": "correction", "entry": line.id, "changes": fields}
            try:
                _write(access, seen, fields, _key(request), in_any_order=fields["kind"] == "note")
                return _done(request, access)
            except EntryError as error:
                form.add_error(None, str(error))
            except StaleError:
                pass
        if access.campaign.records.filter(key=_key(request)).exists():
            return _done(request, access)  # its own first sending has made it invalid
        status = 422
        if seen != access.campaign.version:
            # What was typed comes back, on the fresh version, beside what the others wrote.
            status, news = 409, access.log.news(seen)
            data = request.POST.copy()
            data["version"] = str(access.campaign.version)
            form = build(data)
    context = {
        "campaign": access.campaign,
        "form": form,
        "line": line,
        "news": news,
        "reason": reason,
        "in_sheet": wants_fragment(request),
    }
    template = "campaigns/entry.html" + "#form" * wants_fragment(request)
    return render(request, template, context, status=status)
