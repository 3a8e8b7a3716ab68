"""The file: a zip of parts, each with one JSON value a line, and a manifest that describes them."""

import datetime
import hashlib
import io
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError

FORMAT, FORMAT_VERSION = "cardsite-backup", 1
MANIFEST, MANIFEST_BYTES = "manifest.json", 4 * 1024 * 1024
BUFFER_BYTES = 256 * 1024
# What zipfile and msgspec raise for bytes that aren't as they were written.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)


class BackupError(CommandError):
    """The message says what went wrong."""


class Part(msgspec.Struct):
    columns: list[str]
    rows: int
    sha256: str


class _Heading(msgspec.Struct):
    """The same in every version of the format."""

    format: str
    format_version: int


class Manifest(_Heading):
    made: datetime.datetime
    migrations: list[tuple[str, str]]
    key_fingerprint: str
    parts: dict[str, Part]


class Writer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.parts: dict[str, Part] = {}

    def add(self, name: str, columns: list[str], rows: Iterable[object]) -> None:
        digest, count, encode = hashlib.sha256(), 0, msgspec.json.Encoder().encode
        with self.archive.open(f"{name}.jsonl", "w", force_zip64=True) as part:
            for row in rows:
                line = encode(row) + b"\n"
                digest.update(line)
                part.write(line)
                count += 1
        self.parts[name] = Part(columns, count, digest.hexdigest())

    def finish(self, migrations: Iterable[tuple[str, str]], key_fingerprint: str) -> Manifest:
        made = datetime.datetime.now(datetime.UTC)
        manifest = Manifest(
            FORMAT, FORMAT_VERSION, made, sorted(migrations), key_fingerprint, self.parts
        )
        self.archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        return manifest


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        if path.exists() and not _may_replace(path):
            raise BackupError(f"{path} exists and is not a backup. Give another file's name.")
        handle, name = tempfile.mkstemp(".part", f".{path.name[:100]}.", path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                    yield Writer(archive)
                file.flush()
                os.fsync(handle)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"Can't write {path}: {error.strerror}.") from error


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return msgspec.json.decode(_manifest_of(archive), type=_Heading).format == FORMAT
    except DAMAGE:
        return path.stat().st_size == 0


def _manifest_of(archive: zipfile.ZipFile) -> bytes:
    with archive.open(MANIFEST) as file:
        return file.read(MANIFEST_BYTES)


class Reader:
    """A backup whose every part has matched its checksum."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        text = _manifest_of(archive)
        heading = msgspec.json.decode(text, type=_Heading)
        if heading.format != FORMAT:
            raise ValueError(f"its format is not {FORMAT}")
        if heading.format_version > FORMAT_VERSION:
            raise BackupError(
                f"The backup is from a newer Cardsite: its format version is "
                f"{heading.format_version}, and this one reads up to {FORMAT_VERSION}. "
                "Upgrade Cardsite, then try again."
            )
        self.manifest = msgspec.json.decode(text, type=Manifest)
        for name, part in self.manifest.parts.items():
            with self._open(name) as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != part.sha256:
                    raise ValueError(f"{name} doesn't match its checksum")

    def rows(self, name: str, shape: Any) -> Iterator[Any]:
        with self._open(name) as file:
            yield from map(msgspec.json.Decoder(shape).decode, file)

    def _open(self, name: str) -> io.BufferedReader:
        part: Any = self.archive.open(f"{name}.jsonl")
        return io.BufferedReader(part, BUFFER_BYTES)


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupError(f"Can't read {path}: {error.strerror}.") from error
    with file:
        try:
            reader = Reader(zipfile.ZipFile(file))
        except (*DAMAGE, msgspec.DecodeError) as error:
            raise BackupError(
                f"{path} is damaged, or is not a Cardsite backup ({error}). Nothing was changed."
            ) from error
        yield reader
