"""Entered cards, for `cardsite.accounts.personal_data`. They are deleted with their owner."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Exists, OuterRef

from cardsite.accounts.models import User
from cardsite.accounts.personal_data import Files, as_json
from rules.one_offs.models import EnteredCard

_FIELDS = ("game", "code", "name", "faction", "cost", "stats", "text", "footer", "updated")


def files(user: User) -> Files:
    rows = EnteredCard.objects.filter(owner=user).order_by("game", "code").values(*_FIELDS)
    for game, cards in groupby(rows, itemgetter("game")):
        yield f"entered-cards/{game}.json", as_json(list(cards))


def keep_the_newer_entries(guest: User, member: User, **signal: Any) -> None:
    """Of a card that both have entered, the later entry stands."""
    same = EnteredCard.objects.filter(game=OuterRef("game"), key=OuterRef("key"))
    for loser, winner in ((member, guest), (guest, member)):
        newer = same.filter(owner=winner, updated__gte=OuterRef("updated"))
        EnteredCard.objects.filter(Exists(newer), owner=loser).delete()
