"""A deck's verdict, counters, curve and list, as its page and the builder show them."""

from typing import Any

from django.urls import reverse

from decks import charts, collection, lines, statistics
from decks.caveats import possible_stand_ins
from decks.contents import Contents
from decks.models import Deck
from decks.validation import format_of, tallies, validate
from decks.wording import in_formats
from rules.library import GameContent

_BESIDE_THE_VERDICT = ("season", "serial")  # warnings without which "Legal" would mislead


def panel(
    game: GameContent,
    deck: Deck,
    editable: bool,
    mine: bool = False,
    contents: Contents | None = None,
) -> dict[str, Any]:
    """With `mine`, it is for the deck's owner, who may enter cards and has a collection."""
    contents = contents or Contents(game, deck.cards, deck.owner_id)
    verdict = validate(contents, deck.format)
    missing = collection.missing(contents, deck.owner) if mine and deck.only_owned else []
    page = "decks:build" if editable else "decks:deck"
    marks = lines.Marks(
        flagged={code for problem in verdict.problems for code in problem.cards},
        editable=editable,
        deck_id=deck.pk,
        after_entering=reverse(page, args=[deck.pk]) if mine else "",
        missing={line.code: line.quantity for line in missing},
    )
    curve = statistics.cost_curve(contents)
    rules = format_of(game, deck.format)
    return {
        "contents": contents,
        "editable": editable,
        "verdict": verdict,
        "caveats": [
            *(each for each in verdict.warnings if each.code in _BESIDE_THE_VERDICT),
            *(possible_stand_ins(contents, rules) if mine else ()),
        ],
        "warnings": [each for each in verdict.warnings if each.code not in _BESIDE_THE_VERDICT],
        "format": rules,
        "in_format": in_formats([rules]),
        "in_others": in_formats(game.formats[slug] for slug in verdict.legal_in),
        "other_formats": [(slug, game.formats[slug].name) for slug in verdict.legal_in],
        "missing": sum(marks.missing.values()),
        "tallies": tuple(tallies(contents, deck.format)),
        "curve": charts.lay_out(curve, height=84) if any(curve.series["Cards"]) else None,
        "groups": lines.groups(contents, marks),
    }
