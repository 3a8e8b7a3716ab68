"""A campaign as a file, with every record of its log."""

import datetime
import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from campaigns import entries, log, recording
from campaigns.entries import Body, Correction, EntryError
from campaigns.log import Written
from campaigns.models import Campaign
from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import NotTextError, decode, fold, listed, tidy
from rules.library import all_games, get_game

FORMAT, FORMAT_VERSION = "cardsite-campaign", 1
Moment = Annotated[datetime.datetime, Meta(tz=True)]
# Databases can't store every year that Python can, once it is moved to their time zone.
_YEARS = range(1970, 9000)
# Far more than the fullest log has. A file of nothing but empty lists would take 200 MB to hold.
MOST_VALUES, MOST_LISTS_AND_OBJECTS = 500_000, 100_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


class FileError(ValueError):
    """A file can't be imported. The message says why."""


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
        self.file = file = _read(data)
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


def _read(data: bytes) -> _File:
    if len(data) > limits.CAMPAIGN_FILE_BYTES:
        most = limits.CAMPAIGN_FILE_BYTES // limits.MB
        raise FileError(f"The file is too large; the limit is {most} MB.")
    too_deep = FileError(f"The file is nested more than {limits.CAMPAIGN_FILE_DEPTH} levels deep.")
    try:
        fields = msgspec.json.decode(_uncrowded(_unfenced(decode(data))))
    except NotTextError as error:
        raise FileError("This isn't a campaign's JSON file. Choose one made by Export.") from error
    except msgspec.DecodeError as error:
        raise FileError(f"The file isn't whole, valid JSON: {error}.") from error
    except RecursionError as error:
        raise too_deep from error
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise FileError(f"This isn't an exported campaign: its `format` should be “{FORMAT}”.")
    if fields.get("format_version") not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise FileError(
            f"This site reads `format_version` {FORMAT_VERSION}, and the file has another. "
            "If it is from a newer Cardsite, update this one."
        )
    if isinstance(fields.get("log"), list) and len(fields["log"]) > limits.CAMPAIGN_RECORDS:
        raise FileError(f"A campaign's log may hold at most {limits.CAMPAIGN_RECORDS:,} records.")
    if _is_deeper(fields, limits.CAMPAIGN_FILE_DEPTH):
        raise too_deep
    try:
        file = msgspec.convert(fields, _File, strict=False)
    except msgspec.ValidationError as error:
        raise FileError(f"The file is damaged: {tidy(str(error))[:200]}.") from error
    if any(each.year not in _YEARS for each in (file.created, *(r.made for r in file.log))):
        raise FileError(f"The file has a time outside the years {_YEARS[0]} to {_YEARS[-1]}.")
    return file


def _unfenced(text: str) -> str:
    """Without the backticks that a chat puts around a pasted file."""
    return text.lstrip("\ufeff").strip().strip("`").removeprefix("json")


def _uncrowded(text: str) -> str:
    """Counts before anything is built."""
    bare, strings = _STRING.subn("", text, count=2 * MOST_VALUES)
    is_crowded = strings == 2 * MOST_VALUES or bare.count(",") > MOST_VALUES
    if is_crowded or bare.count("[") + bare.count("{") > MOST_LISTS_AND_OBJECTS:
        raise FileError(
            f"The file has too many items. It may hold {MOST_VALUES:,} values, "
            f"in {MOST_LISTS_AND_OBJECTS:,} lists and objects."
        )
    return text


def _is_deeper(fields: object, depth: int) -> bool:
    level: list[Any] = [fields]
    for _ in range(depth):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    return bool(level)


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
