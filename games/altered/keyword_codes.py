"""Keywords as cards print them in each language.

A catalogue or the card service may leave one as its raw code, such as `[RESUPPLY_INF]`.
"""

import csv
import re
from functools import cache
from pathlib import Path

_CODE = re.compile(r"\[([A-Z]{2,}(?:_[A-Z0-9]+)*)\]")
_KEYWORD = re.compile(r"\[([^\[\]]+)\]")
_NUMBER = re.compile(r"[\s_](\d+|X)$| \d/\d/\d$")
# Each asks for a reminder that the catalogue doesn't give.
_REMINDER, _WITH_REMINDER = "[BB]", "$["
# These parts choose a keyword's gender, number or mood in other languages.
_GRAMMAR = (
    *("CHA", "CHAR", "FP", "FS", "IMP", "INF", "LOW", "ME"),
    *("P", "PER", "S", "T", "THEY", "TKN", "Z"),
)
_TOKEN_STATISTICS = {
    **dict.fromkeys(("Maw", "Rust"), 0),
    **dict.fromkeys(("Echo", "Ordis Recruit", "Shift", "Toot", "Woollyback"), 1),
    **dict.fromkeys(("Booda", "Brassbug", "Halua", "Mana Moth"), 2),
    "Dragon Shade": 5,
}
_IRREGULAR = {"Due To Ascension": "due to Ascension", "Signature Token": "Signature token"}


def spelt_out(text: str, language: str = "en") -> str:
    """With each raw code as the keyword that cards print in this language."""
    text = text.replace(_REMINDER, "").replace(_WITH_REMINDER, "[")
    if language == "en":
        return _CODE.sub(lambda found: f"[{_printed(found[1], language)}]", text)
    return _KEYWORD.sub(lambda found: f"[{_in_language(found[0], language)}]", text)


@cache
def keywords() -> dict[str, dict[str, str]]:
    """By language, each form of a keyword and its English, both without their numbers."""
    words: dict[str, dict[str, str]] = {}
    for code, forms in _forms().items():
        for language, form in forms.items():
            words.setdefault(language, {}).setdefault(form, _english(code))
    return words


@cache
def _forms() -> dict[str, dict[str, str]]:
    """By code and language. A code with parts of grammar has only the forms that differ."""
    lines = Path(__file__).with_name("keywords.csv").read_text("utf-8").splitlines()
    return {
        row["code"]: {key: form for key, form in row.items() if form and key != "code"}
        for row in csv.DictReader(lines)
    }


def _in_language(bracketed: str, language: str) -> str:
    word = bracketed[1:-1]
    if _CODE.fullmatch(bracketed):
        return _printed(word, language)
    # Earlier releases stored the card service's codes as English words, whatever the language.
    bare = _NUMBER.sub("", word)
    code = bare.upper().replace(" ", "_")
    if bare == _english(code) and (form := _form(code, language)):
        return form + word.removeprefix(bare)
    return word


def _printed(code: str, language: str) -> str:
    bare = _NUMBER.sub("", code)
    english, number = _english(bare), code.removeprefix(bare).replace("_", " ")
    word = _form(bare, language) or english
    if english == "Scout":
        return word  # its number follows as a mana symbol
    if english in _TOKEN_STATISTICS:
        statistics = "{0}/{0}/{0}".format(_TOKEN_STATISTICS[english])
        return f"{statistics} {word}" if language == "fr" else f"{word} {statistics}"
    return word + number


def _form(code: str, language: str) -> str | None:
    forms, plain = _forms(), _without_grammar(code)
    nearest = (code, plain, f"{plain}_S")
    return next(filter(None, (forms.get(each, {}).get(language) for each in nearest)), None)


def _without_grammar(code: str) -> str:
    return "_".join(part for part in code.split("_") if part not in _GRAMMAR) or code


def _english(code: str) -> str:
    words = _without_grammar(code).replace("_", " ").title()
    return _IRREGULAR.get(words, words)
