"""Parses Markdown within a budget.

A few characters can stand for thousands of table cells, or for a long address many times over, so
a limit on what is typed bounds neither the work nor the page.
"""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.ruler import StateBase
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

LONGEST_TEXT = 40_000
# A step is one token, one try at a piece of markup, or so many characters read or written.
TEXT_STEPS, PAGE_STEPS = 30_000, 70_000
CHARACTERS_A_STEP = 20
_SCHEME = re.compile(r"([^/?#]*):")


class TooMuchError(Exception):
    """The text would take more to draw than its budget allows."""


@dataclass
class Budget:
    steps: float = TEXT_STEPS
    page: "Budget | None" = None  # shared with the other texts on the page

    def spend(self, steps: float = 0, characters: int = 0) -> None:
        steps += characters / CHARACTERS_A_STEP
        if steps > self.steps:
            raise TooMuchError
        if self.page:
            self.page.spend(steps)
        self.steps -= steps


class _CountedTokens(list[Token]):
    """A table makes all its cells in one go, so they are counted as they come."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def append(self, token: Token) -> None:
        self.budget.spend(1)
        super().append(token)


class Parser(MarkdownIt):
    """CommonMark with tables. Raw HTML stays text, and links lead only to the web and to mail."""

    def __init__(self, breaks: bool = False) -> None:
        super().__init__("commonmark", {"html": False, "breaks": breaks})
        self.enable("table")
        self.core.ruler.before("block", "count", _count_tokens)
        endings = ["paragraph", "reference", "blockquote", "list"]
        self.block.ruler.before("table", "count", _count_try, {"alt": endings})
        self.inline.ruler.before("text", "count", _count_try)

    def validateLink(self, url: str) -> bool:
        scheme = _SCHEME.match(url)
        return not scheme or scheme[1].lower() in ("http", "https", "mailto")

    def tokens(self, text: str, budget: Budget) -> list[Token]:
        """Raises `TooMuchError`."""
        if len(text) > LONGEST_TEXT:
            raise TooMuchError
        # Each link that is left open has the rest of its word read again.
        read_again = sum(word.count("](") * len(word) for word in text.split())
        budget.spend(1, len(text) + read_again)
        tokens = self.parse(text, {"budget": budget})
        for token in tokens:
            budget.spend(len(token.children or ()))
        for token in walk(tokens):
            for value in token.attrs.values():
                budget.spend(characters=len(html.escape(str(value))))
        return tokens


def walk(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from token.children or ()


def _count_tokens(state: StateCore) -> None:
    state.tokens = _CountedTokens(state.env["budget"])


def _count_try(state: StateBase, *_place: object) -> bool:
    """A rule that never matches."""
    state.env["budget"].spend(1)
    return False
