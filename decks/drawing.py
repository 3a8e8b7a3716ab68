"""Parts of the deck pages as HTML, for callers outside a template."""

from collections.abc import Collection, Iterable, Mapping

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from decks.contents import Contents, Line
from decks.lines import Marks, groups, shown
from decks.models import Deck
from decks.pool import items
from decks.tiles import rows_of, tiles_of
from games.cards import CardFacts
from rules.library import GameContent

TILE_KEY = ("pk", "game", "version", "sharing")


def deck_lines(deck: Contents, flagged: Collection[str], editable: bool) -> SafeString:
    context = {"groups": groups(deck, Marks(flagged, editable))}
    return render_to_string("decks/parts/lines.html", context)


def line_html(
    game: GameContent, line: Line, flagged: bool = False, editable: bool = False
) -> SafeString:
    marks = Marks([line.code] if flagged else [], editable)
    return render_to_string("components/deck_line.html", {"line": shown(game, line, marks)})


def pool(
    game: GameContent, cards: Iterable[CardFacts], held: Mapping[str, int], controls: str
) -> SafeString:
    """Cards with buttons under each: `lead`, `start`, or else those that add and remove."""
    context = {"game": game, "pool": items(game, cards, held), "controls": controls}
    return render_to_string("decks/parts/pool.html", context)


def tiles(
    games: Mapping[str, GameContent], rows: Iterable[tuple[str, str, int, str]]
) -> SafeString:
    """`rows` are `TILE_KEY` values."""
    ids = [row[0] for row in rows]
    found = tiles_of(games, list(rows_of(Deck.objects.filter(pk__in=ids))))
    context = {"tiles": sorted(found, key=lambda tile: ids.index(tile.id))}
    return render_to_string("decks/parts/tiles.html", context)
