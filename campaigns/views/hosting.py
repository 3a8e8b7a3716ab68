"""Opening a table, and logging its result."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns import sharing, tables
from campaigns.entries import EntryError
from campaigns.views import saving
from campaigns.views.writing import form_page, form_view
from cardsite.accounts import rates
from cardsite.http import wants_fragment
from cardsite.text import tidy
from cardsite.views import refusal
from companions.state import RefusedError

DISMISSED = "dismissed_table_results"  # in the session
_MOST_DISMISSED = 100


@form_view
@never_cache
def open_table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A league is first asked who plays."""
    access, error = saving.editor(request, campaign_id), ""
    tracker, chosen = access.log.tracker, request.POST.getlist("choice")
    asks = tracker.kind == "league"
    if request.method == "POST" and asks and not chosen:
        error = "Choose who plays."
    elif request.method == "POST":
        rates.spend(request, "table")
        try:
            return redirect(tables.open_table(access, chosen))
        except (EntryError, RefusedError) as refused:
            error = str(refused)
    if not asks:
        if error:
            messages.error(request, error)
        return redirect(access.campaign)
    context = {
        "campaign": access.campaign,
        "players": tracker.names,
        "chosen": chosen or (tracker.names if len(tracker.names) <= 2 and not error else ()),
        "error": error,
        "in_sheet": wants_fragment(request),
    }
    template = "campaigns/table.html" + "#form" * wants_fragment(request)
    return render(request, template, context, status=422 if error else 200)


@form_view
@never_cache
def table_result(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Where a table's banner leads, for everyone at the table."""
    try:
        access = saving.editor(request, campaign_id)
    except sharing.RemovedError:
        raise
    except (Http404, PermissionDenied) as error:
        detail = (
            "Only those who can edit the campaign can add a result to its log. "
            "Ask one of them to tap this on their phone, or to send you the link to edit."
        )
        return refusal(request, 404 if isinstance(error, Http404) else 403, "Ask a player", detail)
    code, result_id = (tidy(request.GET.get(name, ""))[:100] for name in ("table", "result"))
    if "dismiss" in request.POST:
        dismissed = [*request.session.get(DISMISSED, ()), result_id]
        request.session[DISMISSED] = dismissed[-_MOST_DISMISSED:]
        return redirect(access.campaign)
    if request.method == "POST" and saving.is_saved(request, access):
        return saving.done(request, access)
    offer = tables.find(access, code, result_id)
    try:
        if result_id in access.log.table_results:
            raise EntryError("That result is already in the log.")
        if offer is None:
            raise EntryError("The table no longer has that result. It may have been undone there.")
        entry = tables.entry(access, offer.result)
    except EntryError as error:
        if wants_fragment(request):
            return refusal(request, 410, "Nothing to add", str(error))
        messages.info(request, str(error))
        return redirect(access.campaign)
    return form_page(request, access, entry["kind"], entry, reason=offer.reason)
