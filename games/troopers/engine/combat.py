"""Attacks, Stealth, damage and defeat, and the ends of a mission that they bring."""

from games.engine.base import Result
from games.engine.events import Flow, Many, Step
from games.troopers.dice import modifier, outcome
from games.troopers.engine.box import Kit
from games.troopers.engine.piles import discard_pile, names
from games.troopers.engine.rows import is_direct, leave, name_of, present
from games.troopers.engine.state import PLAYER, State, Table, Unit
from games.troopers.engine.values import Value, health_left, value


class MissionOver(Exception):
    """Stops whatever is under way: a mission ends the moment that it is won or lost."""

    def __init__(self, won: bool, reason: str) -> None:
        self.result = Result((PLAYER,) if won else (), reason)


def can_search(table: Table, kit: Kit) -> bool:
    return kit.mission.goal.kind == "search" and not present(table.locals)


def attack(state: State, kit: Kit, attacker: Unit, target: Unit) -> Flow:
    table, seat = state.table, _seat(attacker)
    who, whom = name_of(table, kit, attacker), name_of(table, kit, target)
    if is_direct(table, attacker):
        yield Step("engage.direct", seat, "{0} attacks {1}, directly engaged.", (who, whom))
    elif attacker.local:
        text = "{0} has nobody opposite, and attacks the nearest Trooper, {1}."
        yield Step("local.target", seat, text, (who, whom))
    else:
        yield Step("engage.indirect", seat, "{0} attacks {1}, indirectly engaged.", (who, whom))

    strength, face = _roll(state, kit, attacker, "attack")
    defence = value(table, kit, target, "defence")
    damage = outcome(strength.total, defence.total, face)
    target.damage += damage
    if face == "X":
        yield Step("dice.x", seat, "Attack {0}, die X: the whole attack fails.", (strength,))
    else:
        text = "Attack {0}, die {1}, total {2}, against defence {3}: {4} takes "
        text += "{5} damage, with {6} health left." if damage else "no damage."
        sums = (strength, face, _total(strength, face), defence)
        rule = "local.attack" if attacker.local else "attack.damage"
        yield Step(rule, seat, text, (*sums, whom, damage, health_left(kit, target)))

    if not health_left(kit, target):
        yield from _defeat(state, kit, target)
    elif retaliate := kit.cards[target.code].retaliate:
        yield from hurt(state, kit, attacker, retaliate, f"{whom} retaliates", "keyword.retaliate")
    if health_left(kit, attacker):
        yield from discard_spent(table, kit, attacker)


def search(state: State, kit: Kit, trooper: Unit) -> Flow:
    """Stealth on the mission card."""
    who = name_of(state.table, kit, trooper)
    stealth, face = _roll(state, kit, trooper, "stealth")
    if face == "X":
        yield Step("dice.x", PLAYER, "{0} has Stealth {1}, die X: it fails.", (who, stealth))
        return
    found = outcome(stealth.total, 0, face)
    text = "{0} has Stealth {1}, die {2}, total {3}: " + ("a success." if found else "it fails.")
    yield Step("stealth.action", PLAYER, text, (who, stealth, face, _total(stealth, face)))
    yield from _place_tokens(state, kit, found, "stealth.action")


def sneak(state: State, kit: Kit, trooper: Unit, local: Unit) -> Flow:
    """Stealth against a Local."""
    table = state.table
    who, whom = name_of(table, kit, trooper), name_of(table, kit, local)
    stealth, face = _roll(state, kit, trooper, "stealth")
    if face == "X":
        text = "{0} tries to slip past {1}. Stealth {2}, die X: it fails."
        yield Step("dice.x", PLAYER, text, (who, whom, stealth))
        return
    watch = value(table, kit, local, "stealth")
    margin = outcome(stealth.total, watch.total, face)
    local.exhausted = margin > 0
    text = "{0} tries to slip past {1}. Stealth {2}, die {3}, total {4}, against Stealth {5}: "
    text += "a success by {6}, which exhausts the Local." if margin else "it fails."
    sums = (stealth, face, _total(stealth, face), watch, margin)
    yield Step("stealth.local", PLAYER, text, (who, whom, *sums))
    if kit.mission.goal.kind == "sneak":
        yield from _place_tokens(state, kit, margin, kit.mission.rule)


def hurt(state: State, kit: Kit, target: Unit, amount: int, cause: str, rule: str) -> Flow:
    """Damage that is no attack: there is no die, and defence doesn't count."""
    target.damage += amount
    whom, left = name_of(state.table, kit, target), health_left(kit, target)
    text = "{0}: {1} takes {2} damage, with {3} health left."
    yield Step(rule, _seat(target), text, (cause, whom, amount, left))
    if not left:
        yield from _defeat(state, kit, target)


def discard_spent(table: Table, kit: Kit, bearer: Unit) -> Flow:
    """The used Attachments that wait for an attack before they go."""
    for used in list(bearer.attached):
        if used.exhausted and kit.cards[used.code].spent == "after_attack":
            yield from discard_used(table, kit, bearer, used)


def discard_used(table: Table, kit: Kit, bearer: Unit, used: Unit) -> Flow:
    bearer.attached.remove(used)
    discard_pile(table, used).append(used.code)
    yield Step("attachment.use", PLAYER, "{0} is used up and discarded.", (kit.name(used.code),))


def _defeat(state: State, kit: Kit, unit: Unit) -> Flow:
    table, mission = state.table, kit.mission
    name, gear = name_of(table, kit, unit), [each.code for each in unit.attached]
    leave(table, unit)
    discard_pile(table, unit).extend(gear)
    also = f" Also discarded: {names(kit, gear)}." if gear else ""
    if unit.local:
        table.local_discard.append(unit.code)
        text = "{0} is stunned, and goes to the Local Discard pile.{1}"
        yield Step("defeat.locals", None, text, (name, also))
        if unit.code == mission.goal.local:
            raise MissionOver(True, f"{kit.name(unit.code)} was stunned.")
        return
    table.home.append(unit.code)
    text = "{0} is defeated and Jumps Home, out of the mission: defeat {1} of {2}.{3}"
    yield Step(
        "defeat.troopers", PLAYER, text, (name, len(table.home), mission.rules.defeats, also)
    )
    if len(table.home) >= mission.rules.defeats:
        fallen = Many(len(table.home), "Trooper was", "Troopers were")
        raise MissionOver(False, f"{fallen} defeated.")


def _place_tokens(state: State, kit: Kit, count: int, rule: str) -> Flow:
    if not count:
        return
    table, goal = state.table, kit.mission.goal
    table.stealth_tokens += count
    card, tokens = kit.name(goal.card), Many(count, "Stealth token")
    text = "{0} gets {1}, and has {2} of the {3} needed."
    yield Step(rule, PLAYER, text, (card, tokens, table.stealth_tokens, goal.tokens))
    if table.stealth_tokens >= goal.tokens:
        raise MissionOver(True, f"{card} reached {Many(goal.tokens, 'Stealth token')}.")


def _roll(state: State, kit: Kit, unit: Unit, stat: str) -> tuple[Value, str]:
    """The value is fixed first, which uses up a Trooper's boosts whatever the die shows."""
    table, faces = state.table, kit.die.faces
    fixed = value(table, kit, unit, stat, acting=True)
    if not unit.local:
        table.boosts = []
    table.era_face = faces[state.rng.roll(len(faces)) - 1]
    return fixed, table.era_face


def _total(rolled: Value, face: str) -> int:
    return rolled.total + (modifier(face) or 0)


def _seat(unit: Unit) -> int | None:
    return None if unit.local else PLAYER
