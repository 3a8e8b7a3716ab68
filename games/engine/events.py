"""What a game's phases yield: steps that happened, and choices to make.

Sentences are templates, filled in only when someone reads them. `{who}` is the name of the event's
seat, `{0}` and `{1}` are its `args`, and a `Who` among the args is another seat's name.
"""

from collections.abc import Generator, Sequence
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

T = TypeVar("T")

# A verb and its objects, such as ("play", 12). Joined by ":", it is the option's stable id.
Option: TypeAlias = tuple[Any, ...]


class Who(Struct, frozen=True, gc=False):
    seat: int


class Step(Struct, gc=False):
    """Something that has just happened. Change the state first, then yield the step."""

    rule: str
    seat: int | None
    text: str
    args: tuple[object, ...] = ()
    secret: str = ""  # what `seat` reads instead of `text`; it may use more of the args


class Choice(Struct, gc=False):
    """A decision for one seat, which alone sees it. The yield gives back one of `options`."""

    rule: str
    seat: int
    kind: str  # tells the game's bot and labels what is being asked
    prompt: str
    options: Sequence[Option]
    args: tuple[object, ...] = ()


class Together(Struct, gc=False):
    """One choice each for several seats, sealed until all answer. Gives back a list of options."""

    choices: Sequence[Choice]


class Label(Struct, frozen=True):
    """How an option reads, and the `ref` of the piece that a player taps to take it.

    `to` has the places where that piece may go, or that the option aims at: pieces' refs, a
    `zone_ref` or a `seat_ref`. If there are several, the next choice must be among them.

    In `text`, `{seat0}` and `{seat1}` stand for the players' names.
    """

    text: str
    ref: str = ""
    to: tuple[str, ...] = ()
    card: str = ""  # the code of the card that it is about, if that lies in no zone


Event: TypeAlias = Step | Choice | Together
Asking: TypeAlias = Generator[Event, Any, T]  # a flow that returns a value
Flow: TypeAlias = Generator[Event, Any, None]


def option_id(option: Option) -> str:
    return ":".join(map(str, option))


def word(template: str, seat: int | None, args: Sequence[object], names: Sequence[str]) -> str:
    values = [names[arg.seat] if isinstance(arg, Who) else arg for arg in args]
    sentence = template.format(*values, who="" if seat is None else names[seat])
    return sentence[:-1] if sentence.endswith("..") else sentence  # after a name such as "A.I."


class Many(Struct, frozen=True, gc=False):
    """An arg that reads "1 card" or "3 cards"."""

    number: int
    one: str
    many: str = ""

    def __str__(self) -> str:
        return f"{self.number} {self.one if self.number == 1 else self.many or self.one + 's'}"


def ask(choice: Choice, even_if_single: bool = False) -> Asking[Option]:
    """Skips a choice with one option. Where a skip would tell of a hand, pass `even_if_single`."""
    if len(choice.options) == 1 and not even_if_single:
        return choice.options[0]
    option: Option = yield choice
    return option
