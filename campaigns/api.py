from typing import IO, Any, cast

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import exports, matches, recording, schema, sharing
from campaigns.entries import EntryError
from campaigns.models import Campaign, Link, Role
from campaigns.sharing import OWNER, Access
from cardsite import limits
from cardsite.accounts import guests, rates
from cardsite.api import BadInput, View
from games.engine.modes import SetupError
from rules.library import all_games


def summary(campaign: Campaign) -> dict[str, Any]:
    return {
        "id": campaign.pk,
        "game": campaign.game_id,
        "campaign": campaign.definition,
        "name": campaign.name,
        "url": campaign.get_absolute_url(),
        "version": campaign.version,
        "headline": campaign.headline,
        "updated": campaign.updated,
        "deleted": campaign.deleted is not None,
    }


def present(access: Access) -> dict[str, Any]:
    log = access.log
    state = {"players": log.tracker.names, "progress": log.progress, "entries": log.entries_json}
    return summary(access.campaign) | {"role": access.role} | state


class CampaignsBase(View):
    def access(self, needs: str = Role.VIEW, deleted: bool = False) -> Access:
        return sharing.access(guests.viewer(self.request), self.kwargs["id"], needs, deleted)

    def handle_exception(self, exc: Exception) -> Response:
        is_refusal = isinstance(exc, EntryError | exports.FileError | SetupError)
        return super().handle_exception(BadInput(str(exc)) if is_refusal else exc)


class CampaignsView(CampaignsBase):
    @extend_schema(
        operation_id="campaigns_list",
        parameters=[OpenApiParameter("deleted", bool, description="Those you can restore.")],
        responses=schema.CampaignSummarySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The campaigns that you own or have joined, latest first."""
        user = guests.viewer(request)
        shown = Campaign.objects.visible_to(user)
        if request.query_params.get("deleted") in ("true", "1"):
            shown = Campaign.objects.owned_by(user).filter(deleted__isnull=False)
        return self.page(shown.order_by("-updated"), summary)

    @extend_schema(request=schema.NewCampaignSerializer, responses={201: schema.CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Starts a campaign."""
        asked, games = self.read(schema.NewCampaignSerializer), all_games()
        if asked["game"] not in games:
            raise BadInput(
                f"There is no game {asked['game']!r}. The games are: {', '.join(games)}."
            )
        fresh = recording.blank(games[asked["game"]], asked["campaign"], asked.get("players", ()))
        campaign = recording.create(fresh, self.user, asked.get("name", ""))
        return Response(present(Access(campaign, self.user, OWNER)), 201)


class CampaignView(CampaignsBase):
    @extend_schema(
        parameters=[OpenApiParameter("version", int, description="Gives 204 if it is current.")],
        responses={200: schema.CampaignSerializer, 204: None},
    )
    def get(self, request: Request, id: str) -> Response:
        """A campaign, with its progress and its entries."""
        access = self.access()
        if request.query_params.get("version") == str(access.campaign.version):
            return Response(status=204)
        return Response(present(access))

    @extend_schema(request=schema.CampaignNameSerializer, responses=schema.CampaignSerializer)
    def patch(self, request: Request, id: str) -> Response:
        """Renames a campaign."""
        access = self.access(OWNER)
        recording.rename(
            access.campaign, self.read(schema.CampaignNameSerializer, True).get("name", "")
        )
        return Response(present(access))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Deletes a campaign. Its owner can restore it."""
        recording.set_deleted(self.access(OWNER).campaign, True)
        return Response(status=204)


class RestoreView(CampaignsBase):
    @extend_schema(request=None, responses=schema.CampaignSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Restores a deleted campaign."""
        access = self.access(OWNER, deleted=True)
        recording.set_deleted(access.campaign, False)
        return Response(present(access))


class EntriesView(CampaignsBase):
    @extend_schema(
        request={"application/json": schema.entry_request()},
        responses={201: schema.CampaignSerializer, 409: schema.StaleCampaignSerializer},
    )
    def post(self, request: Request, id: str) -> Response:
        """Adds an entry, or corrects, takes back or puts back an earlier one."""
        access = self.access(Role.EDIT)
        version = self.read(schema.CampaignVersionSerializer)["version"]
        fields = {name: each for name, each in dict(request.data).items() if name != "version"}
        try:
            recording.append(access.game, access.campaign, version, fields, access.signature)
        except recording.StaleError as error:
            return Response({"detail": str(error), **present(self.access())}, 409)
        return Response(present(access), 201)


class ExportView(CampaignsBase):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: str) -> Response:
        """The whole campaign, as `campaigns/import/` takes it."""
        return Response(exports.export(self.access().campaign))


class FileParser(BaseParser):
    """Leaves the bytes as they are: a saved file may be in any encoding."""

    media_type = "application/json"

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
        return stream.read(limits.CAMPAIGN_FILE_BYTES + 1)


class ImportView(CampaignsBase):
    parser_classes = (FileParser,)

    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: schema.CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Makes a new campaign from an export."""
        rates.spend(request, "costly")
        campaign = exports.Upload(cast(bytes, request.data or b"")).store(self.user)
        return Response(present(Access(campaign, self.user, OWNER)), 201)


class LinksView(CampaignsBase):
    def present(self, link: Link) -> dict[str, str]:
        url = self.request.build_absolute_uri(link.get_absolute_url())
        return {"role": link.role, "key": link.key, "url": url}

    @extend_schema(responses=schema.CampaignLinkSerializer(many=True))
    def get(self, request: Request, id: str) -> Response:
        """The links that let others join."""
        return self.page(self.access(OWNER).campaign.links.order_by("role"), self.present)

    @extend_schema(
        request=schema.NewCampaignLinkSerializer, responses={201: schema.CampaignLinkSerializer}
    )
    def post(self, request: Request, id: str) -> Response:
        """Gives the link to view or to edit, and makes it if there is none."""
        campaign = self.access(OWNER).campaign
        role = self.read(schema.NewCampaignLinkSerializer)["role"]
        return Response(self.present(sharing.offer(campaign, role)), 201)


class LinkView(CampaignsBase):
    @extend_schema(
        parameters=[OpenApiParameter("role", str, "path", enum=Role.values)], responses={204: None}
    )
    def delete(self, request: Request, id: str, role: str) -> Response:
        """Revokes a link, and the access of all who joined by it."""
        if role not in Role.values:
            raise NotFound("A link is to `view` or to `edit`.")
        sharing.revoke(self.access(OWNER).campaign, role)
        return Response(status=204)


class JoinView(CampaignsBase):
    @extend_schema(request=schema.CampaignJoinSerializer, responses=schema.CampaignSerializer)
    def post(self, request: Request) -> Response:
        """Joins a campaign with a link's key."""
        asked = self.read(schema.CampaignJoinSerializer)
        link = sharing.find_link(asked["key"])
        sharing.join(link, self.user, asked.get("name", ""))
        return Response(present(sharing.access(self.user, link.campaign_id)))


class MatchesView(CampaignsBase):
    @extend_schema(responses=schema.CampaignMatchSerializer(many=True))
    def get(self, request: Request, id: str) -> Response:
        """The matches started from this campaign whose result isn't in its log yet."""
        return self.page(matches.offers(self.access()), lambda offer: offer._asdict())

    @extend_schema(
        request=schema.NewCampaignMatchSerializer, responses={201: schema.CampaignMatchSerializer}
    )
    def post(self, request: Request, id: str) -> Response:
        """Starts the match that comes next. Play it through `matches/`."""
        access = self.access(Role.EDIT)
        asked = self.read(schema.NewCampaignMatchSerializer)
        match = matches.start(access, asked.get("choice", ()), asked["bots"], asked["friends"])
        return Response(matches.Offer(match.pk, match.title)._asdict(), 201)
