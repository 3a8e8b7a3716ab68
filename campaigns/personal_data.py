"""Campaigns, for `cardsite.accounts.personal_data`."""

from datetime import timedelta

import msgspec
from django.utils import timezone

from campaigns.exports import export
from campaigns.models import Campaign, FormerMember, Member
from cardsite.accounts.models import User
from cardsite.accounts.personal_data import Files, as_json, file_name

REMOVALS_KEPT_FOR = timedelta(days=180)


def prune() -> dict[str, int]:
    old = FormerMember.objects.filter(removed__lt=timezone.now() - REMOVALS_KEPT_FOR)
    return {"old campaign removal": old.delete()[0]}


def files(user: User) -> Files:
    for campaign in Campaign.objects.owned_by(user).iterator(50):
        folder = "campaigns/deleted" if campaign.deleted else "campaigns"
        # Not indented, so that the largest stays within the limit on imports.
        content = msgspec.json.encode(export(campaign))
        yield f"{folder}/{file_name(campaign.name, campaign.pk)}", content
    for campaign in Campaign.objects.visible_to(user).exclude(owner=user).iterator(50):
        name = file_name(campaign.name, campaign.pk)
        yield f"campaigns/joined/{name}", msgspec.json.encode(export(campaign))
    joined = [
        {"campaign": each.campaign_id, "as": each.name, "role": each.link.role, "on": each.joined}
        for each in Member.objects.filter(user=user).select_related("link")
    ]
    if joined:
        yield "campaigns/joined/memberships.json", as_json(joined)
    if removals := list(FormerMember.objects.filter(user=user).values("campaign", "removed")):
        yield "campaigns/joined/removals.json", as_json(removals)
