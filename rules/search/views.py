from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from cardsite import limits
from cardsite.http import wants_fragment
from rules.library import all_games
from rules.search.results import Results

RULES_SHOWN, CARDS_SHOWN, RULINGS_SHOWN, SHOWN_ELSEWHERE = 20, 6, 8, 3


def _search(request: HttpRequest) -> dict[str, Any]:
    """With `game`, that game's results come first and the other games' are set apart."""
    games, text = all_games(), request.GET.get("q", "")
    game = games.get(request.GET.get("game", ""))
    context: dict[str, Any] = {"games": games.values(), "game": game, "q": text}
    if len(text) > limits.QUERY_LENGTH:
        return context | {"q": text[: limits.QUERY_LENGTH], "longest": limits.QUERY_LENGTH}
    if text.strip():
        everywhere = Results(list(games.values()), text)
        context["found"] = Results([game], text) if game else everywhere
        context["elsewhere"] = game and everywhere.rule_lines_outside(game, SHOWN_ELSEWHERE)
    return context


@require_safe
@vary_on_headers("HX-Request")
def results(request: HttpRequest) -> HttpResponse:
    context = _search(request)
    if found := context.get("found"):
        context["rules"] = found.rule_lines(RULES_SHOWN)
        context["cards"] = found.cards[:CARDS_SHOWN]
        context["more_cards"] = found.card_lines(RULES_SHOWN)[CARDS_SHOWN:]
        context["rulings"] = found.ruling_lines(RULINGS_SHOWN)
    template = "rules/search.html" + ("#results" if wants_fragment(request) else "")
    return render(request, template, context)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/parts/suggestions.html", _search(request))
