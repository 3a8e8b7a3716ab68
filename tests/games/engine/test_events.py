"""How a step's template becomes a sentence."""

import pytest

from games.engine.events import Many, Who, word


@pytest.mark.parametrize(
    ("template", "args", "sentence"),
    [
        ("{who} draws {0}.", (Many(1, "card"),), "Ada draws 1 card."),
        ("{who} draws {0}.", (Many(0, "card"),), "Ada draws 0 cards."),
        ("{0} pays {1}, leaving {2}.", (Who(1), Many(3, "Gem"), 4), "Ben pays 3 Gems, leaving 4."),
        ("The die gives {0:+}.", (2,), "The die gives +2."),
    ],
)
def test_numbers_and_seats_are_worded_when_a_step_is_read(template, args, sentence):
    assert word(template, 0, args, ["Ada", "Ben"]) == sentence
