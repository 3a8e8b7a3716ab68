"""The files that a path stands for: itself, a folder's, or a zip's."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from cardsite import limits
from cardsite.text import NotTextError, decode
from games.data import DataError

_UNREADABLE = (
    *(OSError, EOFError, OverflowError, RuntimeError, ValueError),
    *(zipfile.BadZipFile, zlib.error),
)


@dataclass(frozen=True)
class File:
    name: str
    dated: date
    load: Callable[[], bytes]
    open: Callable[[], IO[bytes]] | None = None  # for reading a piece at a time

    @property
    def suffix(self) -> str:
        """That of what it holds, if it is gzipped."""
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    @contextmanager
    def stream(self) -> Iterator[IO[bytes] | gzip.GzipFile]:
        """Its bytes, unpacked. A failure to read them becomes a `DataError`."""
        try:
            with self.open() if self.open else io.BytesIO(self.load()) as stream:
                yield gzip.GzipFile(fileobj=stream) if self.name.lower().endswith(".gz") else stream
        except DataError:
            raise
        except _UNREADABLE as error:
            raise DataError(f"{self.name} can't be read: {error}") from error

    def text(self) -> str:
        with self.stream() as stream:
            data = stream.read(limits.CATALOGUE_FILE_BYTES + 1)
        Wanted((), limits.CATALOGUE_FILE_BYTES).check_size(self.name, len(data))
        try:
            return decode(data)
        except NotTextError as error:
            raise DataError(f"{self.name}: {error}") from error


@dataclass(frozen=True)
class Wanted:
    """Which files to take from a folder or zip, and how large they may be."""

    suffixes: Collection[str]
    file_bytes: int = limits.CATALOGUE_FILE_BYTES
    total_bytes: int = limits.UNZIPPED_BYTES
    most_files: int = limits.ZIP_ENTRIES

    def takes(self, name: str) -> bool:
        parts = (part for part in name.split("/") if part != ".")
        is_litter = any(part.startswith((".", "__MACOSX", "~$")) for part in parts)
        return name.lower().endswith(tuple(self.suffixes)) and not is_litter

    def check_total(self, name: str, sizes: Collection[int]) -> None:
        if len(sizes) > self.most_files:
            raise DataError(f"{name} holds more than {self.most_files:,} files.")
        if sum(sizes) > self.total_bytes:
            raise DataError(f"{name} holds more than {self.total_bytes // limits.MB} MB of files.")

    def check_size(self, name: str, size: int) -> None:
        if size > self.file_bytes:
            raise DataError(f"{name} is larger than {self.file_bytes // limits.MB} MB.")


def files_at(path: Path, wanted: Wanted) -> Iterator[File]:
    """A folder's or zip's files are named from its top."""
    try:
        if path.is_dir():
            names = sorted(islice(filter(wanted.takes, _names_under(path)), wanted.most_files + 1))
            wanted.check_total(str(path), [(path / name).stat().st_size for name in names])
            yield from (_on_disk(path / name, name, wanted) for name in names)
        elif path.suffix.lower() == ".zip":
            yield from _unzipped(path.name, path, wanted)
        else:
            yield _on_disk(path, path.name, wanted)
    except OSError as error:
        raise DataError(f"{path} can't be read: {error.strerror}.") from error


def files_in(name: str, data: bytes, wanted: Wanted) -> Iterator[File]:
    """The same for an upload or a download."""
    if name.lower().endswith(".zip"):
        yield from _unzipped(name, io.BytesIO(data), wanted)
    else:
        wanted.check_size(name, len(data))
        yield File(name, date.today(), lambda: data)


def _names_under(top: Path) -> Iterator[str]:
    """As text: a folder may hold a file for each one-off, and paths take five times the memory."""
    for folder, _, names in os.walk(top):
        prefix = Path(folder).relative_to(top).as_posix()
        for name in names:
            if Path(folder, name).is_file():
                yield f"{prefix}/{name}".removeprefix("./")


def _on_disk(path: Path, name: str, wanted: Wanted) -> File:
    details = path.stat()
    wanted.check_size(name, details.st_size)
    return File(
        name, date.fromtimestamp(details.st_mtime), path.read_bytes, lambda: path.open("rb")
    )


def _unzipped(name: str, source: Path | io.BytesIO, wanted: Wanted) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise DataError(f"{name} is not a whole zip file: {error}.") from error
    if len(archive.infolist()) > limits.ZIP_ENTRIES:
        raise DataError(f"{name} holds more than {limits.ZIP_ENTRIES:,} files.")
    entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
    entries = {inner: entry for inner, entry in sorted(entries.items()) if wanted.takes(inner)}
    wanted.check_total(name, [entry.file_size for entry in entries.values()])
    for inner, entry in entries.items():
        wanted.check_size(inner, entry.file_size)
        if entry.flag_bits & 1:
            raise DataError(f"{name} has a password. Zip it again without one.")
        # Python unpacks the other methods with no bound on memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise DataError(f"{name} is compressed in an unusual way. Zip it again with Deflate.")
        dated = date.today()
        with suppress(ValueError):
            dated = date(*entry.date_time[:3])
        yield File(inner, dated, partial(_extract, archive, entry), partial(archive.open, entry))


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as stream:
        return stream.read(entry.file_size)  # never more than the size that was checked
