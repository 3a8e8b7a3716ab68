"""What a list says, before its names are matched to versions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from cardsite import limits
from games.cards import CardFacts


class ListError(ValueError):
    """The list as a whole can't be read."""


class TooManyUnreadError(ListError):
    pass


class LineError(Struct, frozen=True):
    line: int
    text: str
    reason: str
    near: list[str] = []

    @property
    def message(self) -> str:
        hint = f" Did you mean {' or '.join(self.near)}?" if self.near else ""
        return f"Line {self.line}: {self.reason}{hint}"


class Mention(Struct, frozen=True):
    """A card as the user named it: by code, or by name with tags such as `R` or a set."""

    code: str = ""
    versions: Sequence[CardFacts] = ()
    tags: tuple[str, ...] = ()
    passed_over: str = ""  # words beside a code that aren't that card's name


class Entry(Struct, frozen=True):
    line: int
    text: str
    quantity: int
    mention: Mention


@dataclass
class Scan:
    entries: list[Entry] = field(default_factory=list)
    errors: list[LineError] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)  # a warning's code and message
    details: dict[str, str] = field(default_factory=dict)  # the deck's name, format and notes
    tags: list[str] = field(default_factory=list)
    header: str = ""  # a table's, without which its unread rows couldn't be read again
    decks: list[str] = field(default_factory=list)  # the name, or "", of each deck that it marks
    is_communitys: bool = False  # so it names its format as the community does
    most_copies: int = limits.QUANTITY
    has_leader: bool = False  # the deck that the list is added to

    def fail(self, error: LineError) -> None:
        self.errors.append(error)
        if len(self.errors) > limits.UNREAD_LINES:
            raise TooManyUnreadError(
                f"Over {limits.UNREAD_LINES} lines can't be read. Is the list for this game? "
                + self.errors[0].message
            )


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 80 else text[:79] + '…'}”"
