"""In a card search, `not` negates as `-` does."""

import pytest

from rules.cards.query import All, Term, parse


@pytest.mark.parametrize(
    "query", ["{}r:rare", "t:spell {}o:draw", "{}(f:muna or f:lyra)", "{}{}kelon", 'a or {}"b c"']
)
@pytest.mark.parametrize("word", ["not ", "NOT ", "and not "])
def test_not_is_a_minus(query, word):
    assert parse(query.replace("{}", word)) == parse(query.replace("{}", "-"))


@pytest.mark.parametrize("query", ["der not", "(der not)", 'der "not"'])
def test_not_is_a_word_when_it_is_quoted_or_has_nothing_to_negate(query):
    assert parse(query) == All((Term("", ":", "der"), Term("", ":", "not")))


def test_a_value_may_be_not():
    assert parse("o:not draw") == All((Term("o", ":", "not"), Term("", ":", "draw")))
