"""Sharing, naming, exporting and deleting."""

import msgspec
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns import exports, recording, sharing
from campaigns.models import Campaign, Role
from campaigns.sharing import OWNER
from cardsite import limits
from cardsite.accounts import guests
from cardsite.http import download
from cardsite.links import is_local, link_to_share
from cardsite.text import tidy


def _owned(request: HttpRequest, campaign_id: str, deleted: bool = False) -> Campaign:
    return sharing.access(guests.viewer(request), campaign_id, OWNER, deleted).campaign


def _main_campaign(request: HttpRequest, quest: Campaign) -> Campaign | None:
    """The one that this is a side quest of, if the user may add to it."""
    try:
        main = quest.side_quest_of_id or ""
        return sharing.access(guests.viewer(request), main, Role.EDIT).campaign
    except (Http404, PermissionDenied):
        return None


@require_safe
@never_cache
def share(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = _owned(request, campaign_id)
    links = {
        link.role: link_to_share(request, link.get_absolute_url()) for link in campaign.links.all()
    }
    context = {
        "campaign": campaign,
        "main": _main_campaign(request, campaign),
        "links": [(role, links.get(role)) for role in Role.values],
        "members": campaign.members.select_related("link", "user").order_by("joined"),
        "is_local": is_local(link_to_share(request, "/")),
    }
    return render(request, "campaigns/share.html", context)


@require_POST
def change_sharing(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = _owned(request, campaign_id)
    if (role := request.POST.get("offer", "")) in Role.values:
        sharing.offer(campaign, role)
    elif (role := request.POST.get("revoke", "")) in Role.values:
        sharing.revoke(campaign, role)
        messages.success(request, "The link is revoked, and those who joined by it are out.")
    elif "group" in request.POST:
        may_share = _main_campaign(request, campaign) is not None
        campaign.shared_with_group = may_share and request.POST["group"] == "share"
        campaign.save(update_fields=["shared_with_group"])
        if campaign.side_quest_of:
            recording.touch(campaign.side_quest_of)
    else:
        sharing.remove(campaign.members.filter(pk=tidy(request.POST.get("remove", ""))))
    return redirect("campaigns:share", campaign.pk)


@require_POST
def leave(request: HttpRequest, campaign_id: str) -> HttpResponse:
    access = sharing.access(guests.viewer(request), campaign_id)
    access.campaign.members.filter(user=access.user).delete()
    return redirect("campaigns:index")


@require_POST
def rename(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = _owned(request, campaign_id)
    recording.rename(campaign, request.POST.get("name", ""))
    return redirect(campaign)


@require_POST
def set_deleted(request: HttpRequest, campaign_id: str, deleted: bool) -> HttpResponse:
    campaign = _owned(request, campaign_id, deleted=True)
    recording.set_deleted(campaign, deleted)
    if deleted:
        messages.success(request, f"Deleted {campaign.name}. You can restore it from Deleted.")
    return redirect("campaigns:index" if deleted else campaign)


@require_safe
def export(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = sharing.access(guests.viewer(request), campaign_id).campaign
    content = msgspec.json.encode(exports.export(campaign))
    if len(content) < limits.MB:  # indents could push a large one past what an import takes
        content = msgspec.json.format(content)
    return download(content + b"\n", campaign.name, "json", "application/json")
