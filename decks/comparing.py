"""Compares a deck with whatever a player pastes: a link in any form, a deck code or a list."""

import re
from urllib.parse import unquote

from django.http import Http404

from cardsite.accounts.models import User
from cardsite.text import tidy
from decks import history
from decks.contents import Contents
from decks.editing import EditError, difference
from decks.lists.entries import ListError
from decks.lists.links import links_in, our_deck
from decks.pasting import game_after, read_deck
from rules.library import GameContent

_REFERENCE = re.compile(r"([a-z0-9_-]+)(@\w+)?/?")
_NOT_SHARED = "This site has no such deck, or its owner hasn't shared it."
_NO_LINK = "This isn't a link to a deck. Copy the link or the deck code from the deck's Share page."


def compare_pasted(
    game: GameContent, pasted: str, new: str, viewer: User | None
) -> history.Comparison:
    """`new` is as for `history.compare`. Raises `EditError` if `pasted` gives no deck."""
    _, after = history.look_up(new, viewer)
    if reference := _our_reference(unquote(tidy(pasted))):
        try:
            return history.compare(reference, new, viewer)
        except Http404 as error:
            raise EditError(_NOT_SHARED) from error
    try:
        reading = read_deck(game, pasted, viewer).require_whole()
    except ListError as error:
        raise EditError(str(error) if links_in(pasted) else _NO_LINK) from error
    game = game_after(game, reading)
    before = history.State(reading.details.get("name") or "the pasted deck", reading.cards, {})
    quantities = [Contents(game, state.cards.items()).by_card for state in (before, after)]
    return history.Comparison(game, before, after, difference(*quantities))


def _our_reference(text: str) -> str:
    path = f"/decks/{text}" if _REFERENCE.fullmatch(text) else text
    if deck_id := our_deck(path):
        version = re.search(rf"{deck_id}(@\w+)", path.partition("?")[0])
        return deck_id + (version[1] if version else "")
    return ""
