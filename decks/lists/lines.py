"""The shapes of a line: what may stand around a card, and where its count may be."""

import html
import re
import unicodedata
from collections.abc import Iterator

from cardsite.text import tidy

_BULLET = re.compile(r"(?:(?:[-*+>–—]|\[[ xX]\]) +|[•·◦▪‣●○■►▸] *)+")
_ENTITY = re.compile(r"&#?\w{2,8};")
_FOIL = re.compile(r" (?:\*(?:f|foil)\*|[(\[]foil[)\]]|(?:- )?foil|[✨★⭐])(?= |$)", re.IGNORECASE)
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<n>[0-9]+)(?:[.,]0+)?(?: ?[,;:|]| [-–—] | ) ?(?P<card>.+)",
        r"(?P<n>[0-9]+) ?[x×*✕] ?(?P<card>.+)",
        r"[x×(\[](?P<n>[0-9]+)x?[)\]]? (?P<card>.+)",
        r"(?P<card>.+?) ?[x×*✕] ?(?P<n>[0-9]+)",
        r"(?P<card>.+?) ?[(\[][x×]?(?P<n>[0-9]+)[x×]?[)\]]",
        r"(?P<card>.+?)(?: ?[,;:|] ?| [-–—] | )(?P<n>[0-9]+)(?:[.,]0+)?[x×]?",
    )
]


def unescaped(text: str) -> str:
    """With `&amp;` and the like, as a web page leaves them, turned back into their characters."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def undecorated(raw: str) -> str:
    """Without odd spaces, a chat's bullets, emphasis and code fences, or a table's edges."""
    line = tidy(unicodedata.normalize("NFKC", raw))
    line = re.sub(r"^(?:```|~~~)[a-z]*$|`+|\*\*", "", line).replace("\\_", "_").strip()
    bullet = _BULLET.match(line)
    return line[bullet.end() if bullet else 0 :].strip(" ,;|")


def without_foil_mark(text: str) -> str:
    return _FOIL.sub("", text)


def has_count(line: str) -> bool:
    return bool(re.match(r"-?[x×]?[0-9]+(?:[.,][0-9]+)?(?:[ x×*,;:.)]|$)|.* [x×] ?[0-9]+$", line))


def counts_and_cards(text: str, bare_first: bool) -> Iterator[tuple[int, str]]:
    """Each way to split the text into a count and a card."""
    if bare_first:
        yield 1, text
    for pattern in _COUNTS:
        if found := pattern.fullmatch(text):
            yield int(found["n"]), found["card"]
    if not bare_first:
        yield 1, text
