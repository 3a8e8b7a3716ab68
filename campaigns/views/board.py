"""A campaign's page, and the poll that keeps it fresh."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import matches, sharing
from campaigns.models import Campaign
from campaigns.sharing import Access
from cardsite.accounts import guests

LOG_PAGE = 30
RECENT_BATTLES = 12


def _stamp(access: Access) -> str:
    return f"{access.campaign.version}-{access.role}"


def _context(request: HttpRequest, access: Access) -> dict[str, Any]:
    campaign, log = access.campaign, access.log
    shared = {
        "access": access,
        "campaign": campaign,
        "url": campaign.get_absolute_url(),
        "game": access.game,
        "definition": log.definition,
        "progress": log.progress,
    }
    return shared | {
        "map": _map(access, shared),
        "log": _log(access, shared, request.GET.get("page"), "flagged" in request.GET),
        "latest": next(reversed(log.lines.values()), None),
        "offers": matches.offers(access),
        "stamp": _stamp(access),
    }


def _map(access: Access, shared: dict[str, Any]) -> str:
    log, side_quests = access.log, []
    if any(chapter.get("side_quest") for chapter in log.progress.get("chapters", ())):
        visible = Campaign.objects.visible_to(access.user)
        side_quests = list(visible.filter(side_quest_of=access.campaign).order_by("-updated")[:5])

    def draw() -> str:
        context = {
            "tracker": log.tracker,
            "can_play": access.can_edit and matches.can_start(log.tracker),
            "side_quests": side_quests,
            "recent_battles": log.progress.get("battles", [])[-RECENT_BATTLES:],
        }
        return render_to_string(f"campaigns/kinds/{log.tracker.kind}.html", shared | context)

    return draw() if side_quests else log.memo(("map", access.can_edit), draw)


def _log(access: Access, shared: dict[str, Any], number: str | None, flagged: bool) -> str:
    log = access.log
    only_flagged = flagged and bool(log.flagged)

    def draw() -> str:
        lines = log.flagged if only_flagged else list(log.lines.values())
        page = Paginator(lines[::-1], LOG_PAGE).get_page(number)
        context = {"page": page, "only_flagged": only_flagged}
        return render_to_string("campaigns/parts/log.html", shared | context)

    return draw() if number or only_flagged else log.memo(("log", access.can_edit), draw)


@require_safe
@never_cache
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """With `seen`, it is a poll: 204, or the board if that has changed."""
    access = sharing.access(guests.viewer(request), campaign_id, deleted=True)
    if access.campaign.deleted:
        return render(request, "campaigns/deleted.html", {"campaign": access.campaign}, status=410)
    seen = request.GET.get("seen")
    if seen == _stamp(access):
        return HttpResponse(status=204)
    template = "campaigns/campaign.html" if seen is None else "campaigns/board.html"
    return render(request, template, _context(request, access))
