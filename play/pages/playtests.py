from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from rest_framework.exceptions import Throttled

from cardsite.accounts import guests, rates
from cardsite.http import number, wants_fragment
from cardsite.text import tidy
from decks.models import Deck
from games import registry
from games.engine.modes import SetupError
from play.caveats import title_of
from play.decklists import modes_for, why_unplayable
from play.models import Playtest
from play.pages.matches import get_or_post
from play.pages.playtest_form import TuningForm
from play.pages.playtest_results import card_played, page_values
from play.pages.starting import chosen_mode, is_submitted, named_deck
from play.playtests.baselines import find_baseline
from play.playtests.opponents import opponent_formats, pasted_decks
from play.playtests.plans import Plan
from play.playtests.queue import NOTE, report, start_playtest
from rules.library import GameContent, get_game


@get_or_post
def new(request: HttpRequest) -> HttpResponse:
    if answer := _reloading(request):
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
    like_id = tidy(request.GET.get("like", ""))
    like = (
        Playtest.objects.owned_by(user).filter(pk=like_id, deck=deck).first() if like_id else None
    )
    usual = next((mode for mode in modes if like and mode.slug == like.mode), modes[0])
    form = TuningForm(request, game, deck, modes, chosen_mode(request, modes, usual), like)
    if form.is_valid() and (test := _start(request, game, deck, form)):
        return redirect(test)
    context = {
        "game": game,
        "deck": deck,
        "like": like,
        "form": form,
        "refusal": not form.is_bound and why_unplayable(game, deck),
        "note": NOTE,
    }
    return render(request, "play/playtest_new.html", context, status=422 if form.errors else 200)


def _reloading(request: HttpRequest) -> HttpResponse | None:
    """As the start form's, but it keeps every tick. Pasted lists would not fit an address."""
    if request.method != "POST" or is_submitted(request) or wants_fragment(request):
        return None
    query = request.GET.copy()
    for key in request.POST.keys() - {"csrfmiddlewaretoken", "attempt", "reload"}:
        query.setlist(key, request.POST.getlist(key))
    return None if query.get("pasted") else redirect(f"{request.path}?{query.urlencode()}")


def _start(
    request: HttpRequest, game: GameContent, deck: Deck, form: TuningForm
) -> Playtest | None:
    user, given, mode = guests.viewer(request), form.cleaned_data, form.chosen
    rates.spend(request, "playtest")
    opponents = form.ticked_opponents()
    try:
        if pasted := given.get("pasted"):
            opponents += pasted_decks(game, pasted, user, opponent_formats(mode, deck))
    except SetupError as error:
        form.add_error("pasted", str(error).splitlines())
        return None
    try:
        reference = given.get("baseline")
        baseline = find_baseline(game, reference, user) if reference else None
        settings = (given["games"], mode.slug, form.options(), given["seed"], baseline)
        return start_playtest(guests.author(request), game, deck, opponents, *settings)
    except (SetupError, Throttled) as error:
        form.add_error(None, str(error))
        return None


def _own(request: HttpRequest, test_id: str) -> Playtest:
    return get_object_or_404(Playtest.objects.owned_by(guests.viewer(request)), pk=test_id)


@require_safe
def results(request: HttpRequest, test_id: str) -> HttpResponse:
    test = _own(request, test_id)
    game, plan = get_game(test.game_id), Plan.of(test)
    if "card" in request.GET:
        return _card(request, game, test, plan)
    found = report(test, plan)
    context = {"game": game, "test": found, "plan": plan, **page_values(game, found, plan)}
    template = "play/playtest_results.html" if wants_fragment(request) else "play/playtest.html"
    return render(request, template, context)


def _card(request: HttpRequest, game: GameContent, test: Playtest, plan: Plan) -> HttpResponse:
    place = number(request.GET.get("of"), 0, 0, len(plan.decks()))
    card = card_played(plan, request.GET["card"], place)
    if card is None:
        raise Http404("No deck of this playtest holds that card.")
    title = title_of(game, card.code, card.name)
    context = {"game": game, "test": test, "card": card, "title": title}
    return render(request, "play/playtest_card.html", context)


@require_POST
def delete(request: HttpRequest, test_id: str) -> HttpResponse:
    _own(request, test_id).delete()
    messages.success(request, "The playtest is deleted.")
    return redirect("play:home")
