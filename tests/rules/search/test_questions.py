"""How often a player's question finds its rule. docs/search.md gives the method."""

import pytest

from tests.rules.search.quality.scoring import QUESTIONS, plain_questions, table_talk, totals

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("half", "least"), [("tuning", (94, 108)), ("held-out", (102, 108))])
def test_questions_find_their_rules_as_often_as_the_docs_say(half, least):
    found = totals(plain_questions(half))
    assert found.asked == 110
    assert found.first >= least[0]
    assert found.top_three >= least[1]


@pytest.mark.parametrize("path", sorted(QUESTIONS.glob("table-talk-*")), ids=lambda path: path.stem)
def test_table_talk_finds_its_rule_and_the_answer_box_is_seldom_wrong(path):
    found = totals(table_talk(path))
    assert found.asked > 200
    assert found.first >= 0.85 * found.asked
    assert found.top_three >= 0.95 * found.asked
    assert found.boxes >= 0.5 * found.asked
    assert found.right_boxes >= 0.95 * found.boxes
