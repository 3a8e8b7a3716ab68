"""Recording the cards that a user owns."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from cardsite.accounts import guests, rates
from cardsite.http import wants_fragment
from cardsite.text import counted
from cardsite.views import refusal
from decks import collection, drawing
from decks.editing import EditError
from decks.forms import ListForm
from decks.lists.entries import ListError
from decks.lists.reading import COLLECTION, MOST_REPORTED, read_list
from decks.views.common import report
from rules.cards.browsing import browse
from rules.library import all_games, get_game


def first_game(request: HttpRequest) -> HttpResponse:
    return redirect("decks:collection", next(iter(all_games())))


@require_safe
@cache_control(no_store=True)
@vary_on_headers("HX-Request")
def cards(request: HttpRequest, slug: str) -> HttpResponse:
    game, only_owned = get_game(slug), "owned" in request.GET
    owned = collection.owned(game, guests.viewer(request))
    found = browse(
        game, request.GET, keep=(lambda card: card.code in owned) if only_owned else None
    )
    context = {
        "games": all_games().values(),
        "game": game,
        "found": found,
        "pool": drawing.pool(game, found.page, owned, "own"),
        "only_owned": only_owned,
        "copies": sum(owned.values()),
    }
    part = ("#more" if "page" in request.GET else "#results") if wants_fragment(request) else ""
    return render(request, f"decks/collection.html{part}", context)


@require_POST
def tap(request: HttpRequest, slug: str) -> HttpResponse:
    game, adds = get_game(slug), "add" in request.POST
    code = request.POST.get("add" if adds else "remove", "")
    try:
        held = collection.change(
            game, guests.author(request), code, 1 if adds else -1, relative=True
        )
    except EditError as error:
        return refusal(request, 400, "No such card", str(error))
    if wants_fragment(request):
        return JsonResponse({code: held})
    return redirect(f"/decks/collection/{slug}/?{request.GET.urlencode()}")


def bring_in(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    errors = []
    if form.is_valid():
        rates.spend(request, "costly")
        try:
            reading = read_list(game, form.cleaned_data["source"], COLLECTION, faction="")
            replace = request.POST.get("action") == "replace"
            copies = collection.bring_in(game, guests.author(request), reading, replace)
        except ListError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Recorded {counted(copies, 'card')}.")
            report(request, reading)
            if not reading.errors:
                return redirect("decks:collection", slug)
            form, errors = ListForm(initial={"decklist": reading.unread}), reading.errors
    context = {"game": game, "form": form, "errors": errors[:MOST_REPORTED], "unread": len(errors)}
    return render(
        request, "decks/collection_import.html", context, status=400 if form.errors else 200
    )
