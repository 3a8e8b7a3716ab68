"""Which of a game's services are on, and at what address. All are off until the owner says so."""

import os
import re
from dataclasses import dataclass
from urllib.parse import quote

from django.db import transaction

from cardsite import environment
from games.cards import CardFacts
from games.services import ART_GIVES, ART_IS_SENT, ArtService, Service
from rules.library import GameContent
from rules.models import Game
from rules.services.models import ServiceState

KINDS = ("cards", "decks", "art")
# Strict, because the art's origin goes into the content policy.
_ADDRESS = re.compile(r"(https?://(?:[A-Za-z0-9._-]+|\[[0-9a-fA-F:]+\])(?::[0-9]{1,5})?)(/[!-~]*)?")


@dataclass
class _PackArt:
    """The `art_url` of a game that is data alone."""

    url: str
    pattern: str
    gives: str = ART_GIVES
    is_sent: str = ART_IS_SENT

    def path(self, card: CardFacts, language: str) -> str:
        return re.sub(
            r"\{(code|name|set)\}", lambda found: quote(getattr(card, found[1]), ""), self.pattern
        )


def declared(game: GameContent, kind: str) -> Service | None:
    service: Service | None = getattr(game.plugin.services, kind)
    return art_service(game) if kind == "art" else service


def art_service(game: GameContent) -> ArtService | None:
    if game.plugin.services.art or not game.spec.art_url:
        return game.plugin.services.art
    host = origin(game.spec.art_url)
    return _PackArt(host, game.spec.art_url.removeprefix(host))


def variable(game: GameContent, kind: str) -> str:
    """The setting that gives one service another address, and turns it on."""
    return f"CARDSITE_{game.slug}_{kind}_URL".upper().replace("-", "_")


def origin(url: str) -> str:
    """Its scheme, host and port; nothing if it is not a web address."""
    found = _ADDRESS.fullmatch(url)
    return found[1] if found else ""


def set_by(game: GameContent, kind: str) -> str:
    """The setting that turns this service on whatever the admin says, if there is one."""
    if os.environ.get(variable(game, kind), "").strip():
        return variable(game, kind)
    return "CARDSITE_ONLINE" if environment.flag("CARDSITE_ONLINE") else ""


def address(game: GameContent, kind: str) -> str:
    """The service's base address, or nothing while it is off. One query a revision."""
    service = declared(game, kind)
    if service is None or not (set_by(game, kind) or kind in game.keep(_switched_on)):
        return ""
    url = os.environ.get(variable(game, kind), "").strip() or service.url
    return url.rstrip("/") if origin(url) else ""


@transaction.atomic
def switch(game: GameContent, kind: str, is_on: bool) -> None:
    """Workers learn of it as they do of any change to the game."""
    state, _ = ServiceState.objects.get_or_create(game_id=game.slug, kind=kind)
    if state.is_on != is_on:
        fresh = {"failures": 0, "fault": "", "quiet_until": None}
        ServiceState.objects.filter(pk=state.pk).update(is_on=is_on, **fresh)
        Game.touch(game.slug)


def how_to_turn_on(game: GameContent) -> list[str]:
    """Lines for a terminal: each service, whether it is on, and what is then sent where."""
    services = {kind: each for kind in KINDS if (each := declared(game, kind))}
    if not services:
        return []
    lines = [f"{game.name}'s community services:"]
    for kind, each in services.items():
        url = address(game, kind)
        state = "on" if url else "off"
        lines.append(f"- {each.gives} ({state}), from {url or each.url}. {each.is_sent}")
    if not all(address(game, kind) for kind in services):
        lines.append(
            "To turn them on, start the site with CARDSITE_ONLINE=1, "
            "or tick them under Community services in the admin."
        )
    return lines


def _switched_on(game: GameContent) -> frozenset[str]:
    rows = ServiceState.objects.filter(game=game.slug, is_on=True)
    return frozenset(rows.values_list("kind", flat=True))
