"""A deck's edits, its named versions, and comparisons."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from cardsite.accounts import guests
from cardsite.http import number
from cardsite.pagination import Window
from cardsite.text import tidy
from decks import history
from decks.contents import Contents
from decks.editing import EditError
from decks.models import Deck
from decks.views.common import deck_page, deck_view
from decks.wording import card_title
from rules.library import GameContent


class ChangedLine(NamedTuple):
    title: str
    code: str
    old: int
    new: int

    @property
    def by(self) -> str:
        return f"{self.new - self.old:+}".replace("-", "−")


def changed_lines(game: GameContent, changes: Mapping[str, Sequence[int]]) -> list[ChangedLine]:
    """Cuts first, then additions."""
    lines = Contents(game, ((code, 1) for code in changes)).lines
    changed = (ChangedLine(card_title(game, card), code, *changes[code]) for code, card, _ in lines)
    return sorted(changed, key=lambda line: (line.new > line.old, line.title))


@deck_view(changes=True)
def edits(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    if request.method == "POST":
        try:
            messages.success(request, _act(request.POST.dict(), game, deck))
        except EditError as error:
            messages.error(request, str(error))
        return redirect(request.path)
    page = Window(deck.changes.order_by("-version"), request, 30)
    context = {
        "page": page,
        "edits": [(change, changed_lines(game, change.cards)) for change in page.items],
        "undone": history.undone_versions(deck),
        "snapshots": deck.snapshots.defer("cards"),
    }
    return deck_page(request, "history.html", game, deck, **context)


def _act(posted: Mapping[str, Any], game: GameContent, deck: Deck) -> str:
    match posted:
        case {"undo": version}:
            history.undo(game, deck, number(version, 0, 0, deck.version + 1))
            return "That edit is undone."
        case {"restore": version}:
            history.restore(game, deck, version)
            return "That version's cards are back. You can undo this too."
        case {"forget": version}:
            get_object_or_404(deck.snapshots, pk=tidy(version)).delete()
            return "That named version is deleted."
    return f"Saved as “{history.name_version(deck, posted.get('name', '')).name}”."


@require_safe
@deck_view()
def compare(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    user = guests.viewer(request)
    old, new = (
        request.GET.get("link") or request.GET.get("from", ""),
        request.GET.get("to") or deck.pk,
    )
    decks = Deck.objects.filter(game=game.slug).exclude(pk=deck.pk)
    own = decks.live().owned_by(user).order_by("-updated").values_list("pk", "name")[:100]
    ready = decks.ready().values_list("pk", "name")
    versions = [(deck.pk, "As it is now")]
    if deck.is_owned_by(user):
        versions += [(f"{deck.pk}@{each.pk}", each.name) for each in deck.snapshots.defer("cards")]
        numbered = {
            f"{deck.pk}@1",
            *(r for r in (old, new) if r.removeprefix(f"{deck.pk}@").isdecimal()),
        }
        versions += [
            (r, f"Edit {r.rpartition('@')[2]}") for r in sorted(numbered - dict(versions).keys())
        ]
    context: dict[str, Any] = {
        "choices": [("This deck", versions), ("My decks", own), ("Ready decks", ready)],
        "sides": [("from", "From", old), ("to", "To", new)],
    }
    if old:
        try:
            comparison = history.compare(old, new, user)
            context |= {
                "comparison": comparison,
                "changes": changed_lines(comparison.game, comparison.changes),
            }
        except EditError as error:
            context["error"] = str(error)
    return deck_page(request, "compare.html", game, deck, **context)
