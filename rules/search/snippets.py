"""Shows why a result matched."""

import re
from collections.abc import Set

from django.utils.html import escape
from django.utils.safestring import SafeString

from rules.search import words

LENGTH = 170
_SENTENCE_END = re.compile(r"(?<=[^\d\s][.?!]) +(?=[A-Z])|\n")


def highlight(text: str, stems: Set[str]) -> SafeString:
    parts, place = [], 0
    for found in words.WORD.finditer(text):
        if not stems.isdisjoint(words.stems(found[0])):
            parts += [escape(text[place : found.start()]), f"<mark>{escape(found[0])}</mark>"]
            place = found.end()
    return SafeString("".join(parts) + escape(text[place:]))


def snippet(text: str, stems: Set[str], head_start: int = 0) -> SafeString:
    """From the sentence that matches best. The first usually answers, so it has a head start."""
    sentences = _SENTENCE_END.split(text)
    matches = [len(stems & set(words.stems(sentence))) for sentence in sentences]
    matches[0] = 2 * matches[0] + head_start
    start = matches.index(max(matches))
    shown = " ".join(sentences[start:])
    if len(shown) > LENGTH:
        shown = shown[:LENGTH].rsplit(" ", 1)[0] + "\xa0…"
    return highlight(("… " if start else "") + shown, stems)
