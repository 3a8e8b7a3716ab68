"""Takes cards from the Center Row: recruiting and Fast-Play."""

from games.engine.events import Asking, Flow, Many, Step
from games.shards.definitions import Card
from games.shards.engine import moves, queries
from games.shards.engine.resolve import carry_out, put_in_play
from games.shards.engine.speech import ask
from games.shards.engine.state import Cards, Player, State

_TO_DISCARD, _TO_HAND = "into their discard pile", "into their hand"
_TO_DECK, _TO_PLAY = "onto their deck", "straight into play"


def recruit(
    state: State, cards: Cards, player: Player, card: Card, paid: int | None, to_hand: bool = False
) -> Flow:
    """`paid` is None for a free recruit."""
    where = _TO_DISCARD
    if to_hand or card.always or player.boons or player.destinies:
        where = yield from _destination(cards, player, card, to_hand)
    place = moves.take_from_row(state, card.code)
    yield _receive(state, player, card, paid, where)
    yield from moves.refill(state, cards, place)


def recruit_revealed(state: State, cards: Cards, player: Player, card: Card) -> Flow:
    where = yield from _destination(cards, player, card, to_hand=False)
    state.revealed.remove(card.code)
    yield _receive(state, player, card, None, where)


def fast_play(
    state: State, cards: Cards, player: Player, card: Card, pile: list[str], step: Step
) -> Flow:
    place = moves.take_from_row(state, card.code)
    put_in_play(player, card, pile)
    yield step
    yield from moves.refill(state, cards, place)
    yield from carry_out(state, cards, player, card)


def _destination(cards: Cards, player: Player, card: Card, to_hand: bool) -> Asking[str]:
    """Uses up the bonuses that wait for the next recruit."""
    deploy = False
    for boon in player.boons[:]:
        if boon.do in ("deploy_next", "next_to_hand") and queries.fits(
            cards, player, card, boon.of
        ):
            player.boons.remove(boon)
            deploy, to_hand = deploy or boon.do == "deploy_next", True
    if deploy:
        return _TO_PLAY
    if to_hand or "recruited_to_hand" in card.traits:
        return _TO_HAND
    if player.destinies and any(
        queries.fits(cards, player, card, trait.of)
        for trait in queries.traits(cards, player, "recruit_to_deck")
    ):
        prompt, top = "Put {0} on top of your deck?", [("top", card.code)]
        if (yield from ask(player, "effect.free-recruit", prompt, top, card.name, optional=True)):
            return _TO_DECK
    return _TO_DISCARD


def _receive(state: State, player: Player, card: Card, paid: int | None, where: str) -> Step:
    if where == _TO_DISCARD:
        player.discard.append(card.code)
    elif where == _TO_HAND:
        player.hand.append(card.code)
    elif where == _TO_DECK:
        player.deck.append(card.code)
    else:
        moves.enter_play(player, card.code)
    if paid is None:
        text = "{who} recruits {0} for free, {1}."
        return Step("effect.free-recruit", player.seat, text, (card.name, where))
    player.gems -= paid
    text = "{who} pays {2} and recruits {0} {1}."
    return state.hush or Step(
        "play.recruit", player.seat, text, (card.name, where, Many(paid, "Gem"))
    )
