"""What every kind of campaign has: players and notes."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from campaigns.entries import Entry, EntryError, Leave, NewPlayer, Note, Rename
from cardsite.text import fold, listed
from games.campaigns import Base, Play
from rules.library import GameContent

Defined = TypeVar("Defined", bound=Base)


@dataclass(eq=False)
class Player:
    """The same object through every change of name."""

    name: str
    has_left: bool = False


class Standing(NamedTuple):
    headline: str  # where the group is
    next: str  # what comes next
    percent: int | None  # none where the end is unknown
    finished: bool


@dataclass(frozen=True)
class Fixture:
    """A match that the campaign can start, and the entry that its result would fill in."""

    title: str
    plays: Sequence[Play]  # the first that seats the players is used
    players: Sequence[str]
    draft: dict[str, Any] = field(default_factory=dict)
    decks: Sequence[Counter[str] | str | None] = ()  # cards, a saved deck's id, or the usual


class Tracker(ABC, Generic[Defined]):
    """A campaign's state, built by applying its entries in order."""

    kinds: ClassVar[tuple[str, ...]] = ("note", "player", "rename", "leave")

    def __init__(self, game: GameContent, definition: Defined, players: Sequence[str]) -> None:
        self.game, self.definition = game, definition
        self.kind = str(definition.__struct_config__.tag)
        self.everyone: dict[str, Player] = {}  # by folded name
        self.players: list[Player] = []  # those who haven't left
        self._formerly: dict[str, Player] = {}  # by a folded name that they had
        for name in players:
            self._join(name)
        self.begin()

    @abstractmethod
    def begin(self) -> None:
        """Sets up the state before any entry."""

    @abstractmethod
    def standing(self) -> Standing: ...

    @abstractmethod
    def details(self) -> dict[str, Any]:
        """This kind's part of the progress. It holds nothing that is still sealed."""

    @abstractmethod
    def fixture(self, choice: Sequence[str]) -> Fixture:
        """The match to play now. `choice` names a mission or the players, where there is one."""

    @abstractmethod
    def outcome(self, winners: Sequence[str], feats: set[str]) -> dict[str, Any]:
        """The fields that a match's result gives its fixture's draft."""

    def settle(self, entry: Entry) -> Entry:
        """Writes down what a new entry leaves unsaid, so that amendments can't shift its sense."""
        return entry

    def settle_correction(self, old: Entry, new: Entry) -> Entry:
        return self.settle(new)

    def anticipate(self, entry: Entry) -> str:
        """Counts a later entry's objectives from here on. Gives the milestone reached, if any."""
        return ""

    def table_fixture(self, choice: Sequence[str]) -> Fixture:
        """The game to play now with real cards. With no draft, there is none."""
        return self.fixture(choice)

    def describe(self, entry: Entry) -> str:
        match entry:
            case Note():
                return "Note"
            case NewPlayer():
                return f"{entry.name} joined"
            case Rename():
                return f"{entry.player} is now called {entry.name}"
            case Leave():
                return f"{entry.player} left"
        return entry.kind.capitalize()

    def apply(self, entry: Entry) -> str:
        """Gives the milestone reached, if any. On `EntryError` it has changed nothing."""
        match entry:
            case Note():
                pass
            case NewPlayer():
                self._join(entry.name)
            case Rename():
                self._rename(self.player(entry.player), entry.name)
            case Leave():
                self._leave(self.player(entry.player))
            case _:
                kinds = listed(list(self.kinds), "or")
                raise EntryError(f"This campaign takes no {entry.kind} entries, only {kinds}.")
        return ""

    def progress(self) -> dict[str, Any]:
        common = {"kind": self.kind, **self.standing()._asdict(), "players": self.names}
        return common | self.details()

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def player(self, name: str) -> Player:
        player = self.everyone.get(fold(name))
        if player is None or player.has_left:
            raise EntryError(f"“{name}” isn't among the players at this point.")
        return player

    def name_today(self, name: str) -> str:
        """What the player who began a game under this name is called now."""
        player = self.everyone.get(fold(name)) or self._formerly.get(fold(name))
        return player.name if player else name

    def _join(self, name: str) -> None:
        player = self.everyone.get(fold(name))
        if player and not player.has_left:
            raise EntryError(f"There is already a player named {player.name}.")
        most = self.definition.most_players
        if len(self.players) >= most:
            raise EntryError(f"{self.definition.name} takes at most {most} players.")
        player = self.everyone.setdefault(fold(name), Player(name))
        player.has_left = False
        self.players.append(player)

    def _rename(self, player: Player, name: str) -> None:
        if self.everyone.get(fold(name), player) is not player:
            raise EntryError(f"There is already a player named {name}.")
        self.everyone[fold(name)] = self.everyone.pop(fold(player.name))
        self._formerly[fold(player.name)] = player
        player.name = name

    def _leave(self, player: Player) -> None:
        if len(self.players) == 1:
            raise EntryError("A campaign needs at least one player.")
        player.has_left = True
        self.players.remove(player)
