"""Which deck sits where, and what it holds."""

from collections.abc import Sequence

from msgspec.structs import replace

from games import registry
from games.cards import DeckList
from games.engine.modes import Setup


def pairing(decks: Sequence[DeckList], seats: int, number: int) -> list[DeckList]:
    """Any `len(decks) ** seats` numbers in a row give each seating once, mirror matches last."""
    seated: list[DeckList] = []
    place = -1
    for _ in range(seats if decks else 0):
        number, shift = divmod(number, len(decks))
        place = (place + 1 + shift) % len(decks)
        seated.append(decks[place])
    return seated


def seated_decks(game: str, setup: Setup, number: int = 0) -> list[DeckList]:
    """Each seat's deck. One that brought none gets a ready deck, by the pairing of that number."""
    decks = list(filter(None, setup.decks))
    if len(decks) < setup.seats:
        ready = pairing(list(registry.ready_lists(game).values()), setup.seats, number)
        decks = [deck or ready[seat] for seat, deck in enumerate(setup.decks)]
    if setup.hides_decks:
        names = (f"{name}'s deck" for name in setup.names)
        return [replace(deck, name=name) for deck, name in zip(decks, names, strict=True)]
    return decks


def codes_of(deck: DeckList) -> list[str]:
    """A code for each copy. They are sorted, so that the order of a list never changes the deal."""
    return sorted(card.code for card, copies in deck.cards for _ in range(copies))
