"""Reads what was typed. It is only ever split into words, so no input is an error."""

import re

from cardsite.text import fold
from rules.search import words

MOST_WORDS = 24
_QUOTED = re.compile(r'"([^"]+)"')
_REFERENCE = re.compile(r"(?:rule |§ ?|#)?([\w-]+(?:\.[\w-]+)*)\.?")


class Query:
    def __init__(self, text: str) -> None:
        self.text = folded = fold(text)
        self.words = words.split(folded)[:MOST_WORDS]
        self.stems = list(map(words.stem, self.words))
        self.turns = words.turns_of_phrase(self.stems)
        self.unfinished = text[-1:].isalnum()  # the last word may be only a start
        phrases = (words.stems(phrase)[:MOST_WORDS] for phrase in _QUOTED.findall(folded))
        self.phrases = [phrase for phrase in phrases if phrase][:MOST_WORDS]
        self.named = set(self.words)  # games are named by their slugs
        reference = _REFERENCE.fullmatch(folded)
        self.reference = reference[1] if reference else ""  # perhaps a rule's number or id
