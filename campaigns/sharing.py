"""Who may see and change a campaign."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from campaigns import log
from campaigns.models import Campaign, FormerMember, Link, Member, Role
from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import tidy
from rules.library import GameContent, get_game

OWNER = "owner"


class RemovedError(Http404):
    """The campaign was shared with this user, and no longer is."""


@dataclass
class Access:
    """A campaign, as one user may use it."""

    campaign: Campaign
    user: User
    role: str
    name: str = ""  # given on joining
    through_group: bool = False  # of the campaign that this is a side quest of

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
        found = _as_member(campaign, user)
        if found and needs == OWNER:
            raise PermissionDenied("Only the campaign's owner may do that.")
        if found and needs == Role.EDIT and not found.can_edit:
            raise PermissionDenied("You may only view this campaign. Ask for its edit link.")
        if found:
            return found
        groups = [campaign.pk, *[campaign.side_quest_of_id] * campaign.shared_with_group]
        if FormerMember.objects.filter(user=user, campaign__in=groups).exists():
            raise RemovedError(
                "The campaign's owner has removed you, or revoked the link that you joined by. "
                "What you wrote stays in its log. Ask for a new link to come back."
            )
    elif user and campaign and campaign.owner_id != user.pk and _as_member(campaign, user):
        raise RemovedError("The campaign's owner has deleted it. They can restore it.")
    raise Http404("There is no such campaign, or it isn't shared with you.")


def _as_member(campaign: Campaign, user: User) -> Access | None:
    """By the campaign's own link or through its group, whichever allows more."""
    mine = Member.objects.filter(user=user).values_list("link__role", "name")
    found = [Access(campaign, user, *row) for row in mine.filter(campaign=campaign)]
    main = campaign.side_quest_of if campaign.shared_with_group else None
    if main and not main.deleted:
        rows = [(Role.EDIT.value, "")] if main.owner_id == user.pk else mine.filter(campaign=main)
        found += [Access(campaign, user, role, name, through_group=True) for role, name in rows]
    return max(found, key=lambda each: each.can_edit, default=None)


def offer(campaign: Campaign, role: str) -> Link:
    return Link.objects.get_or_create(campaign=campaign, role=role)[0]


def revoke(campaign: Campaign, role: str) -> None:
    """Ends the link, and the access of all who joined by it."""
    with transaction.atomic():
        for link in campaign.links.select_for_update().filter(role=role):
            remove(link.members.all())
            link.delete()


@transaction.atomic
def remove(members: QuerySet[Member]) -> None:
    FormerMember.objects.bulk_create(
        FormerMember(campaign_id=each.campaign_id, user_id=each.user_id) for each in members
    )
    members.delete()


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
        link.campaign.former_members.filter(user=user).delete()


def merge_memberships(guest: User, member: User, **signal: Any) -> None:
    """Where both have joined one campaign, the larger role stays."""
    for each in Member.objects.filter(user=guest).select_related("link__campaign"):
        join(each.link, member, each.name)
        each.delete()
    Member.objects.filter(user=member, campaign__owner=guest).delete()
