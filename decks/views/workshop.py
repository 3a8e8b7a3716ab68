"""Measuring and mending a deck."""

import secrets

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from cardsite.accounts import guests, rates
from cardsite.http import number
from decks import charts, collection, lines, statistics
from decks.contents import Contents, count
from decks.looking_up import looked_up
from decks.models import Deck
from decks.panel import shown_verdict
from decks.repairing import accept, propose
from decks.views.common import deck_page, deck_view
from decks.views.history import changed_lines
from rules.cards.query import QueryError
from rules.library import GameContent


@require_safe
@deck_view()
def figures(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    contents, asked = looked_up(game, deck), request.GET
    dial = statistics.dial_value(game, asked.get("dial"))
    at_least = number(asked.get("at_least"), 1, 1, statistics.MOST_WANTED)
    group = asked.get("group", "")
    try:
        odds, error = statistics.odds_of(contents, group, at_least, deck.format), ""
    except QueryError as fault:
        odds, error = [], str(fault)
    unknown = [line for line in contents.lines if line.card.origin == "unlisted"]
    mine = deck.is_owned_by(guests.viewer(request))
    marks = lines.Marks(after_entering=request.path if mine else "")
    seed = number(asked.get("hand"), deck.version, 0, 10**9)
    context = {
        "contents": contents,
        "charts": [charts.lay_out(chart) for chart in statistics.charts(contents)],
        "unknown": [lines.shown(game, line, marks) for line in unknown],
        "dial": dial,
        "measures": statistics.measures(contents, deck.format, dial),
        "draw_rules": statistics.dealing(contents, deck.format),
        "odds": odds,
        "group": group,
        "group_error": error,
        "at_least": at_least,
        "hand": statistics.sample_hand(contents, seed, deck.format),
        "next_hand": secrets.randbelow(10**9),
    }
    return deck_page(request, "statistics.html", game, deck, **context)


@deck_view(changes=True)
def mend(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    only_owned = "owned" in request.GET or (deck.only_owned and "any" not in request.GET)
    rates.spend(request, "costly")
    proposal = propose(game, deck, only_owned)
    if request.method == "POST":
        if request.POST.get("proposal") == proposal.fingerprint:
            accept(game, deck, proposal)
            messages.success(request, "Changes applied. You can undo them in History.")
            return redirect(deck)
        messages.warning(request, "The deck or its cards have changed, so this is a new proposal.")
        return redirect(request.get_full_path())
    named = [*deck.quantities, *proposal.changes]
    context = {
        "repair": proposal,
        **shown_verdict(proposal.verdict, Contents(game, dict.fromkeys(named, 1).items())),
        "changes": changed_lines(game, proposal.changes),
        "only_owned": only_owned,
    }
    return deck_page(request, "repair.html", game, deck, **context)


@require_safe
@deck_view()
def lacking(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    contents = Contents(game, deck.cards, deck.owner_id)
    missing = collection.missing(contents, guests.viewer(request))
    short = Contents(game, [(line.code, line.quantity) for line in missing], deck.owner_id)
    context = {
        "total": contents.total,
        "short": count(missing),
        "groups": lines.groups(short, lines.Marks(deck_id=deck.pk)),
    }
    return deck_page(request, "lacking.html", game, deck, **context)
