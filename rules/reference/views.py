from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from cardsite.http import number
from cardsite.text import fold
from games import registry
from rules.languages import name_html
from rules.library import GameContent, all_games, get_game
from rules.models import Rule
from rules.my_games import my_games
from rules.prose import rules_html
from rules.reference.offline import keepable
from rules.reference.outline import Outline, chapter_of
from rules.reference.terms import cards_by_rule

Context = dict[str, Any]
CARDS_DRAWN = 6


def _page(
    request: HttpRequest, game: GameContent, template: str, title: str, **context: Any
) -> HttpResponse:
    page = render(request, f"rules/{template}.html", {"game": game, "title": title, **context})
    return keepable(page, game.revision)


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    games = all_games()
    shown = my_games(request, games)
    context = {"games": list(shown.values()), "has_more": len(shown) < len(games)}
    return keepable(render(request, "rules/front.html", context))


@require_safe
def credits_page(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/credits.html", {"games": all_games().values()})


@require_safe
def home(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    context = {
        "first_rules": list(filter(None, map(game.rule, game.spec.start_with))),
        "chapters": game.keep(Outline).chapters,
        "has_engine": registry.engine(slug) is not None,
    }
    return _page(request, game, "home", "", **context)


@require_safe
def rulebook(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    return _page(request, game, "rulebook", "Rulebook", book=game.keep(_whole_book))


def _whole_book(game: GameContent) -> SafeString:
    """Kept, since it shows nothing but the game's rules, and takes 0.1 s or more to draw."""
    outline = game.keep(Outline)
    bodies = dict(rules_html(game, outline.rules))
    context = {
        "game": game,
        "chapters": outline.chapters,
        "drawn_chapters": [(c, [(r, bodies[r]) for r in c.rules]) for c in outline.chapters],
        "watchable": {rule_id for rule_id in outline.scenarios if any(outline.examples(rule_id))},
    }
    return render_to_string("rules/rulebook.html#book", context)


@require_safe
def rule_page(request: HttpRequest, slug: str, rule_id: str) -> HttpResponse:
    game = get_game(slug)
    if rule := game.rules.get(rule_id):
        return _page(request, game, "rule", rule.title, **_around(game, rule))
    if renamed := game.rule(rule_id.lower()):
        return redirect(renamed, permanent=True)
    # Numbers shift as the rulebook grows, so browsers must not remember where one led.
    if numbered := game.keep(Outline).by_number.get(rule_id):
        return redirect(numbered)
    raise Http404(f"{game.name} has no rule with that id or number.")


def _around(game: GameContent, rule: Rule) -> Context:
    outline, cards = game.keep(Outline), game.keep(cards_by_rule).get(rule.slug, [])
    return {
        "rule": rule,
        "chapter": next(each for each in outline.chapters if each.number == chapter_of(rule)),
        "previous": outline.beside(rule, -1),
        "next": outline.beside(rule, 1),
        "referrers": outline.referrers.get(rule.slug),
        "scenarios": list(outline.examples(rule.slug)),
        "cards": cards[:CARDS_DRAWN],
        "more_cards": [(name_html(game, c), game.card_url(c.code)) for c in cards[CARDS_DRAWN:]],
    }


@require_safe
def glossary(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    by_letter = groupby(game.terms, lambda term: fold(term.name)[:1].upper())
    letters = [(letter, list(terms)) for letter, terms in by_letter]
    return _page(request, game, "glossary", "Glossary", letters=letters)


@require_safe
def quick_reference(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, get_game(slug), "quick_reference", "Quick reference")


@require_safe
def turn(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    phases = game.spec.phases
    if not phases:
        return _page(request, game, "turn", "A turn")
    current = number(request.GET.get("phase"), 1, 1, len(phases))
    phase = phases[current - 1]
    rule = game.rule(phase.rule)
    context = {
        "phase": phase,
        "current": current,
        "following": phases[current] if current < len(phases) else None,
        "rule": rule,
        "details": rules_html(game, game.keep(Outline).referred_to(rule)) if rule else (),
    }
    return _page(request, game, "turn", f"A turn: {phase.name}", **context)
