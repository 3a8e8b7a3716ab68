"""Starting a deck: from a leader, from nothing, from a list, or as a copy."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from cardsite.accounts import guests
from cardsite.text import counted
from decks import editing, pool
from decks.allowances import fixed_cards, leaders_mask
from decks.forms import ListForm, format_choices
from decks.game_menu import game_menu
from decks.lists.entries import ListError
from decks.lists.reading import read_list
from decks.models import Deck
from decks.pasting import deck_from, game_after, read_deck
from decks.validation import UnknownFormatError, check_format
from decks.views.common import deck_view, report
from rules.cards.finding import finder
from rules.library import GameContent, all_games
from rules.my_games import my_games


def new_deck(request: HttpRequest) -> HttpResponse:
    games = all_games()
    game = games.get(request.GET.get("game", "")) or next(iter(my_games(request, games).values()))
    is_pasted = request.method == "POST" and "leader" not in request.POST
    form = ListForm(request.POST, request.FILES) if is_pasted else ListForm()
    if request.method == "POST" and (not is_pasted or form.is_valid()):
        try:
            source = form.cleaned_data["source"] if is_pasted else request.POST["leader"]
            return _create(request, game, source, is_pasted)
        except (ListError, UnknownFormatError, editing.EditError) as error:
            if is_pasted:
                form.refuse(error)
            else:
                messages.error(request, str(error))
    factions = list(game.factions)
    leaders = finder(game).cards_in(leaders_mask(game))
    leaders.sort(key=lambda card: factions.index(card.faction) if card.faction in factions else 0)
    context = {
        "menu": game_menu(request, games, game),
        "game": game,
        "form": form,
        "formats": format_choices(game),
        "chosen": request.POST.get("format", ""),
        "has_fixed": any(fixed_cards(game, slug) for slug in game.formats),
        "pool": pool.items(game, leaders, {}),
    }
    return render(request, "decks/new.html", context, status=400 if form.errors else 200)


def _create(
    request: HttpRequest, game: GameContent, source: str | bytes, is_pasted: bool
) -> HttpResponse:
    chosen = request.POST.get("format", "")
    chosen = chosen and check_format(game, chosen)
    viewer = guests.viewer(request)
    reading = read_deck(game, source, viewer) if is_pasted else read_list(game, source)
    game = game_after(game, reading)
    fixed = {} if is_pasted else fixed_cards(game, chosen)
    reading.cards.update(fixed)
    deck = deck_from(game, guests.author(request), reading, format=chosen)
    if fixed:
        cards = counted(sum(fixed.values()), "card")
        messages.success(request, f"The deck starts with the {cards} that its format requires.")
    report(request, reading)
    return redirect("decks:deck" if is_pasted else "decks:build", deck.pk)


@require_POST
@deck_view()
def copy_deck(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    copy = editing.copy(game, deck, guests.author(request))
    messages.success(request, "This copy is yours to change.")
    return redirect(copy)
