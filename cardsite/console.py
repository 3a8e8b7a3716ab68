"""Output in any encoding. Redirected on Windows it is Windows-1252, which lacks most letters."""

import codecs
import io
import json
import sys
import unicodedata


def never_fail(is_json: bool) -> None:
    """A character that the output lacks is escaped in JSON, and elsewhere loses its accent."""
    codecs.register_error("cardsite.escape", _escape)
    codecs.register_error("cardsite.simplify", _simplify)
    for stream, is_escaped in ((sys.stdout, is_json), (sys.stderr, False)):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="cardsite.escape" if is_escaped else "cardsite.simplify")


def can_show(text: str) -> bool:
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "ignore").decode(encoding) == text


def _escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


def _simplify(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    parts = unicodedata.normalize("NFKD", error.object[error.start : error.end])
    letters = "".join(part for part in parts if not unicodedata.combining(part))
    return letters.encode("ascii", "replace").decode(), error.end
