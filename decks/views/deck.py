"""A deck's own page, its details, and deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from decks import editing, history, statistics
from decks.forms import DetailsForm, ListForm
from decks.lists.entries import ListError
from decks.models import Deck
from decks.panel import panel
from decks.pasting import paste_into
from decks.views.common import deck_page, deck_view, report
from games import registry
from rules.library import GameContent
from rules.prose import markdown


@require_safe
@deck_view()
def overview(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    context = panel(game, deck, editable=False)
    notes = deck.notes and game.memo(("notes", deck.pk, deck.version), lambda: markdown(deck.notes))
    context |= {"notes": notes, "playable": registry.engine(game.slug) is not None}
    if game.plugin.dial:
        dial = context["dial"] = statistics.dial_value(game, request.GET.get("dial"))
        context["measures"] = statistics.measures(context["contents"], deck.format, dial)
    if deck.original_id:
        context["original"] = (
            Deck.objects.visible_to(None).filter(pk=deck.original_id).only("pk").first()
        )
    return deck_page(request, "deck.html", game, deck, **context)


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
            form.add_error(None, str(error))
    return deck_page(request, "paste.html", game, deck, form=form)


@require_POST
@deck_view(changes=True)
def delete(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    editing.set_deleted(game, deck, True)
    return redirect(f"/decks/?deleted={deck.pk}")


@require_POST
@deck_view(changes=True, deleted=True)
def undelete(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    editing.set_deleted(game, deck, False)
    messages.success(request, "The deck is back.")
    return redirect(deck)
