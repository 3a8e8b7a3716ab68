"""Carries out a card's effects: which can apply, and to whom."""

from collections.abc import Sequence

from games.engine.asking import pick_one
from games.engine.events import Asking, Flow, Step
from games.troopers.definitions import GROUPS, OPPONENTS, Effect
from games.troopers.engine import rows
from games.troopers.engine.box import Kit
from games.troopers.engine.rows import present, squad
from games.troopers.engine.state import PLAYER, State, Table, Unit
from games.troopers.engine.verbs import ON_CHARACTER, ON_TABLE, Source


def card_source(kit: Kit, code: str, rule: str, unit: Unit | None = None) -> Source:
    return Source(kit.name(code), rule, code, unit)


def resolve(state: State, kit: Kit, effects: Sequence[Effect], source: Source) -> Flow:
    """Does as much of each effect as can be done."""
    table = state.table
    for effect in effects:
        if effect.if_outnumbered and not rows.is_outnumbered(table):
            continue
        if not _can_affect(state, kit, effect, source.unit):
            yield Step(source.rule, None, "{0}: {1}.", (source.name, _IN_VAIN[effect.do]))
        elif effect.target is None:
            yield from ON_TABLE[effect.do](state, kit, effect.amount, source)
        else:
            chosen = targets(table, effect, source.unit)
            if effect.target not in GROUPS:
                prompt = _PROMPTS[effect.do]
                one = yield from pick(chosen, effect.do, source.rule, prompt, source.name)
                chosen = [one]
            for unit in chosen:
                yield from ON_CHARACTER[effect.do](state, kit, effect.amount, source, unit)


def can_use(state: State, kit: Kit, effects: Sequence[Effect], user: Unit | None = None) -> bool:
    return any(_can_affect(state, kit, effect, user) for effect in effects)


def pick(units: Sequence[Unit], kind: str, rule: str, prompt: str, name: str) -> Asking[Unit]:
    """The player's choice among these characters. There is nothing to ask about a single one."""
    return pick_one(rule, PLAYER, kind, prompt, {(kind, unit.id): unit for unit in units}, name)


def targets(table: Table, effect: Effect, user: Unit | None) -> list[Unit]:
    """The characters that the effect reaches and would change."""
    match effect.target:
        case "trooper" | "other_trooper":
            reached = [u for u in squad(table) if effect.target == "trooper" or u is not user]
        case "fighter" | "fighters":
            reached = present(table.troopers)
        case "local" | "locals":
            reached = present(table.locals)
        case "nearby_trooper" | "nearby_troopers":
            reached = rows.zone_mates(table, user) if user else []
        case _:
            reached = [user] if user else []
    match effect.do:
        case "heal":
            return [unit for unit in reached if unit.damage]
        case "ready" | "exhaust":
            return [unit for unit in reached if unit.exhausted == (effect.do == "ready")]
    return reached


def _can_affect(state: State, kit: Kit, effect: Effect, user: Unit | None) -> bool:
    table = state.table
    if effect.target:
        return bool(targets(table, effect, user))
    match effect.do:
        case "lose":
            return table.tokens > 0
        case "draw":
            return bool(state.deck or table.discard)
        case "search":
            return bool(state.deck)
        case "beside":
            return len(squad(table)) > 1
        case "setback":
            return table.stealth_tokens > 0
        case "redeal":
            return bool(table.timeline)
        case "wake":
            return any(kit.cards[code].type in OPPONENTS for code in table.local_discard)
        case "travel":
            return len(table.locations) > 1
    return True


_PROMPTS = {
    "charge": "{0}: who gets the bonus?",
    "heal": "{0}: heal whom?",
    "damage": "{0}: who takes the damage?",
    "ready": "{0}: ready which Trooper?",
    "exhaust": "{0}: exhaust which Local?",
    "withdraw": "{0}: who withdraws?",
}
_IN_VAIN = {
    "lose": "the dial is at 0, so no Time Token is lost",
    "draw": "no cards are left to draw",
    "search": "the Trooper Deck is empty",
    "beside": "no other Trooper is in play to stand beside",
    "setback": "the mission card has no Stealth token to lose",
    "redeal": "the Timeline is empty",
    "wake": "no Local is in the Local Discard pile",
    "travel": "there is no other Location to move on to",
    "charge": "nobody is there to get the bonus",
    "heal": "nobody has damage to heal",
    "damage": "nobody is there to take the damage",
    "ready": "nobody is exhausted",
    "exhaust": "nobody is ready",
    "withdraw": "nobody is in the Combat Zone",
}
