"""From decks and options to the first turn."""

from games.cards import DeckList
from games.engine.decks import codes_of, seated_decks
from games.engine.events import Flow, Many, Step
from games.engine.modes import Setup, SetupError
from games.engine.rng import Rng
from games.tbdtcg.engine.actions import UNREAD
from games.tbdtcg.engine.settle import card_names, draw
from games.tbdtcg.engine.state import Cards, Player, State, Unit
from games.tbdtcg.facts import define

OPENING_HAND = 5


def compile_cards(setup: Setup) -> Cards:
    decks = seated_decks("tbdtcg", setup)
    for deck in decks:
        _check(deck, int(setup.options["hand"]))
    faces = {card.code: card for deck in decks for card, _ in deck.cards}
    return Cards({code: define(card) for code, card in faces.items()}, faces)


def _check(deck: DeckList, hand: int) -> None:
    """An illegal deck may be tried out, unless no game can start with it."""
    leaders = [(card, n) for card, n in deck.cards if card.type == "leader" and n]
    if (count := sum(n for _, n in leaders)) != 1:
        raise SetupError(f"{deck.name} has {count} Leaders; a match needs exactly 1.")
    leader = define(leaders[0][0])
    if not leader.strength:
        raise SetupError(f"{leader.name} has no Legitimacy, so it can't lead {deck.name}.")
    if (size := sum(n for _, n in deck.cards) - 1) <= hand:
        raise SetupError(
            f"{deck.name} has {Many(size, 'card')} besides its Leader; "
            f"a starting hand of {hand} would empty it."
        )


def start(setup: Setup, cards: Cards) -> State:
    state = State(
        rng=Rng.seeded(setup.seed),
        players=[],
        pool=int(setup.options["pool"]),
        opening_hand=int(setup.options["hand"]),
        discreet=setup.discreet,
    )
    for seat, deck in enumerate(seated_decks("tbdtcg", setup)):
        codes = codes_of(deck)
        leader = next(cards[code] for code in codes if cards[code].type == "leader")
        codes.remove(leader.code)
        unit = Unit(state.new_id(), leader.code, leader.type, seat, leader.strength)
        state.players.append(Player(seat=seat, title=deck.name, leader_zone=[unit], deck=codes))
    if setup.options["first"] == "random":
        state.first = state.rng.below(setup.seats)
    for player in state.clockwise(state.first)[1:]:
        player.reserve = int(setup.options["head_start"])
    return state


def set_up(state: State, cards: Cards) -> Flow:
    for player in state.players:
        leader = cards[player.leader.code]
        text = "{who} is led by {0}, with {1} Legitimacy."
        yield Step("setup.steps", player.seat, text, (leader.name, leader.strength))
        if leader.unread:
            yield Step("deck.practice-set", player.seat, UNREAD, (leader.name,))
    yield Step("setup.pool", None, "The Shared Pool starts with {0} Capital.", (state.pool,))
    yield Step("setup.first-player", state.first, "{who} goes first.")
    for player in state.clockwise(state.first):
        if player.reserve:
            text = "{who} goes later, and so starts with {0} Capital in Reserve."
            yield Step("setup.head-start", player.seat, text, (player.reserve,))
    for player in state.clockwise(state.first):
        state.rng.shuffle(player.deck)
        drawn = draw(player, state.opening_hand)
        args = (Many(len(drawn), "card"), card_names(cards, drawn))
        text, secret = "{who} shuffles and draws {0}.", "{who} shuffles and draws {1}."
        yield Step("setup.hand", player.seat, text, args, secret)
    state.begin_round()
