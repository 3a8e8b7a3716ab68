"""Adds a finished event's results to a league."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns import recording, sharing
from campaigns.entries import EntryError
from campaigns.models import Campaign, Member, Role
from cardsite.text import fold
from events.access import Access
from events.entries import EventError
from events.recording import writing
from games.campaigns import League


def choices(access: Access) -> QuerySet[Campaign]:
    slugs = [slug for slug, each in access.game.campaigns.items() if isinstance(each, League)]
    edited = Member.objects.filter(user=access.user, link__role=Role.EDIT).values("campaign")
    mine = Campaign.objects.live().filter(Q(owner=access.user) | Q(pk__in=edited))
    return mine.filter(game=access.game.slug, definition__in=slugs).order_by("-updated")


def added_to(access: Access) -> Campaign | None:
    league = access.event.league
    return league if league and not league.deleted else None


def add(access: Access, league_id: str = "") -> Campaign:
    """All or nothing, and once. With no id it starts a league. Raises `EventError`."""
    access.require_organiser()
    with writing(access) as at:
        if not at.state.finished:
            raise EventError("Finish the event before you add it to a league.")
        if known := added_to(at):
            raise EventError(f"The results are in {known.name} already.")
        try:
            at.event.league = league = _record(at, league_id or _new_league(at).pk)
        except (EntryError, recording.StaleError) as error:
            raise EventError(f"Nothing was added. {error}") from error
        at.has_changed = True
    return league


def _new_league(at: Access) -> Campaign:
    names = [at.names[player] for player in sorted(at.state.paired)]
    fresh = recording.blank(at.game, "league", names)
    return recording.create(fresh, at.event.owner, f"{at.game.name} league")


def _record(at: Access, league_id: str) -> Campaign:
    league = sharing.access(at.user, league_id, Role.EDIT)
    log = league.log
    if league.campaign.game_id != at.game.slug or log.tracker.kind != "league":
        raise EntryError(f"{league.campaign.name} isn't a league for {at.game.name}.")
    finished = next(each.made for each in reversed(at.state.log) if each.body.kind == "finish")
    day = {"date": timezone.localdate(finished).isoformat()}
    new = (day | each for each in _entries(at, log.progress["standings"]))
    recording.store(league.campaign, recording.rehearse_many(log, new, league.signature))
    return league.campaign


def _entries(at: Access, standings: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A bye is no game, so it is left out. So are the leaders, while lists are secret."""
    names, state = at.names, at.state
    rows = {fold(row["player"]): row for row in standings}
    members = {name for name, row in rows.items() if not row["has_left"]}
    decks = at.lists(state.paired) if state.lists_open else {}
    leaders = {player: each.leader for player, each in decks.items() if each.leader}
    yield {"kind": "note", "text": f"The results of {at.event.name} follow."}
    for player in sorted(state.paired):
        if fold(names[player]) not in members:
            yield {"kind": "player", "name": names[player]}
        if player in leaders:
            yield {"kind": "deck", "player": names[player], "name": leaders[player]}
    for played in state.rounds:
        for table in played.tables:
            if result := table.counted:
                yield {
                    "kind": "result",
                    "players": [names[player] for player in table.players],
                    "winners": [names[result.winner]] if result.winner else [],
                    "note": f"{at.event.name}: {played.name}",
                    **({"lost": True} if result.lost else {}),
                }
    # Members go back to the decks that they play in the league.
    for player in leaders:
        if (row := rows.get(fold(names[player]))) and row["deck"]:
            deck = {"name": row["deck"], "deck": row["deck_id"] or ""}
            yield {"kind": "deck", "player": names[player], **deck}
