"""An event as a file that imports again, and its standings as CSV."""

import datetime
from typing import Annotated, Any

import msgspec
from django.http import Http404, HttpResponse
from msgspec import Meta, Struct
from msgspec.structs import replace

from campaigns import files
from campaigns.files import FileError
from cardsite import limits
from cardsite.accounts.models import User
from cardsite.http import download
from cardsite.sheets import write_csv
from cardsite.text import fold, listed, tidy
from events import lists, recording, showing
from events.access import Access, event_games
from events.entries import MOST_PLAYERS, EventError, Number, Written
from events.lists import Decklist
from events.models import Event, Player
from events.state import State
from rules.library import GameContent

FILE_BYTES = limits.CAMPAIGN_FILE_BYTES
_KIND = files.Kind("an event", "cardsite-event", 1, FILE_BYTES, recording.MOST_RECORDS, 8)


class _Player(Struct):
    id: Number
    name: Annotated[str, Meta(max_length=999)]
    list: Decklist | None = None


class _File(Struct):
    game: str
    name: str
    created: Annotated[datetime.datetime, Meta(tz=True)]
    seed: Annotated[int, Meta(ge=0, lt=2**31)]
    players: Annotated[list[_Player], Meta(max_length=MOST_PLAYERS)]
    log: list[Written]


def export(access: Access) -> bytes:
    """With the lists that this user may read, and no key: one would let the file's reader in."""
    event, readable, names = access.event, access.lists(), access.names
    players = [_Player(n, names[n], readable.get(n)) for n in access.state.players]
    file = _File(event.game_id, event.name, event.created, event.seed, players, access.state.log)
    head = {"format": _KIND.format, "format_version": _KIND.version}
    return msgspec.json.encode(head | msgspec.structs.asdict(file))


def standings_csv(access: Access) -> str:
    """It starts with a byte-order mark, without which Excel misreads accents."""
    leader = showing.leader_word(access.game) if access.state.lists_open else ""
    decks = access.lists() if leader else {}
    head = ["Place", "Player", "Points", "Won", "Lost", "Drawn", "Byes", "Opponents' match-win %"]
    rows: list[list[Any]] = [[*head, "Dropped", "Why", *filter(None, [leader])]]
    for row in showing.standings(access):
        counts = [row[name] for name in ("place", "name", "points", "won", "lost", "drawn", "byes")]
        rate, dropped = round(row["opponents_rate"] * 100, 2), "yes" * row["dropped"]
        hero = [decks[row["player"]].leader if row["player"] in decks else ""] * bool(leader)
        rows.append([*counts, rate, dropped, row["why"], *hero])
    return "\ufeff" + write_csv(rows)


def as_download(access: Access, form: str) -> HttpResponse:
    name = access.event.name
    if form == "csv":
        return download(
            standings_csv(access), f"{name} standings", "csv", "text/csv; charset=utf-8"
        )
    if form == "json":
        return download(export(access), name, "json", "application/json")
    raise Http404("An event is exported as json or csv.")


class Upload:
    """A file that has been read and replayed. Raises `FileError`."""

    def __init__(self, data: bytes) -> None:
        self.file = file = files.read(data, _KIND, _File)
        files.check_years((file.created, *(each.made for each in file.log)))
        games = event_games()
        if fold(file.game) not in games:
            asked, known = tidy(file.game)[:50], listed(list(games))
            raise FileError(f"This site runs no events for “{asked}”. It does for {known}.")
        self.game = games[fold(file.game)]
        self.state = _replayed(file.log)
        if sorted(each.id for each in file.players) != self.state.players:
            raise FileError("The file's `players` aren't those who joined in its log.")
        self.players = [_row(self.game, each) for each in file.players]
        if len({fold(row.name) for row in self.players}) < len(self.players):
            raise FileError("Two of the file's players have the same name. Change one.")
        slug = self.state.settings.format
        if slug not in self.game.formats:
            raise FileError(f"{self.game.name} has no format “{slug}” on this site.")

    def store(self, owner: User) -> Event:
        """Makes a new event, so nothing is ever overwritten. Its players have no phones yet."""
        file = self.file
        name = tidy(file.name)[: limits.NAME_LENGTH] or "Imported event"
        event = Event(
            owner=owner, game_id=self.game.slug, name=name, seed=file.seed, created=file.created
        )
        for row in self.players:
            row.event = event
        return recording.create(event, self.state, self.players)


def _replayed(log: list[Written]) -> State:
    state = State()
    try:
        recording.check_size([recording.packed(each) for each in log])
    except EventError as error:
        raise FileError(str(error)) from error
    for number, each in enumerate(log, 1):
        try:
            state.apply(each)
        except EventError as error:
            raise FileError(f"Record {number} of the log: {error}") from error
    return state


def _row(game: GameContent, player: _Player) -> Player:
    name = tidy(player.name)
    if not 0 < len(name) <= limits.PLAYER_NAME_LENGTH:
        most = limits.PLAYER_NAME_LENGTH
        raise FileError(f"Player {player.id} needs a name of 1 to {most} characters.")
    try:
        decklist = player.list and _with_own_links(game, lists.checked(player.list))
    except EventError as error:
        raise FileError(f"Player {player.id}: {error}") from error
    return Player(number=player.id, name=name, decklist=lists.pack(decklist))


def _with_own_links(game: GameContent, decklist: Decklist) -> Decklist:
    """A verdict is kept as the file gives it, but it links only to this site's rules."""

    def linked(problems: list[Any]) -> list[Any]:
        return [
            replace(p, url=game.rule_url(p.rule) if game.rule(p.rule) else "") for p in problems
        ]

    old = decklist.verdict
    verdict = replace(old, problems=linked(old.problems), warnings=linked(old.warnings))
    return replace(decklist, verdict=verdict, notes=linked(decklist.notes))
