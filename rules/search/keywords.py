"""Reads a keyword of another language, such as `fugace`, as the glossary's English."""

import re
from collections.abc import Sequence
from typing import Any

from rules.languages.keywords import terms_in_other_languages
from rules.library import GameContent
from rules.search import words
from rules.search.index import Index
from rules.search.query import Query

_SHORTEST_START = 4
_Keywords = dict[str, list[tuple[list[str], str]]]  # by the first word: all words, and the English


def in_english(games: Sequence[GameContent], indexes: Sequence[Index[Any]], query: Query) -> Query:
    """The query itself if it has no such keyword. A word that an index knows is English."""

    def is_foreign(word: str) -> bool:
        stem = words.stem(word)
        return not any(each.rarity(stem) or stem in each.reader.synonyms for each in indexes)

    tables = [table for game in games if (table := game.keep(_keywords))]
    # "l'Ancrage" holds a keyword, and so is two words here.
    left = _parts(" ".join(query.words)) if tables else []
    if len(left) == 1 and (name := _alone(left[0], query.unfinished, tables, indexes)):
        return Query(f"{name} ")
    read, is_changed = [], False
    while left:
        for said, name in (each for table in tables for each in table.get(left[0], ())):
            if left[: len(said)] == said and any(map(is_foreign, said)):
                read.append(name)
                left, is_changed = left[len(said) :], True
                break
        else:
            read.append(left.pop(0))
    if not is_changed:
        return query
    # The words around a keyword are in its language, and would be taken for typos.
    kept = (each for each in read if not each.isdecimal() and not is_foreign(words.split(each)[0]))
    return Query(" ".join(kept) + " ")


def _alone(
    word: str, is_unfinished: bool, tables: Sequence[_Keywords], indexes: Sequence[Index[Any]]
) -> str:
    """The keyword that a lone word is or starts, unless an English word is or starts so too."""
    if any(index.reader.vocabulary.starting(word) for index in indexes):
        return ""
    may_start = is_unfinished and len(word) >= _SHORTEST_START
    entries = (each for table in tables for first in table.values() for each in first)
    found = [
        (len(said[0]), name)
        for said, name in entries
        if len(said) == 1 and (said[0].startswith(word) if may_start else said[0] == word)
    ]
    return min(found)[1] if found else ""


def _parts(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def _keywords(game: GameContent) -> _Keywords:
    """The longest come first, so that "Exhausted Resupply" isn't read as "Resupply"."""
    table: _Keywords = {}
    forms = terms_in_other_languages(game)
    for form in sorted(forms, key=len, reverse=True):
        if said := _parts(form):
            table.setdefault(said[0], []).append((said, forms[form].name))
    return table
