"""Cuts a card's text into abilities, and reads each whole or not at all."""

import re
from functools import cache, lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from games.altered.reading import (
    abilities,
    actions,
    conditions,
    nouns,
    passives,
    replacements,
    sentences,
    uniques,
)
from games.altered.reading.linking import lacks_antecedent, parts_of
from games.altered.reading.parser import Grammar, words
from games.altered.vocabulary import (
    ME,
    Abilities,
    Action,
    Condition,
    Count,
    Effect,
    Passive,
    Reaction,
)

MOST_WORDS = 100  # in one ability, signs included
MOST_ABILITIES = 12

Part = Passive | Reaction | Action | Effect

_REMINDER = re.compile(r"\([^()]*\)")
_WAITS_A_DAY = re.compile(r"Ignore my abilit(y|ies) during the first Day\.?")
_GOES_ON = re.compile(r"•|Then\b|If you (do|don't),|Otherwise,|When you [^—]{1,40} this way")


class Reading(Struct, frozen=True):
    abilities: Abilities
    unread: tuple[str, ...]


@cache
def grammar() -> Grammar:
    modules = (nouns, conditions, actions, sentences, passives, replacements, abilities, uniques)
    return Grammar(*(module.RULES for module in modules))


@lru_cache(maxsize=4096)
def read(text: str, footer: str = "", *, is_spell: bool = False) -> Reading:
    """`footer` is the text of the support abilities."""
    printed = [(each, False) for each in _abilities(text)]
    printed += [(each, True) for each in _abilities(footer)]
    waits = any(_WAITS_A_DAY.fullmatch(ability) for ability, _ in printed)
    printed = [each for each in printed if not _WAITS_A_DAY.fullmatch(each[0])]
    parts: list[Part] = []
    unread = []
    for ability, support in printed[:MOST_ABILITIES]:
        meaning = _meaning(ability, support, is_spell)
        meaning = _from_day_two(meaning) if waits else meaning
        parts += meaning
        if not meaning:
            unread.append(ability)
    if printed[MOST_ABILITIES:]:
        unread.append(" ".join(ability for ability, _ in printed[MOST_ABILITIES:]))
    found = Abilities(
        tuple(part for part in parts if isinstance(part, Passive)),
        tuple(part for part in parts if isinstance(part, Effect)),
        tuple(part for part in parts if isinstance(part, Reaction)),
        tuple(part for part in parts if isinstance(part, Action)),
    )
    return Reading(found, tuple(unread))


def _abilities(text: str) -> list[str]:
    """Without reminders or emphasis. A line that depends on the line before is joined to it."""
    found: list[list[str]] = []
    for line in text.replace("[]", "").replace("#", "").replace("’", "'").splitlines():
        line = re.sub(r"(?: ?\.)+", ".", " ".join(_REMINDER.sub(" ", line).split()))
        if found and _GOES_ON.match(line):
            found[-1].append(line)
        elif line:
            found.append([line])
    return [" ".join(lines) for lines in found]


@lru_cache(maxsize=4096)
def _meaning(ability: str, support: bool, is_spell: bool) -> tuple[Part, ...]:
    text = list(islice(words(re.sub(r"[\[\]]", "", ability)), MOST_WORDS + 1))
    if len(text) > MOST_WORDS:
        return ()
    if text[-1:] != ["."]:
        text.append(".")
    if support and text[0] == "{i}":
        del text[0]
    parts: tuple[Part, ...] = grammar().parse("ability", text) or ()
    if support:
        parts = tuple(replace(part, support=True) for part in parts)
    elif is_spell and not parts:
        parts = grammar().parse("effects", text) or ()
    return parts if _is_complete(parts) else ()


def _from_day_two(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    if any(isinstance(part, Effect) or part.test for part in parts):
        return ()
    return tuple(replace(part, test=Condition("day", at_least=2)) for part in parts)


def _is_complete(parts: tuple[Part, ...]) -> bool:
    """Whether the text says what each X and each "it" is, and targets only where one can."""
    runs = [tuple(part for part in parts if isinstance(part, Effect))]
    for part in parts:
        if isinstance(part, Action):
            runs.append(part.costs + part.effects)
        elif isinstance(part, Passive) or (isinstance(part, Reaction) and part.cards == ME):
            runs.append(part.effects)
    return not any(map(lacks_antecedent, runs)) and not any(
        each.cards == nouns.UNKNOWN or "target" in (each.place, each.cards.whose, each.cards.place)
        for each in parts_of(parts)
        if isinstance(each, Count | Passive | Reaction)
    )
