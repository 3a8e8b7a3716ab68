"""Effects that take a card from the Center Row or Center Deck without paying."""

from games.engine.events import Flow
from games.shards.engine import moves, recruiting
from games.shards.engine.resolve import Use, verb
from games.shards.engine.speech import ask, say


def _within_reach(use: Use, allies_only: bool) -> list[str]:
    row = [use.cards.defs[code] for code in use.state.row if code]
    return [c.code for c in row if (c.cost or 0) <= use.n and (c.is_ally or not allies_only)]


@verb("recruit")
def recruit(use: Use) -> Flow:
    rule, codes = "effect.free-recruit", _within_reach(use, allies_only=False)
    code = yield from use.pick(rule, "recruit a card for free?", "gain", codes, optional=True)
    if not code:
        yield use.say(rule, "{who} recruits nothing with {0}.")
        return
    card = use.cards.defs[code]
    yield from recruiting.recruit(use.state, use.cards, use.player, card, None, use.upgraded)


@verb("warp", "enlist")
def warp(use: Use) -> Flow:
    state, player, how = use.state, use.player, use.effect.do
    rule = "keyword.warp" if how == "warp" else "play.fast-play"
    codes = _within_reach(use, allies_only=True)
    code = yield from use.pick(rule, "Fast-Play an Ally for free?", how, codes, optional=True)
    if not code:
        yield use.say(rule, "{who} Fast-Plays nothing with {0}.")
        return
    card = use.cards.defs[code]
    if how == "warp":
        player.earn("warp-twice" if player.warped_in == state.turn else "warp")
        player.warped_in = state.turn
        pile, text = player.hired, "{who} Warps {0} from the Center Row for free."
    else:
        pile, text = player.allies, "{who} Fast-Plays {0} for free, and will keep it."
    step = say(player, rule, text, card.name)
    yield from recruiting.fast_play(state, use.cards, player, card, pile, step)


@verb("gamble")
def gamble(use: Use) -> Flow:
    state, cards, player, rule = use.state, use.cards, use.player, "effect.free-recruit"
    again, prompt = [("gamble", use.card.code)], "{0}: reveal another card?"
    if not (
        yield from ask(player, rule, prompt, again, use.card.name, optional=use.effect.optional)
    ):
        return
    yield from moves.surface_ingeminex(state, cards)
    if not state.center:
        yield use.say(rule, "The Center Deck has no card for {0} to reveal.")
        return
    card = cards.defs[state.center.pop()]
    state.revealed.append(card.code)
    yield use.say(rule, "{0} reveals {1} from the Center Deck.", card.name)
    options = [("accept", card.code), ("refuse", card.code)]
    if (yield from ask(player, rule, "Recruit {0} or Banish it?", options, card.name)) == options[
        0
    ]:
        yield from recruiting.recruit_revealed(state, cards, player, card)
    else:
        player.banished.append(state.revealed.pop())
        yield say(player, "card.banish", "{who} Banishes {0}.", card.name)
