"""From a match's decks to its card definitions and its first state."""

from collections.abc import Iterable
from functools import cache

from games import registry
from games.altered.definitions import Definition, tokens, tokens_made_by
from games.altered.engine.adventure import lay_out
from games.altered.engine.kinds import Cards, Library
from games.altered.engine.state import PLACES, Expedition, Player, State
from games.altered.engine.table import Table
from games.altered.reading import definition
from games.cards import DeckList
from games.engine.decks import seated_decks
from games.engine.modes import Setup, SetupError
from games.engine.rng import Rng

FEWEST_CARDS = 6  # an opening hand


@cache
def _starters() -> tuple[DeckList, ...]:
    return tuple(registry.ready_lists("altered").values())


def decks_of(setup: Setup) -> list[DeckList]:
    return seated_decks("altered", setup, setup.seed)


def compile_cards(setup: Setup) -> Cards:
    decks, starters = decks_of(setup), _starters()
    if all(deck in starters for deck in decks):
        return _starter_cards(tuple(map(starters.index, decks)))
    return _cards_of(decks)


@cache
def _starter_cards(numbers: tuple[int, ...]) -> Cards:
    """Compiling takes about as long as a game of random play, so simulations share these."""
    return _cards_of([_starters()[number] for number in numbers])


def _cards_of(decks: list[DeckList]) -> Cards:
    for deck in decks:
        _check(deck)
    played: dict[str, Definition] = {}
    for deck in decks:
        for card, _ in deck.cards:
            # Two owners may know the same Unique differently. It is one card, so it plays one way.
            if card.code not in played or played[card.code].facts.origin == "unlisted":
                played[card.code] = definition(card, deck.related)
    return with_tokens(played.values())


def _check(deck: DeckList) -> None:
    """Refuses only what can't be played at all. Whether a deck is legal is its format's matter."""
    heroes = sum(copies for card, copies in deck.cards if card.type == "hero")
    others = sum(copies for _, copies in deck.cards) - heroes
    if heroes > 1:
        raise SetupError(f"{deck.name} has {heroes} Heroes; a deck is led by one at most.")
    if others < FEWEST_CARDS:
        raise SetupError(f"{deck.name} needs at least {FEWEST_CARDS} cards besides its Hero.")
    for card, _ in deck.cards:
        if card.type == "token":
            raise SetupError(f"{deck.name} holds {card.name}, a token, which can't be in a deck.")


def with_tokens(definitions: Iterable[Definition]) -> Cards:
    by_code = {each.facts.code: each for each in definitions}
    for each in list(by_code.values()):
        for name in tokens_made_by(each.abilities):
            by_code[tokens()[name].facts.code] = tokens()[name]
    return Cards(tuple(by_code.values()))


def empty_table(setup: Setup, library: Library) -> Table:
    rng = Rng.seeded(setup.seed)
    state = State(
        rng=rng,
        players=[Player(), Player()],
        expeditions=[Expedition() for _ in PLACES],
        regions=lay_out(rng),
        revealed=[True, *[False] * 6, True],
        last_day=int(setup.options["last_day"]),
        discreet=setup.discreet,
    )
    return Table.of(state, library)


def start(setup: Setup, library: Library) -> State:
    table = empty_table(setup, library)
    for seat, deck in enumerate(decks_of(setup)):
        player = table.players[seat]
        player.title = deck.name
        for card, copies in deck.cards:
            kind = library.by_code[card.code]
            if card.type != "hero":
                player.deck += [kind] * copies
            elif copies:
                player.hero.append(table.new_card(kind, seat, "hero"))
        table.state.rng.shuffle(player.deck)
    return table.state
