"""Opponents that aren't the user's saved decks: pasted ones, and the gallery's."""

from collections.abc import Sequence

from django.http import Http404

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import tidy
from decks import gallery
from decks.contents import Contents
from decks.lists.entries import ListError
from decks.lists.links import links_in, our_deck
from decks.lists.several import Piece, split_decks
from decks.models import Deck
from decks.naming import default_name
from decks.pasting import format_for, game_after, read_deck
from decks.validation import is_legal
from games.engine.modes import Mode, SetupError
from play.decklists import find_decks, why_unplayable
from rules.library import GameContent

GALLERY_SHOWN = 8
_GALLERY_READ = 40


def opponent_formats(mode: Mode, deck: Deck) -> list[str]:
    """The deck's own and the mode's usual ones. A list cut short would pass in the laxest."""
    return [
        slug
        for slug in dict.fromkeys((deck.format, *mode.deck_formats[:2]))
        if slug in mode.deck_formats
    ]


def pasted_decks(
    game: GameContent, text: str, viewer: User | None, formats: Sequence[str]
) -> list[Deck]:
    """Legal decks, of which only the linked ones are stored. Raises `SetupError`.

    A list that names no format takes the first of `formats` that allows it. This may ask outside
    services, so call it outside any transaction.
    """
    try:
        pieces = split_decks(game, text, formats)
    except ListError as error:
        raise SetupError(str(error)) from error
    if len(pieces) > limits.PLAYTEST_OPPONENTS:
        most = limits.PLAYTEST_OPPONENTS
        raise SetupError(f"This holds {len(pieces)} decks. A playtest takes at most {most}.")
    decks = []
    for number, piece in enumerate(pieces, 1):
        try:
            decks.append(_read(game, piece, viewer, formats, number))
        except (ListError, SetupError) as error:
            raise SetupError(f"Deck {number}, from line {piece.line}: {error}") from error
    return decks


def _read(
    game: GameContent, piece: Piece, viewer: User | None, formats: Sequence[str], number: int
) -> Deck:
    deck = _linked(piece, viewer)
    if deck is None:
        reading = read_deck(game, piece.in_place, viewer).require_whole()
        game, owner = game_after(game, reading), viewer.pk if viewer else None
        contents = Contents(game, reading.cards.items(), owner)
        if reading.details.get("format"):
            formats = [format_for(game, reading, ""), *formats]
        name = tidy(piece.name or reading.details.get("name", ""))[: limits.NAME_LENGTH]
        leader = contents.leader
        deck = Deck(
            owner_id=owner,
            game_id=game.slug,
            name=name or (default_name(game, leader) if leader else f"Pasted deck {number}"),
            format=next((slug for slug in formats if is_legal(contents, slug)), formats[0]),
            cards=list(reading.cards.items()),
        )
    if deck.game_id != game.slug:
        raise SetupError(f"{deck.name} is a deck of another game than {game.name}.")
    if reason := why_unplayable(game, deck):
        raise SetupError(reason)
    return deck


def _linked(piece: Piece, viewer: User | None) -> Deck | None:
    """The stored deck, so that the cards which its owner entered count."""
    deck_id = piece.is_link and our_deck(links_in(piece.text)[0])
    try:
        return find_decks(viewer, [deck_id or None])[0]
    except Http404 as error:
        raise SetupError("This site has no such deck, or its owner hasn't shared it.") from error


def from_gallery(game: GameContent, mode: Mode, words: str, viewer: User | None) -> list[Deck]:
    """Other people's latest legal decks, by their name or tags or else by a card."""
    found: list[Deck] = []
    for key in ("q", "card") if tidy(words) else ("q",):
        decks = gallery.search({game.slug: game}, gallery.asked({"game": game.slug, key: words}))
        decks = decks.filter(format__in=mode.deck_formats, owner__isnull=False).defer("notes")
        found += (decks.exclude(owner=viewer) if viewer else decks)[:_GALLERY_READ]
    found = list(dict.fromkeys(found))
    contents = Contents.of_each(game, [(deck.cards, deck.owner_id) for deck in found])
    legal = [
        deck for deck, held in zip(found, contents, strict=True) if is_legal(held, deck.format)
    ]
    return legal[:GALLERY_SHOWN]
