import hashlib
import re
import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models

from cardsite import limits
from cardsite.ids import new_id


class User(AbstractUser):
    """A member, or a guest: someone who has made something without signing up."""

    is_guest = models.BooleanField(default=False)

    @classmethod
    def create_guest(cls) -> "User":
        guest = cls(username=f"guest-{new_id()}", is_guest=True)
        guest.set_unusable_password()
        guest.save()
        return guest

    @classmethod
    def members_named(cls, name: str) -> models.QuerySet["User"]:
        """In any case. SQLite, and PostgreSQL in the C locale, know only ASCII's by themselves."""
        cases = ("|".join(map(re.escape, {each, each.lower(), each.upper()})) for each in name)
        pattern = "".join(f"(?:{each})" for each in cases)
        return cls.objects.filter(is_guest=False, username__regex=f"^{pattern}$")

    @property
    def public_name(self) -> str:
        return "a guest" if self.is_guest else self.username


class ApiToken(models.Model):
    """Only a digest is stored, so a key is shown once."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(key: str) -> str:
        return hashlib.sha256(key.encode()).hexdigest()

    @classmethod
    def issue(cls, owner: User, name: str) -> str:
        key = secrets.token_hex(20)
        cls.objects.create(owner=owner, name=name, digest=cls.digest_of(key))
        return key


class RateWindow(models.Model):
    """Requests of one kind from one address in one window. In the database, so workers share it."""

    key = models.CharField(max_length=150, primary_key=True)
    ends = models.BigIntegerField(db_index=True)
    count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key
