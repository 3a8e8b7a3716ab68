"""How a step's template becomes a sentence."""

import pytest

from games.engine.events import Who, word


@pytest.mark.parametrize(
    ("template", "args", "sentence"),
    [
        ("{who} draws {0:# card}.", (1,), "Ada draws 1 card."),
        ("{who} draws {0:# card}.", (0,), "Ada draws 0 cards."),
        ("{0} pays {1:# Gem}, leaving {2}.", (Who(1), 3, 4), "Ben pays 3 Gems, leaving 4."),
        ("The die gives {0:+}.", (2,), "The die gives +2."),
    ],
)
def test_numbers_and_seats_are_worded_when_a_step_is_read(template, args, sentence):
    assert word(template, 0, args, ["Ada", "Ben"]) == sentence
