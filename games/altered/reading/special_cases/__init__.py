"""Our definitions of abilities whose wording no other card shares.

Each is keyed by a digest of its words, so that an ability whose text is changed goes back to the
grammar, and so that no printed text is kept here.
"""

from collections.abc import Sequence
from hashlib import sha256

from games.altered.reading.sense import Part
from games.altered.reading.special_cases import passives, reactions, spells

CASES = {**passives.CASES, **reactions.CASES, **spells.CASES}


def digest(words: Sequence[str]) -> str:
    return sha256(" ".join(words).encode(errors="replace")).hexdigest()[:10]


def special_case(words: Sequence[str]) -> tuple[Part, ...]:
    return CASES.get(digest(words), ())
