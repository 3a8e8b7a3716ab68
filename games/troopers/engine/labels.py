"""How each option reads, and the card that a player taps to take it."""

from games.engine.board import zone_ref
from games.engine.events import Label, Option
from games.troopers.engine.actions import bearers
from games.troopers.engine.board import hand_ref, slot_ref, unit_ref
from games.troopers.engine.box import Kit
from games.troopers.engine.rows import bearer_of, name_of, opponent, unit_by_id
from games.troopers.engine.state import PLAYER, Table, Unit
from games.troopers.engine.values import cost, health_left, odds, value
from games.troopers.wording import effects_text, plain, time_tokens

_ON_CHARACTER = {
    "attach": "Attach to {name}",
    "left": "Left of {name}, in the Combat Zone",
    "right": "Right of {name}, in the Combat Zone",
    "beside": "Beside {name}, in the Deploy Zone",
    "charge": "Give the bonus to {name}",
    "heal": "Heal {name} ({health} health left)",
    "damage": "Damage {name} ({health} health left)",
    "ready": "Ready {name}",
    "exhaust": "Exhaust {name}",
    "withdraw": "Withdraw {name}",
}
_DEPLOYING = {"trooper": "Deploy", "attachment": "Attach"}


def label(table: Table, kit: Kit, option: Option) -> Label:
    match option:
        case ("take", code):
            return Label(f"Take {kit.name(code)}", card=code)
        case (verb, str(code)):
            return Label(
                _in_hand(table, kit, verb, code), hand_ref(code), _homes(table, kit, verb, code)
            )
        case (verb, int(number)):
            unit = unit_by_id(table, number)
            return Label(
                _in_play(table, kit, verb, unit), unit_ref(number), _aim(table, verb, unit)
            )
        case ("reroll",):
            return Label(f"Reroll for {time_tokens(kit.mission.rules.reroll_cost)}")
        case ("keep",) if table.slot <= len(table.timeline):
            return Label(f"Keep {kit.name(table.timeline[table.slot - 1])}", slot_ref(table.slot))
        case ("keep",):
            return Label("Keep the empty slot", slot_ref(table.slot))
    return Label("End the Action Phase")


def _homes(table: Table, kit: Kit, verb: str, code: str) -> tuple[str, ...]:
    card = kit.cards[code]
    if verb == "deploy" and card.type == "attachment":
        return tuple(unit_ref(unit.id) for unit in bearers(table, kit, card))
    if verb == "deploy" and card.type == "trooper":
        return (zone_ref("deploy", PLAYER),)
    return (zone_ref("discard", PLAYER),) if verb in ("cash", "discard") else ()


def _aim(table: Table, verb: str, unit: Unit) -> tuple[str, ...]:
    if verb == "move":
        return (zone_ref("troopers") if unit in table.deployed else zone_ref("deploy", PLAYER),)
    local = opponent(table, unit) if verb in ("attack", "sneak") else None
    return (unit_ref(local.id),) if local else ()


def _in_hand(table: Table, kit: Kit, verb: str, code: str) -> str:
    card = kit.cards[code]
    match verb:
        case "cash":
            return f"Discard {card.name} to gain {time_tokens(card.stats.get('tokens', 0))}"
        case "deploy":
            price = time_tokens(cost(table, kit, code).total)
            return f"{_DEPLOYING.get(card.type, 'Play')} {card.name} for {price}"
        case "pay":
            return f"Pay {time_tokens(card.price)} to {plain(effects_text(card.played, card))}"
        case "first":
            return f"Resolve {card.name}"
    return f"Discard {card.name}"


def _in_play(table: Table, kit: Kit, verb: str, unit: Unit) -> str:
    card, name = kit.cards[unit.code], name_of(table, kit, unit)
    match verb:
        case "move" if unit in table.deployed:
            return f"Move {name} to the Combat Zone"
        case "move":
            return f"Withdraw {name} to the Deploy Zone"
        case "special":
            return f"Exhaust {name}: {plain(effects_text(card.action, card))}"
        case "use":
            bearer = name_of(table, kit, bearer_of(table, unit))
            return f"Use {bearer}'s {name}: {plain(effects_text(card.action, card, bearer))}"
        case "attack" | "sneak" | "search":
            return _roll(table, kit, verb, unit)
    return _ON_CHARACTER[verb].format(name=name, health=health_left(kit, unit))


def _roll(table: Table, kit: Kit, verb: str, trooper: Unit) -> str:
    stat = "attack" if verb == "attack" else "stealth"
    name, local = name_of(table, kit, trooper), opponent(table, trooper)
    mine = value(table, kit, trooper, stat, acting=True).total
    chances = odds(table, kit, trooper, stat, local)
    success = f"{float(chances.success):.0%}"
    if local is None:
        card = kit.name(kit.mission.goal.card)
        return f"Stealth with {name} on {card}: {mine} plus the die, {success} to succeed"
    whom = name_of(table, kit, local)
    if verb == "sneak":
        theirs = value(table, kit, local, "stealth").total
        return f"Stealth with {name} past {whom}: {mine} against {theirs}, {success} to succeed"
    theirs, stun = value(table, kit, local, "defence").total, f"{float(chances.defeat):.0%}"
    return (
        f"Attack with {name} on {whom}: {mine} against {theirs}, {success} to hit, {stun} to stun"
    )
