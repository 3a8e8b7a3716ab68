"""One-offs' other languages. Workers keep none, so a request reads those that it shows."""

from collections.abc import Iterable
from typing import Any

import msgspec

from rules.languages.reader import current
from rules.library import GameContent
from rules.one_offs.by_key import rows_by_key
from rules.one_offs.models import OneOff

_COLUMNS = ("key", "name", "text", "footer", "language", "wordings", "is_edited")


def expect_keys(game: GameContent, keys: Iterable[str]) -> None:
    """If any of these is shown in this request, one query then serves them all."""
    if reader := current.get():
        wanted = reader.one_offs.setdefault(game.slug, {})
        for key in keys:
            wanted.setdefault(key, None)


def wordings_of(game: GameContent, key: str) -> dict[str, Any]:
    """Its name, text and footer by language. Under "leading" are those that the rules read."""
    reader = current.get()
    wanted = reader.one_offs.setdefault(game.slug, {}) if reader else {}
    if wanted.setdefault(key, None) is None:
        unread = [each for each, wordings in wanted.items() if wordings is None]
        wanted.update({each: {} for each in unread})
        for row in rows_by_key(OneOff, _COLUMNS, unread, game_id=[game.slug]):
            found, name, text, footer, language, others, is_edited = row
            if not is_edited:  # the owner's correction has no translation
                leading = {"name": name, "text": text, "footer": footer}
                wanted[found] = msgspec.json.decode(others) | {
                    language: leading,
                    "leading": leading,
                }
    return wanted[key] or {}
