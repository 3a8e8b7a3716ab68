"""A deck's edits, its named versions, and comparisons."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from cardsite.accounts import guests, rates
from cardsite.http import number
from cardsite.pagination import Window
from cardsite.text import listed, tidy
from decks import history
from decks.comparing import compare_pasted
from decks.editing import EditError
from decks.labels import deck_labels
from decks.lines import full_title
from decks.models import Change, Deck
from decks.validation import format_of
from decks.views.common import deck_page, deck_view
from decks.wording import MOST_NAMED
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
    cards = {code: game.catalogue.find(code) for code in changes}  # a title needs no look-up
    changed = (
        ChangedLine(full_title(game, card) if card else code, code, *changes[code])
        for code, card in cards.items()
    )
    return sorted(changed, key=lambda line: (line.new > line.old, line.title))


def describe_undo(game: GameContent, undo: Change) -> str:
    """What the edit `undo` did, in a sentence."""
    parts = [
        f"{'put back' if new > old else 'removed'} {abs(new - old)} {title}"
        for title, _, old, new in changed_lines(game, undo.cards)
    ]
    if len(parts) > MOST_NAMED:
        parts[MOST_NAMED - 1 :] = [f"changed {len(parts) - MOST_NAMED + 1} more cards"]
    for name, (_, value) in undo.fields.items():
        if name in ("name", "format"):
            shown = format_of(game, value).name if name == "format" else value
            parts.append(f"set the {name} back to “{shown}”")
        else:
            parts.append(
                f"put back the earlier {'unrecognised lines' if name == 'unread' else name}"
            )
    return f"Undone: {listed(parts) if parts else 'later edits had already taken it back'}."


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
            wanted = number(version, 0, 0, deck.version + 1)
            return describe_undo(game, history.undo(game, deck, wanted))
        case {"restore": version}:
            history.restore(game, deck, version)
            return "That version's cards are back. You can undo this too."
        case {"forget": version}:
            get_object_or_404(deck.snapshots, pk=tidy(version)).delete()
            return "That saved version is deleted."
    return f"Saved as “{history.name_version(deck, posted.get('name', '')).name}”."


@require_safe
@deck_view()
def compare(request: HttpRequest, game: GameContent, deck: Deck) -> HttpResponse:
    user, link = guests.viewer(request), request.GET.get("link", "").strip()
    old, new = "" if link else request.GET.get("from", ""), request.GET.get("to") or deck.pk
    decks, games = Deck.objects.filter(game=game.slug).exclude(pk=deck.pk), {game.slug: game}
    own = deck_labels(games, decks.live().owned_by(user).order_by("-updated")[:100])
    ready = decks.ready().values_list("pk", "name")
    versions = _versions(deck, old, new) if deck.is_owned_by(user) else []
    context: dict[str, Any] = {
        "choices": [
            ("This deck", [(deck.pk, "This deck now"), *versions]),
            ("My decks", own.items()),
            ("Starter decks", ready),
        ],
        "sides": [("from", "From", old), ("to", "To", new)],
        "link": link,
        "to": new,
    }
    if link:
        rates.spend(request, "costly")
    if link or old:
        try:
            found = (
                compare_pasted(game, link, new, user) if link else history.compare(old, new, user)
            )
            context |= {"comparison": found, "changes": changed_lines(found.game, found.changes)}
        except EditError as error:
            context["error"] = str(error)
    return deck_page(request, "compare.html", game, deck, **context)


def _versions(deck: Deck, *chosen: str) -> list[tuple[str, str]]:
    """The named versions, the first edit, and any edit that is being compared."""
    named = {f"{deck.pk}@{each.pk}": each.name for each in deck.snapshots.defer("cards")}
    edits = {f"{deck.pk}@1", *(r for r in chosen if r.removeprefix(f"{deck.pk}@").isdecimal())}
    numbered = sorted(edits - named.keys())
    return [*named.items(), *((r, f"Edit {r.rpartition('@')[2]}") for r in numbered)]
