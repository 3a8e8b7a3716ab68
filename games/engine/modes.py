"""The ways a game can be played, and one match's choice among them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from games.cards import DeckList

Value = bool | int | str
SEATED_CARDS = 600  # in one deck, copies counted


class SetupError(ValueError):
    """A match can't start as asked. The message says why, in a player's words."""


def why_too_large(name: str, cards: int) -> str:
    """A format may allow a deck of any size, but a match keeps every copy at every step."""
    if cards <= SEATED_CARDS:
        return ""
    return f"{name} has {cards:,} cards. A deck in a match may have at most {SEATED_CARDS}."


def check_size(name: str, cards: int) -> None:
    if reason := why_too_large(name, cards):
        raise SetupError(reason)


class Setting(Struct, frozen=True):
    """A match option: a switch, a number within `low` and `high`, or one of `choices`."""

    key: str
    name: str
    default: Value
    choices: dict[str, str] = {}  # value: label
    low: int = 0
    high: int = 0
    rule: str = ""
    ours: bool = False

    def check(self, value: object) -> Value:
        if isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
            raise SetupError(f"{self.name} must be true or false.")
        if isinstance(self.default, int):
            if type(value) is int and self.low <= value <= self.high:
                return value
            raise SetupError(f"{self.name} must be a number from {self.low} to {self.high}.")
        if isinstance(value, str) and value in self.choices:
            return value
        raise SetupError(f"{self.name} must be one of: {', '.join(self.choices)}.")


class Setup(Struct, frozen=True):
    """All that a match starts from. Where a deck is None, the game picks a ready one."""

    mode: str
    seed: int
    names: tuple[str, ...]
    options: dict[str, Value]
    decks: tuple[DeckList | None, ...]
    table_deck: DeckList | None = None
    # People play each other, so nobody is spared a choice because of what their hidden cards are.
    discreet: bool = False
    hides_decks: bool = False  # a seat's deck goes by its player's name

    @property
    def seats(self) -> int:
        return len(self.names)


class Mode(Struct, frozen=True):
    slug: str
    name: str
    summary: str
    rule: str
    seats: tuple[int, ...] = (2,)  # the first is the default
    settings: tuple[Setting, ...] = ()
    deck_formats: tuple[str, ...] = ()  # the formats that a seat's own deck may have
    table_deck_formats: tuple[str, ...] = ()  # the same for a deck that all seats share
    phases: tuple[str, ...] = ()  # its own, besides those in game.toml
    first_phase: str = ""  # one of its own that opens a round; the others close it
    main_settings: tuple[str, ...] = ()  # keys of those that a form shows without being unfolded
    default_deck: str = "Default deck"  # what a form calls the one that a seat gets unasked
    teams: int = 0  # how many play against each other, seated in turn. With 0, each is on their own

    def setup(
        self,
        seed: int,
        seats: int | None = None,
        options: Mapping[str, object] | None = None,
        decks: Sequence[DeckList | None] = (),
        table_deck: DeckList | None = None,
        names: Sequence[str] = (),
    ) -> Setup:
        """Fills in the defaults. Raises `SetupError`."""
        seats = self.seats[0] if seats is None else seats
        if seats not in self.seats:
            allowed = " or ".join(map(str, sorted(self.seats)))
            raise SetupError(f"{self.name} seats {allowed}, not {seats}.")
        if len(decks) > seats:
            raise SetupError(f"{len(decks)} decks were given; the seats number {seats}.")
        for deck in (*decks, table_deck):
            if deck:
                check_size(deck.name, sum([copies for _, copies in deck.cards if copies > 0]))
        given = dict(options or {})
        values = {each.key: each.check(given.pop(each.key, each.default)) for each in self.settings}
        if given:
            raise SetupError(f"{self.name} has no option named {next(iter(given))}.")
        return Setup(
            mode=self.slug,
            seed=seed,
            names=tuple(names) or tuple(f"Player {seat + 1}" for seat in range(seats)),
            options=values,
            decks=(*decks, *[None] * (seats - len(decks))),
            table_deck=table_deck,
        )
