"""Finds glossary terms in rules and on cards."""

import re
from collections import defaultdict

from django.utils.html import escape

from cardsite.text import fold
from games.cards import CardFacts
from rules.faces import keyword_term, term_link
from rules.library import GameContent

_KEYWORD = re.compile(r"\[([^\[\]]+)\]")
_SYMBOL = re.compile(r"\{(\w{1,3})\}")


class TermMarker:
    """Matches terms as the glossary spells them, so that the verb "rest" is not the step Rest."""

    def __init__(self, game: GameContent) -> None:
        self.game = game
        forms = {form for term in game.terms for form in (term.name, *term.forms) if form}
        forms |= {form.lower() for form in forms if " " in form and form[1:].islower()}
        choices = "|".join(map(re.escape, sorted(forms, key=len, reverse=True))) or "(?!)"
        self.pattern = re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])")
        self.everyday_words = {
            word for rule in game.rules.values() for word in rule.body.split() if word.islower()
        }

    def mark(self, text: str, seen: set[str]) -> str:
        """HTML in which each term not yet `seen` is a link."""
        parts, place = [], 0
        for found in self.pattern.finditer(text):
            term = self.game.terms_by_form.get(fold(found[0]))
            if term and term.name not in seen and not self._only_opens_a_sentence(found):
                seen.add(term.name)
                parts += [escape(text[place : found.start()]), term_link(self.game, term, found[0])]
                place = found.end()
        return "".join(parts) + escape(text[place:])

    def _only_opens_a_sentence(self, found: re.Match[str]) -> bool:
        first = found.start() == 0 or found.string.endswith((". ", "? "), 0, found.start())
        return first and found[0].lower() in self.everyday_words


def cards_by_rule(game: GameContent) -> dict[str, list[CardFacts]]:
    """For each rule, the cards that print its keyword or symbol: one version of each name."""
    found: dict[str, dict[str, CardFacts]] = defaultdict(dict)
    for card in game.catalogue.cards:
        text = f"{card.text} {card.footer}"
        terms = (keyword_term(game, keyword) for keyword in _KEYWORD.findall(text))
        symbols = (game.spec.symbols.get(letter.upper()) for letter in _SYMBOL.findall(text))
        for rule_id in {t.rule.slug for t in terms if t} | {s.rule for s in symbols if s}:
            found[rule_id].setdefault(card.name, card)
    return {rule_id: list(cards.values()) for rule_id, cards in found.items()}
