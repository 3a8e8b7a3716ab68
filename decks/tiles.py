"""Decks as lists show them: plain values for `decks/parts/tile.html`."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from cardsite.accounts.models import User
from decks.contents import Contents
from decks.labels import edited, telling_apart
from decks.models import Deck, DeckQuerySet
from decks.validation import all_breaches, format_of
from games.cards import CardFacts
from rules import faces
from rules.languages import language_of, name_of
from rules.library import GameContent
from rules.one_offs.finding import find_for_each, is_one_off


class Summary(NamedTuple):
    """What follows from a deck's game, format and cards."""

    game: str
    icon: str
    tone: str
    leader: str
    format: str
    total: int
    problems: int


class Tile(NamedTuple):
    id: str
    name: str
    tags: tuple[str, ...]
    author: str  # of a published deck
    summary: Summary
    mark: str = ""  # what tells it from a deck that would look the same


class _Row(NamedTuple):
    id: str
    name: str
    game_id: str
    owner_id: int | None
    sharing: str
    format: str
    tags: list[str]
    cards_json: str
    created: datetime
    updated: datetime


def rows_of(decks: DeckQuerySet) -> QuerySet[Any, Any]:
    """What `tiles_of` takes. The cards stay text, which is enough to tell if they have changed."""
    return decks.annotate(cards_json=Cast("cards", TextField())).values_list(*_Row._fields)


def tiles_of(games: Mapping[str, GameContent], rows: Sequence[Any]) -> tuple[Tile, ...]:
    """It takes the same few queries for any number of decks of a game."""
    decks = [_Row(*row) for row in rows]
    published = {deck.id: deck.owner_id for deck in decks if deck.sharing == Deck.Sharing.PUBLIC}
    authors = User.objects.in_bulk(set(published.values())) if published else {}
    one_offs: dict[str, dict[str, CardFacts]] = {}
    for slug in {deck.game_id for deck in decks}:
        some = [deck for deck in decks if deck.game_id == slug]
        wanted = [(_one_off_codes(games[slug], deck), deck.owner_id) for deck in some]
        one_offs |= zip((deck.id for deck in some), find_for_each(games[slug], wanted), strict=True)

    def tile(deck: _Row) -> Tile:
        author = authors.get(published.get(deck.id))
        summary = _summary(games[deck.game_id], deck, one_offs[deck.id])
        name = author.public_name if author else ""
        return Tile(deck.id, deck.name, tuple(deck.tags), name, summary)

    return _told_apart([*map(tile, decks)], decks)


def _told_apart(tiles: list[Tile], decks: list[_Row]) -> tuple[Tile, ...]:
    """Decks whose tiles would look the same are marked as in a picker."""
    twins: dict[Tile, list[_Row]] = {}
    for tile, deck in zip(tiles, decks, strict=True):
        twins.setdefault(Tile("", *tile[1:]), []).append(deck)
    marks: dict[str, str] = {}
    for group in (each for each in twins.values() if len(each) > 1):
        group.sort(key=lambda deck: (deck.created, deck.id))
        found = telling_apart([(edited(deck.updated),) for deck in group])
        marks |= zip((deck.id for deck in group), found, strict=True)
    return tuple(tile._replace(mark=marks[tile.id]) if tile.id in marks else tile for tile in tiles)


def ready_tiles(game: GameContent) -> tuple[Tile, ...]:
    """They change only with the game's revision."""

    def read() -> tuple[Tile, ...]:
        decks = Deck.objects.ready().filter(game=game.slug).order_by("created")
        return tiles_of({game.slug: game}, list(rows_of(decks)))

    return game.memo(("ready tiles", language_of(game)), read)


def _digest(*values: object) -> bytes:
    return hashlib.blake2b(msgspec.msgpack.encode(values), digest_size=16).digest()


def _one_off_codes(game: GameContent, deck: _Row) -> list[str]:
    def pick() -> list[str]:
        codes = [code for code, _ in msgspec.json.decode(deck.cards_json)]
        return [c for c in codes if (card := game.catalogue.find(c)) and is_one_off(game, card)]

    return game.memo(("one-offs", _digest(deck.cards_json)), pick)


def _summary(game: GameContent, deck: _Row, one_offs: Mapping[str, CardFacts]) -> Summary:
    """Remembered, since a verdict takes about 0.3 ms, and a page has 24."""

    def judge() -> Summary:
        contents = Contents(game, msgspec.json.decode(deck.cards_json), known=one_offs)
        leader, rules = contents.leader, format_of(game, deck.format)
        tone = faces.tone(game, leader) if leader else game.spec.colour
        name, problems = (
            name_of(game, leader) if leader else "",
            len(list(all_breaches(contents, rules))),
        )
        return Summary(game.name, game.spec.icon, tone, name, rules.name, contents.total, problems)

    key = _digest(deck.format, deck.cards_json, one_offs, language_of(game))
    return game.memo(("summary", key), judge)
