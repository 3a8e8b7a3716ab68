"""Reduces English to stems, so that the forms and spellings of a word match each other."""

import re
import tomllib
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from cardsite.text import fold

_ENGLISH = tomllib.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))
SYNONYMS: dict[str, str] = _ENGLISH["synonyms"]
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
LONGEST_WORD = 40

_FORMS = {form: base for base, forms in _ENGLISH["forms"].items() for form in forms.split()}
_STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("english")).build()
_BRITISH = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=...)our(?=s?$|ed$|ing$|ite|abl|less|ful)", "or"),
        (r"(?<=...[^rcm])is(?=e[sd]?$|ing$|ation)|(?<=[io]m)is(?=e[sd]?$|ing$)", "iz"),
        (r"(?<=..[tb])re(?=s?$)", "er"),
        (r"(?<=[fc])enc(?=e)", "ens"),
        (r"(?<=...)ogue", "og"),
    )
]


def split(text: str) -> list[str]:
    return [word for word in WORD.findall(fold(text)) if len(word) <= LONGEST_WORD]


@lru_cache(maxsize=30_000)
def stem(word: str) -> str:
    """Takes a word from `split`."""
    word = "not" if word.endswith("n't") else word.partition("'")[0]
    word = _FORMS.get(word, word)
    for british, american in _BRITISH:
        word = british.sub(american, word)
    return "".join(_STEMMER.analyze(word))


FILLERS = frozenset(map(stem, _ENGLISH["fillers"].split()))
HINTS = frozenset(map(stem, _ENGLISH["hints"].split()))


def stems(text: str) -> list[str]:
    return list(map(stem, split(text)))


def telling(all_stems: list[str]) -> list[str]:
    return [each for each in all_stems if each not in FILLERS]


def pairs(in_order: list[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(in_order)]


def turns_of_phrase(all_stems: list[str]) -> set[str]:
    """Adjacent words, the small ones too: they tell "when do I draw" from "can I draw"."""
    return set(pairs(["", *all_stems]))
