"""Decks, the cut, the starting cards and the first hands."""

from itertools import groupby

from games.cards import DeckList
from games.engine.decks import codes_of, seated_decks
from games.engine.events import Asking, Choice, Flow, Step, Who, ask
from games.engine.modes import Setup, SetupError
from games.engine.rng import Rng
from games.shifters.engine.deploy import add_location, add_shift
from games.shifters.engine.ongoing import Game, may
from games.shifters.engine.state import HAND_SIZE, Cards, Secrets, Side, State, Unit, World
from games.shifters.facts import definition, facts

STARTING_CARDS = {"location": "unaltered Location", "shifter": "Shifter", "shift": "Shift"}
SMALLEST_DECK = len(STARTING_CARDS) + HAND_SIZE + 2  # a mulligan leaves one card in the deck
MOST_CUTS = 12  # decks whose cards all show one number would tie for ever


def decks(setup: Setup) -> list[DeckList]:
    return seated_decks("shifters", setup)


def compile_cards(setup: Setup) -> Cards:
    cards = Cards({}, {})
    for deck in decks(setup):
        types = set()
        for face, copies in deck.cards:
            card = cards.definitions[face.code] = definition(face)
            cards.faces[face.code] = face if card.unread else facts(card)
            if copies:
                types.add(card.type)
        for kind, name in STARTING_CARDS.items():
            if kind not in types:
                raise SetupError(f"{deck.name} has no {name} to start with.")
        size = sum(copies for _, copies in deck.cards)
        if size < SMALLEST_DECK:
            raise SetupError(f"{deck.name} has {size} cards; set-up needs {SMALLEST_DECK}.")
    return cards


def new_state(setup: Setup, sides: list[Side], secrets: list[Secrets]) -> State:
    return State(
        rng=Rng.seeded(setup.seed),
        world=World(sides, order=list(range(setup.seats))),
        secrets=secrets,
        round_limit=int(setup.options["round_limit"]),
        always_ask=bool(setup.options["always_ask"]) or setup.discreet,
        discreet=setup.discreet,
    )


def start(setup: Setup) -> State:
    sides, secrets = [], []
    for deck in decks(setup):
        codes = codes_of(deck)
        sides.append(Side(deck.name))
        secrets.append(Secrets(tuple(codes), codes))
    return new_state(setup, sides, secrets)


def set_up(game: Game) -> Flow:
    order = yield from cut(game, game.world.order)
    game.world.order, game.world.active = order, order[0]
    then = ", then ".join(f"{{{place}}}" for place in range(1, len(order)))
    yield Step(
        "setup.first-player", order[0], f"{{0}} goes first, then {then}.", tuple(map(Who, order))
    )
    for seat in order:
        yield from starting_cards(game, seat)
    for seat in order:
        game.state.rng.shuffle(game.secrets[seat].deck)
        yield from game.draw(seat, HAND_SIZE, "setup.hand")
    for seat in order:
        yield from mulligan(game, seat)


def cut(game: Game, seats: list[int], cuts: int = 0) -> Asking[list[int]]:
    """These seats in order of play. Those who tie cut again among themselves."""
    if len(seats) == 1:
        return seats
    if cuts == MOST_CUTS:
        game.state.rng.shuffle(seats)
        text = "After {0} tied cuts, the tied players draw lots."
        yield Step("setup.first-player", None, text, (cuts,))
        return seats
    numbers = {}
    for seat in seats:
        deck = game.secrets[seat].deck
        card = game.cards[deck[game.state.rng.roll(len(deck)) - 1]]
        numbers[seat] = card.cut_number
        verb = "cuts again," if cuts else "cuts"
        text = f"{{who}} {verb} to {{0}}, which counts as {{1}}."
        yield Step("setup.first-player", seat, text, (card.name, card.cut_number))
    order = []
    for _, tied in groupby(sorted(seats, key=lambda seat: -numbers[seat]), numbers.get):
        order += yield from cut(game, list(tied), cuts + 1)
    return order


def starting_cards(game: Game, seat: int) -> Flow:
    site = yield from _search(game, seat, "location")
    yield from add_location(game, seat, site, "setup.deploy")
    code = yield from _search(game, seat, "shifter")
    game.sides[seat].shifter = Unit(game.new_id(), code, site)
    args = (game.name(code), game.name(site), game.warnings(code))
    yield Step("setup.deploy", seat, "{who} plays as {0}, and starts at {1}.{2}", args)
    code = yield from _search(game, seat, "shift")
    yield from add_shift(game, seat, code, "setup.deploy")


def _search(game: Game, seat: int, kind: str) -> Asking[str]:
    deck = game.secrets[seat].deck
    fitting = [("start", code) for code in sorted(set(deck)) if game.cards[code].type == kind]
    prompt = "Choose the {0} that you start with."
    choice = Choice("setup.deploy", seat, "start", prompt, fitting, (STARTING_CARDS[kind],))
    code: str = (yield from ask(choice, game.state.discreet))[1]
    deck.remove(code)
    return code


def mulligan(game: Game, seat: int) -> Flow:
    secrets = game.secrets[seat]
    prompt = "Keep these seven cards, or take a new hand? A new one costs a discard."
    if not (yield from may("setup.mulligan", seat, "mulligan", prompt, [("redraw",)])):
        yield Step("setup.mulligan", seat, "{who} keeps the starting hand.")
        return
    held = [("discard", code) for code in dict.fromkeys(secrets.hand)]
    choice = Choice("setup.mulligan", seat, "discard", "Discard one card.", held)
    _, code = yield from ask(choice, game.state.discreet)
    secrets.hand.remove(code)
    game.discard(seat, code)
    secrets.deck += secrets.hand
    secrets.hand = []
    game.state.rng.shuffle(secrets.deck)
    text = "{who} discards {0}, and shuffles the other {1} cards into the Time Deck."
    yield Step("setup.mulligan", seat, text, (game.name(code), HAND_SIZE - 1))
    yield from game.draw(seat, HAND_SIZE, "setup.mulligan")
