"""Decks and collections, for `cardsite.accounts.personal_data`."""

from datetime import timedelta

from django.utils import timezone

from cardsite.accounts.models import User
from cardsite.accounts.personal_data import Files, as_json, file_name
from decks import collection
from decks.contents import Contents
from decks.lists.writing import EXPORTS
from decks.models import CollectionImport, Deck
from rules.library import all_games

DETAILS = ("id", "sharing", "credit", "unread", "created", "updated", "deleted")
_IMPORT_DETAILS = ("made", "summary", "changes", "unread")
IMPORT_DAYS = 30  # for which an import can be undone


def files(user: User) -> Files:
    games = all_games()
    for deck in Deck.objects.owned_by(user).prefetch_related("changes", "snapshots").iterator(50):
        folder, name = "decks/deleted" if deck.deleted else "decks", file_name(deck.name, deck.pk)
        contents = Contents(games[deck.game_id], deck.cards, deck.owner_id)
        yield f"{folder}/{name}", EXPORTS["json"].write(deck, contents)
        yield f"{folder}/history/{name}", as_json(_history(deck))
    for game in games.values():
        if collection.owned(game, user):
            yield f"collections/{game.slug}.csv", collection.export(game, user)
        if recent := list(collection.imports(game, user).values(*_IMPORT_DETAILS)):
            yield f"collections/imports/{game.slug}.json", as_json(recent)


def forget(user: User) -> None:
    """Others' copies stay, without the user's name."""
    by = f" by {user.public_name}"
    for pk, credit in Deck.objects.filter(original__owner=user).values_list("pk", "credit"):
        Deck.objects.filter(pk=pk).update(credit=credit.removesuffix(by))


def prune() -> dict[str, int]:
    old = CollectionImport.objects.filter(made__lt=timezone.now() - timedelta(days=IMPORT_DAYS))
    return {"old collection import": old.delete()[0]}


def _history(deck: Deck) -> dict[str, object]:
    edits = sorted(deck.changes.all(), key=lambda edit: edit.version)
    return {
        **{name: getattr(deck, name) for name in DETAILS},
        "edits": [
            {"version": each.version, "made": each.made, "cards": each.cards, **each.fields}
            for each in edits
        ],
        "versions": [
            {"name": each.name, "made": each.made, "format": each.format, "cards": dict(each.cards)}
            for each in deck.snapshots.all()
        ],
    }
