"""Parses card searches such as `f:axiom cost<=3 not r:rare (set:bise or o:"draw a card")`."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from cardsite import limits
from cardsite.text import fold

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<mark>[()]|-(?=\S))
      | (?:(?P<key>[^\W\d]\w*)(?P<operator>\s*(?:<=|>=|!=|[=<>])\s*|:))?
        (?:"(?P<quoted>[^"]*)(?P<closed>")?|(?P<word>[^\s()"]*))
    )""",
    re.VERBOSE,
)

# With nothing after it to negate, "not" is a word, or the start of one that is being typed.
_MORE = re.compile(r"\s*(?!or\b)[^\s)]+")


class QueryError(ValueError):
    """The message explains the fault to the person who typed it."""


@dataclass(frozen=True)
class Term:
    key: str  # empty for a bare word
    operator: str
    value: str


@dataclass(frozen=True)
class Not:
    part: "Query"


@dataclass(frozen=True)
class All:
    parts: "tuple[Query, ...]"


@dataclass(frozen=True)
class Either:
    parts: "tuple[Query, ...]"


Query = Term | Not | All | Either


def parse(text: str, is_in_a_name: Callable[[str], bool] = lambda words: False) -> Query:
    """`is_in_a_name` is asked about a "not" with its next word, as in "The Road Not Taken"."""
    if len(text) > limits.QUERY_LENGTH:
        raise QueryError(f"A search may be at most {limits.QUERY_LENGTH} characters long.")
    tokens = _tokens(fold(text).replace("≤", "<=").replace("≥", ">="), is_in_a_name)[::-1]
    if not tokens:
        return All(())
    query = _either(tokens, depth=0)
    if tokens:
        raise QueryError("A “)” has no “(” before it.")
    return query


def _tokens(text: str, is_in_a_name: Callable[[str], bool]) -> list[Term | str]:
    tokens: list[Term | str] = []
    for found in _TOKEN.finditer(text):
        key, operator = found["key"] or "", (found["operator"] or ":").strip()
        value = found["word"] or found["quoted"] or ""
        if found["quoted"] is not None and not found["closed"]:
            raise QueryError('A quotation mark is never closed. Write it like o:"draw a card".')
        if key and not value:
            raise QueryError(f"“{key}{operator}” needs a value straight after it.")
        if found["mark"] or (not key and found["word"] == "or"):
            tokens.append(found["mark"] or "or")
        elif not key and found["word"] == "not" and (more := _MORE.match(text, found.end())):
            tokens.append(Term("", ":", "not") if is_in_a_name(f"not{more[0]}") else "-")
        elif key or found["quoted"] or value not in ("", "and", "-"):
            tokens.append(Term(key, operator, value))
    return tokens


def _either(tokens: list[Term | str], depth: int) -> Query:
    parts = [_all(tokens, depth)]
    while tokens and tokens[-1] == "or":
        tokens.pop()
        parts.append(_all(tokens, depth))
    return parts[0] if len(parts) == 1 else Either(tuple(parts))


def _all(tokens: list[Term | str], depth: int) -> Query:
    parts = [_one(tokens, depth)]
    while tokens and tokens[-1] not in ("or", ")"):
        parts.append(_one(tokens, depth))
    return parts[0] if len(parts) == 1 else All(tuple(parts))


def _one(tokens: list[Term | str], depth: int) -> Query:
    if depth > limits.QUERY_DEPTH:
        raise QueryError(f"Brackets may be nested at most {limits.QUERY_DEPTH} deep.")
    token = tokens.pop() if tokens else ""
    if isinstance(token, Term):
        return token
    if token == "-":
        return Not(_one(tokens, depth + 1))
    if token != "(":
        where = f"before “{token}”" if token else "at the end"
        raise QueryError(f"Something to search for is missing {where}.")
    inner = _either(tokens, depth + 1)
    if not tokens:
        raise QueryError("A “(” is never closed.")
    tokens.pop()
    return inner
