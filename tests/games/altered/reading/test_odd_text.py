"""Whatever a catalogue holds, reading it ends, and raises nothing."""

import random
import sys
from itertools import count

import msgspec
import pytest

from games.altered.reading import parser
from games.altered.reading.text import MOST_WORDS, grammar, read
from games.altered.vocabulary import Abilities
from games.altered.wording import card_text

MOST_CALLS = 1_000_000  # stands in for a clock


def checked_read(text):
    """Reads some text, within a bounded amount of work, to abilities that are well formed."""
    calls = count()

    def limit_work(*_):
        assert next(calls) < MOST_CALLS, text[:100]

    grammar()
    tracer = sys.gettrace()
    sys.settrace(limit_work)
    try:
        reading = read(text, is_spell=True)
    finally:
        sys.settrace(tracer)
    stored = msgspec.json.encode(reading.abilities)
    assert msgspec.json.decode(stored, type=Abilities) == reading.abilities, text
    assert any(card_text(reading.abilities)) == (reading.abilities != Abilities()), text
    return reading


def made_up(symbol, chance, depth=0):
    """Words that the grammar's own patterns allow, whether or not they make sense."""
    if symbol in ("digits", "word"):
        return [str(chance.randrange(10)) if symbol == "digits" else "ink"]
    if depth > 30:
        return ["?"]
    forms = chance.choices(grammar().forms[symbol], k=1 + depth // 3)
    shortest = min(forms, key=lambda form: sum(not isinstance(part, str) for part in form.parts))
    return [
        word
        for part in shortest.parts
        for word in ([part] if isinstance(part, str) else made_up(part.symbol, chance, depth + 1))
    ]


def mutated(words, chance):
    at, other = chance.randrange(len(words)), chance.randrange(len(words))
    noise = chance.choice([*'()[]{}#•"<>.,:—\n\0é', "<cards>", "٣", "9" * 5000, words[other]])
    return chance.choice(
        [words[:at] + words[other:], [*words[:at], noise, *words[at:]], words[:at] + words]
    )


def test_random_and_damaged_abilities_raise_nothing():
    chance = random.Random(4)
    understood = 0
    for _ in range(200):
        words = made_up(chance.choice(["ability", "effects"]), chance)
        understood += not checked_read(" ".join(words)).unread
        checked_read(" ".join(mutated(words, chance)))
    assert 10 < understood < 200


@pytest.mark.parametrize(
    "piece",
    [
        "If I'm Boosted, ",
        "you may pass to ",
        "pass and ",
        "pass, ",
        "Pass. If you do, ",
        "Choose one: • ",
        "Choose one: • pass. • ",
        "other ",
        "Mage, ",
        "I gain Asleep and ",
        "card with Hand Cost less than or equal to the number of ",
        "(",
        ". ",
        "•\n",
    ],
)
def test_deep_nesting_and_great_length_raise_nothing(piece):
    fitting = (MOST_WORDS - 3) // len(list(parser.words(piece)))
    for start, end in (("", "pass."), ("Discard ", "Mage.")):
        checked_read(start + piece * fitting + end)
    assert checked_read(piece * 5000 + "whistle.").unread
