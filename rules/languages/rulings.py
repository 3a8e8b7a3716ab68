"""A card's rulings in the reader's language. A catalogue may give the English in every language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.catalogue import Ruling
from rules.languages.reader import ENGLISH
from rules.library import GameContent


class ShownRuling(NamedTuple):
    question: str
    answer: str
    language: str


def in_language(
    game: GameContent, english: Sequence[Ruling], answers: Mapping[str, str], language: str
) -> list[ShownRuling]:
    """`answers` are by question, from this language's files."""
    asked = {each.question for each in english}
    shown = [(Ruling(*pair), language) for pair in answers.items() if pair[0] not in asked]
    # Nothing pairs a ruling with its translation. If any may lack one, all the English stay.
    is_whole = len(answers) >= len(english)
    shown += [(each, ENGLISH) for each in english if each.question in answers or not is_whole]
    spelt_out = game.plugin.spelt_out
    return [
        ShownRuling(spelt_out(each.question, written), spelt_out(each.answer, written), written)
        for each, written in shown
    ]
