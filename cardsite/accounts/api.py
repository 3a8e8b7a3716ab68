from typing import Any

from django.db import transaction
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite.accounts import personal_data, rates
from cardsite.accounts.forms import CONFIRMATION, DeletionForm
from cardsite.accounts.models import ApiToken, User
from cardsite.api import PublicView, View


class GuestsView(PublicView):
    @extend_schema(
        request=None,
        responses={201: inline_serializer("Guest", {"token": serializers.CharField()})},
    )
    def post(self, request: Request) -> Response:
        """Makes a guest, and gives the token with which it writes."""
        rates.spend(request, "guest")
        with transaction.atomic():
            return Response({"token": ApiToken.issue(User.create_guest(), "Guest token")}, 201)


class AccountSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    email = serializers.CharField(allow_blank=True)
    is_guest = serializers.BooleanField()
    joined = serializers.DateTimeField()
    last_sign_in = serializers.DateTimeField(allow_null=True)


class AccountDeletionSerializer(serializers.Serializer[Any]):
    confirm = serializers.CharField(help_text=f"The word `{CONFIRMATION}`.")
    password = serializers.CharField(
        required=False, trim_whitespace=False, help_text="A member's password. A guest has none."
    )


class OwnView(View):
    permission_classes = (IsAuthenticated,)


class AccountView(OwnView):
    @extend_schema(responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        """Who you are."""
        return Response(personal_data.profile(self.user))


class DownloadView(OwnView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """All your data, as a zip. Its decks, collections and campaigns can be imported again."""
        rates.spend(request, "download")
        return personal_data.download(self.user)


class DeletionView(OwnView):
    @extend_schema(
        request=AccountDeletionSerializer,
        responses={204: None, 400: OpenApiResponse(description="What is wrong, by field.")},
    )
    def post(self, request: Request) -> Response:
        """Deletes your account and all that you made, for good."""
        form = DeletionForm(self.user, self.read(AccountDeletionSerializer))
        if not rates.try_password(request, form):
            return Response({field: list(errors) for field, errors in form.errors.items()}, 400)
        personal_data.delete_account(self.user)
        return Response(status=204)
