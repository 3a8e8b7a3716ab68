"""What the API says of an event."""

from typing import Any

from django.urls import reverse

from companions import tables
from events import showing
from events.access import Access
from events.entries import Outcome
from events.models import Event
from events.rounds import Pairing


def summary(event: Event) -> dict[str, Any]:
    shown = {name: getattr(event, name) for name in ("name", "version", "headline", "updated")}
    return {"id": event.pk, "game": event.game_id, "url": event.get_absolute_url(), **shown}


def whole(access: Access) -> dict[str, Any]:
    event, state, names, legal = access.event, access.state, access.names, access.legality()
    clock = showing.round_clock(access, tables.now())
    organisers = {
        "key": event.key,
        "join_url": reverse("events:join", args=[event.key]),
        "screen_url": reverse("events:screen", args=[event.screen_key]),
    }
    return {
        **summary(event),
        **(organisers if access.is_organiser else {}),
        "you": access.you,
        "format": state.settings.format,
        "settings": state.settings,
        "planned_rounds": state.planned_rounds,
        "finished": state.finished,
        "lists_open": state.lists_open,
        "clock": clock and {name: clock[name] for name in ("left", "at", "running")},
        "players": [
            {"id": n, "name": names[n], "legal": legal.get(n), "dropped": n in state.dropped}
            for n in state.players
        ],
        "rounds": [
            {
                "number": r.number,
                "name": r.name,
                "cut": r.is_cut,
                "tables": [*map(_table, r.tables)],
            }
            for r in state.rounds
        ],
        "standings": showing.standings(access),
        "leaders": showing.leaders(access),
    }


def _table(table: Pairing) -> dict[str, Any]:
    result = table.result or Outcome()
    return {
        "number": table.number,
        "players": table.players,
        "winner": result.winner,
        "finished": table.result is not None,
        "games": result.games,
        "lost": result.lost,
        "status": table.status,
        "reports": [
            {"player": player, "winner": said.winner, "games": said.games}
            for player, said in table.reports.items()
        ],
    }


def decklist(access: Access, number: int) -> dict[str, Any]:
    player, found = access.player(number), access.lists([number]).get(number)
    return {
        "id": number,
        "name": player.name,
        "frozen": number in access.state.frozen,
        "cards": found.cards if found else [],
        "verdict": found.verdict if found else None,
        **({"key": player.key} if access.is_organiser else {}),
    }
