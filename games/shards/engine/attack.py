"""The Attack phase, and the attacks of the Nemesis and Shadow Champions."""

from games.engine.events import Asking, Choice, Flow, Option, Step
from games.shards.definitions import MAX_HEALTH, UNLIMITED
from games.shards.engine import moves, queries, shields
from games.shards.engine.speech import figure, pick, say
from games.shards.engine.state import Cards, Player, State

BIG_HIT, HEART_DAMAGE = 15, 10
_RULES = {
    "bloodbath": "variant.bloodbath",
    "team-2v2": "variant.team-attack",
    "team-3v3": "variant.team-attack",
}


def attack_phase(state: State, cards: Cards, player: Player) -> Flow:
    """For a player who has Power left."""
    targets, power = queries.targets(state, cards, player), player.power
    if not targets:
        text = "{who} has {0} Power left, but a guarding Champion leaves nobody to attack."
        yield say(player, "effect.protection", text, figure(power))
        return
    if len(targets) == 1:
        shares = {targets[0].seat: power}
    elif power >= UNLIMITED or cards.rules.mode == "bloodbath":
        shares = {target.seat: power for target in targets}
    else:
        shares = yield from _assign(player, targets)
    if power < UNLIMITED:
        player.power = 0
    rule = _RULES.get(cards.rules.mode, "attack.damage")
    for seat, damage in shares.items():
        through = yield from hit(state, cards, player, state.players[seat], damage, rule)
        if through >= HEART_DAMAGE or player.destinies:
            yield from after_damage(state, cards, player, through)


def _assign(player: Player, targets: list[Player]) -> Asking[dict[int, int]]:
    shares: dict[int, int] = {}
    while left := player.power:
        options: list[Option] = [("damage", target.seat, left) for target in targets]
        if left > 1:
            options += [("split", target.seat) for target in targets]
        prompt = "Assign {0} damage."
        option = yield Choice("attack.assign", player.seat, "damage", prompt, options, (left,))
        if option[0] == "split":
            parts = [("damage", option[1], n) for n in range(1, min(left, MAX_HEALTH + 1))]
            prompt = "How much of the {0} damage?"
            option = yield Choice("attack.assign", player.seat, "part", prompt, parts, (left,))
        _, seat, damage = option
        player.power -= damage
        shares[seat] = shares.get(seat, 0) + damage
        victim = next(target for target in targets if target.seat == seat)
        yield say(player, "attack.assign", "{who} assigns {0} damage to {1}.", damage, victim.name)
    return shares


def hit(
    state: State,
    cards: Cards,
    attacker: Player,
    victim: Player,
    damage: int,
    rule: str,
    source: str = "",
) -> Asking[int]:
    """Attacks a player, by `source` if it isn't the attacker in person. Gives what got through."""
    name = source or attacker.name
    if damage >= UNLIMITED:
        moves.wound(state, victim, damage)
        text = "{who} turns unlimited Power on {0}, who falls to 0 Health."
        yield say(attacker, "win.infinity-shard", text, victim.name)
        return damage
    prevented = 0
    may_shield = victim.destinies or not cards.shields.isdisjoint(victim.hand + victim.champions)
    if (may_shield or cards.rules.discreet) and not (attacker.boons and attacker.boon("pierce")):
        prevented = yield from shields.defend(state, cards, victim, name, damage)
    moves.wound(state, victim, damage - prevented)
    text = "{0} attacks {1} for {2} damage, leaving {3} Health."
    if prevented:
        text = "{0} attacks {1} for {2} damage. Shields prevent {4}, leaving {3} Health."
    yield state.hush or say(
        attacker, rule, text, name, victim.name, damage, victim.health, prevented
    )
    return damage - prevented


def after_damage(state: State, cards: Cards, player: Player, through: int) -> Flow:
    """What a player earns for the damage that got through to one opponent."""
    if through >= BIG_HIT:
        player.earn("big-hit")
    while through >= HEART_DAMAGE and (boon := player.boon("big_hit_draws")):
        player.boons.remove(boon)
        player.bonus_draws += boon.n
        yield say(player, "end.draw", "That hit earns {who} {0} more cards.", boon.n)
    if not player.destinies or not any(rival.health for rival in state.opponents(player)):
        return
    for trait in queries.traits(cards, player, "banish_played"):
        if through < trait.n:
            continue
        played = player.allies + [code for code in player.champions if code in player.played]
        prompt = "Banish a card that you played this turn?"
        code = yield from pick(player, "faq.banish-played", prompt, "purge", played, optional=True)
        if code:
            card = cards.defs[code]
            if card.is_champion:
                moves.leave_play(player, code)
            else:
                player.allies.remove(code)
            moves.thin(player, code)
            text = "{who} Banishes {0} from their Play Zone."
            yield say(player, "faq.banish-played", text, card.name)


def rampage(
    state: State, cards: Cards, victim: Player, power: int, rule: str, source: str = ""
) -> Flow:
    """The Nemesis or a Shadow Champion attacks: the costliest Champions, then the player."""
    foe = state.foe
    name = source or foe.title
    while power:
        if cards.rules.solo and power >= victim.health and not queries.guards(cards, victim):
            break
        prey = [
            code
            for code in queries.open_to_attack(state, cards, victim, foe.mastery)
            if queries.champion_health(cards, victim, cards.defs[code]) <= power
        ]
        prompt = "{0} destroys one of your costliest Champions. Which?"
        code = yield from pick(victim, rule, prompt, "lose", queries.costliest(cards, prey), name)
        if not code:
            break
        card = cards.defs[code]
        health = queries.champion_health(cards, victim, card)
        if power < UNLIMITED:
            power -= health
        if not source:
            foe.power = power
        moves.destroy(victim, card)
        text = "{0} spends {1} Power to destroy {2}, a Champion of {3}."
        yield Step(rule, None, text, (name, health, card.name, victim.name))
    if power and queries.guards(cards, victim):
        text = "{0} cannot get past the guarding Champion of {1}, and wastes {2} Power."
        yield Step("effect.protection", None, text, (name, victim.name, power))
    elif power:
        foe.power = 0
        yield from hit(state, cards, foe, victim, power, rule, source)
