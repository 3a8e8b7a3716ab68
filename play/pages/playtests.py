from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from rest_framework.exceptions import Throttled

from cardsite.accounts import guests, rates
from cardsite.http import wants_fragment
from games import registry
from games.engine.modes import SetupError
from play.decklists import find_decks, modes_for, why_unplayable
from play.models import Playtest
from play.pages.forms import PlaytestForm, decks_on_offer
from play.pages.matches import get_or_post
from play.pages.starting import chosen_mode, is_submitted, named_deck, reloading, typed
from play.playtests.plans import Plan
from play.playtests.queue import NOTE, report, start_playtest, usual_opponents
from rules.library import get_game


@get_or_post
def new(request: HttpRequest) -> HttpResponse:
    if answer := reloading(request):
        return answer
    user, deck = guests.viewer(request), named_deck(request)
    if deck is None:
        messages.warning(request, "Open a deck, then choose Playtest.")
        return redirect("decks:list")
    game, engine = get_game(deck.game_id), registry.engine(deck.game_id)
    modes = modes_for(engine, deck.format) if engine else []
    if not modes:
        messages.warning(request, "No bot can play a deck of this game and format.")
        return redirect(deck)
    mode = chosen_mode(request, modes, modes[0])
    usual = usual_opponents(game, mode, deck)
    offered = decks_on_offer(game, user, None) if usual else []
    form = PlaytestForm(
        modes,
        mode,
        [each for each in offered if each.format in mode.deck_formats],
        data=request.POST if is_submitted(request) else None,
        initial=typed(request) | {"opponents": [each.pk for each in usual]},
    )
    if form.is_valid():
        given = form.cleaned_data
        opponents = list(filter(None, find_decks(user, given.get("opponents", ()))))
        rates.spend(request, "playtest")
        settings = (given["games"], mode.slug, form.options(), given["seed"])
        try:
            return redirect(
                start_playtest(guests.author(request), game, deck, opponents, *settings)
            )
        except (SetupError, Throttled) as error:
            form.add_error(None, str(error))
    context = {
        "game": game,
        "deck": deck,
        "form": form,
        "refusal": not form.is_bound and why_unplayable(game, deck),
        "note": NOTE,
    }
    return render(request, "play/playtest_new.html", context, status=422 if form.errors else 200)


def _own(request: HttpRequest, test_id: str) -> Playtest:
    return get_object_or_404(Playtest.objects.owned_by(guests.viewer(request)), pk=test_id)


@require_safe
def results(request: HttpRequest, test_id: str) -> HttpResponse:
    test = _own(request, test_id)
    context = {"game": get_game(test.game_id), "test": report(test), "plan": Plan.of(test)}
    template = "play/playtest_results.html" if wants_fragment(request) else "play/playtest.html"
    return render(request, template, context)


@require_POST
def delete(request: HttpRequest, test_id: str) -> HttpResponse:
    _own(request, test_id).delete()
    messages.success(request, "The playtest is deleted.")
    return redirect("play:home")
