"""Effects that take Health, Mastery, cards or Champions away."""

from collections.abc import Sequence

from games.engine.events import Flow
from games.shards.definitions import UNLIMITED
from games.shards.engine import attack, moves, queries
from games.shards.engine.resolve import Use, verb
from games.shards.engine.speech import ask, say
from games.shards.engine.state import Player


def lose_health(use: Use, victims: Sequence[Player], amount: int) -> Flow:
    for victim in victims:
        moves.wound(use.state, victim, amount)
        text = "{who} loses {1} Health to {0}, leaving {2}."
        yield say(victim, "effect.lose-health", text, use.card.name, amount, victim.health)


def _lose_mastery(use: Use, victim: Player) -> Flow:
    lost = min(use.n, victim.mastery)
    victim.mastery -= lost
    text = "{who} loses {1} Mastery to {0}, leaving {2}."
    yield say(victim, "resource.mastery", text, use.card.name, lost, victim.mastery)


@verb("lose_health")
def lose_own_health(use: Use) -> Flow:
    return lose_health(use, [use.player], use.n)


@verb("everyone_loses")
def everyone_loses(use: Use) -> Flow:
    state = use.state
    return lose_health(use, state.in_turn_order() if use.player.title else state.living(), use.n)


@verb("lose_mastery")
def lose_own_mastery(use: Use) -> Flow:
    return _lose_mastery(use, use.player)


@verb("drain")
def drain(use: Use) -> Flow:
    rivals = [("drain", rival.seat) for rival in use.state.opponents(use.player)]
    prompt = "{0}: who loses {1} Mastery?"
    option = yield from ask(use.player, "resource.mastery", prompt, rivals, use.card.name, use.n)
    if option:
        yield from _lose_mastery(use, use.state.players[option[1]])


@verb("discard")
def discard(use: Use) -> Flow:
    player = use.player
    for _ in range(min(use.n, len(player.hand))):
        anyway = "discard" if use.cards.rules.discreet and len(player.hand) > 1 else ""
        options, prompt = [("discard", code) for code in player.hand], "{0}: discard a card."
        option = yield from ask(
            player, "effect.draw", prompt, options, use.card.name, anyway=anyway
        )
        code = option[1] if option else ""
        player.hand.remove(code)
        player.discard.append(code)
        yield use.say("effect.draw", "{who} discards {1} to {0}.", use.name(code))


@verb("lose_champion", "sacrifice")
def lose_champion(use: Use) -> Flow:
    own = use.player.champions
    if use.effect.do == "lose_champion":
        own = queries.costliest(use.cards, own)
    code = yield from use.pick("effect.destroy", "which Champion do you lose?", "lose", own)
    if not code:
        yield use.say("effect.destroy", "{who} has no Champion to lose to {0}.")
        return
    pile = moves.destroy(use.player, use.cards.defs[code])
    text = "{0} destroys {1}, which goes to the {2} of {who}."
    yield use.say("effect.destroy", text, use.name(code), pile)


@verb("destroy")
def destroy(use: Use) -> Flow:
    state, cards, player = use.state, use.cards, use.player
    doomed = queries.enemy_champions(state, cards, player)
    if not doomed:
        yield use.say("effect.destroy", "{0} finds no enemy Champion to destroy.")
    elif use.n != UNLIMITED:
        options = [("destroy", *champion) for champion in doomed]
        prompt = "{0}: destroy which Champion?"
        option = yield from ask(player, "effect.destroy", prompt, options, use.card.name)
        doomed = [option[1:]] if option else []
    for code, seat in doomed:
        owner, card = state.players[seat], cards.defs[code]
        yield from moves.defeat(state, cards, player, owner, card, "effect.destroy", use.card.name)


@verb("strike")
def strike(use: Use) -> Flow:
    state, cards, player = use.state, use.cards, use.player
    if queries.guards(cards, player):
        yield use.say("effect.protection", "{who} is guarded, so {0} cannot attack them.")
    else:
        yield from attack.hit(state, cards, state.foe, player, use.n, "coop.attacks", use.card.name)
