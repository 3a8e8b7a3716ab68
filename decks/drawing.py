"""The HTML of a deck's lists and steppers. It is built here, and remembered, because a tap in the
builder redraws it all and a template's loop is too slow for that."""

from collections.abc import Collection, Iterable, Mapping
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from cardsite.templatetags.ui import icon
from decks.contents import Contents, Line, count
from decks.models import Deck
from decks.validation import format_of, validate
from decks.wording import card_title
from games.cards import CardFacts
from rules import faces
from rules.library import GameContent


def deck_lines(deck: Contents, flagged: Collection[str], editable: bool) -> SafeString:
    game, parts = deck.game, []
    for heading, lines in deck.groups():
        title = f"<h3>{escape(heading)} <span>{count(lines)}</span></h3>"
        parts.append(f'<section>{title}<ul class="plain">')
        parts += [line_html(game, line, line.code in flagged, editable) for line in lines]
        parts.append("</ul></section>")
    return mark_safe("".join(parts))


def line_html(
    game: GameContent, line: Line, flagged: bool = False, editable: bool = False
) -> SafeString:
    def draw() -> SafeString:
        card = line.card
        has_page = card.origin != "unlisted" or bool(game.catalogue.family(card.family))
        context = {
            "line": line,
            "title": card_title(game, card),
            "url": game.card_url(line.code) if has_page else "",
            "tone": faces.tone(game, card),
            "rarity": faces.rarity(game, card) if card_title(game, card) != card.name else "",
            "flagged": flagged,
            "editable": editable,
        }
        return render_to_string("decks/line.html", context)

    return game.memo(("line", line.code, line.quantity, flagged, editable), draw)


def pool(
    game: GameContent, cards: Iterable[CardFacts], held: Mapping[str, int], controls: str
) -> SafeString:
    """Cards with the buttons of the template `controls` under each."""

    def item(card: CardFacts) -> str:
        def draw() -> str:
            context = {"card": card, "title": card_title(game, card), "held": quantity}
            context["one_off"] = (
                game.plugin.serial_code(card, 1) and game.rarities[game.plugin.serial_rarity].name
            )
            return render_to_string(f"decks/controls.html#{controls}", context)

        quantity = held.get(card.code, 0)
        buttons = game.memo((controls, card.code, quantity), draw)
        return f"<li>{faces.face(game, card)}{buttons}</li>"

    return mark_safe("".join(map(item, cards)))


def tiles(
    games: Mapping[str, GameContent], rows: Iterable[tuple[str, str, int, str]]
) -> SafeString:
    """`rows` are `TILE_KEY` values. A tile is redrawn only when its deck or its game changes."""
    rows = list(rows)
    stale = [row[0] for row in rows if not games[row[1]].remembers(("tile", *row))]
    decks = Deck.objects.select_related("owner").in_bulk(stale) if stale else {}

    def tile(row: tuple[str, str, int, str]) -> SafeString:
        game = games[row[1]]
        return game.memo(
            ("tile", *row),
            lambda: _tile(game, decks.get(row[0]) or Deck.objects.filter(pk=row[0]).first()),
        )

    return mark_safe("".join(map(tile, rows)))


TILE_KEY = ("pk", "game", "version", "sharing")


def _tile(game: GameContent, deck: Deck | None) -> SafeString:
    if deck is None:
        return SafeString()
    contents = Contents(game, deck.cards)
    leader = contents.leader
    context = {
        "game": game,
        "deck": deck,
        "leader": leader,
        "tone": faces.tone(game, leader) if leader else game.spec.colour,
        "emblem": icon(game.spec.icon),
        "format": format_of(game, deck.format),
        "verdict": validate(contents, deck.format),
    }
    return render_to_string("decks/tile.html", context)
