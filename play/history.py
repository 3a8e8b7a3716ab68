"""A match's steps, read and written a chunk at a time."""

import zlib
from collections.abc import Iterator
from functools import lru_cache

import msgspec
from django.http import Http404

from games.engine.board import Board, Frame
from games.engine.chunks import CHUNK_STEPS, Chunk, Entry
from games.engine.run import Position
from play.models import StoredChunk

TAIL_COMPRESSION = 1  # it is packed again at every step


class History:
    def __init__(self, match_id: str, tail: Chunk) -> None:
        self.match_id, self.tail = match_id, tail
        self.unsaved: dict[int, bytes] = {}  # chunks that have filled up, by number
        self._lineage = tail.lineage
        self.is_rewound = False

    @property
    def last(self) -> Entry:
        return self.tail.entries[-1]

    def chunk_at(self, step: int) -> Chunk:
        number = step // CHUNK_STEPS
        if number == self.last.index // CHUNK_STEPS:
            return self.tail
        if number in self.unsaved:
            return Chunk.unpack(self.unsaved[number])
        return _stored_chunk(self.match_id, number, self._lineage)

    def entry(self, step: int) -> Entry:
        return self.chunk_at(step).entries[step % CHUNK_STEPS]

    def board(self, step: int) -> Board:
        chunk = self.chunk_at(step)
        return chunk.board(chunk.entries[step % CHUNK_STEPS])

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        for start in range(first - first % CHUNK_STEPS, last + 1, CHUNK_STEPS):
            yield from self.chunk_at(start).entries[max(first - start, 0) : last + 1 - start]

    def add(self, frame: Frame, position: Position) -> None:
        if len(self.tail.entries) == CHUNK_STEPS:
            packed = self.unsaved[self.last.index // CHUNK_STEPS] = self.tail.pack()
            lineage = zlib.crc32(packed, self.tail.lineage)
            self.tail = Chunk(msgspec.msgpack.encode(position), lineage)
        self.tail.add(frame)

    def rewind(self, step: int) -> None:
        """Forgets all that came after a step. `Play.save` then deletes the chunks past it."""
        self.tail = self.chunk_at(step).until(step % CHUNK_STEPS + 1)
        self._lineage, self.is_rewound = self.tail.lineage, True

    def new_rows(self) -> list[StoredChunk]:
        return [
            StoredChunk(match_id=self.match_id, number=number, data=data)
            for number, data in self.unsaved.items()
        ]


@lru_cache(maxsize=256)
def _stored_chunk(match_id: str, number: int, lineage: int) -> Chunk:
    """`lineage` keeps this cache true when a backup is restored and play goes another way."""
    rows = StoredChunk.objects.filter(match=match_id, number=number)
    for data in rows.values_list("data", flat=True):
        return Chunk.unpack(bytes(data))
    raise Http404("This match has been deleted.")
