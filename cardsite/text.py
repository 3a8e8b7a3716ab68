"""Text as people really type and save it."""

import re
import unicodedata
from math import inf

from charset_normalizer import from_bytes

from games.words import listed as listed

# Python's `utf_16` and `utf_32` are those with a byte-order mark.
_WITHOUT_NULS = ["utf_8", "cp1252", "utf_16"]
_ENCODINGS = [*_WITHOUT_NULS, "utf_16_le", "utf_16_be", "utf_32"]
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‛ʼ´`′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"œ": "oe", "æ": "ae", "ø": "o"}
)
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colours
    "[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)


class NotTextError(ValueError):
    pass


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise NotTextError("This is a workbook, document or archive. Save it as CSV or text.")
    has_nuls = 0 in data.rstrip(b"\0")
    possible = _ENCODINGS if has_nuls else _WITHOUT_NULS
    # No threshold: a table of codes and commas counts as a mess in any encoding.
    readings = from_bytes(data, cp_isolation=possible, threshold=inf, preemptive_behaviour=False)
    # `best` alone takes a short UTF-8 list with a web page's zero-width space for Windows-1252.
    utf_8 = (each for each in readings if each.encoding == "utf_8" and not has_nuls)
    best = next(utf_8, readings.best())
    if best is None or "\0" in (text := str(best).rstrip("\0\x1a")):
        raise NotTextError("This is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return text


def tidy(text: str) -> str:
    """One line, with single spaces and no invisible characters."""
    return " ".join((text if text.isprintable() else _INVISIBLE.sub("", text)).split())


def tidy_lines(text: str) -> str:
    """Keeps lines and indents, and drops what a database can't store."""
    return re.sub("[\x00\ud800-\udfff]", "", text).replace("\r\n", "\n").strip()


def fold(text: str) -> str:
    """For comparing: no case, accents, curly quotes or odd spaces."""
    text = text.casefold()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_PLAIN))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tidy(text)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
