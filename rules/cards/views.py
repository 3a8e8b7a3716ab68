from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from cardsite.http import wants_fragment
from games import registry
from games.cards import CardFacts
from rules.cards.browsing import browse
from rules.cards.finding import STATES
from rules.library import GameContent, get_game
from rules.models import Card, CardRuling, Printing


@require_safe
@vary_on_headers("HX-Request")
def browser(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    template = "rules/cards/browser.html" + ("#results" if wants_fragment(request) else "")
    return render(request, template, {"game": game, "found": browse(game, request.GET)})


@require_safe
def syntax(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    cards = game.catalogue.cards
    sample = next((card for card in cards if card.cost and card.faction), None)
    context = {"game": game, "states": STATES, "sample": sample}
    return render(request, "rules/cards/syntax.html", context)


def find_card(game: GameContent, code: str) -> CardFacts:
    card = game.catalogue.find(game.plugin.normal_code(code))
    # Any well-formed code can be inferred, but only one of a known family deserves a page.
    if card is None or (card.origin == "unlisted" and not game.catalogue.family(card.family)):
        raise Http404(f"{game.name} has no card with that code.")
    return card


@require_safe
@vary_on_headers("HX-Request")
def card_page(request: HttpRequest, slug: str, code: str) -> HttpResponse:
    game = get_game(slug)
    card = find_card(game, code)
    row_id, engine = game.catalogue.ids.get(card.code, 0), registry.engine(slug)
    wordings = Card.objects.filter(pk=row_id).values_list("wordings", flat=True).first() or {}
    set_names = game.catalogue.set_names
    printings = Printing.objects.filter(card=row_id) if row_id and card.set else []
    context = {
        "game": game,
        "card": card,
        "row_id": row_id,
        "versions": [each for each in game.catalogue.versions(card) if each.code != card.code],
        "set_name": set_names.get(card.set, card.set),
        "source": game.spec.note_on(card.set),
        # Lazy, so that a peek makes no query for them.
        "printings": lambda: [(set_names.get(each.set, each.set), each) for each in printings],
        "rulings": CardRuling.objects.filter(card=row_id) if row_id else [],
        "other_names": {lang: each["name"] for lang, each in wordings.items() if lang != "en"},
        "other_stats": [
            (stat.name, card.stats[stat.key])
            for stat in game.spec.stats
            if stat.key in card.stats and not stat.on_face
        ],
        "engine": engine,
        "caveats": engine.caveats(card, game.catalogue.versions(card)) if engine else (),
    }
    template = "rules/cards/card.html" + ("#peek" if wants_fragment(request) else "")
    return render(request, template, context)
