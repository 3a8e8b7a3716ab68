"""The glossary's entry for a keyword, in whatever language a card prints it."""

import re

from cardsite.text import fold
from rules.library import GameContent
from rules.models import Term

_NUMBERS = re.compile(r"^[\dx]+(?:/[\dx]+)+ | [\dx/]+$")


def keyword_term(game: GameContent, keyword: str) -> Term | None:
    """Whatever number goes with it: `Tough 2`, `2/2/2 Scarabot`."""
    word = fold(keyword)
    bare, terms = _NUMBERS.sub("", word), game.terms_by_form
    return terms.get(word) or terms.get(bare) or terms_in_other_languages(game).get(bare)


def terms_in_other_languages(game: GameContent) -> dict[str, Term]:
    """By each folded form that cards print: `fugace` gives Fleeting. No catalogue is needed."""
    return game.keep(_terms)


def english_keyword(game: GameContent, folded: str) -> str | None:
    """So that a search for `fugace` also finds the Fleeting cards that have no French."""
    term = terms_in_other_languages(game).get(folded)
    return fold(term.name) if term else None


def _terms(game: GameContent) -> dict[str, Term]:
    return {
        fold(form): term
        for forms in game.plugin.keywords().values()
        for form, english in forms.items()
        if (term := game.terms_by_form.get(fold(english)))
    }
