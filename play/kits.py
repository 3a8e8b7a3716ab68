"""What a match keeps for itself, so that no import, deck edit or upgrade changes it."""

import zlib
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from django.http import Http404
from msgspec import Struct

from games import registry
from games.cards import CardFacts
from games.engine.base import AnyEngine
from games.engine.board import Layout
from games.engine.modes import Setup
from games.engine.run import Position, Run
from play.models import StoredKit

OUTDATED = (
    "The game's engine has changed since this match began, so it can't go on. "
    "Every step so far can still be replayed."
)


class PlayError(ValueError):
    """A match can't do what was asked. The message says why, in a player's words."""


class OutdatedError(PlayError):
    def __init__(self) -> None:
        super().__init__(OUTDATED)


class Kit(Struct, dict=True):
    """Only `definitions` needs the engine to read it. The rest is enough for a replay."""

    game: str
    engine_version: int
    setup: Setup
    mode_name: str
    own_phases: tuple[str, ...]
    layout: Layout
    faces: Mapping[str, CardFacts]
    definitions: bytes
    first_phase: str = ""

    @classmethod
    def compile(cls, game: str, engine: AnyEngine, setup: Setup) -> "Kit":
        cards, mode = engine.compile(setup), engine.mode(setup.mode)
        faces, definitions = dict(engine.faces(cards)), msgspec.msgpack.encode(cards)
        return cls(
            game,
            engine.version,
            setup,
            mode.name,
            mode.phases,
            engine.layout,
            faces,
            definitions,
            mode.first_phase,
        )

    @property
    def engine(self) -> AnyEngine:
        engine = registry.engine(self.game)
        if engine is None or engine.version != self.engine_version:
            raise OutdatedError
        return engine

    @cached_property
    def cards(self) -> Any:
        return msgspec.msgpack.decode(self.definitions, type=self.engine.cards_type)

    def resume(self, position: bytes) -> Run:
        """Raises `OutdatedError`."""
        engine = self.engine
        try:
            return Run(engine, self.cards, self.setup.names, _position(position))
        except (msgspec.DecodeError, ValueError, LookupError) as error:
            raise OutdatedError from error

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self))


_position = msgspec.msgpack.Decoder(Position).decode


@lru_cache(maxsize=64)
def kit_of(match_id: str) -> Kit:
    """Threads share it, with the cards that the engine has compiled from it."""
    for data in StoredKit.objects.filter(pk=match_id).values_list("data", flat=True):
        return msgspec.msgpack.decode(zlib.decompress(data), type=Kit)
    raise Http404("This match has been deleted.")
