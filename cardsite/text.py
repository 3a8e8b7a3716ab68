"""Text as people really type and save it."""

import codecs
import re
import unicodedata

from games.words import listed as listed

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    encodings = [name for mark, name in _BOMS if data.startswith(mark)][:1]
    if not encodings and data[:200].count(0) > len(data[:200]) // 4:
        high_bytes_first = data[:200:2].count(0) > data[1:200:2].count(0)
        encodings = ["utf-16-be" if high_bytes_first else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding).rstrip("\x00\x1a")
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            return text
    raise NotTextError("This is not a text file in UTF-8, UTF-16 or Windows-1252.")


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
