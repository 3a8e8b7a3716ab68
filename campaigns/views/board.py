"""A campaign's page, and the poll that keeps it fresh."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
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
    only_flagged = "flagged" in request.GET and bool(log.flagged)
    lines = log.flagged if only_flagged else list(log.lines.values())
    side_quests = Campaign.objects.visible_to(access.user).filter(side_quest_of=campaign)
    return {
        "access": access,
        "campaign": campaign,
        "url": campaign.get_absolute_url(),
        "game": access.game,
        "definition": log.definition,
        "progress": log.progress,
        "tracker": log.tracker,
        "map": f"campaigns/kinds/{log.tracker.kind}.html",
        "page": Paginator(lines[::-1], LOG_PAGE).get_page(request.GET.get("page")),
        "latest": next(reversed(log.lines.values()), None),
        "only_flagged": only_flagged,
        "offers": matches.offers(access),
        "can_play": access.can_edit and matches.can_start(log.tracker),
        "side_quests": side_quests.order_by("-updated")[:5],
        "recent_battles": log.progress.get("battles", [])[-RECENT_BATTLES:],
        "stamp": _stamp(access),
    }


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
