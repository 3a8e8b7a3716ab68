"""How often a player's question finds its rule. docs/search.md gives the method."""

import tomllib
from pathlib import Path

import pytest

from games import registry
from rules.library import get_game
from rules.search.finding import find_rules
from rules.search.query import Query

QUESTIONS = Path(__file__).parents[1] / "questions"


def totals(half):
    """Only totals, so that a failure shows no held-out question."""
    asked = first = top_three = unknown_rules = 0
    for slug in registry.slugs():
        game = get_game(slug)
        questions = tomllib.loads((QUESTIONS / f"{slug}-{half}.toml").read_text("utf-8"))
        for question, answer in questions["questions"].items():
            found = [hit.item.slug for hit in find_rules([game], Query(question))]
            asked += 1
            first += answer in found[:1]
            top_three += answer in found[:3]
            unknown_rules += answer not in game.rules
    return asked, first, top_three, unknown_rules


@pytest.mark.parametrize(("half", "least"), [("tuning", (88, 108)), ("held-out", (97, 108))])
def test_questions_find_their_rules_as_often_as_the_docs_say(db, half, least):
    asked, first, top_three, unknown_rules = totals(half)
    assert (asked, unknown_rules) == (110, 0)
    assert first >= least[0]
    assert top_three >= least[1]
