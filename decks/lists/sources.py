"""What a user hands in may be a list, but also a link, nothing, or another game's list."""

from contextlib import suppress

from cardsite import sheets
from cardsite.accounts.models import User
from cardsite.text import tidy
from decks.lists.entries import ListError, TooManyUnreadError
from decks.lists.json_lists import looks_like_json
from decks.lists.links import linked_list, links_in
from decks.lists.reading import Allowance, Reading, list_text, read_list
from rules.library import GameContent, all_games

_LINES_TRIED = 40  # against other games


def read_source(
    game: GameContent,
    source: str | bytes,
    allowed: Allowance,
    viewer: User | None,
    faction: str | None = None,
) -> Reading:
    """As `read_list`. `viewer` may also link to their own private decks."""
    text = list_text(source, allowed)
    if not tidy(text):
        raise ListError(f"The {'file' if isinstance(source, bytes) else 'list'} is empty.")
    try:
        reading = read_list(game, text, allowed, faction)
    except TooManyUnreadError:
        _refuse_another_games(game, text, allowed, 0)
        raise
    # A message that shares a link may well be headed by the leader's name.
    if sum(reading.cards.values()) <= 1 and (links := links_in(text)):
        if len(links) > 1:
            raise ListError(f"This holds {len(links)} links. Paste one deck's link at a time.")
        return read_list(game, linked_list(game, links[0], viewer), allowed, faction)
    if len(reading.errors) > len(reading.cards):
        _refuse_another_games(game, text, allowed, len(reading.cards))
    return reading


def _refuse_another_games(game: GameContent, text: str, allowed: Allowance, matched: int) -> None:
    """`matched` is how many of this game's cards the list holds."""
    start = text if looks_like_json(text) else "\n".join(sheets.split_lines(text)[:_LINES_TRIED])
    for other in all_games().values():
        if other.slug == game.slug:
            continue
        reading = None
        with suppress(ListError):
            reading = read_list(other, start, allowed)
        if reading and len(reading.cards) > max(matched, len(reading.errors)):
            raise ListError(f"This looks like a list for {other.name}, not for {game.name}.")
