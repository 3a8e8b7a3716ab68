"""From saved decks to the lists that an engine plays, and which modes take them."""

from collections.abc import Sequence

from django.http import Http404
from django.urls import reverse
from msgspec import Struct

from cardsite.accounts.models import User
from cardsite.text import listed
from decks.contents import Contents
from decks.models import Deck
from decks.validation import format_of, is_legal, validate
from decks.wording import in_formats
from games import registry
from games.cards import DeckList
from games.engine.base import AnyEngine
from games.engine.modes import Mode, SetupError, check_size
from rules.library import GameContent

PROBLEMS_NAMED = 3


class Caveat(Struct, frozen=True):
    """A card that isn't fully simulated."""

    deck: str
    code: str
    name: str
    notes: list[str]


def engine_of(game: GameContent) -> AnyEngine:
    engine = registry.engine(game.slug)
    if engine is None:
        walk = reverse("rules:turn", args=[game.slug])
        raise SetupError(f"{game.name} has no rules engine. Walk through it at {walk}.")
    return engine


def find_decks(user: User | None, ids: Sequence[str | None]) -> list[Deck | None]:
    """Raises `Http404` for a deck that the user may not see."""
    found = Deck.objects.visible_to(user).in_bulk([each for each in ids if each])
    for each in ids:
        if each and each not in found:
            raise Http404(f"There is no deck with the id {each}.")
    return [found[each] if each else None for each in ids]


def modes_for(engine: AnyEngine, deck_format: str) -> list[Mode]:
    """The modes that take a deck of this format, in a seat or for the whole table."""
    return [m for m in engine.modes if deck_format in (*m.deck_formats, *m.table_deck_formats)]


def contents_of(game: GameContent, deck: Deck) -> Contents:
    """With the cards that its owner has entered, whoever plays it."""
    return Contents(game, deck.cards, deck.owner_id)


def why_illegal(game: GameContent, deck: Deck) -> str:
    return _problems(contents_of(game, deck), deck)


def why_unplayable(game: GameContent, deck: Deck) -> str:
    try:
        _checked(game, deck)
    except SetupError as error:
        return str(error)
    return ""


def _checked(game: GameContent, deck: Deck) -> Contents:
    check_size(deck.name, sum(deck.quantities.values()))
    contents = contents_of(game, deck)
    if reason := _problems(contents, deck):
        raise SetupError(reason)
    return contents


def _problems(contents: Contents, deck: Deck) -> str:
    if is_legal(contents, deck.format):
        return ""
    messages = [problem.message for problem in validate(contents, deck.format).problems]
    more = len(messages) - PROBLEMS_NAMED
    reasons = " ".join(messages[:PROBLEMS_NAMED]) + (f" And {more} more." if more > 0 else "")
    where = in_formats([format_of(contents.game, deck.format)])
    return f"{deck.name} isn't legal {where}. {reasons}"


def deck_list(
    game: GameContent, mode: Mode, deck: Deck | DeckList, formats: Sequence[str]
) -> DeckList:
    """Raises `SetupError` unless a saved deck is legal, and fits one of the formats."""
    if isinstance(deck, DeckList):
        return deck
    if deck.game_id != game.slug:
        raise SetupError(f"{deck.name} is a deck of another game than {game.name}.")
    contents = _checked(game, deck)
    if deck.format in formats:
        return contents.deck_list(deck.name, deck.format)
    if deck.format not in (*mode.deck_formats, *mode.table_deck_formats):
        for slug in formats:
            if is_legal(contents, slug):
                return contents.deck_list(deck.name, slug)
    wanted = listed([format_of(game, slug).name for slug in formats], "or")
    raise SetupError(
        f"{deck.name} has the format {format_of(game, deck.format).name}. "
        + (
            f"In that place, {mode.name} takes {wanted}."
            if wanted
            else f"{mode.name} has no use for it."
        )
    )


def caveats(engine: AnyEngine, deck: DeckList) -> list[Caveat]:
    noted = ((card, engine.caveats(card, deck.related)) for card, _ in deck.cards)
    return [Caveat(deck.name, card.code, card.name, list(notes)) for card, notes in noted if notes]
