"""What a log can hold. An entry says what happened; an amendment changes an earlier entry.

A stored record keeps its meaning. So a new rule is a new field, which is `UNSET` and left out of
the JSON in records that were written without it.
"""

import datetime
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from cardsite import limits
from cardsite.text import listed, tidy, tidy_lines
from games.campaigns import MISSION_NUMBER, Count

MOST_ITEMS = 40  # in any list of an entry
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Optional = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Sentence = Annotated[str, Meta(max_length=300)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MOST_ITEMS)]
Sentences = Annotated[tuple[Sentence, ...], Meta(max_length=MOST_ITEMS)]
Cards = Annotated[dict[str, Count], Meta(max_length=MOST_ITEMS)]  # copies, by code or name
ChapterNumber = Annotated[int, Meta(ge=0, le=99)]  # 0 is the current one
EntryId = Annotated[int, Meta(ge=1, le=limits.CAMPAIGN_RECORDS)]
Outcome = Literal["won", "lost"]


class EntryError(ValueError):
    """An entry is malformed, or doesn't hold at its place in the log. The message says why."""


class SealedError(EntryError):
    """An entry needs a chapter after `reached`, the last that is open at its place."""

    def __init__(self, message: str, reached: int) -> None:
        super().__init__(message)
        self.reached = reached


class Shape(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Dated(Shape, frozen=True, kw_only=True):
    date: datetime.date


class Event(Dated, frozen=True, kw_only=True):
    note: Annotated[str, Meta(max_length=limits.CAMPAIGN_TEXT_LENGTH)] = ""


class Played(Event, frozen=True, kw_only=True):
    match: Annotated[str, Meta(pattern="^[0-9a-f]{0,24}$")] = ""  # if it was played on the site
    table: Name | UnsetType = UNSET  # the id of its result at one of the site's tables


class Note(Dated, frozen=True, kw_only=True, tag="note"):
    text: Annotated[str, Meta(min_length=1, max_length=limits.CAMPAIGN_TEXT_LENGTH)]


class NewPlayer(Event, frozen=True, kw_only=True, tag="player"):
    name: Name


class Rename(Event, frozen=True, kw_only=True, tag="rename"):
    player: Name
    name: Name


class Leave(Event, frozen=True, kw_only=True, tag="leave"):
    player: Name


class Game(Played, frozen=True, kw_only=True, tag="game"):
    chapter: ChapterNumber = 0
    winner: Optional = ""
    objectives: Names = ()
    since: EntryId | UnsetType = UNSET  # its objectives count from before this earlier entry


class Tick(Event, frozen=True, kw_only=True, tag="objective"):
    objective: Name
    since: EntryId | UnsetType = UNSET  # it counts from before this earlier entry


class AddObjective(Event, frozen=True, kw_only=True, tag="add-objective"):
    text: Annotated[str, Meta(min_length=1, max_length=300)]
    chapter: ChapterNumber = 0
    objective: Optional = ""  # its id


class EditObjective(Event, frozen=True, kw_only=True, tag="edit-objective"):
    objective: Name
    text: Sentence  # none removes it


class SetObjectives(Event, frozen=True, kw_only=True, tag="set-objectives"):
    """A chapter's whole list, in place of the one that it had."""

    texts: Sentences
    chapter: ChapterNumber = 0
    ids: Names = ()  # one for each text


class Skip(Event, frozen=True, kw_only=True, tag="skip"):
    chapter: ChapterNumber = 0


class OpenAll(Event, frozen=True, kw_only=True, tag="open-all"):
    pass


class Team(Event, frozen=True, kw_only=True, tag="team"):
    leader: Optional = ""
    difficulty: Optional = ""


class Battle(Played, frozen=True, kw_only=True, tag="battle"):
    """With a `boss` it is from the players' book; without one, the next practice scene."""

    result: Outcome
    boss: Optional = ""
    next: Optional = ""  # the page that follows
    ends: bool = False
    scene: Optional = ""


class DeckChange(Event, frozen=True, kw_only=True, tag="deck-change"):
    player: Optional = ""  # where each player has a deck
    add: Cards = {}
    remove: Cards = {}


class Attempt(Played, frozen=True, kw_only=True, tag="attempt"):
    result: Outcome
    mission: Optional = ""
    reward: bool | UnsetType = UNSET  # a first win changes the deck, unless this is false


class OwnMission(Event, frozen=True, kw_only=True, tag="mission"):
    number: Annotated[str, Meta(pattern=MISSION_NUMBER)]
    name: Name
    era: Optional = ""
    objective: Sentence = ""
    failure: Sentence = ""
    checklist: Sentences = ()
    keeps_attempts: bool | UnsetType = UNSET  # those of the mission that it replaces


class PlayerDeck(Event, frozen=True, kw_only=True, tag="deck"):
    player: Name
    name: Optional = ""
    deck: Annotated[str, Meta(pattern="^[a-z0-9_-]{0,120}$")] = ""  # the id of a deck on the site


class Result(Played, frozen=True, kw_only=True, tag="result"):
    players: Names = ()
    winners: Names = ()  # none is a draw
    lost: bool | UnsetType = UNSET  # with no winner: the game beat them all


class Finish(Event, frozen=True, kw_only=True, tag="finish"):
    pass


Entry = (
    (Note | NewPlayer | Rename | Leave | DeckChange)
    | (Game | Tick | AddObjective | EditObjective | SetObjectives | Skip | OpenAll)
    | (Team | Battle | Attempt | OwnMission | PlayerDeck | Result | Finish)
)


class Retraction(Shape, frozen=True, kw_only=True, tag="retraction"):
    entry: EntryId


class Restoration(Shape, frozen=True, kw_only=True, tag="restoration"):
    entry: EntryId


class Correction(Shape, frozen=True, kw_only=True, tag="correction"):
    entry: EntryId
    replacement: Entry
    followers: tuple[EntryId, ...] | UnsetType = UNSET  # entries that take its corrected name


Amendment = Retraction | Restoration | Correction
Body = Entry | Amendment
SHAPES: dict[str, type[Shape]] = {each.__struct_config__.tag: each for each in get_args(Body)}


class CorrectionRequest(Shape, frozen=True, kw_only=True, tag="correction"):
    """A correction as it is asked for: only the fields that change."""

    entry: EntryId
    changes: dict[str, Any]


def read(fields: dict[str, Any]) -> Entry | Retraction | Restoration | CorrectionRequest:
    """Tidies and checks what a user sent. Raises `EntryError`."""
    kind = fields.get("kind")
    if not isinstance(kind, str) or kind not in SHAPES:
        raise EntryError(f"An entry's kind is one of: {listed(list(SHAPES), 'or')}.")
    shape: Any = CorrectionRequest if kind == "correction" else SHAPES[kind]
    for name, value in {"it": fields, **fields}.items():
        if isinstance(value, list | tuple | dict) and len(value) > MOST_ITEMS:
            raise EntryError(
                f"This {kind} can't be read: {tidy(name)[:50]} has more than {MOST_ITEMS} items."
            )
    tidied = {name: _tidied(value, name in ("text", "note")) for name, value in fields.items()}
    try:
        body: Entry = msgspec.convert(tidied, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise EntryError(f"This {kind} can't be read: {tidy(str(error))[:200]}.") from error
    return body


def _tidied(value: Any, has_lines: bool = False) -> Any:
    if isinstance(value, str):
        return tidy_lines(value) if has_lines else tidy(value)
    if isinstance(value, list | tuple):
        return [tidy(each) if isinstance(each, str) else each for each in value]
    if isinstance(value, dict):
        return {tidy(name): each for name, each in value.items()}
    return value


def fields_of(body: Shape) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(body)
    return fields
