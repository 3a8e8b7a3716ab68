"""What the deck pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control

from cardsite.accounts import guests
from decks import access
from decks.editing import EditError
from decks.lists.reading import Reading
from decks.models import Deck
from games.cards import CardFacts
from rules.library import GameContent

View = Callable[..., HttpResponse]


def deck_view(changes: bool = False, deleted: bool = False) -> Callable[[View], View]:
    """Gives the view `game` and `deck`. A refused edit is reported on the deck's page."""

    def decorate(view: View) -> View:
        @wraps(view)
        def find_then_view(request: HttpRequest, deck_id: str, **rest: Any) -> HttpResponse:
            user = guests.viewer(request)
            game, deck = (
                access.to_change(deck_id, user, deleted)
                if changes
                else access.to_read(deck_id, user)
            )
            try:
                response = view(request, game, deck, **rest)
            except EditError as error:
                messages.error(request, str(error))
                response = redirect(deck)
            patch_cache_control(response, no_store=True)  # or Back would show an old deck
            return response

        return find_then_view

    return decorate


def deck_page(
    request: HttpRequest, template: str, game: GameContent, deck: Deck, **context: Any
) -> HttpResponse:
    context |= {"game": game, "deck": deck, "url": deck.get_absolute_url()}
    context["format_name"] = game.formats[deck.format].name if deck.format in game.formats else ""
    context["mine"] = deck.is_owned_by(guests.viewer(request))
    status = 400 if "form" in context and context["form"].errors else 200
    return render(request, f"decks/{template}", context, status=status)


def one_off_choices(game: GameContent, card: CardFacts) -> dict[str, Any]:
    """For the form that asks for a numbered card of this card's family."""
    printings = game.catalogue.sets.get(card.code, {})
    return {
        "card": card,
        "rarity": game.rarities.get(game.plugin.serial_rarity),
        "sets": [(each, game.catalogue.set_names.get(key, key)) for key, each in printings.items()],
    }


def report(request: HttpRequest, reading: Reading) -> None:
    """Flashes what the reader assumed or passed over."""
    shown, rest = reading.warnings[:5], reading.warnings[5:]
    for warning in shown:
        messages.warning(request, warning.message)
    if rest:
        messages.warning(request, f"…and {len(rest)} more notes like these.")
