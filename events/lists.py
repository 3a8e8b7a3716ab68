"""A player's list with its verdict. It is a copy: no later edit of a saved deck reaches it."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from cardsite import limits
from cardsite.accounts.models import User
from cardsite.text import tidy
from decks import pasting
from decks.contents import Contents
from decks.looking_up import looked_up
from decks.models import Deck
from decks.validation import Problem, Verdict, validate
from events.entries import EventError
from rules.library import GameContent, get_game

MOST_CARDS = 150  # different ones
MOST_BYTES = 20 * limits.KB  # with its verdict, so that the fullest event's export imports again
_Text = Annotated[str, Meta(max_length=300)]


class Card(Struct, frozen=True):
    code: Annotated[str, Meta(pattern=r"^[^\x00]{1,300}\Z")]
    quantity: Annotated[int, Meta(ge=1, le=limits.QUANTITY)]
    name: _Text


class Decklist(Struct, frozen=True):
    cards: Annotated[list[Card], Meta(max_length=MOST_CARDS)]
    verdict: Verdict
    leader: _Text = ""
    faction: _Text = ""  # the leader's
    notes: list[Problem] = []  # the warnings that came of reading it

    @property
    def text(self) -> str:
        return "".join(f"{each.quantity} {each.code} # {each.name}\n" for each in self.cards)

    @property
    def pairs(self) -> list[tuple[str, int]]:
        return [(card.code, card.quantity) for card in self.cards]


def read(
    game: GameContent, format_slug: str, user: User | None, text: str = "", deck_id: str = ""
) -> Decklist | None:
    """A pasted list, or else a saved deck. Raises `EventError` or `ListError`.

    It may ask outside services, so call it outside any transaction.
    """
    if tidy(text):
        reading = pasting.read_deck(game, text, user).require_whole()
        game, notes = pasting.game_after(game, reading), reading.warnings
        contents = Contents(game, reading.cards.items(), user.pk if user else None)
    elif deck_id:
        deck = Deck.objects.visible_to(user).filter(pk=tidy(deck_id), game=game.slug).first()
        if deck is None or not deck.cards:
            raise EventError(f"That isn't a {game.name} deck that you can open, or it is empty.")
        contents, notes = looked_up(game, deck), []
        if deck.unread:
            message = "The saved deck has pasted lines that matched no card. They aren't included."
            notes = [Problem("passed_over", message, "", [])]
    else:
        return None
    if len(contents.lines) > MOST_CARDS:
        raise EventError(f"A list for an event may hold at most {MOST_CARDS} different cards.")
    return checked(_judged(contents, format_slug, notes))


def checked(decklist: Decklist) -> Decklist:
    if len(msgspec.json.encode(decklist)) > MOST_BYTES:
        raise EventError(f"A list with its verdict may take at most {MOST_BYTES // limits.KB} KB.")
    return decklist


def judged_today(
    game_slug: str, format_slug: str, owned: Mapping[int, tuple[Decklist, int]]
) -> dict[int, Decklist]:
    """Each list comes with the user whose entered cards count."""
    decks = [(each.pairs, owner) for each, owner in owned.values()]
    contents = Contents.of_each(get_game(game_slug), decks)
    return {
        player: _judged(cards, format_slug, each.notes)
        for (player, (each, _)), cards in zip(owned.items(), contents, strict=True)
    }


def _judged(contents: Contents, format_slug: str, notes: Sequence[Problem]) -> Decklist:
    leader = contents.leader
    cards = [Card(line.code, line.quantity, line.card.name) for line in contents.lines]
    verdict = validate(contents, format_slug, notes)
    return Decklist(
        cards, verdict, leader.name if leader else "", leader.faction if leader else "", list(notes)
    )


def pack(decklist: Decklist | None) -> str:
    return msgspec.json.encode(decklist).decode() if decklist else ""


def unpack(stored: str) -> Decklist:
    return msgspec.json.decode(stored, type=Decklist)
