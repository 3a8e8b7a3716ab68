"""Effects that use another card's effects."""

from games.engine.events import Flow
from games.shards.engine import moves
from games.shards.engine.resolve import Use, repeat, verb
from games.shards.engine.speech import say


@verb("repeat")
def repeat_one(use: Use) -> Flow:
    defs = use.cards.defs
    played = [code for code in use.fitting(use.player.played) if defs[code].repeatable]
    code = yield from use.pick("effect.repeat", "repeat which card?", "repeat", played)
    if not code:
        yield use.say("effect.repeat", "{0} finds no played card to repeat.")
        return
    for _ in range(use.n):
        yield from repeat(use.state, use.cards, use.player, defs[code])


@verb("repeat_all")
def repeat_all(use: Use) -> Flow:
    use.player.boons.append(use.effect)
    yield use.say("effect.repeat", "{0} repeats each Homodeus Ally that {who} plays this turn.")
    for code in use.fitting(use.player.played):
        yield from repeat(use.state, use.cards, use.player, use.cards.defs[code])


@verb("copy_top")
def copy_top(use: Use) -> Flow:
    tops = []
    for each in use.state.in_turn_order():
        if moves.must_reshuffle(each, 1):
            yield moves.reshuffle(use.state, each)
        if each.deck:
            tops.append(each.deck[-1])
            text = "{who} reveals {0} from the top of their deck."
            yield say(each, "effect.draw", text, use.name(each.deck[-1]))
    prompt = "use the effects of which card?"
    usable = [code for code in use.fitting(tops) if use.cards.defs[code].repeatable]
    if code := (yield from use.pick("effect.repeat", prompt, "copy", usable)):
        yield from repeat(use.state, use.cards, use.player, use.cards.defs[code], played=False)
    else:
        yield use.say("effect.repeat", "{0} finds no revealed Ally to use.")
