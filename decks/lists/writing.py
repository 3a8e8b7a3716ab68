"""A deck's exports. `read_list` reads each back as the same deck."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from cardsite import limits
from cardsite.sheets import write_csv
from decks.contents import Contents, Line
from decks.lists.json_lists import EXPORT_VERSION
from decks.lists.mentions import matcher
from decks.models import Deck
from games.cards import CardFacts
from games.deck_code import NamedLayout, SeveralLayouts
from rules.library import GameContent
from rules.one_offs.finding import is_one_off

_Facts = Mapping[str, CardFacts]  # the known one-offs, by code
_FACT_FIELDS = ("faction", "cost", "stats", "text", "footer", "origin")


class Export(NamedTuple):
    label: str
    extension: str
    media_type: str
    write: Callable[[Deck, Contents], str]


def plain_list(cards: dict[str, int]) -> str:
    return "".join(f"{quantity} {code}\n" for code, quantity in cards.items())


def _preamble(deck: Deck) -> str:
    return f"# Name: {deck.name}\n# Format: {deck.format}\n"


def _with_facts(
    write: Callable[[Deck, Contents, _Facts], str],
) -> Callable[[Deck, Contents], str]:
    """No catalogue comes with a one-off's facts, so an export holds them, if they fit a list."""

    def fitting(deck: Deck, contents: Contents) -> str:
        one_offs = (line for line in contents.lines if is_one_off(contents.game, line.card))
        facts = {code: card for code, card, _ in one_offs if card.origin != "unlisted"}
        text = write(deck, contents, facts)
        fits = not facts or len(text.encode()) <= limits.DECKLIST_BYTES
        return text if fits else write(deck, contents, {})

    return fitting


def _comment(game: GameContent, line: Line, facts: _Facts) -> str:
    card = line.card
    if line.code not in facts:
        return f"# {card.name}"
    numbers = {game.spec.cost_name: card.cost} | {
        s.name: card.stats.get(s.key) for s in game.spec.stats
    }
    parts = [game.faction_name(card), *(f"{k} {n}" for k, n in numbers.items() if n is not None)]
    entered = "; entered by a player" * (card.origin == "entered")
    return f"# {card.name} ({', '.join(parts)}{entered})"


def _text(deck: Deck, contents: Contents, facts: _Facts) -> str:
    game = contents.game
    lines = (f"{ln.quantity} {ln.code} {_comment(game, ln, facts)}\n" for ln in contents.lines)
    return _preamble(deck) + "".join(lines)


def _names(deck: Deck, contents: Contents, facts: _Facts) -> str:
    text = _preamble(deck)
    for heading, lines in contents.groups():
        text += f"\n# {heading}\n"
        text += "".join(f"{ln.quantity} {_name(contents.game, ln, facts)}\n" for ln in lines)
    return text


def _name(game: GameContent, line: Line, facts: _Facts) -> str:
    """The name with a tag where that is enough to tell the printing, and else with the code."""
    card = line.card
    mention = matcher(game).exact(card.name)
    versions = mention.versions if mention else ()
    tag = game.plugin.version_tag(line.code)
    if line.code == card.code and card in versions:
        if len(versions) == 1 and card.rarity in ("", next(iter(game.rarities), "")):
            return card.name
        if tag and [game.plugin.version_tag(each.code) for each in versions].count(tag) == 1:
            return f"{card.name} ({tag})"
    return f"{line.code} {_comment(game, line, facts)}"


def _code(deck: Deck, contents: Contents) -> str:
    """Raises `DeckCodeError`."""
    game = contents.game
    return game.plugin.codec.encode(list(deck.quantities.items()), game.catalogue.codes_of)


def as_csv(cards: Contents) -> str:
    """One row a card and no more columns, so that the largest collection can be imported again."""
    return _table(cards, {})


def _csv(deck: Deck, contents: Contents, facts: _Facts) -> str:
    return _table(contents, facts)


def _table(cards: Contents, facts: _Facts) -> str:
    stats = [s.key for s in cards.game.spec.stats if any(s.key in c.stats for c in facts.values())]
    extra = ["faction", "cost", *stats, "text", "footer", "origin"] if facts else []
    rows: list[list[object]] = [["code", "name", "rarity", "quantity", *extra]]
    for code, card, quantity in cards.lines:
        values = {**_fields(card), **card.stats} if code in facts else {}
        cells = (str(values.get(column, "")).replace("\n", "  ") for column in extra)
        rows.append([code, card.name, card.rarity, quantity, *cells])
    return "\ufeff" + write_csv(rows)  # without the byte-order mark, Excel garbles accents


def _fields(card: CardFacts) -> dict[str, object]:
    values = {field: getattr(card, field) for field in _FACT_FIELDS}
    return {field: value for field, value in values.items() if value is not None}


def _json(deck: Deck, contents: Contents, facts: _Facts) -> str:
    details = {"game": deck.game_id, "name": deck.name, "format": deck.format}
    head = {"format_version": EXPORT_VERSION, **details, "notes": deck.notes, "tags": deck.tags}
    cards = (
        {"code": code, "name": card.name, "quantity": n} | (_fields(card) if code in facts else {})
        for code, card, n in contents.lines
    )
    # One card a line keeps the largest deck within a list's limit on lines.
    rows = ",".join(f"\n  {json.dumps(card, ensure_ascii=False)}" for card in cards)
    return f'{json.dumps(head, ensure_ascii=False)[:-1]}, "cards": [{rows}\n]}}\n'


_PLAIN = "text/plain; charset=utf-8"
EXPORTS = {
    "text": Export("Text, by code", "txt", _PLAIN, _with_facts(_text)),
    "names": Export("Text, by name", "txt", _PLAIN, _with_facts(_names)),
    "code": Export("Deck code", "txt", _PLAIN, _code),
    "csv": Export("CSV", "csv", "text/csv; charset=utf-8", _with_facts(_csv)),
    "json": Export("JSON", "json", "application/json", _with_facts(_json)),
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
