"""Links, exports and printed sheets."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from cardsite import limits
from cardsite.links import link_to_share
from decks import editing, history
from decks.caveats import low_serials
from decks.contents import Contents
from decks.lines import full_title
from decks.lists.writing import EXPORTS, Export, exports_for
from decks.looking_up import looked_up
from decks.models import Deck
from decks.printing import printed_list
from decks.validation import format_of, validate
from decks.views.common import deck_page, deck_view
from games.deck_code import DeckCodeError
from rules.library import GameContent

CARDS_TO_A_SHEET = 9


@require_safe
@deck_view()
def share(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    contents, exports = Contents(game, deck.cards, deck.owner_id), exports_for(game)
    code_keys = [key for key in exports if key == "code" or key not in EXPORTS]
    context = {
        "link": link_to_share(request, deck.get_absolute_url()),
        "choices": Deck.Sharing.choices,
        "codes": [_code(key, exports[key], deck, contents) for key in code_keys],
        "files": [(key, each.label) for key, each in exports.items() if key not in code_keys],
        "names": EXPORTS["names"].write(deck, contents),
    }
    return deck_page(request, "share.html", game, deck, **context)


def _code(key: str, export: Export, deck: Deck, contents: Contents) -> dict[str, str]:
    try:
        return {"key": key, "label": export.label, "text": export.write(deck, contents)}
    except DeckCodeError as error:
        return {"key": key, "label": export.label, "error": str(error)}


@require_POST
@deck_view(changes=True)
def set_sharing(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    if request.POST.get("sharing") not in Deck.Sharing.values:
        raise editing.EditError("Choose who may see the deck.")
    history.set_details(game, deck, {"sharing": request.POST["sharing"]})
    messages.success(request, f"Sharing is set to “{deck.get_sharing_display()}”.")
    return redirect("decks:share", deck.pk)


@require_safe
@deck_view()
def print_list(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    contents = Contents(game, deck.cards, deck.owner_id)
    are_real = request.GET.get("serials") == "real"
    context = {
        "sections": printed_list(contents, are_real),
        "low_serials": []
        if are_real
        else [full_title(game, n.card) for n in low_serials(contents)],
        "format": format_of(game, deck.format),
        "verdict": validate(contents, deck.format),
    }
    return deck_page(request, "print_list.html", game, deck, **context)


@require_safe
@deck_view()
def print_cards(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    contents = looked_up(game, deck)
    if contents.total > limits.PRINTED_CARDS:
        raise editing.EditError(f"At most {limits.PRINTED_CARDS} cards can be printed at once.")
    cards = [ln.card for _, lines in contents.groups() for ln in lines for _ in range(ln.quantity)]
    sheets = [cards[n : n + CARDS_TO_A_SHEET] for n in range(0, len(cards), CARDS_TO_A_SHEET)]
    return deck_page(request, "print_cards.html", game, deck, sheets=sheets)
