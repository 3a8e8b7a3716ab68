from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from cardsite.accounts.models import ApiToken, User

_MOST_SPELLINGS = 4  # each costs a password hash


class Backend(ModelBackend):
    """Names in any case. Stored sessions name this class, so it must keep its path."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        """Stored names may differ only by case. Then the exact one comes first, and any other
        counts only if it alone has this password."""
        check = super().authenticate
        if (user := check(request, username, password, **kwargs)) or not username:
            return user
        others = User.members_named(username).exclude(username=username)[:_MOST_SPELLINGS]
        fitting = [each for each in others if check(request, each.username, password)]
        return fitting[0] if len(fitting) == 1 else None


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        try:
            return User.objects.get(tokens__digest=ApiToken.digest_of(key), is_active=True), None
        except User.DoesNotExist:
            raise AuthenticationFailed("This token is unknown or has been revoked.") from None
