from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import PROTECT, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html

from cardsite.text import counted, listed
from games import registry
from games.spec import COLOURS
from rules.admin_forms import CardForm as CardForm
from rules.bans import set_bans
from rules.imports import pages
from rules.imports.originals import keep_edit, restore_originals
from rules.library import get_game
from rules.loading import load_bundled_games
from rules.models import OWNERS_PRECEDENCE, Card, CardRuling, Faction, Game, Printing, Rule, Term

BANS = ("banned", "uniques_banned")


class ContentAdmin(admin.ModelAdmin[Any]):
    """Changes in bulk skip `save`, so they tell the workers here."""

    list_filter: ClassVar[Any] = ("game",)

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


class PartOfGame(FromFiles):
    """Decks and pages link to these, so they go only with their game."""

    list_filter: ClassVar[Any] = ("game",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Game)
class GameAdmin(FromFiles):
    list_display = ("name", "address", "source", "cards")
    fields = readonly_fields = list_display
    ordering = ("name",)
    actions = None
    change_list_template = "admin/imports/change_list.html"

    def get_urls(self) -> list[URLPattern]:
        return [*pages.urls(self.admin_site), *super().get_urls()]

    def address(self, game: Game) -> str:
        return format_html('<a href="{0}">{0}</a>', get_game(game.slug).url)

    def source(self, game: Game) -> str:
        return "Bundled" if game.slug in registry.slugs() else "Pack"

    def cards(self, game: Game) -> str:
        number = counted(len(get_game(game.slug).catalogue.cards), "card")
        url = reverse("admin:rules_card_changelist")
        return format_html('<a href="{}?game__slug__exact={}">{}</a>', url, game.slug, number)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_pack = obj is not None and obj.slug not in registry.slugs()
        return is_pack and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A pack takes its content and its ready decks with it, but nothing that a user made."""
        [game] = objs
        made = (rows.filter(owner__isnull=False) for rows in _protecting(game))
        protected = [
            f"{rows.model._meta.verbose_name_plural.capitalize()} of users: {number:,}"
            for rows in made
            if (number := rows.count())
        ]
        return [f"{game.name}, with its rules, cards and ready decks"], {"games": 1}, (), protected

    @transaction.atomic
    def delete_model(self, request: HttpRequest, obj: Game) -> None:
        for rows in _protecting(obj):
            rows.filter(owner__isnull=True).delete()
        obj.delete()


def _protecting(game: Game) -> list[QuerySet[Any]]:
    relations: Any = Game._meta.related_objects
    return [
        each.related_model.objects.filter(game=game)
        for each in relations
        if each.on_delete is PROTECT
    ]


@admin.register(Faction)
class FactionAdmin(ContentAdmin):
    list_display = ("name", "game", "colour", "neutral")
    fields = ("game", "slug", "name", "colour", "neutral", "position")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("game", "slug") if obj else ()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "colour":
            return forms.ChoiceField(choices=[(each, each.title()) for each in COLOURS])
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class PrintingInline(admin.TabularInline[Printing, Card]):
    model = Printing
    fields = readonly_fields = ("code", "set_name", "variant", "number")
    max_num, can_delete = 0, False


class OwnersPartFilter(admin.SimpleListFilter):
    title, parameter_name = "your changes", "yours"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("added", "Added by you"), ("changed", "Changed by you")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Card]) -> QuerySet[Card]:
        if not self.value():
            return queryset
        yours = queryset.filter(wordings__en__rank__0=OWNERS_PRECEDENCE)
        return yours.filter(original__isnull=self.value() == "added")


@admin.register(Card)
class CardAdmin(ContentAdmin):
    form = CardForm
    list_display = ("name", "bans", "code", "faction", "type", "rarity", "yours")
    list_filter = (
        "game",
        OwnersPartFilter,
        "banned",
        "uniques_banned",
        "status",
        "origin",
        "rarity",
    )
    change_list_template = "admin/imports/change_list.html"
    change_form_template = "admin/imports/card_form.html"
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
    actions = ("ban", "ban_uniques", "lift_bans", "restore")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # cards come in by import

    def bans(self, card: Card) -> str:
        bans = (card.banned and "on this site", card.uniques_banned and "its Uniques", card.status)
        text = ", ".join(ban for ban in bans if ban)
        return text[:1].upper() + text[1:]

    @admin.display(description="By you")
    def yours(self, card: Card) -> str:
        return card.owners_part.capitalize()

    def view_on_site(self, obj: Card) -> str:
        return get_game(obj.game_id).card_url(obj.code)

    def save_model(self, request: HttpRequest, obj: Card, form: Any, change: bool) -> None:
        edited = (name for name in form.changed_data if name not in BANS)
        if any(obj.serializable_value(name) != form.initial[name] for name in edited):
            keep_edit(obj)
            super().save_model(request, obj, form, change)
        else:
            set_bans(Card.objects.filter(pk=obj.pk), **{name: getattr(obj, name) for name in BANS})

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        card = (
            self.get_object(request, object_id)
            if "_restore" in request.POST and object_id
            else None
        )
        if card and self.has_change_permission(request, card):
            self.restore(request, Card.objects.filter(pk=card.pk))
            return redirect(request.get_full_path())
        return super().changeform_view(request, object_id, *args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: Card) -> None:
        self.delete_queryset(request, Card.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Card]) -> None:
        deleted = set(queryset.values_list("game", "key"))
        super().delete_queryset(request, queryset)
        load_bundled_games()
        if back := len(deleted & set(Card.objects.values_list("game", "key"))):
            self.message_user(
                request,
                f"{counted(back, 'card')} came back as bundled, since the game needs its own "
                "cards. To keep one out of decks, ban it.",
                messages.WARNING,
            )

    @admin.action(description="Restore the original cards", permissions=["change"])
    def restore(self, request: HttpRequest, cards: QuerySet[Card]) -> None:
        chosen, restored = cards.count(), restore_originals(cards)
        if restored:
            names = [card.name for card in restored]
            what = listed(names) if len(names) <= 5 else counted(len(names), "card")
            self.message_user(request, f"Restored {what}. Bans stay as they were.")
        if others := chosen - len(restored):
            self.message_user(
                request,
                f"No original is kept of {counted(others, 'card')}. If you changed one from a "
                "catalogue or a pack, import that again to get its original.",
                messages.WARNING,
            )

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
        changed = set_bans(cards, **bans)
        self.message_user(request, f"Cards changed: {changed}. Every deck's verdict follows.")


@admin.register(Printing)
class PrintingAdmin(ContentAdmin, FromFiles):
    list_display = ("code", "card", "set_name", "variant")
    list_filter = ("game", "set")
    list_select_related = ("card",)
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
class RuleAdmin(PartOfGame):
    list_display = ("title", "number", "slug", "game")
    search_fields = ("title", "slug", "body")


@admin.register(Term)
class TermAdmin(PartOfGame):
    list_display = ("name", "definition", "game")
    search_fields = ("name", "definition")
