"""A deck's verdict, counters, curve and list, as its page and the builder show them."""

from typing import Any

from decks import charts, drawing, statistics
from decks.contents import Contents
from decks.models import Deck
from decks.validation import format_of, tallies, validate
from decks.wording import in_formats
from rules.library import GameContent


def panel(game: GameContent, deck: Deck, editable: bool) -> dict[str, Any]:
    contents = Contents(game, deck.cards)
    verdict = validate(contents, deck.format)
    flagged = {code for problem in verdict.problems for code in problem.cards}
    curve = statistics.cost_curve(contents)
    rules = format_of(game, deck.format)
    return {
        "contents": contents,
        "verdict": verdict,
        "format": rules,
        "in_format": in_formats([rules]),
        "in_others": in_formats(game.formats[slug] for slug in verdict.legal_in),
        "other_formats": [(slug, game.formats[slug].name) for slug in verdict.legal_in],
        "tallies": list(tallies(contents, deck.format)),
        "curve": charts.draw(curve, height=84) if any(curve.series["Cards"]) else "",
        "lines": drawing.deck_lines(contents, flagged, editable),
    }
