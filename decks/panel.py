"""A deck's verdict, counters, curve and list, as its page and the builder show them."""

from typing import Any, NamedTuple

from django.urls import reverse
from msgspec.structs import replace

from decks import charts, collection, lines, statistics
from decks.contents import Contents
from decks.models import Deck
from decks.validation import Problem, Verdict, format_of, tallies, validate_saved
from decks.wording import in_formats
from rules.languages import ENGLISH, language_of, with_names
from rules.library import GameContent

_UNCHECKED = ("unlisted", "entered")  # warnings that one short line sums up


class Doubts(NamedTuple):
    plain: list[Problem]
    folded: list[Problem]
    cards: int  # how many the folded ones are about


def panel(
    game: GameContent,
    deck: Deck,
    editable: bool,
    mine: bool = False,
    contents: Contents | None = None,
) -> dict[str, Any]:
    """With `mine`, it is for the deck's owner, who may enter cards and has a collection."""
    contents = contents or Contents(game, deck.cards, deck.owner_id)
    verdict = validate_saved(contents, deck.format)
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
        **shown_verdict(verdict, contents),
        "format": rules,
        "in_format": in_formats([rules]),
        "in_others": in_formats(game.formats[slug] for slug in verdict.legal_in),
        "other_formats": [(slug, game.formats[slug].name) for slug in verdict.legal_in],
        "missing": sum(marks.missing.values()),
        "tallies": tuple(tallies(contents, deck.format)),
        "curve": charts.lay_out(curve, height=84) if any(curve.series["Cards"]) else None,
        "groups": lines.groups(contents, marks),
    }


def shown_verdict(verdict: Verdict, deck: Contents) -> dict[str, Any]:
    """`verdict`, with the cards' names in the reader's language, and its `doubts`."""

    def reworded(problems: list[Problem]) -> list[Problem]:
        cards = deck.known.values()
        return [replace(p, message=with_names(deck.game, p.message, cards)) for p in problems]

    if language_of(deck.game) != ENGLISH:
        verdict = replace(
            verdict, problems=reworded(verdict.problems), warnings=reworded(verdict.warnings)
        )
    plain = [each for each in verdict.warnings if each.code not in _UNCHECKED]
    folded = [each for each in verdict.warnings if each.code in _UNCHECKED]
    doubts = Doubts(plain, folded, sum(len(each.cards) for each in folded))
    return {"verdict": verdict, "doubts": doubts}
