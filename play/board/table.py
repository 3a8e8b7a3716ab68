"""The whole table: rivals at the far side, shared zones between, and the reader's seat nearest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.engine.board import Board, Cell, Counter, Layout, Piece, Zone, seat_ref, zone_ref
from play.board import zones
from play.board.changes import delta
from play.board.pieces import Badge, Pieces, PieceView, View, badge, with_attached
from play.board.zones import Band, Chip, ZoneView

Place = tuple[str, int | None]  # a zone's key and seat
SEATS_UNFOLDED = 2  # at a larger table, the rivals' cards are shown by name
_NAMES_ON_A_PHONE = 2  # of one zone


class CounterView(View, frozen=True):
    name: str
    icon: str
    value: int
    limit: int | None
    delta: str
    is_score: bool


class Named(View, frozen=True):
    """A zone whose pieces are shown by name."""

    name: str
    place: str
    parts: tuple[PieceView, ...]
    folds: bool = False  # a phone shows its chip instead


class Strip(View, frozen=True):
    """The edge of a seat or of the middle: whose it is, its counters, and what needs no room."""

    badge: Badge | None
    place: str
    name: str
    title: str
    is_active: bool
    counters: tuple[CounterView, ...]
    named: tuple[Named, ...]
    chips: tuple[Chip, ...]


class Area(NamedTuple):
    strip: Strip
    bands: list[Band]


def layout_for(kept: Layout, today: Layout | None) -> Layout:
    """A match is drawn by today's layout, while that has a place for each of its zones."""
    return today if today and (today == kept or _keys(kept) <= _keys(today)) else kept


def _keys(layout: Layout) -> set[tuple[str, bool]]:
    sides = ((layout.table, True), (layout.seat, False))
    return {(cell.zone, shared) for rows, shared in sides for row in rows for cell in row}


def _by_place(board: Board) -> dict[Place, list[Zone]]:
    found: dict[Place, list[Zone]] = {}
    for zone in board.zones:
        found.setdefault((zone.key, zone.seat), []).append(zone)
    return found


@dataclass
class Table:
    """`board` and `before` must already be the reader's view."""

    layout: Layout
    pieces: Pieces
    board: Board
    before: Board
    near: int = 0
    active: int | None = None
    left_out: Collection[Place] = ()
    prefix: str = "pile"  # keeps ids apart where a page has several tables
    on_offer: Sequence[Piece] = ()  # cards to choose among that lie in no zone

    def __post_init__(self) -> None:
        self._zones, self._old = _by_place(self.board), _by_place(self.before)
        self._old_values = {(c.key, c.seat): c.value for c in self.before.counters}
        self._scored = {score.counter for score in self.layout.score}
        self._seats = len(self.pieces.names)
        self.pieces.expect(self.board)

    def html(self) -> SafeString:
        is_crowded = self._seats > SEATS_UNFOLDED
        rivals = [(self.near + turn) % self._seats for turn in range(1, self._seats)]
        middle = self._area(self.layout.table, None)
        if self.on_offer:
            views = self.pieces.views(self.on_offer, self.on_offer)
            offered = ZoneView("Choose one", "", "cards", size="large", pieces=views)
            middle.bands.append(zones.band((offered,)))
        context = {
            "tone": self.pieces.game.spec.colour,
            "is_crowded": is_crowded,
            "rivals": [self._area(self.layout.seat[::-1], seat, is_crowded) for seat in rivals],
            "middle": middle,
            "near": self._area(self.layout.seat, self.near),
        }
        return render_to_string("play/board/table.html", context)

    def _area(
        self, rows: Sequence[Sequence[Cell]], seat: int | None, by_name: bool = False
    ) -> Area:
        bands, named, chips = [], list[Named](), list[Chip]()
        for row in rows:
            spread = []
            for cell in row:
                for view in self._views(cell, seat, by_name):
                    if isinstance(view, ZoneView):
                        spread.append(view)
                    elif isinstance(view, Named):
                        named.append(view)
                    else:
                        chips.append(view)
            if spread:
                bands.append(zones.band(tuple(spread), self._abreast(row, seat)))
        chips.sort(key=lambda chip: not chip.count)
        titles = self.board.titles
        strip = Strip(
            None if seat is None else badge(seat),
            "" if seat is None else seat_ref(seat),
            "" if seat is None else self.pieces.names[seat],
            titles[seat] if seat is not None and seat < len(titles) else "",
            seat is not None and seat == self.active,
            tuple(self._counter(each) for each in self.board.counters if each.seat == seat),
            tuple(named),
            tuple(chips),
        )
        return Area(strip, bands)

    def _views(self, cell: Cell, seat: int | None, by_name: bool) -> list[ZoneView | Named | Chip]:
        place, pieces = (cell.zone, seat), self.pieces
        if place not in self._zones or (place in self.left_out and not cell.facing):
            return []
        here, olds = self._zones[place], self._old.get(place, [])
        if cell.style == "grid":
            return [zones.grid(pieces, cell, here, olds)]
        zone, old = here[0], olds[0] if olds else None
        is_heap = cell.style == "names" and sum(bool(piece.card) for piece in zone.pieces) > 1
        keeps_its_place = cell.facing and not (by_name or zone.size)
        if cell.style == "pile" or is_heap or not (zone.pieces or keeps_its_place):
            chip = zones.chip(pieces, cell, zone, old, self.prefix)
            is_offered = pieces.any_offered(zone.pieces)
            return [chip, zones.on_offer(pieces, cell, zone)] if is_offered else [chip]
        if by_name or cell.style == "names":
            now, before = (list(with_attached(each.pieces)) if each else [] for each in (zone, old))
            named = Named(cell.name, zone_ref(*place), pieces.views(now, before, by_name=True))
            if len(now) <= _NAMES_ON_A_PHONE or pieces.any_offered(now):
                return [named]
            chip = zones.chip(pieces, cell, zone, old, self.prefix)
            return [replace(named, folds=True), replace(chip, contents=named.parts, folds=True)]
        if cell.first_only and zone.size > 1:
            first = replace(zone, pieces=zone.pieces[:1])
            chip = zones.chip(pieces, cell, zone, old, self.prefix)
            return [replace(chip, place=""), zones.spread(pieces, cell, first, old)]
        return [zones.spread(pieces, cell, zone, old, self._opposite(cell, seat))]

    def _opposite(self, cell: Cell, seat: int | None) -> Zone | None:
        if not cell.facing or seat is None or self._seats != 2:
            return None
        return self._zones.get((cell.zone, 1 - seat), [None])[0]

    def _abreast(self, row: Sequence[Cell], seat: int | None) -> int:
        """Shared rows that face each other do so place by place, so they have the same columns."""
        if seat is not None or len(row) > 1 or not row[0].facing:
            return 0
        facing = {cell.zone for each in self.layout.table for cell in each if cell.facing}
        return max(zone.size for zone in self.board.zones if zone.key in facing)

    def _counter(self, counter: Counter) -> CounterView:
        change = delta(counter.value, self._old_values.get((counter.key, counter.seat)))
        is_score = counter.key in self._scored
        return CounterView(
            counter.name, counter.icon, counter.value, counter.limit, change, is_score
        )

    # Released names, kept for other programs.

    def counters(self, seat: int | None) -> SafeString:
        return self._draw([each for each in self.board.counters if each.seat == seat])

    def score(self, seat: int | None) -> SafeString:
        return self._draw(
            [c for c in self.board.counters if c.seat == seat or c.key in self._scored]
        )

    def _draw(self, counters: list[Counter]) -> SafeString:
        views = [self._counter(each) for each in counters]
        return render_to_string("play/board/counters.html", {"counters": views})


SEATS_SCORED_IN_FULL, SHORT_NOTE, ABREAST = 4, 24, 6
