"""A stretch of frames, stored together. A zone that stays the same is kept once."""

import zlib
from collections.abc import Collection

import msgspec
from msgspec import Struct

from games.engine.board import FRAME_VERSION, Board, Counter, Frame, Zone
from games.engine.run import Answer

CHUNK_STEPS = 32

_encode = msgspec.msgpack.Encoder().encode
_zone = msgspec.msgpack.Decoder(Zone).decode
_figures = msgspec.msgpack.Decoder(tuple[list[Counter], list[str]]).decode


class Entry(Struct, array_like=True):
    """A step in words, with its board as places among the chunk's `parts`."""

    index: int
    round: int
    turn: int
    phase: str
    seat: int | None
    text: str
    secret: str
    rule: str
    parts: list[int]  # the counters and titles, then each zone
    answers: list[Answer]  # given between this step and the next

    def text_for(self, seats: Collection[int]) -> str:
        return self.secret if self.secret and self.seat in seats else self.text


class Chunk(Struct):
    position: bytes  # the game just after the first entry's step
    lineage: int = 0  # a checksum of all the chunks before it
    entries: list[Entry] = []
    parts: list[bytes] = []
    version: int = FRAME_VERSION

    def add(self, frame: Frame) -> None:
        board = frame.board
        known = {part: place for place, part in enumerate(self.parts)}
        encoded = (_encode((board.counters, board.titles)), *map(_encode, board.zones))
        places = [known.setdefault(part, len(known)) for part in encoded]
        self.parts = list(known)
        words = (frame.phase, frame.seat, frame.text, frame.secret, frame.rule)
        self.entries.append(Entry(frame.index, frame.round, frame.turn, *words, places, []))

    def board(self, entry: Entry) -> Board:
        """The whole table after a step, secrets included."""
        figures, *zones = (self.parts[place] for place in entry.parts)
        return Board([_zone(zone) for zone in zones], *_figures(figures))

    def zones(self) -> list[Zone]:
        """Each state that any zone has had, secrets included."""
        places = {place for entry in self.entries for place in entry.parts[1:]}
        return [_zone(self.parts[place]) for place in places]

    def until(self, count: int) -> "Chunk":
        """A copy with the first entries alone, and nothing answered after the last of them."""
        *earlier, last = self.entries[:count]
        entries = [*earlier, msgspec.structs.replace(last, answers=[])]
        parts = self.parts[: max(max(entry.parts) for entry in entries) + 1]
        return Chunk(self.position, self.lineage, entries, parts)

    def pack(self, level: int = 9) -> bytes:
        return zlib.compress(_encode(self), level)

    @staticmethod
    def unpack(data: bytes) -> "Chunk":
        return _chunk(zlib.decompress(data))


_chunk = msgspec.msgpack.Decoder(Chunk).decode
