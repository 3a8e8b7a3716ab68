"""Cuts a card's text into abilities, and reads each whole or not at all."""

import re
from functools import cache, lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from games.altered.reading import (
    abilities,
    actions,
    amounts,
    conditions,
    expeditions,
    nouns,
    passives,
    players,
    playing,
    replacements,
    sentences,
    uniques,
)
from games.altered.reading.parser import Grammar, words
from games.altered.reading.sense import Part, makes_sense
from games.altered.reading.special_cases import special_case
from games.altered.reading.special_cases.spells import with_narrowed_target
from games.altered.vocabulary import (
    Abilities,
    Action,
    Condition,
    Effect,
    Passive,
    Reaction,
)

MOST_WORDS = 100  # in one ability, signs included
MOST_ABILITIES = 12

_REMINDER = re.compile(r"\([^()]*\)")
_WAITS_A_DAY = re.compile(r"Ignore my abilit(y|ies) during the first Day\.?")
_SUBJECT_LEFT_OUT = re.compile(
    r"(,|\bthen|\band) (?=(draws|discards|sacrifices|exhausts|puts|(exhausted )?resupplies)\b)",
    re.I,
)
_GOES_ON = re.compile(r"•|Then\b|If you (do|don't),|Otherwise,|When you [^—]{1,40} this way")


class Reading(Struct, frozen=True):
    abilities: Abilities
    unread: tuple[str, ...]


@cache
def grammar() -> Grammar:
    modules = (
        nouns, amounts, expeditions, conditions, actions, players, playing, sentences, passives,
        replacements, abilities, uniques,
    )  # fmt: skip
    return Grammar(*(module.RULES for module in modules))


@lru_cache(maxsize=4096)
def read(text: str, footer: str = "", *, is_spell: bool = False) -> Reading:
    """`footer` is the text of the support abilities."""
    printed = [(each, False) for each in abilities_in(text)]
    printed += [(each, True) for each in abilities_in(footer)]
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
    parts = with_narrowed_target(parts)
    found = Abilities(
        tuple(part for part in parts if isinstance(part, Passive)),
        tuple(part for part in parts if isinstance(part, Effect)),
        tuple(part for part in parts if isinstance(part, Reaction)),
        tuple(part for part in parts if isinstance(part, Action)),
    )
    return Reading(found, tuple(unread))


def abilities_in(text: str) -> list[str]:
    """Without reminders or emphasis. A line that depends on the line before is joined to it."""
    found: list[list[str]] = []
    for line in text.replace("[]", "").replace("#", "").replace("’", "'").splitlines():
        line = re.sub(r"(?: ?\.)+", ".", " ".join(_REMINDER.sub(" ", line).split()))
        if found and (_GOES_ON.match(line) or found[-1][-1].endswith(":")):
            found[-1].append(line)
        elif line:
            found.append([line])
    return [" ".join(lines) for lines in found]


def words_in(ability: str) -> list[str]:
    """As the grammar takes them, but no more than one past the limit."""
    plain = re.sub(r"\[BB\]|[\[\]]", "", ability)  # BB is the code of a reminder
    # Words lose their final -s, which is all that tells ", then draws" from ", then draw".
    text = list(islice(words(_SUBJECT_LEFT_OUT.sub(r"\1 they ", plain)), MOST_WORDS + 1))
    is_closed = text[-1:] == ["."] or len(text) > MOST_WORDS
    return text if is_closed else [*text, "."]


@lru_cache(maxsize=8192)
def _meaning(ability: str, support: bool, is_spell: bool) -> tuple[Part, ...]:
    text = words_in(ability)
    if len(text) > MOST_WORDS:
        return ()
    # A Feat's Completed ability is printed in the support box, but works in play.
    if text[:2] in (["completed", ":"], ["completed", ","]):
        parts = _parts(text[2:], is_spell=False)
        return tuple(replace(part, completed=True) for part in parts)
    if support:
        parts = _parts(text[1:] if text[0] == "{i}" else text, is_spell=False)
        return tuple(replace(part, support=True) for part in parts)
    return _parts(text, is_spell)


def _parts(text: list[str], is_spell: bool) -> tuple[Part, ...]:
    if special := special_case(text):
        fits = is_spell or not any(isinstance(part, Effect) for part in special)
        return special if fits else ()
    found = grammar().meanings("ability", text)
    if is_spell and not found:
        found = grammar().meanings("effects", text)
    return found[0] if len(found) == 1 and makes_sense(found[0]) else ()


def _from_day_two(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    if any(isinstance(part, Effect) or part.test for part in parts):
        return ()
    return tuple(replace(part, test=Condition("day", at_least=2)) for part in parts)
