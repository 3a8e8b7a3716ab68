"""How much room a zone gets: a place in a band of the table, a chip, or its card's name."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from games.engine.board import Cell, Total, Zone, zone_ref
from play.board.changes import delta
from play.board.pieces import Pieces, PieceView, View

# Cards to a line across the table: on a phone, and on a wider screen.
_NARROW, _WIDE = 5, 9
_FACING_NARROW = 6  # the two halves of a phone take three each
_MOST_ACROSS = 10  # that the stylesheet knows
_SIZES = ("small", "medium", "large")


class TotalView(View, frozen=True):
    total: Total
    leads: bool


class Square(View, frozen=True):
    pieces: tuple[PieceView, ...]


class ZoneView(View, frozen=True):
    name: str
    place: str
    style: str
    icon: str = ""
    size: str = "medium"
    is_facing: bool = False
    note: str = ""
    totals: tuple[TotalView, ...] = ()
    marks: tuple[str, ...] = ()
    pieces: tuple[PieceView, ...] = ()
    narrow: int = 1  # columns of cards
    wide: int = 1
    columns: tuple[str, ...] = ()  # of a map
    rows: tuple[tuple[str, tuple[Square, ...]], ...] = ()


class Chip(View, frozen=True):
    """A pile, a hidden hand or an empty zone."""

    name: str
    place: str
    icon: str
    count: int
    delta: str
    note: str
    contents: tuple[PieceView, ...]
    list_id: str
    folds: bool = False  # it stands in for a zone's names, on a phone only


class Band(View, frozen=True):
    """A row of the layout, with the zones that need room."""

    zones: tuple[ZoneView, ...]
    size: str
    lines: int = 1  # of cards, on a phone
    has_offers: bool = False


def chip(pieces: Pieces, cell: Cell, zone: Zone, old: Zone | None, prefix: str) -> Chip:
    return Chip(
        cell.name,
        zone_ref(zone.key, zone.seat),
        cell.icon,
        zone.size,
        delta(zone.size, old.size if old else None),
        zone.note,
        pieces.contents(zone.pieces) if zone.pieces else (),
        f"{prefix}-{zone.key}-{zone.seat}",
    )


def spread(
    pieces: Pieces, cell: Cell, zone: Zone, old: Zone | None, opposite: Zone | None = None
) -> ZoneView:
    """A zone with its cards laid out. Those that can be chosen are never small."""
    rivals = {total.name: total.value for total in opposite.totals} if opposite else {}
    is_promoted = cell.size == "small" and pieces.any_offered(zone.pieces)
    return ZoneView(
        cell.name,
        zone_ref(zone.key, zone.seat),
        "track" if cell.style == "track" else "cards",
        cell.icon,
        "medium" if is_promoted else cell.size,
        cell.facing,
        "" if zone.totals else zone.note,
        tuple(
            TotalView(total, total.counts and total.value > rivals.get(total.name, total.value))
            for total in zone.totals
        ),
        zone.marks,
        pieces.views(zone.pieces, old.pieces if old else ()),
    )


def on_offer(pieces: Pieces, cell: Cell, zone: Zone) -> ZoneView:
    """The cards of a pile that can be chosen, since they must be read to be chosen among."""
    offered = [*{p.ref: p for p in zone.pieces if p.ref in pieces.offered}.values()]
    return ZoneView(cell.name, "", "cards", cell.icon, pieces=pieces.views(offered, offered))


def grid(pieces: Pieces, cell: Cell, zones: Sequence[Zone], olds: Sequence[Zone]) -> ZoneView:
    squares = {zone.place: zone.pieces for zone in zones if zone.place}
    before = {zone.place: zone.pieces for zone in olds}
    columns = tuple(dict.fromkeys(column for _, column in squares))

    def square(place: tuple[str, str]) -> Square:
        return Square(pieces.views(squares.get(place, ()), before.get(place, ())))

    rows = tuple(
        (row, tuple(square((row, column)) for column in columns))
        for row in dict.fromkeys(row for row, _ in squares)
    )
    place = zone_ref(cell.zone, zones[0].seat)
    return ZoneView(cell.name, place, "grid", size="large", columns=columns, rows=rows)


@lru_cache(maxsize=500)  # most bands are as they were a step ago
def band(zones: tuple[ZoneView, ...], abreast: int = 0) -> Band:
    """Breaks the zones' cards into lines of even length, unless they must stand `abreast`."""
    counts = [len(zone.pieces) if zone.style == "cards" else 0 for zone in zones]
    size = max((zone.size for zone in zones), key=_SIZES.index)
    if abreast:
        narrow = wide = [min(abreast, _MOST_ACROSS)]
    elif all(zone.is_facing for zone in zones):
        narrow = [_columns([count], _FACING_NARROW // len(zones))[0] for count in counts]
        wide = [_columns([count], (_WIDE + 1) // len(zones))[0] for count in counts]
    else:
        narrow, wide = _columns(counts, _NARROW), _columns(counts, _WIDE)
    if not any(zone.pieces or zone.rows for zone in zones):
        size = "bare"
    elif any(zone.style == "track" for zone in zones):
        size = "track"
    laid = zip(zones, narrow, wide, strict=True)
    return Band(
        tuple(replace(zone, narrow=few, wide=many) for zone, few, many in laid),
        size,
        max(ceil(count / few) for count, few in zip(counts, narrow, strict=True)),
        any(piece.is_offered for zone in zones for piece in zone.pieces),
    )


def _columns(counts: Sequence[int], across: int) -> list[int]:
    """For each zone, so that all fit side by side in as few lines as can be."""
    lines = 1
    while sum(ceil(count / lines) for count in counts) > max(across, len(counts)):
        lines += 1
    return [max(ceil(count / lines), 1) for count in counts]
