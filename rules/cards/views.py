from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh
from msgspec.structs import replace

from cardsite.accounts import rates
from cardsite.http import number, wants_fragment
from cardsite.text import listed
from games import registry
from games.cards import CardFacts
from games.catalogue import Ruling
from rules import faces
from rules.cards import examples
from rules.cards.browsing import browse
from rules.languages import (
    ENGLISH,
    LANGUAGES,
    Wording,
    language_of,
    languages_of,
    name_of,
    with_names,
    wording_of,
)
from rules.languages.rulings import ShownRuling, in_language
from rules.library import GameContent, get_game
from rules.models import Card, CardRuling, Printing
from rules.one_offs import finding as one_offs
from rules.one_offs.models import OneOff
from rules.serials import is_stand_in
from rules.services import switches
from rules.services.cards import look_up

_LARGEST_SERIAL = 9_999_999


def viewer_id(request: HttpRequest) -> int | None:
    """Whose entered cards count."""
    return request.user.pk


@require_safe
@vary_on_headers("HX-Request")
def browser(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    found = browse(game, request.GET, owner=viewer_id(request))
    template = "rules/cards/browser.html" + ("#results" if wants_fragment(request) else "")
    return render(request, template, {"game": game, "found": found})


@require_safe
def syntax(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(slug)
    context = {
        "game": game,
        "conditions": examples.of_conditions(game),
        "joins": examples.of_joins(game),
        "one_off_rarity": game.rarities.get(game.plugin.serial_rarity),
    }
    return render(request, "rules/cards/syntax.html", context)


def find_card(game: GameContent, code: str, owner: int | None = None) -> CardFacts:
    card = one_offs.find_card(game, game.plugin.normal_code(code), owner)
    # Any well-formed code can be inferred. It deserves a page if its family is known, or if a
    # player can enter it.
    is_a_guess = card and card.origin == "unlisted" and not game.catalogue.family(card.family)
    if card is None or (is_a_guess and not one_offs.is_one_off(game, card)):
        raise Http404(f"{game.name} has no card with that code.")
    return card


def caveats_of(game: GameContent, card: CardFacts) -> Sequence[str]:
    """A sentence for each part of the card that the game's engine won't run."""
    engine = registry.engine(game.slug)
    return engine.caveats(card, game.catalogue.versions(card)) if engine else ()


def shown_caveats(game: GameContent, card: CardFacts) -> list[str]:
    return [with_names(game, each, [card]) for each in caveats_of(game, card)]


def card_rulings(game: GameContent, card: CardFacts) -> list[Ruling]:
    if row_id := game.catalogue.ids.get(card.code):
        rows = CardRuling.objects.filter(card=row_id).values_list("question", "answer")
        return [Ruling(*row) for row in rows]
    return one_offs.rulings_of(game, card.code) if card.origin == "imported" else []


def shown_rulings(game: GameContent, card: CardFacts) -> list[ShownRuling]:
    """In the reader's language, where the catalogue has them in it."""
    language = language_of(game)
    wording = {} if language == ENGLISH else _wordings(game, card).get(language, {})
    return in_language(game, card_rulings(game, card), wording.get("answers", {}), language)


def _wordings(game: GameContent, card: CardFacts) -> dict[str, Any]:
    rows = Card.objects.filter(pk=game.catalogue.ids.get(card.code, 0)).only("wordings")
    row = one_offs.stored(game, card.code) if one_offs.is_one_off(game, card) else rows.first()
    return row.wordings if row else {}


@require_safe
@vary_on_headers("HX-Request")
def card_page(request: HttpRequest, slug: str, code: str) -> HttpResponse:
    game = get_game(slug)
    card = find_card(game, code, viewer_id(request))
    if serial := number(request.GET.get("serial"), 0, 0, _LARGEST_SERIAL):
        return redirect(game.card_url(_numbered(game, card, request.GET.get("set", ""), serial)))
    context = {
        "game": game,
        "card": card,
        "versions": [each for each in game.catalogue.versions(card) if each.code != card.code],
        "rulings": shown_rulings(game, card),
    }
    if wants_fragment(request):
        return render(request, "rules/cards/card.html#peek", context)
    return render(request, "rules/cards/card.html", context | _details(game, card))


def _details(game: GameContent, card: CardFacts) -> dict[str, Any]:
    catalogue, is_one_off = game.catalogue, one_offs.is_one_off(game, card)
    row_id, set_names = catalogue.ids.get(card.code, 0), catalogue.set_names
    printings = Printing.objects.filter(card=row_id) if row_id and card.set else []
    factions = map(game.factions.get, (card.faction, *card.other_factions))
    said = wording_of(game, card)
    return {
        "row_id": row_id,
        "is_one_off": is_one_off,
        "can_look_up": card.origin != "imported" and switches.address(game, "cards"),
        "owners_part": catalogue.by_owner.get(card.code),
        "set_name": set_names.get(card.set, card.set),
        "said": said,
        "has_real_code": not is_stand_in(game.plugin.serial_number(card.code)),
        "possible_factions": listed([each.name for each in factions if each], "or"),
        "text_under_art": faces.is_covered(game, card) and _lines(game, said),
        "english_text": said.text_language != ENGLISH and _lines(game, card),
        "untranslated": said.text_language != language_of(game) and card.origin == "imported",
        "printings": [(set_names.get(each.set, each.set), each) for each in printings],
        "other_names": _other_names(game, card, said),
        "other_stats": [
            (stat.name, card.stats[stat.key])
            for stat in game.spec.stats
            if stat.key in card.stats and not stat.on_face
        ],
        "engine": registry.engine(game.slug),
        "caveats": shown_caveats(game, card),
        "one_offs": _one_offs_of_family(game, card),
    }


def _lines(game: GameContent, card: CardFacts | Wording) -> list[SafeString]:
    return faces.text_lines(game, f"{card.text}\n{card.footer}")


def _other_names(game: GameContent, card: CardFacts, said: Wording) -> list[dict[str, object]]:
    names = {key: each["name"] for key, each in _wordings(game, card).items()}
    names[ENGLISH] = card.name
    return [
        {
            "language": key,
            "label": label,
            "name": names[key],
            "is_offered": key in languages_of(game),
        }
        for key, label in LANGUAGES.items()
        if key in names and key != said.name_language
    ]


def _one_offs_of_family(game: GameContent, card: CardFacts) -> dict[str, Any]:
    """Ways to reach them. A family may have thousands, so its page shows none."""
    rarity = game.rarities.get(game.plugin.serial_rarity)
    if not rarity or not game.plugin.serial_code(card, 1):
        return {}
    names = game.catalogue.set_names
    return {
        "rarity": rarity,
        "any_known": OneOff.objects.filter(game=game.slug, family=card.family).exists(),
        "query": f'r:{rarity.slug} name="{name_of(game, card)}"',
        "sets": [(code, names.get(code, code)) for code in _printings_by_set(game, card)],
    }


def _printings_by_set(game: GameContent, card: CardFacts) -> dict[str, CardFacts]:
    """By each set that prints the card, its printing there: each set numbers its own one-offs."""
    listed_card = game.catalogue.versions(card)[0]
    codes = {card.set: card.code} | game.catalogue.sets.get(listed_card.code, {})
    return {set_code: replace(card, code=code) for set_code, code in codes.items()}


def _numbered(game: GameContent, card: CardFacts, set_code: str, serial: int) -> str:
    return (
        game.plugin.serial_code(_printings_by_set(game, card).get(set_code, card), serial)
        or card.code
    )


@require_POST
def ask_service(request: HttpRequest, slug: str, code: str) -> HttpResponse:
    """Not part of the card's page, or every crawler would set off look-ups."""
    game = get_game(slug)
    card = find_card(game, code)
    rates.spend(request, "costly")
    is_known = card.origin != "unlisted" or look_up(game, [card.code])
    if wants_fragment(request):
        no_answer = "rules/cards/one_off_status.html#no-answer"
        return HttpResponseClientRefresh() if is_known else render(request, no_answer)
    if not is_known:
        messages.warning(request, "The card service hasn't sent this card. We'll ask again later.")
    return redirect(game.card_url(card.code))
