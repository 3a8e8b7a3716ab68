"""A memoizing parser for grammars that are tables of patterns.

In a pattern, `(a|b c)` is a choice and `[a]` is optional. `<symbol>` or `<name:symbol>` is a
phrase, whose meaning is passed by name to the pattern's function, unless it is mere `WORDING`.
A function refuses a phrase by returning None. Words that have two meanings have none, so a
function must refuse the parse that isn't meant. No pattern may be left-recursive.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

Rules = Mapping[str, Mapping[str, Any]]  # symbol -> pattern -> a meaning, or a function to one

WORDING = object()
MOST_MEANINGS = 8  # of any one phrase, which bounds the work on any text

_WORD = re.compile(r"\{[a-z]\}|<[\w:]+>|\w+(?:'\w+)?|\S")
_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_NOT_PLURAL = {"as", "is", "its"}
# Two symbols stand for one word of a shape: any number, and any name.
_SHAPES = {"digits": re.compile(r"[0-9]{1,2}"), "word": re.compile(r"[a-z]+")}


class Slot(NamedTuple):
    name: str
    symbol: str


class _TooAmbiguous(Exception):
    pass


class Form(NamedTuple):
    """One spelling of a pattern."""

    parts: tuple[str | Slot, ...]
    meaning: Any


def words(text: str) -> Iterator[str]:
    """Lower-case words and signs, with no final -s, so that patterns ignore number and person."""
    return (_stem(word[0]) for word in _WORD.finditer(text.lower()))


def _stem(word: str) -> str:
    if word == "an":
        return "a"
    if word in _NOT_PLURAL or word.endswith(("'s", "ss")):
        return word
    return re.sub(r"(?<=ch|ss|go|do)es$|s$", "", re.sub(r"ies$", "y", word)) or word


def _spellings(pattern: str) -> Iterator[str]:
    group = _GROUP.search(pattern)
    if not group:
        yield pattern
        return
    for choice in (group[1] if group[2] is None else f"{group[2]}|").split("|"):
        yield from _spellings(f"{pattern[: group.start()]} {choice} {pattern[group.end() :]}")


def _parts(spelling: str) -> Iterator[str | Slot]:
    for word in words(spelling):
        name, _, symbol = word[1:-1].partition(":")
        yield Slot(name, symbol or name) if word.startswith("<") else word


class Grammar:
    def __init__(self, *tables: Rules) -> None:
        self.forms: dict[str, list[Form]] = defaultdict(list)
        for table in tables:
            for symbol, patterns in table.items():
                for pattern, meaning in patterns.items():
                    spellings = dict.fromkeys(tuple(_parts(each)) for each in _spellings(pattern))
                    self.forms[symbol] += [Form(parts, meaning) for parts in spellings]

    def meanings(self, symbol: str, text: Sequence[str]) -> list[Any]:
        """Everything that all of these words could mean as a `symbol`."""
        try:
            return _Chart(self.forms, text).phrases(symbol, 0).get(len(text), [])
        except _TooAmbiguous:
            return []

    def parse(self, symbol: str, text: Sequence[str]) -> Any:
        """The one thing that these words mean as a `symbol`, or None."""
        found = self.meanings(symbol, text)
        return found[0] if len(found) == 1 else None


class _Chart:
    """Keeps the different meanings of each symbol and span."""

    def __init__(self, forms: Mapping[str, Sequence[Form]], text: Sequence[str]) -> None:
        self.forms = forms
        self.text = [*text, ""]
        self.known: dict[tuple[str, int], dict[int, list[Any]]] = {}

    def phrases(self, symbol: str, start: int) -> dict[int, list[Any]]:
        """The meanings of the phrases that begin at `start`, by where they end."""
        word = self.text[start]
        if symbol in _SHAPES:
            return {start + 1: [word]} if _SHAPES[symbol].fullmatch(word) else {}
        if (symbol, start) not in self.known:
            found: dict[int, list[Any]] = {}
            for parts, meaning in self.forms[symbol]:
                if isinstance(parts[0], str) and parts[0] != word:
                    continue
                for end, slots in self._matches(parts, start):
                    value = meaning(**slots) if callable(meaning) else meaning
                    if value is not None and value not in found.setdefault(end, []):
                        found[end].append(value)
                        if len(found[end]) > MOST_MEANINGS:
                            raise _TooAmbiguous
            self.known[symbol, start] = found
        return self.known[symbol, start]

    def _matches(self, parts: Sequence[str | Slot], start: int) -> list[tuple[int, dict[str, Any]]]:
        matches: list[tuple[int, dict[str, Any]]] = [(start, {})]
        for part in parts:
            if isinstance(part, str):
                matches = [(at + 1, slots) for at, slots in matches if self.text[at] == part]
            else:
                matches = [
                    (end, slots if value is WORDING else {**slots, part.name: value})
                    for at, slots in matches
                    for end, values in self.phrases(part.symbol, at).items()
                    for value in values
                ]
            if not matches:
                break
        return matches
