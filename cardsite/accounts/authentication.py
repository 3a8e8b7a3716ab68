from django.contrib.auth.backends import ModelBackend
from django.db import connection
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from cardsite import rows
from cardsite.accounts.models import ApiToken, User


class Backend(ModelBackend):
    """Stored sessions name this class, so it must keep its path."""

    def get_user(self, user_id: int) -> User | None:
        user = rows.read(User, user_id)
        return user if user and user.is_active else None


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        with connection.cursor() as cursor:
            query = "SELECT owner_id FROM accounts_apitoken WHERE digest = %s"
            cursor.execute(query, [ApiToken.digest_of(key)])
            token = cursor.fetchone()
        if user := token and Backend().get_user(token[0]):
            return user, None
        raise AuthenticationFailed("This token is unknown or has been revoked.")
