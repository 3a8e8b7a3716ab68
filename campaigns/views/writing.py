"""Forms that write to the log. With scripts they answer 204, and the board polls."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import matches, sharing
from campaigns.entries import EntryError, fields_of
from campaigns.entry_forms import FORMS
from campaigns.entry_forms.base import EntryForm
from campaigns.log import Line
from campaigns.recording import StaleError
from campaigns.sharing import Access
from campaigns.views import saving
from campaigns.views.saving import TRIES as TRIES
from campaigns.views.tapping import TAPS as TAPS
from campaigns.views.tapping import tap as tap
from cardsite.accounts import guests
from cardsite.http import number, wants_fragment
from games.engine.modes import SetupError
from play.starting import to_first_choice

PREFILLED = ("objective", "player", "scene", "mission")
form_view = require_http_methods(["GET", "HEAD", "POST"])


@form_view
@never_cache
def record(request: HttpRequest, campaign_id: str, kind: str) -> HttpResponse:
    access = saving.editor(request, campaign_id)
    if kind not in access.log.tracker.kinds:
        raise Http404
    initial = {name: request.GET[name] for name in PREFILLED if name in request.GET}
    return form_page(request, access, kind, initial)


@form_view
@never_cache
def correct(request: HttpRequest, campaign_id: str, entry_id: int) -> HttpResponse:
    access = saving.editor(request, campaign_id)
    line = access.log.lines.get(entry_id)
    if line is None or line.entry.kind not in access.log.tracker.kinds:
        raise Http404
    return form_page(request, access, line.entry.kind, fields_of(line.entry), line=line)


@require_POST
def play(request: HttpRequest, campaign_id: str) -> HttpResponse:
    access = saving.editor(request, campaign_id)
    try:
        match = matches.start(
            access,
            request.POST.getlist("choice"),
            "bots" in request.POST,
            "friends" in request.POST,
        )
    except (EntryError, SetupError) as error:
        messages.error(request, str(error))
        return redirect(access.campaign)
    return redirect(to_first_choice(match))


@form_view
@never_cache
def offer(request: HttpRequest, campaign_id: str, match_id: str) -> HttpResponse:
    """Where a match leads back to: its result, ready for the log."""
    access = sharing.access(guests.viewer(request), campaign_id)
    if "dismiss" in request.POST:
        matches.dismiss(saving.editor(request, campaign_id), match_id)
        return redirect(access.campaign)
    found = next(iter(matches.offers(access, match_id)), None)
    if found is None or not found.finished:
        return saving.done(request, access)
    return form_page(request, access, found.entry["kind"], dict(found.entry), reason=found.reason)


def form_page(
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

    status, news, question = 200, [], None
    form = build(request.POST if request.method == "POST" else None)
    if form.is_bound:
        seen = number(request.POST.get("version"), 0, 0, access.campaign.version)
        if form.is_valid():
            records = [{"kind": kind, **each} for each in form.entries()]
            if line:
                changes = {"kind": kind, **form.entry()}
                records = [{"kind": "correction", "entry": line.id, "changes": changes}]
            in_any_order = kind == "note" and not line
            try:
                saving.save(request, access, seen, lambda _: records, in_any_order, form.doubts())
                return saving.done(request, access)
            except saving.UnsureError as unsure:
                question = unsure
            except EntryError as error:
                form.add_error(None, str(error))
            except StaleError:
                pass
        if saving.is_saved(request, access):
            return saving.done(request, access)  # its own first sending has made it invalid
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
        "question": question,
        "reason": reason,
        "in_sheet": wants_fragment(request),
    }
    template = "campaigns/entry.html" + "#form" * wants_fragment(request)
    return render(request, template, context, status=status)
