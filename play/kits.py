"""What a match keeps for itself, so that no import, deck edit or upgrade changes it."""

import logging
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from django.http import Http404
from msgspec import Struct

from games import registry
from games.cards import CardFacts
from games.engine.base import AnyEngine
from games.engine.board import Layout
from games.engine.changes import read_cards
from games.engine.modes import Setup
from games.engine.run import Position, Run
from play.models import StoredKit

OUTDATED = (
    "The game's engine has changed since this match began, so it can't go on. "
    "Every step so far can still be replayed."
)
NEWER = (
    "This match was played on a newer version of Cardsite. It can go on once this site has been "
    "updated."
)
BROKEN = (
    "A bug in Cardsite keeps this match from going on. It has been logged for the site's owner. "
    "Nothing is lost, and every step so far can still be replayed."
)
log = logging.getLogger("django.play")


class PlayError(ValueError):
    """A match can't do what was asked. The message says why, in a player's words."""


class StoppedError(PlayError):
    """The match can be replayed, but the engine can't take it up."""


class OutdatedError(StoppedError):
    def __init__(self, message: str = OUTDATED) -> None:
        super().__init__(message)


class BrokenError(StoppedError):
    def __init__(self) -> None:
        super().__init__(BROKEN)


@contextmanager
def reporting_bugs(what: str) -> Iterator[None]:
    """What was stored was once played, so any failure to play it again is a bug of ours."""
    try:
        yield
    except StoppedError:
        raise
    except Exception as error:
        log.exception("Could not resume %s", what)
        raise BrokenError from error


class Kit(Struct, dict=True):
    """Only `definitions` needs the engine to read it. The rest is enough for a replay."""

    game: str
    engine_version: int  # the rules that the match began under, and the shape of `definitions`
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
        if engine is None or self.engine_version < engine.oldest_version:
            raise OutdatedError
        if self.engine_version > engine.version:
            raise OutdatedError(NEWER)
        return engine

    @cached_property
    def cards(self) -> Any:
        engine = self.engine
        return read_cards(self.definitions, engine.cards_type, engine.changes, self.engine_version)

    def resume(self, position: bytes) -> Run:
        """Raises `OutdatedError`. Call it inside `reporting_bugs`."""
        engine, paused = self.engine, _position(position)
        if paused.shape > engine.version:
            raise OutdatedError(NEWER)
        return Run(engine, self.cards, self.setup.names, paused, self.engine_version)

    def pack(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self))


class _Stamp(Struct):
    """The part of a kit that every version can read."""

    game: str
    engine_version: int


def _unpack(data: bytes) -> Kit:
    try:
        return msgspec.msgpack.decode(data, type=Kit)
    except msgspec.ValidationError:
        stamp = msgspec.msgpack.decode(data, type=_Stamp)
        engine = registry.engine(stamp.game)
        if engine and stamp.engine_version > engine.version:
            raise Http404(NEWER) from None
        raise


_position = msgspec.msgpack.Decoder(Position).decode


@lru_cache(maxsize=128)
def kit_of(match_id: str, kit_key: str = "") -> Kit:
    """Threads share it, with the cards that the engine has compiled from it.

    `kit_key` keeps this cache true when a friend joins with their deck.
    """
    for data in StoredKit.objects.filter(pk=match_id).values_list("data", flat=True):
        return _unpack(zlib.decompress(data))
    raise Http404("This match has been deleted.")
