"""A deck's own page, its details, and deleting it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from cardsite.accounts import guests
from cardsite.http import wants_fragment
from cardsite.text import counted
from decks import editing, history, statistics
from decks.contents import Contents
from decks.forms import DetailsForm, ListForm
from decks.lists.entries import ListError
from decks.looking_up import looked_up
from decks.models import Deck
from decks.panel import panel
from decks.pasting import paste_into
from decks.validation import Verdict
from decks.views.common import deck_page, deck_view, report
from games import registry
from rules.library import GameContent
from rules.prose import markdown
from rules.services.art import has_art


@require_safe
@deck_view()
def overview(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    contents, mine = looked_up(game, deck), deck.is_owned_by(guests.viewer(request))
    context = panel(game, deck, editable=False, mine=mine, contents=contents)
    context["notes"] = deck.notes and markdown(deck.notes)
    context["playable"] = registry.engine(game.slug) is not None
    if has_art(game):
        context["pictured"] = [line for _, lines in contents.groups() for line in lines]
    if deck.sharing != Deck.Sharing.PRIVATE:
        context["description"] = _description(contents, context["verdict"], context["in_format"])
    if game.plugin.dial:
        dial = context["dial"] = statistics.dial_value(game, request.GET.get("dial"))
        context["measures"] = statistics.measures(contents, deck.format, dial)
    if deck.original_id:
        context["original"] = (
            Deck.objects.visible_to(None).filter(pk=deck.original_id).only("pk").first()
        )
    return deck_page(request, "deck.html", game, deck, **context)


def _description(contents: Contents, verdict: Verdict, in_format: str) -> str:
    leader = f" with {contents.leader.name}" if contents.leader else ""
    cards, legality = counted(contents.total, "card"), "legal" if verdict.legal else "not legal"
    return f"{contents.game.name} deck{leader}: {cards}, {legality} {in_format}."


@require_safe
@vary_on_headers("HX-Request")
@deck_view()
def card(request: HttpRequest, game: GameContent, deck: Deck, code: str) -> HttpResponse:
    """One of the deck's cards as its owner has it, which may be as they entered it."""
    if code not in deck.quantities:
        raise Http404("The deck holds no such card.")
    [line] = Contents(game, [(code, 1)], deck.owner_id).lines
    template = "card.html#peek" if wants_fragment(request) else "card.html"
    return deck_page(request, template, game, deck, card=line.card)


@deck_view(changes=True)
def details(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    if request.method != "POST":
        initial = {"name": deck.name, "format": deck.format, "notes": deck.notes}
        form = DetailsForm(
            game, initial={**initial, "tags": ", ".join(deck.tags), "version": deck.version}
        )
    elif (form := DetailsForm(game, request.POST)).is_valid():
        typed = dict(form.cleaned_data)
        try:
            history.set_details(game, deck, typed, seen=typed.pop("version"))
            return redirect(deck)
        except editing.StaleError as error:
            form = DetailsForm(game, {**request.POST.dict(), "version": deck.version})
            form.add_error(None, f"{error} Save again to keep yours; History keeps the other.")
    return deck_page(request, "details.html", game, deck, form=form)


@deck_view(changes=True)
def paste(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    """Adds or replaces cards from a list, and mends the lines that couldn't be read."""
    action = request.POST.get("action")
    if action == "forget":
        with editing.editing(game, deck):
            deck.unread = ""
        return redirect(deck)
    form = (
        ListForm(request.POST, request.FILES)
        if action
        else ListForm(initial={"decklist": deck.unread})
    )
    if form.is_valid():
        try:
            reading = paste_into(
                game, deck, form.cleaned_data["source"], replace=action == "replace"
            )
            report(request, reading)
            return redirect(deck)
        except (ListError, editing.EditError) as error:
            form.refuse(error)
    return deck_page(request, "paste.html", game, deck, form=form)


@require_POST
@deck_view(changes=True)
def delete(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    editing.set_deleted(game, deck, True)
    return redirect(reverse("decks:list", query={"deleted": deck.pk}))


@require_POST
@deck_view(changes=True, deleted=True)
def undelete(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    editing.set_deleted(game, deck, False)
    messages.success(request, "Deck restored.")
    return redirect(deck)
