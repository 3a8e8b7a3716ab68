"""Effects that move cards among a player's deck, hand, discard pile and Banish pile."""

from games.engine.events import Asking, Flow
from games.shards.definitions import UNLIMITED
from games.shards.engine import moves
from games.shards.engine.resolve import Use, repeat, verb
from games.shards.engine.speech import Names, ask
from games.shards.engine.verbs.harms import lose_health


@verb("banish")
def banish(use: Use) -> Flow:
    for _ in range(use.n):
        if not (yield from _banish_one(use)):
            return


@verb("banish_and_run")
def banish_and_run(use: Use) -> Flow:
    for _ in range(use.n):
        if not (code := (yield from _banish_one(use))):
            return
        yield from repeat(use.state, use.cards, use.player, use.cards.defs[code], played=False)


def _banish_one(use: Use) -> Asking[str]:
    player = use.player
    piles = {"hand": player.hand, "discard": player.discard}
    options = [
        ("banish", code, place)
        for place, pile in piles.items()
        for code in dict.fromkeys(use.fitting(pile))
    ]
    prompt = "{0}: Banish a card from your hand or discard pile?"
    anyway = "banish" if use.cards.rules.discreet and player.hand else ""
    option = yield from ask(
        player, "card.banish", prompt, options, use.card.name, optional=True, anyway=anyway
    )
    if not option:
        yield use.say("card.banish", "{who} Banishes nothing with {0}.")
        return ""
    code: str = option[1]
    piles[option[2]].remove(code)
    moves.thin(player, code)
    place = "hand" if option[2] == "hand" else "discard pile"
    yield use.say("card.banish", "{who} Banishes {1} from their {2}.", use.name(code), place)
    return code


@verb("return")
def return_to_hand(use: Use) -> Flow:
    player = use.player
    found = use.fitting(player.discard)
    if not found:
        yield use.say("effect.draw", "{0} finds nothing to return from the discard pile.")
        return
    if use.n != UNLIMITED:
        found = [(yield from use.pick("effect.draw", "return which card?", "return", found))]
    for code in found:
        player.discard.remove(code)
    player.hand += found
    yield use.say("effect.draw", "{0} returns {1} to the hand of {who}.", Names(use.cards, found))


@verb("stack")
def stack(use: Use) -> Flow:
    player, prompt = use.player, "put a card from your discard pile on top of your deck?"
    found = use.fitting(player.discard)
    if code := (yield from use.pick("effect.draw", prompt, "stack", found, optional=True)):
        player.discard.remove(code)
        player.deck.append(code)
        yield use.say("effect.draw", "{who} puts {1} on top of their deck.", use.name(code))


@verb("scout")
def scout(use: Use) -> Flow:
    state, player = use.state, use.player
    prompt, look = "{0}: reveal the top {1} cards of your deck?", [("scout", use.card.code)]
    if not (
        yield from ask(
            player, "effect.draw", prompt, look, use.card.name, use.n, optional=use.effect.optional
        )
    ):
        return
    if moves.must_reshuffle(player, use.n):
        yield moves.reshuffle(state, player)
    state.revealed = seen = moves.take_top(player, use.n)
    yield use.say("effect.draw", "{who} reveals {1}.", Names(use.cards, seen))
    code = yield from use.pick("effect.draw", "take which card?", "take", use.fitting(seen))
    taken = [seen.pop(seen.index(code))] if code else []
    player.hand += taken
    player.discard += seen
    state.revealed = []
    text = "{who} takes {1} and discards {2}."
    yield use.say("effect.draw", text, Names(use.cards, taken), Names(use.cards, seen))


@verb("toll")
def toll(use: Use) -> Flow:
    state, player = use.state, use.player
    if moves.must_reshuffle(player, 1):
        yield moves.reshuffle(state, player)
    taken = moves.take_top(player, 1)
    player.hand += taken
    yield use.say("effect.draw", "{who} reveals and takes {1}.", Names(use.cards, taken))
    if cost := sum(use.cards.defs[code].cost or 0 for code in taken):
        yield from lose_health(use, state.opponents(player) if use.upgraded else [player], cost)
