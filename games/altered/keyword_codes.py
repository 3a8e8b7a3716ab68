"""The card service may leave a keyword as its raw code, such as `[RESUPPLY_INF]`."""

import re

_CODE = re.compile(r"(?<=\[)[A-Z]{2,}(?:_[A-Z0-9]+)*(?=\])")
# These parts choose a keyword's gender, number or mood in other languages.
_GRAMMAR = (
    "CHA",
    "CHAR",
    "FS",
    "IMP",
    "INF",
    "LOW",
    "ME",
    "P",
    "PER",
    "S",
    "T",
    "THEY",
    "TKN",
    "Z",
)
_TOKEN_STATISTICS = {
    **dict.fromkeys(("Maw", "Rust"), 0),
    **dict.fromkeys(("Echo", "Ordis Recruit", "Shift", "Toot", "Woollyback"), 1),
    **dict.fromkeys(("Booda", "Brassbug", "Halua", "Mana Moth"), 2),
    "Dragon Shade": 5,
}
_IRREGULAR = {"Due To Ascension": "due to Ascension", "Signature Token": "Signature token"}


def spelt_out(text: str) -> str:
    """With each raw code as the English keyword that cards print."""
    return _CODE.sub(lambda found: _keyword(found[0]), text)


def _keyword(code: str) -> str:
    words = " ".join(part for part in code.split("_") if part not in _GRAMMAR).title()
    if words.startswith("Scout "):
        return "Scout"  # its number follows as a mana symbol
    if words in _TOKEN_STATISTICS:
        return "{0} {1}/{1}/{1}".format(words, _TOKEN_STATISTICS[words])
    return _IRREGULAR.get(words, words)
