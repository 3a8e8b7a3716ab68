"""A campaign's page, and the poll that keeps it fresh."""

from typing import Any
from zlib import crc32

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import league_decks, matches, sharing, tables
from campaigns.models import Campaign
from campaigns.sharing import Access
from campaigns.views.hosting import DISMISSED
from cardsite.accounts import guests

LOG_PAGE = 30
RECENT_BATTLES = 12


_WITH_TABLES = "-tables"


def _stamp(access: Access, at_tables: tables.News) -> str:
    """Changes with all that other phones should see at once."""
    campaign = access.campaign
    news = [table.code for table in at_tables.open] + [each.result for each in at_tables.offers]
    rest = crc32(repr([campaign.name, campaign.updated, news]).encode())
    return f"{campaign.version}-{access.role}-{rest}" + _WITH_TABLES * at_tables.is_watched


def _tables(request: HttpRequest, access: Access) -> tables.News:
    return tables.news(access, request.session.get(DISMISSED, ()))


def _context(request: HttpRequest, access: Access) -> dict[str, Any]:
    log, at_tables = access.log, _tables(request, access)
    only_flagged = "flagged" in request.GET and bool(log.flagged)
    lines = log.flagged if only_flagged else list(log.lines.values())
    return {
        "access": access,
        "campaign": access.campaign,
        "game": access.game,
        "definition": log.definition,
        "tracker": log.tracker,
        "progress": log.progress,
        "map_template": f"campaigns/kinds/{log.tracker.kind}.html",
        "can_play": access.can_edit and matches.can_start(log.tracker),
        "can_open_table": access.can_edit and tables.can_open(log.tracker),
        "side_quests": _side_quests(access),
        "standings": league_decks.standings(access),
        # In a template, a player called "items" would stand in for the method.
        "race": log.progress.get("wins", {}).items(),
        "player_decks": log.progress.get("decks", {}).items(),
        "recent_battles": log.progress.get("battles", [])[-RECENT_BATTLES:],
        "page": Paginator(lines[::-1], LOG_PAGE).get_page(request.GET.get("page")),
        "only_flagged": only_flagged,
        "latest": next(reversed(log.lines.values()), None),
        "offers": matches.offers(access),
        "tables": at_tables,
        "stamp": _stamp(access, at_tables),
    }


def _side_quests(access: Access) -> list[Campaign]:
    if not any(chapter.get("side_quest") for chapter in access.log.progress.get("chapters", ())):
        return []
    visible = Campaign.objects.visible_to(access.user)
    return list(visible.filter(side_quest_of=access.campaign).order_by("-updated")[:5])


@require_safe
@never_cache
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """With `seen`, it is a poll: 204, or the board if that has changed."""
    access = sharing.access(guests.viewer(request), campaign_id, deleted=True)
    if access.campaign.deleted:
        return render(request, "campaigns/deleted.html", {"campaign": access.campaign}, status=410)
    seen = request.GET.get("seen")
    if seen:
        # Opening a table changes the stamp, so a board that knows of none needn't look for them.
        at_tables = _tables(request, access) if seen.endswith(_WITH_TABLES) else tables.News()
        if seen == _stamp(access, at_tables):
            return HttpResponse(status=204)
    template = "campaigns/campaign.html" if seen is None else "campaigns/board.html"
    return render(request, template, _context(request, access))
