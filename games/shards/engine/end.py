"""The End phase, and the Ingeminex Attacks that follow it."""

from games.engine.events import Flow, Many, Step
from games.shards.definitions import HAND_SIZE
from games.shards.engine import moves, outcome, queries, resolve
from games.shards.engine.speech import Names, pick, say
from games.shards.engine.state import Cards, Player, State


def end_phase(state: State, cards: Cards, player: Player) -> Flow:
    if player.hired:
        yield from _banish_fast_played(cards, player)
    played, unplayed = player.allies, player.hand
    player.discard += played + unplayed
    player.allies, player.hand = [], []
    clear_turn(player)
    yield state.hush or _cleaned_up(player, len(played), len(unplayed))
    wanted, player.bonus_draws = HAND_SIZE + player.bonus_draws, 0
    if player.ongoing:
        wanted -= sum(trait.n for trait in queries.traits(cards, player, "smaller_hand"))
    if len(player.deck) < wanted and player.discard:
        yield moves.reshuffle(state, player)
    yield moves.deal(state, cards, player, wanted, "end.draw")


def _cleaned_up(player: Player, played: int, unplayed: int) -> Step:
    text = "{who} discards {0} from the Play Zone"
    text += " and {1} from their hand." if unplayed else "."
    if player.champions:
        text += " Champions reset."
    return Step("end.cleanup", player.seat, text, (Many(played, "card"), unplayed))


def clear_turn(player: Player) -> None:
    player.gems = player.power = 0
    player.focused = False
    player.played, player.boons = [], []
    player.ready = player.champions + player.destinies


def _banish_fast_played(cards: Cards, player: Player) -> Flow:
    if player.champions and queries.traits(cards, player, "keep_hired"):
        rule, prompt = "end.mercenaries", "Keep a card that you Fast-Played?"
        while code := (yield from pick(player, rule, prompt, "keep", player.hired, optional=True)):
            player.hired.remove(code)
            player.discard.append(code)
            yield say(player, rule, "{who} keeps {0} in their discard pile.", cards.defs[code].name)
    if hired := player.hired:
        player.banished += hired
        player.hired = []
        text = "{who} Banishes what they Fast-Played: {0}."
        yield Step("end.mercenaries", player.seat, text, (Names(cards, hired),))


def ingeminex_attacks(state: State, cards: Cards) -> Flow:
    while state.looming and state.result is None:
        card = cards.defs[state.looming.pop(0)]
        yield Step("ingeminex.attack", None, "The Ingeminex {0} attacks everyone.", (card.name,))
        if card.unread:
            yield resolve.announce_unread(state.players[state.active], card)
        for player in state.living() if cards.rules.solo else state.in_turn_order():
            yield from resolve.resolve(state, cards, player, card, card.play)
        if state.unsettled:
            yield from outcome.settle(state, cards)
