"""The table in one shape for every game, and the only exit for what a seat may see."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

FRAME_VERSION = 1
NOBODY: tuple[int, ...] = ()


class Piece(Struct, omit_defaults=True):
    """A card, or with only a `label` a marker or a space of a track.

    `ref` joins a piece to the options that tap it. It must not follow a card through a shuffle:
    derive it from the card's definition, or number a card afresh when it is drawn or played.
    """

    card: str = ""  # a code among the engine's `faces`
    ref: str = ""
    label: str = ""
    icons: tuple[str, ...] = ()
    stats: dict[str, int] = {}  # current values, where they differ from the printed ones
    marks: tuple[str, ...] = ()  # statuses and counters, public even on a face-down card
    turned: bool = False
    owner: int | None = None  # in a shared zone
    attached: tuple["Piece", ...] = ()  # cards on this one, or markers on this space
    face_down: bool = False  # then only `seen_by` learn `card` and `stats`
    seen_by: tuple[int, ...] = NOBODY


class Total(Struct, frozen=True, array_like=True):
    """A sum over a zone's pieces, which is compared with that of the zone that faces it."""

    name: str
    icon: str
    value: int
    counts: bool = True  # where the zone now is


class Zone(Struct, omit_defaults=True):
    """A place for pieces. It shows only `count`, unless it is `public` or the viewer is listed."""

    key: str
    seat: int | None = None
    pieces: list[Piece] = []
    public: bool = False
    seen_by: tuple[int, ...] = NOBODY
    count: int = 0  # for a pile whose pieces aren't listed
    note: str = ""  # a public summary, such as totals
    place: tuple[str, str] | None = None  # row and column headings, in a "grid" cell
    totals: tuple[Total, ...] = ()  # with `marks`, they are drawn in place of the note
    marks: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return len(self.pieces) or self.count


class Counter(Struct, omit_defaults=True):
    """A public number."""

    key: str
    name: str
    value: int
    seat: int | None = None
    limit: int | None = None
    icon: str = ""


class Board(Struct, omit_defaults=True):
    zones: list[Zone]
    counters: list[Counter] = []
    titles: list[str] = []  # a public caption for each seat, such as its deck or team


class Frame(Struct, omit_defaults=True):
    """A step in words, with the whole board after it."""

    index: int
    round: int
    turn: int
    phase: str
    seat: int | None
    text: str
    rule: str
    board: Board
    secret: str = ""


class Cell(Struct, frozen=True):
    """Where the zones with one key are drawn. A board without such a zone leaves the cell out."""

    zone: str
    name: str
    style: Literal["cards", "names", "pile", "track", "grid"] = "cards"
    width: int = 1  # unused: a zone's share of its row follows its cards
    size: Literal["small", "medium", "large"] = "medium"  # of its cards
    icon: str = ""  # stands for its name on a chip, where there is no room for both
    first_only: bool = False  # its other cards are in a list
    facing: bool = False  # it keeps its place when empty, and lines up with the zone opposite


class Score(Struct, frozen=True):
    """A counter of the other seats or of the table, which stays in sight when room is short."""

    counter: str  # its key
    label: str = ""  # a short word for whose it is, if no seat's
    with_limit: bool = False


class Layout(Struct, frozen=True):
    """Rows of cells. A seat's rows run from the middle of the table to the player's edge."""

    table: tuple[tuple[Cell, ...], ...]
    seat: tuple[tuple[Cell, ...], ...]
    score: tuple[Score, ...] = ()


def zone_ref(key: str, seat: int | None = None) -> str:
    """Names a zone as the place where an option sends its piece."""
    return f"zone:{key}" if seat is None else f"zone:{key}:{seat}"


def seat_ref(seat: int) -> str:
    """Names a player as an option's target."""
    return f"seat:{seat}"


def board_for(board: Board, seats: Collection[int]) -> Board:
    """The board as these seats see it. With no seats, it is what a spectator sees."""
    return Board([_zone_for(zone, seats) for zone in board.zones], board.counters, board.titles)


def frame_for(frame: Frame, seats: Collection[int]) -> Frame:
    text = frame.secret if frame.secret and frame.seat in seats else frame.text
    return replace(frame, text=text, secret="", board=board_for(frame.board, seats))


def _zone_for(zone: Zone, seats: Collection[int]) -> Zone:
    visible = zone.public or any(seat in seats for seat in zone.seen_by)
    return Zone(
        key=zone.key,
        seat=zone.seat,
        pieces=[_piece_for(piece, seats) for piece in zone.pieces] if visible else [],
        public=zone.public,
        count=zone.size,
        note=zone.note,
        place=zone.place,
        totals=zone.totals,
        marks=zone.marks,
    )


def _piece_for(piece: Piece, seats: Collection[int]) -> Piece:
    if piece.attached:
        piece = replace(piece, attached=tuple(_piece_for(part, seats) for part in piece.attached))
    if not piece.face_down or any(seat in seats for seat in piece.seen_by):
        return piece
    return Piece(
        ref=piece.ref,
        marks=piece.marks,
        turned=piece.turned,
        owner=piece.owner,
        attached=piece.attached,
        face_down=True,
    )
