from django.db import transaction
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardsite.accounts import rates
from cardsite.accounts.models import ApiToken, User
from cardsite.api import PublicView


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
