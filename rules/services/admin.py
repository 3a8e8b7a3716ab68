"""One page on which the owner turns services on, and sees how they are answering."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from games.services import Service
from rules.library import GameContent, all_games
from rules.services import switches
from rules.services.models import ServiceState


class _Row(NamedTuple):
    game: GameContent
    kind: str
    service: Service
    address: str  # while it is on
    set_by: str
    variable: str
    state: ServiceState | None
    bans: ServiceState | None

    @property
    def name(self) -> str:
        return f"{self.game.slug}.{self.kind}"


@admin.register(ServiceState)
class ServicesAdmin(admin.ModelAdmin[ServiceState]):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="services_servicestate_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        rows = _rows()
        free = [row for row in rows if not row.set_by]
        if request.method == "POST":
            for row in free:
                switches.switch(row.game, row.kind, row.name in request.POST.getlist("on"))
            self.message_user(request, "Saved. It applies at once, with no restart.")
            return redirect("admin:services_servicestate_changelist")
        context = {"title": "Community services", "rows": rows, "can_save": bool(free)}
        return render(
            request, "services/admin.html", self.admin_site.each_context(request) | context
        )


def _rows() -> list[_Row]:
    states = {(each.game_id, each.kind): each for each in ServiceState.objects.all()}
    return [
        _Row(
            game,
            kind,
            service,
            address=switches.address(game, kind),
            set_by=switches.set_by(game, kind),
            variable=switches.variable(game, kind),
            state=states.get((game.slug, kind)),
            bans=states.get((game.slug, "bans")) if kind == "cards" else None,
        )
        for game in all_games().values()
        for kind in switches.KINDS
        if (service := switches.declared(game, kind))
    ]
