"""The whole table: rivals at the far side, shared zones between, and the reader's seat nearest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString, mark_safe

from cardsite.templatetags.ui import icon
from games.engine.board import Board, Cell, Counter, Layout, Zone
from play.board.changes import difference
from play.board.pieces import Pieces, seat_badge, seat_tone

Place = tuple[str, int | None]  # a zone's key and seat
SEATS_UNFOLDED = 2
SEATS_SCORED_IN_FULL = 4  # at a larger table, the score has one counter for each other seat
SHORT_NOTE = 24
ABREAST = 6  # a cell asks for room for at most so many cards


def _by_place(board: Board) -> dict[Place, list[Zone]]:
    zones: dict[Place, list[Zone]] = {}
    for zone in board.zones:
        zones.setdefault((zone.key, zone.seat), []).append(zone)
    return zones


def _reading(counter: Counter, with_limit: bool = True) -> str:
    limit = f"<small>/{counter.limit}</small>" if with_limit and counter.limit is not None else ""
    picture = icon(counter.icon) if counter.icon else ""
    return f"{picture}<span>{escape(counter.name)} </span><b>{counter.value}{limit}</b>"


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

    def __post_init__(self) -> None:
        self._zones, self._old = _by_place(self.board), _by_place(self.before)
        self._old_values = {(c.key, c.seat): c.value for c in self.before.counters}

    def html(self) -> SafeString:
        seats = len(self.pieces.names)
        far = "".join(self._seat((self.near + turn) % seats) for turn in range(1, seats))
        middle = self.counters(None) + self._rows(self.layout.table, None)
        parts = (
            far and f'<div class="far{" many" if seats > SEATS_UNFOLDED else ""}">{far}</div>',
            middle and f'<div class="middle">{middle}</div>',
            self._seat(self.near),
        )
        return mark_safe(f'<div class="table">{"".join(parts)}</div>')

    def counters(self, seat: int | None) -> SafeString:
        items = "".join([self._counter(c) for c in self.board.counters if c.seat == seat])
        return mark_safe(items and f'<ul class="counters">{items}</ul>')

    def score(self, seat: int | None) -> SafeString:
        """A seat's own counters, then the main ones of the table and of each other seat."""
        wanted, names = {each.counter: each for each in self.layout.score}, self.pieces.names
        own, others = "", dict[str, str]()
        for counter in self.board.counters:
            if counter.seat == seat:
                own += self._counter(counter)
            elif score := wanted.get(counter.key):
                whose = f"<small>{escape(score.label)}</small>"
                if counter.seat is not None:
                    whose = seat_badge(counter.seat, names[counter.seat])
                    if whose in others and len(names) > SEATS_SCORED_IN_FULL:
                        continue
                others[whose] = others.get(whose, "") + _reading(counter, score.with_limit)
        items = own + "".join([f'<li class="other">{w}{each}</li>' for w, each in others.items()])
        return mark_safe(items and f'<ul class="counters">{items}</ul>')

    def _counter(self, counter: Counter) -> str:
        change = difference(counter.value, self._old_values.get((counter.key, counter.seat)))
        return (
            f'<li class="{"changed" if change else ""}" title="{escape(counter.name)}">'
            f"{_reading(counter)}{change}</li>"
        )

    def _seat(self, seat: int) -> str:
        names, titles, is_near = self.pieces.names, self.board.titles, seat == self.near
        title = escape(titles[seat]) if seat < len(titles) else ""
        head = (
            f'<span class="who">{seat_badge(seat)}<strong>{escape(names[seat])}</strong>'
            f"<small>{title}</small></span>{self.counters(seat)}"
        )
        rows = self._rows(self.layout.seat if is_near else self.layout.seat[::-1], seat)
        rows = f'<div class="rows">{rows}</div>'
        facts = f'class="mat{" active" if seat == self.active else ""}"'
        facts += f' data-tone="{seat_tone(seat)}"'
        if is_near or len(names) <= SEATS_UNFOLDED:
            return f'<div {facts}><div class="mat-head">{head}</div>{rows}</div>'
        is_open = seat == self.active or 'data-ref="' in rows
        return (
            f'<details {facts} data-seat="{seat}"{" open" if is_open else ""}>'
            f'<summary class="mat-head">{head}{icon("down")}</summary>{rows}</details>'
        )

    def _rows(self, rows: Sequence[Sequence[Cell]], seat: int | None) -> str:
        drawn = []
        for row in rows:
            places = ((cell, (cell.zone, seat)) for cell in row)
            cells = [c for c, at in places if at in self._zones and at not in self.left_out]
            if cells:
                # Equal cells face their opposites, so they stay side by side on a phone.
                is_even = len(cells) == 2 and all(cell.width == 1 for cell in cells)
                inner = "".join([self._cell(cell, seat) for cell in cells])
                drawn.append(f'<div class="cells{" even" if is_even else ""}">{inner}</div>')
        return "".join(drawn)

    def _cell(self, cell: Cell, seat: int | None) -> str:
        zones, olds = self._zones[cell.zone, seat], self._old.get((cell.zone, seat), [])
        zone, name = zones[0], escape(cell.name)
        note = f'<span class="note">{escape(zone.note)}</span>' if zone.note else ""
        if cell.style == "grid":
            grid = self._grid(cell, zones, olds)
            return f'<div class="cell"><p class="cell-name">{name}</p>{grid}</div>'
        change = difference(zone.size, olds[0].size if olds else None)
        is_hidden = not zone.pieces and (zone.size or not zone.public)
        if cell.style == "pile" or is_hidden:
            return self._pile(name, zone, change, note)
        before = olds[0].pieces if olds else ()
        style = cell.style
        if style == "names" and sum(p.ref in self.pieces.offered for p in zone.pieces) > 1:
            style = "cards"  # to choose among them, one must read them
        row = self.pieces.row(zone.pieces, before, style == "names") if zone.pieces else ""
        abreast = min(len(zone.pieces), ABREAST)
        kind = style + (" wordy" if len(zone.note) > SHORT_NOTE else "")
        return (
            f'<div class="cell {kind} w{min(cell.width, 6)} n{abreast}">'
            f'<p class="cell-name">{name}{change}{note}</p>{row}</div>'
        )

    def _pile(self, name: str, zone: Zone, change: str, note: str) -> str:
        classes = "cell pile" + (" changed" if change else "") + ("" if zone.size else " bare")
        inner = (
            f'<b class="heap">{zone.size}</b><span class="cell-name">{name}{change}{note}</span>'
        )
        if not zone.pieces:
            return f'<div class="{classes}"><div>{inner}</div></div>'
        if self.pieces.any_offered(zone.pieces):
            classes += " offered"
        target = escape(f"{self.prefix}-{zone.key}-{zone.seat}")
        opener = f'<button type="button" popovertarget="{target}">{inner}</button>'
        return (
            f'<div class="{classes}">{opener}'
            f'<div class="pile-list" id="{target}" popover><strong>{name}</strong>'
            f"{self.pieces.listing(zone.pieces)}</div></div>"
        )

    def _grid(self, cell: Cell, zones: list[Zone], olds: list[Zone]) -> str:
        squares = {zone.place: zone.pieces for zone in zones if zone.place}
        before = {zone.place: zone.pieces for zone in olds}
        columns = dict.fromkeys(column for _, column in squares)
        html = "<tr><td></td>" + "".join(f'<th scope="col">{escape(c)}</th>' for c in columns)
        for row in dict.fromkeys(row for row, _ in squares):
            html += f'</tr><tr><th scope="row"><span>{escape(row)}</span></th>'
            for column in columns:
                here = squares.get((row, column))
                drawn = self.pieces.row(here, before.get((row, column), ())) if here else ""
                html += f"<td>{drawn}</td>"
        scroller = f'class="scroll" tabindex="0" role="group" aria-label="{escape(cell.name)}"'
        return f'<div {scroller}><table class="map">{html}</tr></table></div>'
