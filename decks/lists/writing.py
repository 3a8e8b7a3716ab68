"""A deck's exports. `read_list` reads each back as the same deck."""

import json
from collections.abc import Callable
from typing import NamedTuple

from cardsite.sheets import write_csv
from decks.contents import Contents, Line
from decks.lists.json_lists import EXPORT_VERSION
from decks.lists.mentions import matcher
from decks.models import Deck
from games.deck_code import NamedLayout, SeveralLayouts
from rules.library import GameContent


class Export(NamedTuple):
    label: str
    extension: str
    media_type: str
    write: Callable[[Deck, Contents], str]


def plain_list(cards: dict[str, int]) -> str:
    return "".join(f"{quantity} {code}\n" for code, quantity in cards.items())


def _preamble(deck: Deck) -> str:
    return f"# Name: {deck.name}\n# Format: {deck.format}\n"


def _text(deck: Deck, contents: Contents) -> str:
    lines = (f"{n} {code} # {card.name}\n" for code, card, n in contents.lines)
    return _preamble(deck) + "".join(lines)


def _names(deck: Deck, contents: Contents) -> str:
    groups = (
        f"\n# {heading}\n" + "".join(f"{ln.quantity} {_name(contents, ln)}\n" for ln in lines)
        for heading, lines in contents.groups()
    )
    return _preamble(deck) + "".join(groups)


def _name(contents: Contents, line: Line) -> str:
    """The name with a tag where that is enough to tell the printing, and else with the code."""
    game, card = contents.game, line.card
    mention = matcher(game).exact(card.name)
    versions = mention.versions if mention else ()
    tag = game.plugin.version_tag(line.code)
    if line.code == card.code and card in versions:
        if len(versions) == 1 and card.rarity in ("", next(iter(game.rarities), "")):
            return card.name
        if tag and [game.plugin.version_tag(each.code) for each in versions].count(tag) == 1:
            return f"{card.name} ({tag})"
    return f"{line.code} # {card.name}"


def _code(deck: Deck, contents: Contents) -> str:
    """Raises `DeckCodeError`."""
    game = contents.game
    return game.plugin.codec.encode(list(deck.quantities.items()), game.catalogue.codes_of)


def as_csv(cards: Contents) -> str:
    rows = [(code, card.name, card.rarity, quantity) for code, card, quantity in cards.lines]
    # Without the byte-order mark, Excel garbles accents.
    return "\ufeff" + write_csv([("code", "name", "rarity", "quantity"), *rows])


def _json(deck: Deck, contents: Contents) -> str:
    details = {"game": deck.game_id, "name": deck.name, "format": deck.format}
    head = {"format_version": EXPORT_VERSION, **details, "notes": deck.notes, "tags": deck.tags}
    cards = ({"code": code, "name": card.name, "quantity": n} for code, card, n in contents.lines)
    # One card a line keeps the largest deck within a list's limit on lines.
    rows = ",".join(f"\n  {json.dumps(card, ensure_ascii=False)}" for card in cards)
    return f'{json.dumps(head, ensure_ascii=False)[:-1]}, "cards": [{rows}\n]}}\n'


_PLAIN = "text/plain; charset=utf-8"
EXPORTS = {
    "text": Export("Text, by code", "txt", _PLAIN, _text),
    "names": Export("Text, by name", "txt", _PLAIN, _names),
    "code": Export("Deck code", "txt", _PLAIN, _code),
    "csv": Export("CSV", "csv", "text/csv; charset=utf-8", lambda deck, cards: as_csv(cards)),
    "json": Export("JSON", "json", "application/json", _json),
}


def exports_for(game: GameContent) -> dict[str, Export]:
    """Those of every game, with any layouts of deck code that this one offers by name."""
    codec = game.plugin.codec
    layouts = codec.named_layouts if isinstance(codec, SeveralLayouts) else {}
    return EXPORTS | {key: _export_in(layout) for key, layout in layouts.items()}


def _export_in(layout: NamedLayout) -> Export:
    def write(deck: Deck, contents: Contents) -> str:
        return layout.encode(list(deck.quantities.items()), contents.game.catalogue.codes_of)

    return Export(layout.label, "txt", _PLAIN, write)
