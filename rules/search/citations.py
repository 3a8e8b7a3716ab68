"""Finds a rule by its id, by its number here, or by its number in the maker's rulebook."""

import re

from rules.library import GameContent
from rules.models import Rule
from rules.reference.outline import Outline

_NUMBER = re.compile(r"\b\d+(?:\.\d+)+(?:\.[a-z]\b)?")
_LETTER = re.compile(r"\.[a-z]$")


def official_numbers(rule: Rule) -> list[str]:
    """Those in its source, such as 1.1.4.e. The number in an unofficial source is a version's."""
    return [] if rule.source.startswith("Unofficial") else _NUMBER.findall(rule.source)


def cited_rules(game: GameContent, reference: str) -> list[Rule]:
    if "." not in reference:
        return []
    if rule := game.keep(Outline).by_number.get(reference) or game.rule(reference):
        return [rule]
    official = game.keep(_by_official_number)
    # 1.1.4.e is part of 1.1.4
    return official.get(reference) or official.get(_LETTER.sub("", reference), [])


def _by_official_number(game: GameContent) -> dict[str, list[Rule]]:
    """A rule that cites a lettered paragraph is also found by that paragraph's section."""
    found: dict[str, list[Rule]] = {}
    for rule in game.rules.values():
        for number in official_numbers(rule):
            for each in {number, _LETTER.sub("", number)}:
                if rule not in found.setdefault(each, []):
                    found[each].append(rule)
    return found
