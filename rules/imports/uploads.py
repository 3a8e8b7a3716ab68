"""An upload from the admin, which waits in the database while the owner reads its preview."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

import msgspec
from django.utils import timezone
from msgspec import Struct

from cardsite import limits
from rules.imports.cards import CARD_FILES, import_cards, preview_cards
from rules.imports.changes import Preview
from rules.imports.files import File, files_in
from rules.imports.pack_files import PACK_FILES
from rules.imports.packs import import_pack, preview_pack
from rules.library import get_game
from rules.models import PendingUpload

KEPT_FOR = timedelta(days=1)
_UPLOADED_CARDS = replace(CARD_FILES, total_bytes=limits.UNZIPPED_BYTES)
_Files = list[tuple[str, bytes]]


class _Options(Struct, frozen=True):
    game: str = ""  # none for a pack, which names its own
    dated: date | None = None
    blanks_erase: bool = False


@dataclass(frozen=True)
class Upload:
    """Its methods raise `DataError`, and change nothing, if any file is wrong."""

    files: _Files
    options: _Options

    @classmethod
    def of(cls, form: Mapping[str, Any]) -> "Upload":
        options = _Options(form.get("game", ""), form.get("date"), form.get("blanks_erase", False))
        return cls([(each.name, each.read()) for each in form["uploads"]], options)

    @property
    def is_pack(self) -> bool:
        return not self.options.game

    def preview(self) -> Preview:
        if self.is_pack:
            return preview_pack(self._unpacked())
        how = self.options
        return preview_cards(get_game(how.game), self._unpacked(), how.dated, how.blanks_erase)

    def run(self, may_replace: bool) -> tuple[str, list[str]]:
        """Gives the game's slug and a report."""
        if self.is_pack:
            game, report = import_pack(self._unpacked(), may_replace)
            return game.slug, report
        how = self.options
        report = import_cards(get_game(how.game), self._unpacked(), how.dated, how.blanks_erase)
        return how.game, report

    def _unpacked(self) -> Iterator[File]:
        for name, data in self.files:
            yield from files_in(name, data, PACK_FILES if self.is_pack else _UPLOADED_CARDS)


def hold(upload: Upload, preview: Preview) -> str:
    """Gives the id under which it waits."""
    PendingUpload.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    return PendingUpload.objects.create(
        files=msgspec.msgpack.encode(upload.files),
        options=msgspec.to_builtins(upload.options),
        preview=msgspec.to_builtins(preview),
    ).pk


def waiting(upload_id: str) -> tuple[Upload, Preview] | None:
    row = PendingUpload.objects.filter(pk=upload_id, created__gte=timezone.now() - KEPT_FOR).first()
    if row is None:
        return None
    files = msgspec.msgpack.decode(row.files, type=_Files)
    upload = Upload(files, msgspec.convert(row.options, _Options))
    return upload, msgspec.convert(row.preview, Preview)


def forget(upload_id: str) -> None:
    PendingUpload.objects.filter(pk=upload_id).delete()
