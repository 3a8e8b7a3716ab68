"""What an event's log can hold. A player is a number here: names and lists can be erased."""

import datetime
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from cardsite.text import tidy
from games.campaigns import LEAGUE

MOST_PLAYERS = 256
MOST_ROUNDS = 20  # of Swiss
MOST_MINUTES = 600
LAST_NUMBER = 99_999
ORGANISER = 0  # in place of a player's number

Number = Annotated[int, Meta(ge=1, le=LAST_NUMBER)]  # of a player, a round or a table
Points = Annotated[int, Meta(ge=0, le=99)]
Games = Annotated[int, Meta(ge=0, le=2)]
Seats = Annotated[tuple[Number, ...], Meta(min_length=1, max_length=2)]  # one is a bye


class EventError(ValueError):
    """Something can't be done at this point of the event. The message says why."""


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,50}\Z")] = "standard"
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None  # None: by round 1's size
    minutes: Annotated[int, Meta(ge=0, le=MOST_MINUTES)] = 50  # 0: no clock
    best_of: Literal[1, 3] = 1
    cut: Literal[0, 4, 8] = 0
    win: Points = LEAGUE.win
    draw: Points = LEAGUE.draw
    loss: Points = LEAGUE.loss
    tie_break: Literal["opponents", "head-to-head"] = "opponents"
    floor: Literal["third", "quarter", "none"] = "third"  # of an opponent's match-win rate
    decklists: bool = True  # whether pages ask for them
    joining: bool = True  # whether the link takes new players


class Outcome(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    winner: Number | None = None  # None is a draw
    games: tuple[Games, Games] | None = None  # in a best of three; the winner's first
    lost: bool = False  # with no winner: both lose

    def agrees_with(self, other: "Outcome | None") -> bool:
        if other is None or (self.winner, self.lost) != (other.winner, other.lost):
            return False
        return not self.games or not other.games or self.games == other.games

    def of(self, player: int) -> str:
        if self.winner is None and not self.lost:
            return "drawn"
        return "won" if self.winner == player else "lost"


class _Shape(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Configure(_Shape, frozen=True, tag="settings"):
    settings: Settings


class Join(_Shape, frozen=True, tag="join"):
    player: Number


class HandIn(_Shape, frozen=True, tag="list"):
    player: Number


class Remove(_Shape, frozen=True, tag="remove"):
    """For a player who was never paired."""

    player: Number


class Drop(_Shape, frozen=True, tag="drop"):
    player: Number


class Return(_Shape, frozen=True, tag="return"):
    player: Number


class Pair(_Shape, frozen=True, tag="pair"):
    tables: Annotated[tuple[Seats, ...], Meta(min_length=1, max_length=MOST_PLAYERS)]
    cut: bool = False


class Unpair(_Shape, frozen=True, tag="unpair"):
    round: Number


class Swap(_Shape, frozen=True, tag="swap"):
    round: Number
    player: Number
    other: Number


class SeatLate(_Shape, frozen=True, tag="seat"):
    """Brings a latecomer into the round, with a bye if nobody is free to play them."""

    round: Number
    player: Number


class Report(_Shape, frozen=True, tag="result"):
    round: Number
    table: Number
    outcome: Outcome | None  # None takes it back


class Clock(_Shape, frozen=True, tag="clock"):
    round: Number
    running: bool


class AddTime(_Shape, frozen=True, tag="add-time"):
    round: Number
    minutes: Annotated[int, Meta(ge=-MOST_MINUTES, le=MOST_MINUTES)]


class ShowLists(_Shape, frozen=True, tag="lists"):
    open: bool


class Finish(_Shape, frozen=True, tag="finish"):
    pass


class Reopen(_Shape, frozen=True, tag="reopen"):
    pass


# These are written just as they are asked for. The site works the others out.
Action = (Remove | Drop | Return | Unpair | Swap | SeatLate) | (
    Clock | AddTime | ShowLists | Finish | Reopen
)
Entry = Action | Configure | Join | HandIn | Pair | Report
ACTIONS = {str(each.__struct_config__.tag): each for each in get_args(Action)}


class Written(Struct, frozen=True):
    body: Entry
    made: Annotated[datetime.datetime, Meta(tz=True)]
    by: Annotated[int, Meta(ge=0, le=LAST_NUMBER)] = ORGANISER


def read_action(fields: dict[str, Any]) -> Action:
    """From a form or the API. Fields that its kind doesn't have are left out."""
    shape = ACTIONS.get(str(fields.get("kind")))
    if shape is None:
        raise EventError(f"`kind` is one of: {', '.join(ACTIONS)}.")
    action: Action = read({n: fields[n] for n in shape.__struct_fields__ if n in fields}, shape)
    return action


def read(fields: dict[str, Any], shape: Any) -> Any:
    try:
        return msgspec.convert(fields, shape, strict=False)
    except msgspec.ValidationError as error:
        raise EventError(f"That can't be read: {tidy(str(error))[:200]}.") from error
