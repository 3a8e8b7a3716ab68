from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from cardsite import limits
from cardsite.http import wants_fragment
from rules.library import GameContent, all_games
from rules.my_games import my_games
from rules.search.results import Results

RULES_SHOWN, CARDS_SHOWN, RULINGS_SHOWN, SHOWN_ELSEWHERE = 20, 6, 8, 3
_CANDIDATES, _MORE_RULES = 4, 5  # in view at first, without an answer and beside one


def _search(request: HttpRequest) -> dict[str, Any]:
    """With `game`, that game's results come first and the other games' are set apart."""
    games, text = all_games(), request.GET.get("q", "")
    game = games.get(request.GET.get("game", ""))
    mine = my_games(request, games, game.slug if game else None)
    context: dict[str, Any] = {"games": mine.values(), "game": game, "q": text}
    if len(text) > limits.QUERY_LENGTH:
        return context | {"q": text[: limits.QUERY_LENGTH], "longest": limits.QUERY_LENGTH}
    if not text.strip():
        return context
    everywhere = Results(list(games.values()), text)
    in_mine = everywhere if len(mine) == len(games) else Results(list(mine.values()), text)
    if game:
        return context | _within(game, text, in_mine, everywhere)
    if in_mine is everywhere or in_mine.exact_lines():
        return context | {"found": in_mine}
    is_enough = (in_mine.rules or in_mine.cards) and not everywhere.exact_lines()
    return context | {"found": in_mine if is_enough else everywhere}


def _within(game: GameContent, text: str, in_mine: Results, everywhere: Results) -> dict[str, Any]:
    """Another game's card still comes first, if only it has just that name or code."""
    found = Results([game], text)
    is_here = found.exact_lines() or found.terms
    return {
        "found": found,
        "cards_elsewhere": [] if is_here else everywhere.exact_lines(),
        "elsewhere": in_mine.rule_lines_outside(game, SHOWN_ELSEWHERE),
    }


@require_safe
@vary_on_headers("HX-Request")
def results(request: HttpRequest) -> HttpResponse:
    context = _search(request)
    if found := context.get("found"):
        answer = None if context.get("cards_elsewhere") else found.answer
        rules = found.rule_lines(RULES_SHOWN)[bool(answer) :]
        in_view = _MORE_RULES if answer else _CANDIDATES
        context |= {"answer": answer, "rules": rules[:in_view], "folded_rules": rules[in_view:]}
        context["cards"] = found.card_faces(CARDS_SHOWN)
        context["more_cards"] = found.card_lines(RULES_SHOWN)[CARDS_SHOWN:]
        context["rulings"] = found.ruling_lines(RULINGS_SHOWN)
    template = "rules/search.html" + ("#results" if wants_fragment(request) else "")
    return render(request, template, context)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/parts/suggestions.html", _search(request))
