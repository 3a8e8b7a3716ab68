"""Who may see and change a campaign."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from campaigns import log
from campaigns.models import Campaign, Link, Member, Role
from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import tidy
from rules.library import GameContent, get_game

OWNER = "owner"


@dataclass
class Access:
    """A campaign, as one user may use it."""

    campaign: Campaign
    user: User
    role: str
    name: str = ""  # given on joining

    @property
    def is_owner(self) -> bool:
        return self.role == OWNER

    @property
    def can_edit(self) -> bool:
        return self.role != Role.VIEW

    @property
    def signature(self) -> str:
        return self.name or ("" if self.user.is_guest else self.user.username)

    @cached_property
    def game(self) -> GameContent:
        return get_game(self.campaign.game_id)

    @property
    def log(self) -> log.Log:
        return log.load(self.game, self.campaign)


def access(
    user: User | None, campaign_id: str, needs: str = Role.VIEW, deleted: bool = False
) -> Access:
    """A 404 for outsiders and a 403 for too small a role. Only its owner finds a `deleted` one."""
    campaign = Campaign.objects.filter(pk=tidy(campaign_id)).first() if user else None
    if user and campaign and campaign.owner_id == user.pk and (deleted or not campaign.deleted):
        return Access(campaign, user, OWNER)
    if user and campaign and not campaign.deleted:
        for role, name in campaign.members.filter(user=user).values_list("link__role", "name"):
            if needs == OWNER:
                raise PermissionDenied("Only the campaign's owner may do that.")
            if needs == Role.EDIT and role == Role.VIEW:
                raise PermissionDenied("You may only view this campaign. Ask for its edit link.")
            return Access(campaign, user, role, name)
    raise Http404("There is no such campaign, or it isn't shared with you.")


def offer(campaign: Campaign, role: str) -> Link:
    return Link.objects.get_or_create(campaign=campaign, role=role)[0]


def revoke(campaign: Campaign, role: str) -> None:
    """Ends the link, and the access of all who joined by it."""
    with transaction.atomic():
        for link in campaign.links.select_for_update().filter(role=role):
            link.delete()


def find_link(key: str) -> Link:
    links = Link.objects.select_related("campaign").filter(campaign__deleted__isnull=True)
    link = links.filter(key=tidy(key)).first()
    if link is None:
        raise Http404("This link has been revoked, or is mistyped. Ask for a new one.")
    return link


@transaction.atomic
def join(link: Link, user: User, name: str = "") -> None:
    """A link to view never takes away the right to edit."""
    if not Link.objects.select_for_update().filter(pk=link.pk):
        raise Http404("This link has just been revoked.")
    if link.campaign.owner_id != user.pk:
        member, _ = Member.objects.get_or_create(
            campaign=link.campaign, user=user, defaults={"link": link}
        )
        member.name = tidy(name)[: limits.NAME_LENGTH] or member.name
        if link.role == Role.EDIT:
            member.link = link
        member.save()


def merge_memberships(guest: User, member: User, **signal: Any) -> None:
    """Where both have joined one campaign, the larger role stays."""
    for each in Member.objects.filter(user=guest).select_related("link__campaign"):
        join(each.link, member, each.name)
        each.delete()
    Member.objects.filter(user=member, campaign__owner=guest).delete()
