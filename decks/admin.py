from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from decks.models import Deck


@admin.register(Deck)
class DeckAdmin(admin.ModelAdmin[Deck]):
    """For moderation: the site's owner may unpublish or delete a deck, but not edit it."""

    list_display = ("name", "game", "owner", "sharing", "updated", "deleted")
    list_filter = ("game", "sharing")
    list_select_related = ("game", "owner")
    search_fields = ("name", "=id")
    readonly_fields = ("name", "game", "owner", "format", "cards", "notes", "tags")
    fields = (*readonly_fields, "sharing", "deleted")
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deck]:
        """Ready decks are their game's content, and change with it."""
        return super().get_queryset(request).exclude(owner=None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Deck, form: object, change: bool) -> None:
        obj.save(update_fields=("sharing", "deleted"))
