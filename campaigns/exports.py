"""A campaign as a file, with every record of its log."""

import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from campaigns import entries, files, log, recording
from campaigns.entries import Body, Correction, EntryError
from campaigns.files import FileError as FileError
from campaigns.log import Written
from campaigns.models import Campaign
from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import fold, listed, tidy
from rules.library import all_games, get_game

FORMAT, FORMAT_VERSION = "cardsite-campaign", 1
Moment = Annotated[datetime.datetime, Meta(tz=True)]
_KIND = files.Kind(
    "a campaign",
    FORMAT,
    FORMAT_VERSION,
    limits.CAMPAIGN_FILE_BYTES,
    limits.CAMPAIGN_RECORDS,
    limits.CAMPAIGN_FILE_DEPTH,
)
# Released names, kept for other programs.
MOST_VALUES, MOST_LISTS_AND_OBJECTS = files.MOST_VALUES, files.MOST_LISTS_AND_OBJECTS


class _Record(msgspec.Struct):
    number: int
    body: Body
    made: Moment
    by: Annotated[str, Meta(max_length=150)] = ""


class _File(msgspec.Struct):
    game: str
    campaign: str
    name: str
    players: Annotated[list[str], Meta(max_length=999)]
    created: Moment
    log: list[_Record]
    side_quest_of: str | None = None


def export(campaign: Campaign) -> dict[str, Any]:
    """Plain JSON data. Links and members are left out: they would let the reader in."""
    records = log.load(get_game(campaign.game_id), campaign).records
    file = _File(
        game=campaign.game_id,
        campaign=campaign.definition,
        name=campaign.name,
        players=campaign.players,
        created=campaign.created,
        log=[_Record(n, each.body, each.made, each.by) for n, each in enumerate(records, 1)],
        side_quest_of=campaign.side_quest_of_id,
    )
    fields = msgspec.json.decode(msgspec.json.encode(file))
    return {"format": FORMAT, "format_version": FORMAT_VERSION, **fields}


class Upload:
    """A file that has been read and replayed. Raises `FileError`."""

    def __init__(self, data: bytes) -> None:
        self.file = file = files.read(data, _KIND, _File)
        files.check_years((file.created, *(record.made for record in file.log)))
        file.game, file.campaign = fold(file.game), fold(file.campaign)
        games = all_games()
        if file.game not in games:
            known = listed(list(games))
            raise FileError(f"This site has no game “{file.game[:50]}”. It has {known}.")
        records = [_written(number, each) for number, each in enumerate(file.log, 1)]
        try:
            self.log = recording.blank(games[file.game], file.campaign, file.players, records)
            recording.check_size(self.log)
        except EntryError as error:
            raise FileError(str(error)) from error

    def store(self, owner: User) -> Campaign:
        """Makes a new campaign, so nothing is ever overwritten."""
        parents = Campaign.objects.visible_to(owner).filter(game=self.file.game)
        parent = parents.filter(pk=tidy(self.file.side_quest_of or "")).first()
        fields = {"created": self.file.created, "side_quest_of": parent}
        return recording.create(self.log, owner, self.file.name, **fields)


def _written(number: int, record: _Record) -> Written:
    if record.number != number:
        raise FileError(f"Record {number} of the log is missing or out of order.")
    try:
        return Written(_tidied(record.body), record.made.astimezone(datetime.UTC), tidy(record.by))
    except EntryError as error:
        raise FileError(f"Record {number}: {error}") from error


def _tidied(body: Body) -> Any:
    if isinstance(body, Correction):
        return replace(body, replacement=_tidied(body.replacement))
    return entries.read(entries.fields_of(body))
