"""Effects that give extra Relics and Destinies."""

from games.engine.events import Flow, Many
from games.shards.engine import moves
from games.shards.engine.resolve import Use, verb


def _offer(use: Use) -> list[str]:
    return use.state.destiny_row if use.cards.rules.destiny_row else use.player.offer


@verb("relic")
def relic(use: Use) -> Flow:
    player, rule = use.player, "ingeminex.rewards"
    unused = player.relics + player.spare_relics
    code = yield from use.pick(rule, "take which Relic?", "relic", unused)
    if not code:
        yield use.say(rule, "{who} has no Relic left to take.")
        return
    if code in player.relics:
        player.relics.remove(code)
    else:
        player.spare_relics.remove(code)
        player.banished.remove(code)
    player.hand.append(code)
    yield use.say(rule, "{who} takes the extra Relic {1} into their hand.", use.name(code))


@verb("offer_destinies")
def offer_destinies(use: Use) -> Flow:
    deck = use.state.destiny_deck
    added = [deck.pop() for _ in range(min(use.n, len(deck)))]
    _offer(use).extend(added)
    text = "{0} adds {1} to the offer."
    yield use.say("destiny.extra", text, Many(len(added), "Destiny", "Destinies"))


@verb("destiny")
def destiny(use: Use) -> Flow:
    rule, offer, deck = "destiny.extra", _offer(use), use.state.destiny_deck
    for _ in range(use.n):
        if code := (yield from use.pick(rule, "take which Destiny?", "destiny", offer)):
            offer.remove(code)
        elif deck:
            code = deck.pop()
        else:
            yield use.say(rule, "No Destiny is left for {who} to take.")
            return
        moves.activate(use.player, code)
        yield use.say(rule, "{who} takes the extra Destiny {1}, active at once.", use.name(code))


@verb("banish_self")
def banish_self(use: Use) -> Flow:
    use.player.destinies.remove(use.card.code)
    use.player.banished.append(use.card.code)
    yield use.say("card.banish", "{who} Banishes {0}.")
