"""Starting an event, and running its rounds. Pages and the API both call these."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone
from msgspec.structs import asdict, replace

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import tidy
from decks.allowances import fixed_cards
from decks.validation import check_format, default_format
from events import entries, pairing, recording
from events.access import Access, hosts_events
from events.entries import ORGANISER, EventError, Outcome, Settings
from events.models import Event
from events.recording import writing
from events.state import State
from rules.library import GameContent


class StaleError(EventError):
    pass


def usual_settings(game: GameContent) -> Settings:
    """Where everyone starts with the same cards, there is no list to ask for."""
    slug = default_format(game)
    return Settings(format=slug, decklists=not fixed_cards(game, slug))


def start(owner: User, game: GameContent, name: str, chosen: dict[str, Any]) -> Event:
    if not hosts_events(game):
        raise EventError(f"{game.name} has no two-player matches, so it has no events.")
    settings = _settings(game, usual_settings(game), chosen)
    state = State([entries.Written(entries.Configure(settings), timezone.now())])
    name = tidy(name)[: limits.NAME_LENGTH] or f"{game.name} tournament"
    return recording.create(Event(owner=owner, game_id=game.slug, name=name), state)


def configure(access: Access, name: str, chosen: dict[str, Any]) -> None:
    access.require_organiser()
    with writing(access) as at:
        settings = _settings(at.game, at.state.settings, chosen)
        if settings != at.state.settings:
            at.append(entries.Configure(settings))
        at.event.name = tidy(name)[: limits.NAME_LENGTH] or at.event.name
        at.has_changed = True


def _settings(game: GameContent, old: Settings, chosen: dict[str, Any]) -> Settings:
    """Raises `EventError` or `UnknownFormatError`."""
    fields = asdict(old)
    fields |= {name: chosen[name] for name in fields if name in chosen}
    if "format" in chosen:
        fields["format"] = check_format(game, chosen["format"] or "")
    settings: Settings = entries.read(fields, Settings)
    return settings


def pair(
    access: Access, version: int | None = None, number: int | None = None, extra: bool = False
) -> None:
    """Pairs the next round, if the event is still at `version` and that round is `number`.

    With `extra`, it is one more Swiss round than was planned.
    """
    access.require_organiser()
    with writing(access) as at:
        state = at.state
        if version is not None and version != at.event.version:
            raise StaleError("The event has changed since you saw it. Look again, then retry.")
        if number is not None and number != len(state.rounds) + 1:
            raise StaleError("Nothing was paired, since the rounds have changed. Look again.")
        if state.finished:
            raise EventError("The event has finished.")
        if extra and state.planned_rounds == len(state.rounds) < entries.MOST_ROUNDS:
            at.append(entries.Configure(replace(state.settings, rounds=len(state.rounds) + 1)))
        at.append(pairing.next_round(state, at.event.seed))


def report(
    access: Access, number: int, table: int, outcome: Outcome | None, players: Sequence[int] = ()
) -> None:
    """`players` are those whom the sender saw at the table, which a swap may have changed."""
    with writing(access) as at:
        found = at.state.round(number).table(table)
        if players and set(players) != set(found.players):
            raise EventError("The pairings have changed, so that result wasn't saved. Look again.")
        if at.is_organiser:
            by, is_known = ORGANISER, found.is_ruled and outcome == found.counted
        elif own := set(at.own) & set(found.players):
            by = min(own)
            is_known = outcome == found.reports.get(by)
            is_known |= bool(found.is_ruled and outcome and outcome.agrees_with(found.counted))
        else:
            raise PermissionDenied("You may report only your own table's result.")
        if not is_known and not (found.is_bye and outcome == found.result):
            at.append(entries.Report(number, table, outcome), by)


def act(access: Access, action: entries.Action) -> None:
    """A player may drop, and take that back. All else is the organiser's."""
    with writing(access) as at:
        by = ORGANISER
        if not at.is_organiser:
            if not isinstance(action, entries.Drop | entries.Return) or action.player not in at.own:
                raise PermissionDenied("Only the event's organiser may do that.")
            by = action.player
            if at.state.dropped.get(by) == ORGANISER:
                raise PermissionDenied("The organiser dropped you. Ask them to bring you back.")
        at.append(action, by)
        if isinstance(action, entries.Remove):
            at.event.players.filter(number=action.player).delete()


def set_deleted(user: User | None, event_id: str, deleted: bool) -> None:
    event = Event.objects.owned_by(user).filter(pk=tidy(event_id)).first()
    if event is None:
        raise Http404("There is no such event, or you aren't its organiser.")
    with writing(Access(event, user)) as at:
        at.event.deleted = timezone.now() if deleted else None
        at.has_changed = True
