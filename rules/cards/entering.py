"""The page on which a player enters, corrects or removes a one-off of their own."""

import re
from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers
from msgspec.structs import replace

from cardsite.accounts import guests
from cardsite.http import wants_fragment
from games.cards import CardFacts
from rules.cards.views import find_card, shown_caveats, viewer_id
from rules.faces import keyword_term
from rules.languages import ENGLISH, language_of, name_of
from rules.library import GameContent, get_game
from rules.one_offs import entering
from rules.one_offs.finding import is_one_off
from rules.serials import is_stand_in

_KEYWORD = re.compile(r"\[\[[^\[\]]+\]\]|\[[^\[\]]+\]")
_MOST_KEYWORDS = 40


class _CardForm(forms.Form):
    """`blank` is what the card's code tells of it."""

    def __init__(self, game: GameContent, blank: CardFacts, **options: Any) -> None:
        super().__init__(**options)
        self.blank, self.stats = blank, entering.stats_to_enter(game)
        if not game.catalogue.family(blank.family):
            self.fields["name"] = forms.CharField(max_length=entering.ENTERED_NAME_LENGTH)
        if blank.other_factions:
            possible = (blank.faction, *blank.other_factions)
            self.fields["faction"] = forms.ChoiceField(
                choices=[(slug, f.name) for slug, f in game.factions.items() if slug in possible],
                widget=forms.RadioSelect,
            )
        for key, label in [("cost", game.spec.cost_name), *((s.key, s.name) for s in self.stats)]:
            self.fields[key] = forms.IntegerField(
                label=label,
                min_value=0,
                max_value=entering.LARGEST_ENTERED_NUMBER,
                widget=forms.NumberInput({"inputmode": "numeric"}),
            )
        self.fields["text"] = _text_field("Abilities", "One ability a line.", rows=4)
        self.fields["footer"] = _text_field("Text at the foot of the card", "If it has any.", 2)

    def number_rows(self) -> list[list[forms.BoundField]]:
        costs = [self["cost"], *(self[stat.key] for stat in self.stats if stat.is_cost)]
        return [costs, [self[stat.key] for stat in self.stats if not stat.is_cost]]

    def values(self) -> dict[str, Any]:
        """The fields that are right so far, named as a card's facts are."""
        values = dict(self.cleaned_data)
        stats = {stat.key: values.pop(stat.key) for stat in self.stats if stat.key in values}
        return {**values, "stats": stats}

    def card(self) -> CardFacts:
        self.is_valid()
        values = self.values()
        others = () if "faction" in values else self.blank.other_factions
        return replace(self.blank, origin="entered", other_factions=others, **values)


def _text_field(label: str, hint: str, rows: int) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=hint,
        required=False,
        max_length=entering.ENTERED_TEXT_LENGTH,
        widget=forms.Textarea({"rows": rows}),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@vary_on_headers("HX-Request")
def enter_card(request: HttpRequest, slug: str, code: str) -> HttpResponse:
    game, owner = get_game(slug), viewer_id(request)
    card = find_card(game, code, owner)
    if not is_one_off(game, card):
        raise Http404(f"{card.name} is in the catalogue, so there is nothing to enter.")
    back = _way_back(request) or game.card_url(card.code)
    if "remove" in request.POST:
        if owner and entering.forget(game, owner, card.code):
            messages.success(request, f"Removed what you entered for {name_of(game, card)}.")
        return redirect(back)
    try:
        blank = entering.enterable(game, card.code)
    except ValidationError as known:
        messages.info(request, known.messages[0])
        return redirect(back)
    if request.method != "POST" and wants_fragment(request):
        preview = _preview(game, _CardForm(game, blank, data=request.GET))
        return render(request, "rules/cards/enter.html#preview", preview)
    if request.method == "POST":
        form = shown = _CardForm(game, blank, data=request.POST)
        if saved := form.is_valid() and _save(request, game, form):
            messages.success(request, f"Saved your {name_of(game, saved)}.")
            return redirect(back)
    else:
        entry = _as_fields(card) if card.origin == "entered" else {}
        form, shown = _CardForm(game, blank, initial=entry), _CardForm(game, blank, data=entry)
    context = {
        "card": card,
        "form": form,
        "next": back,
        "faction": game.factions.get(blank.faction),
        "symbols": [(f"{{{letter}}}", each.name) for letter, each in game.spec.symbols.items()],
        "reads_another_language": language_of(game) != ENGLISH,
        "has_real_code": not is_stand_in(game.plugin.serial_number(card.code)),
        "keywords": game.keep(_common_keywords),
    }
    return render(request, "rules/cards/enter.html", context | _preview(game, shown))


def _way_back(request: HttpRequest) -> str:
    address = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(address, {request.get_host()}, request.is_secure())
    # `redirect` would take anything without a slash for the name of a route.
    return address if is_ours and "/" in address else ""


def _as_fields(card: CardFacts) -> dict[str, Any]:
    names = ("name", "faction", "cost", "text", "footer")
    return {name: getattr(card, name) for name in names} | card.stats


def _save(request: HttpRequest, game: GameContent, form: _CardForm) -> CardFacts | None:
    try:
        return entering.enter(game, guests.author(request).pk, form.blank.code, **form.values())
    except ValidationError as error:
        form.add_error(None, error)
        return None


def _preview(game: GameContent, form: _CardForm) -> dict[str, Any]:
    card = form.card()
    has_text = card.text or card.footer
    return {"game": game, "preview": card, "caveats": shown_caveats(game, card) if has_text else ()}


def _common_keywords(game: GameContent) -> list[tuple[str, str]]:
    """The markup and name of each, as the game's cards most often write it."""
    texts = (f"{card.text} {card.footer}" for card in game.catalogue.cards)
    markups: dict[str, str] = {}
    for markup, _ in Counter(m for text in texts for m in _KEYWORD.findall(text)).most_common():
        if term := keyword_term(game, markup.strip("[]")):
            markups.setdefault(term.name, markup)
    common = list(markups.values())[:_MOST_KEYWORDS]
    return sorted(((markup, markup.strip("[]")) for markup in common), key=lambda pair: pair[1])
