"""Which languages the reader of this request wants. Outside a page's request, it is English."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from cardsite.text import listed

ENGLISH = "en"
LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch", "es": "Español", "it": "Italiano"}


@dataclass(frozen=True)
class Reader:
    wishes: tuple[str, ...]  # the languages that they prefer to English, the best first
    # One-offs' wordings by game and key, kept for this request only. None until they are read.
    one_offs: dict[str, dict[str, dict[str, Any] | None]] = field(default_factory=dict)


# None for a reader of English, so that their pages pay for one look and no more.
current: ContextVar[Reader | None] = ContextVar("reader", default=None)


@contextmanager
def reading_in(*languages: str) -> Iterator[None]:
    """Shows each game's cards in the first of these languages that it has."""
    wishes = tuple(takewhile(ENGLISH.__ne__, languages))
    token = current.set(Reader(wishes) if wishes else None)
    try:
        yield
    finally:
        current.reset(token)


def known_language(tag: str) -> str | None:
    """`fr` for `fr`, `FR`, `fr-CA` or `fr_FR`."""
    language = tag.strip().lower().replace("_", "-").partition("-")[0]
    return language if language in LANGUAGES else None


def unknown_language(tag: str) -> str:
    return f"“{tag[:20]}” is not a card language. Use {listed([*LANGUAGES], 'or')}."
