from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from cardsite.text import tidy, tidy_lines
from rules.imports.card_sheets import LARGEST_NUMBER
from rules.library import all_games, get_game
from rules.one_offs.finding import is_one_off
from rules.one_offs.models import OneOff
from rules.one_offs.storing import search_words


class _OneOffForm(forms.ModelForm[OneOff]):
    cost = forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER, required=False)

    def clean_faction(self) -> str:
        slug: str = self.cleaned_data["faction"].lower()
        if slug not in (factions := get_game(self.instance.game_id).factions):
            raise forms.ValidationError(f"Give one of: {', '.join(factions)}.")
        return slug

    def clean_stats(self) -> dict[str, int]:
        keys = [stat.key for stat in get_game(self.instance.game_id).spec.stats]
        stats = self.cleaned_data["stats"] or {}
        if not isinstance(stats, dict) or not all(
            key in keys and type(value) is int and 0 <= value <= LARGEST_NUMBER
            for key, value in stats.items()
        ):
            raise forms.ValidationError(f"Give whole numbers, by these keys: {', '.join(keys)}.")
        return stats

    def clean_text(self) -> str:
        return tidy_lines(self.cleaned_data["text"])

    def clean_footer(self) -> str:
        return tidy_lines(self.cleaned_data["footer"])


@admin.register(OneOff)
class OneOffAdmin(admin.ModelAdmin[OneOff]):
    """There may be millions, so it neither sorts them nor searches their text."""

    form = _OneOffForm
    list_display = ("code", "name", "faction", "banned", "status")
    list_filter = ("banned",)
    search_fields = ("code",)
    search_help_text = "A card's code, or part of its name."
    sortable_by = ()
    show_full_result_count = False
    readonly_fields = ("game", "code", "status", "status_date")
    fieldsets = (
        (None, {"fields": ("game", "code", "name")}),
        ("Bans", {"fields": ("banned", "status", "status_date")}),
        ("Facts", {"fields": ("faction", "cost", "stats", "text", "footer")}),
    )
    actions = ("ban", "lift_bans")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # they come in by import, or from the card service

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[OneOff], search_term: str
    ) -> tuple[QuerySet[OneOff], bool]:
        term = tidy(search_term)
        for game in all_games().values():
            card = game.catalogue.find(term) if game.plugin.serial_rarity else None
            if card and is_one_off(game, card):
                return queryset.filter(game=game.slug, key=game.plugin.card_key(term)), False
        return queryset.filter(name__icontains=term) if term else queryset, False

    def view_on_site(self, obj: OneOff) -> str:
        return get_game(obj.game_id).card_url(obj.code)

    def save_model(self, request: HttpRequest, obj: OneOff, form: Any, change: bool) -> None:
        edited = (name for name in form.changed_data if name != "banned")
        obj.is_edited |= any(getattr(obj, name) != form.initial[name] for name in edited)
        obj.words = search_words(obj)
        super().save_model(request, obj, form, change)

    @admin.action(description="Ban the selected cards", permissions=["change"])
    def ban(self, request: HttpRequest, cards: QuerySet[OneOff]) -> None:
        self.message_user(request, f"Cards banned: {cards.update(banned=True)}.")

    @admin.action(description="Lift this site's bans on them", permissions=["change"])
    def lift_bans(self, request: HttpRequest, cards: QuerySet[OneOff]) -> None:
        self.message_user(
            request, f"Bans lifted: {cards.filter(banned=True).update(banned=False)}."
        )
