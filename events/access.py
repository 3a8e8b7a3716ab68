"""An event as one visitor may see it. `Access.lists` is the only way out for a list."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404

from cardsite.accounts.models import User
from cardsite.text import tidy
from companions import hosting
from decks.contents import Contents
from decks.validation import format_of
from events import lists
from events.entries import Written
from events.lists import Decklist
from events.models import Event, Player
from events.standings import Standing, standings
from events.state import State
from rules.library import GameContent, all_games, get_game

_decode = msgspec.json.Decoder(Written).decode


class _Names(dict[int, str]):
    def __missing__(self, player: int) -> str:
        return nameless(player)


def nameless(player: int) -> str:
    """What stands for someone who was removed, or who deleted their account."""
    return f"Player {player}"


def hosts_events(game: GameContent) -> bool:
    return hosting.can_seat(game, 2)


def event_games() -> dict[str, GameContent]:
    return {slug: game for slug, game in all_games().items() if hosts_events(game)}


class Access:
    """With no `user`, it shows what the whole room may see."""

    def __init__(self, event: Event, user: User | None) -> None:
        self.event, self.user = event, user
        self.is_organiser = user is not None and event.owner_id == user.pk

    @cached_property
    def game(self) -> GameContent:
        return get_game(self.event.game_id)

    @cached_property
    def stored_log(self) -> list[str]:
        return list(self.event.records.order_by("number").values_list("data", flat=True))

    @cached_property
    def state(self) -> State:
        return State(map(_decode, self.stored_log))

    @cached_property
    def players(self) -> dict[int, Player]:
        rows = self.event.players.defer("decklist").order_by("number")
        present = set(self.state.players)  # another may have joined since the log was read
        return {row.number: row for row in rows if row.number in present}

    @property
    def names(self) -> dict[int, str]:
        return _Names({number: row.name for number, row in self.players.items()})

    @property
    def own(self) -> list[int]:
        """Signing in can bring a second place. The one that is still playing comes last."""
        mine = [n for n, row in self.players.items() if self.user and row.user_id == self.user.pk]
        paired = self.state.paired if len(mine) > 1 else ()
        return sorted(mine, key=lambda n: (n not in self.state.dropped, n in paired))

    @property
    def you(self) -> int | None:
        return next(reversed(self.own), None)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.state, self.event.seed)

    @property
    def format_name(self) -> str:
        return format_of(self.game, self.state.settings.format).name

    @property
    def sees_all_lists(self) -> bool:
        return self.is_organiser or self.state.lists_open

    def player(self, number: int) -> Player:
        if number not in self.players:
            raise Http404("The event has no such player.")
        return self.players[number]

    def require_organiser(self) -> None:
        if not self.is_organiser:
            raise PermissionDenied("Only the event's organiser may do that.")

    def lists(self, players: Iterable[int] | None = None) -> dict[int, Decklist]:
        """Those that this visitor may read, of the players given or else of all."""
        readable = set(self.players if self.sees_all_lists else self.own)
        wanted = readable if players is None else readable & set(players)
        return self.secret_lists(wanted, self.state.frozen)

    def contents(self, decklists: Mapping[int, Decklist]) -> dict[int, Contents]:
        owners = (self.players[n].user_id or self.event.owner_id for n in decklists)
        decks = zip((each.pairs for each in decklists.values()), owners, strict=True)
        return dict(zip(decklists, Contents.of_each(self.game, decks), strict=True))

    def legality(self) -> dict[int, bool]:
        """All that others learn of a secret list."""
        found = self.secret_lists(self.players, self.state.frozen)
        return {player: each.verdict.legal for player, each in found.items()}

    def secret_lists(self, players: Iterable[int], frozen: set[int]) -> dict[int, Decklist]:
        """Never for showing. Until a list is frozen, its verdict follows bans and the format."""
        rows = self.event.players.filter(number__in=list(players)).exclude(decklist="")
        found, loose = {}, {}
        for number, stored, user in rows.order_by("number").values_list(
            "number", "decklist", "user"
        ):
            found[number] = lists.unpack(stored)
            if number not in frozen:
                loose[number] = found[number], user or self.event.owner_id
        if loose:
            found |= lists.judged_today(self.event.game_id, self.state.settings.format, loose)
        return found


def access(user: User | None, event_id: str) -> Access:
    event = Event.objects.visible_to(user).filter(pk=tidy(event_id)).first()
    if event is None:
        raise Http404("There is no such event, or you aren't in it.")
    return Access(event, user)


def by_key(key: str, field: str = "key") -> Event:
    event = Event.objects.live().filter(**{field: tidy(key)}).first()
    if event is None:
        raise Http404("No event has this link. Ask its organiser for a new one.")
    return event
