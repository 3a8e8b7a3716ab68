from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from rules.models import Card, CardRuling, Faction, Game, Printing, Rule, Term


class ContentAdmin(admin.ModelAdmin[Any]):
    """Changes in bulk skip `save`, so they tell the workers here."""

    list_filter: Any = ("game",)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        games = set(queryset.values_list("game", flat=True))
        super().delete_queryset(request, queryset)
        for slug in games:
            Game.touch(slug)


class FromFiles(admin.ModelAdmin[Any]):
    """The game's files are the source of truth, and would overwrite an edit."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Game)
class GameAdmin(FromFiles):
    list_display = fields = ("name", "slug")


@admin.register(Faction)
class FactionAdmin(ContentAdmin):
    list_display = ("name", "game", "colour", "neutral")


class CardForm(forms.ModelForm[Card]):
    def clean_stats(self) -> dict[str, int]:
        stats = self.cleaned_data["stats"] or {}
        if not isinstance(stats, dict) or any(type(value) is not int for value in stats.values()):
            raise forms.ValidationError('Give whole numbers by name, as in {"forest": 2}.')
        return stats

    def clean_subtypes(self) -> list[str]:
        subtypes = self.cleaned_data["subtypes"] or []
        if not isinstance(subtypes, list) or not all(isinstance(each, str) for each in subtypes):
            raise forms.ValidationError('Give a list of words, as in ["Robot"].')
        return subtypes


class PrintingInline(admin.TabularInline[Printing, Card]):
    model = Printing
    fields = readonly_fields = ("code", "set_name", "variant", "number")
    max_num, can_delete = 0, False


@admin.register(Card)
class CardAdmin(ContentAdmin):
    form = CardForm
    list_display = (
        "name",
        "code",
        "faction",
        "type",
        "rarity",
        "status",
        "banned",
        "uniques_banned",
    )
    list_filter = ("game", "banned", "uniques_banned", "status", "origin", "rarity", "faction")
    list_select_related = ("faction",)
    search_fields = ("name", "code")
    readonly_fields = ("game", "code", "origin", "status", "status_date")
    fieldsets = (
        (None, {"fields": ("game", "code", "name", "origin")}),
        ("Bans", {"fields": ("banned", "uniques_banned", "status", "status_date")}),
        ("Facts", {"fields": ("faction", "type", "rarity", "cost", "stats", "subtypes")}),
        ("Text", {"fields": ("text", "footer", "note")}),
    )
    inlines = (PrintingInline,)
    actions = ("ban", "ban_uniques", "lift_bans")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # cards come in by import

    @admin.action(description="Ban the selected cards", permissions=["change"])
    def ban(self, request: HttpRequest, cards: QuerySet[Card]) -> None:
        self.set_bans(request, cards, banned=True)

    @admin.action(description="Ban all Uniques of their families", permissions=["change"])
    def ban_uniques(self, request: HttpRequest, cards: QuerySet[Card]) -> None:
        self.set_bans(request, cards, uniques_banned=True)

    @admin.action(description="Lift this site's bans on them", permissions=["change"])
    def lift_bans(self, request: HttpRequest, cards: QuerySet[Card]) -> None:
        self.set_bans(request, cards, banned=False, uniques_banned=False)

    def set_bans(self, request: HttpRequest, cards: QuerySet[Card], **bans: bool) -> None:
        games = set(cards.values_list("game", flat=True))
        changed = cards.update(**bans)
        for slug in games:
            Game.touch(slug)
        self.message_user(request, f"Cards changed: {changed}. Every deck's verdict follows.")


@admin.register(Printing)
class PrintingAdmin(ContentAdmin, FromFiles):
    list_display = ("code", "card", "set_name", "variant")
    list_filter = ("game", "set")
    search_fields = ("code", "card__name")


@admin.register(CardRuling)
class CardRulingAdmin(ContentAdmin):
    list_display = ("question", "card")
    search_fields = ("question", "answer", "card__name")
    autocomplete_fields = ("card",)
    exclude = ("game",)

    def save_model(self, request: HttpRequest, obj: CardRuling, form: Any, change: bool) -> None:
        obj.game_id = obj.card.game_id
        super().save_model(request, obj, form, change)


@admin.register(Rule)
class RuleAdmin(ContentAdmin, FromFiles):
    list_display = ("title", "number", "slug", "game")
    search_fields = ("title", "slug", "body")


@admin.register(Term)
class TermAdmin(ContentAdmin, FromFiles):
    list_display = ("name", "definition", "game")
    search_fields = ("name", "definition")
