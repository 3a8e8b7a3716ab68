"""Gems, Power, Mastery, Health, draws, and bonuses that last for the turn."""

from games.engine.events import Flow, Many, Step
from games.shards.engine import moves
from games.shards.engine.resolve import Use, verb
from games.shards.engine.resources import CAPPED, GAINS
from games.shards.engine.speech import ask, figure, say

_BOONS = {
    "deploy_next": "The next Homodeus Champion that {who} recruits this turn will enter play.",
    "next_to_hand": "The next card that {who} recruits this turn will go to their hand.",
    "pierce": "Shields will do nothing against {who} this turn.",
    "health_is_power": "This turn, each Health that {who} gains also gives 1 Power.",
    "big_hit_draws": "{who} will draw {1} more cards if 10 damage gets through to one opponent.",
}


@verb("gems")
def gems(use: Use) -> list[Step]:
    player, center = use.player, use.state.center
    if not player.title:
        return gain(use)
    lost = [center.pop() for _ in range(min(use.n, len(center)))]
    player.banished += lost
    text = "In place of Gems from {0}, {who} Banishes {1} from the Center Deck."
    return [say(player, "nemesis.substitutions", text, use.card.name, Many(len(lost), "card"))]


@verb("power", "mastery")
def gain(use: Use) -> list[Step]:
    return _gain(use, use.effect.do, use.n)


@verb("double_power")
def double_power(use: Use) -> list[Step]:
    return _gain(use, "power", use.player.power)


@verb("mastery_power")
def mastery_power(use: Use) -> list[Step]:
    mastery = use.player.mastery
    return _gain(use, "power", mastery if use.upgraded else (mastery + 1) // 2)


def _gain(use: Use, resource: str, amount: int) -> list[Step]:
    step = GAINS[resource](use.state, use.player, use.card.name, amount, use.reason)
    return [say(use.player, step.rule, step.text, *step.args)]


@verb("health")
def health(use: Use) -> Flow:
    player = patient = use.player
    if use.cards.rules.boss and use.n:
        team = use.state.in_turn_order()
        hurt = [("heal", each.seat) for each in team if each.health < each.max_health]
        prompt = "{0}: who gains the {1} Health?"
        if option := (yield from ask(player, "coop.healing", prompt, hurt, use.card.name, use.n)):
            patient = use.state.players[option[1]]
    gained = min(use.n, patient.max_health - patient.health)
    patient.health += gained
    text = "{1} gains {2} Health from {0}, making {3}" + (CAPPED if gained < use.n else ".")
    rule = "resource.health" if patient is player else "coop.healing"
    yield use.say(rule, text, patient.name, gained, patient.health)
    for boon in player.boons:
        if boon.do == "health_is_power":
            moves.add_power(player, use.n)
            text = "{who} also gains {0} Power from that healing, making {1}."
            yield say(player, "resource.power", text, use.n, figure(player.power))


@verb("draw")
def draw(use: Use) -> Flow:
    player = use.player
    if not player.title:
        yield from moves.draw(use.state, use.cards, player, use.n, use.reason or "effect.draw")
        return
    gained = moves.add_mastery(use.state, player, use.n)
    text = "In place of drawing for {0}, {who} gains {1} Mastery, making {2}."
    yield say(player, "nemesis.substitutions", text, use.card.name, gained, player.mastery)


@verb(*_BOONS)
def boon(use: Use) -> Flow:
    use.player.boons.append(use.effect)
    yield use.say("effect.order", _BOONS[use.effect.do], use.n)


@verb("extra_turn")
def extra_turn(use: Use) -> Flow:
    player = use.player
    if player.extra_turn_used:
        yield say(player, "effect.extra-turn", "{who} has already had this game's extra turn.")
        return
    player.extra_turn_used = player.extra_turn_owed = True
    yield say(player, "effect.extra-turn", "{who} will take an extra turn after this one.")


@verb("reset")
def reset(use: Use) -> Flow:
    player = use.player
    exhausted = [
        code
        for code in player.champions
        if code != use.card.code and player.ready.count(code) < player.champions.count(code)
    ]
    if code := (yield from use.pick("play.exhaust", "reset which Champion?", "reset", exhausted)):
        player.ready.append(code)
        yield use.say("play.exhaust", "{0} resets {1}.", use.name(code))
    else:
        yield use.say("play.exhaust", "{0} finds no other Exhausted Champion to reset.")


@verb("boss_mastery")
def boss_mastery(use: Use) -> Flow:
    boss, heroic = use.state.foe, use.cards.rules.difficulty == "heroic"
    gained = moves.add_mastery(use.state, boss, use.n * 2 if heroic else use.n)
    text = "{who} gains {0} Mastery" + (" at Heroic" if heroic else "") + ", making {1}."
    yield say(boss, "coop.boss-mastery", text, gained, boss.mastery)


@verb("boss_health")
def boss_health(use: Use) -> Flow:
    boss = use.state.foe
    gained = min(use.n, boss.max_health - boss.health)
    boss.health += gained
    yield say(boss, "coop.attacks", "{who} gains {0} Health, making {1}.", gained, boss.health)
