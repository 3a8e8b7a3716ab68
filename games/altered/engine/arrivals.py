"""What the bot expects of playing a card: the part that is settled, and the part that isn't."""

from collections.abc import Sequence
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from games.altered.engine.kinds import Kind, Library
from games.altered.engine.margins import ONE_EACH, packed, unpacked
from games.altered.engine.state import IN_PLAY
from games.altered.engine.values import PLAYER_VERBS, Values
from games.altered.vocabulary import (
    ME,
    Abilities,
    Condition,
    Effect,
    every_effect,
)

_SABOTAGE, _BOOST = Effect("sabotage"), Effect("gain", what="boost")
_DEPEND_ON_THE_TABLE = ("sabotage", "ready_orbs", "mark", "move_marker", "pay", "pay_x", "win")
# One way to play a card: its worth apart from Dusk, the packed leads that it adds on the Hero's
# side and on the Companion's, a bit for each card that it removes, and the side that it goes to.
Way = tuple[float, int, int, int, int]


class Arrival(Struct, gc=False):
    """What playing a card from one zone does at once."""

    here: int  # the packed statistics added to its Expedition, with its own boosts and tokens
    beside: int = 0  # those added to the player's other Expedition
    later: float = 0.0  # what it gives that is the same on any table
    sabotage: float = 0.0  # what it gives if the opponent has a card in Reserve
    bonus: tuple[Condition, int] | None = None  # boosts that it gains if the condition holds
    live: tuple[Effect, ...] = ()  # the effects to be judged on the table of the moment
    is_placed: bool = False  # what they are worth can depend on its Expedition
    sides: tuple[Way, ...] = ()  # of a Character with no `bonus` and nothing `live`
    is_divisible: bool = False  # a plan can count its statistics apart from the rest
    aims: tuple[Effect, ...] = ()  # the choice of boosts or removals with which `live` begins...
    rest: tuple[Effect, ...] = ()  # ...and what follows it
    usual: float = 0.0  # all of it, on a usual table
    loss: float = 0.0  # from not keeping the card for another Day...
    crowded_loss: float = 0.0  # ...and the same when Reserve has no room for it tonight
    eagerness: float = 0.0  # what it adds to a plan besides, while the opponent can answer
    is_answer: bool = False  # it can remove a card that the opponent has played
    delay: float = 0.0  # how much it is better held back while the opponent can answer


def arriving(
    library: Library, values: Values, kind: Kind, zone: str, once: float, tomorrow: float
) -> Arrival:
    """`once` is what its other abilities will give, and `tomorrow` its worth for another Day."""
    arrival = Arrival(packed(kind.statistics), later=once)
    effects = (*kind.spell, *own_effects(kind, "join"), *own_effects(kind, zone))
    boosts, is_roll = 0.0, False
    for index, effect in enumerate(effects):
        is_roll = is_roll or effect.do == "roll"
        chance, parts = 1.0, cast("Sequence[Effect]", (effect,))
        if effect == _SABOTAGE:
            arrival.sabotage += values.weights.sabotage
            continue
        if kind.is_character and not is_roll and effect is effects[-1] and _is_bonus(effect):
            assert effect.test is not None
            arrival.bonus = effect.test, _fixed((effect.then or parts)[0])
            break
        if is_roll and effect.do == "if" and not effect.otherwise:
            chance, parts = values.chance(effect.test), effect.then
        if not all(_is_settled(kind, part) for part in parts):
            # What comes after may speak of this effect's cards or its roll.
            arrival.live = (Effect("roll"),) * is_roll + effects[index:]
            arrival.is_placed = any(map(_is_placed, every_effect(Abilities(spell=arrival.live))))
            break
        for part in parts:
            if part.do == "create" and not part.to:
                _add_tokens(library, arrival, part)
            elif (part.do, part.what) == ("gain", "boost"):
                boosts += chance * _fixed(part)
            elif (part.do, part.what) == ("gain", "anchored"):
                arrival.later += chance * values.weights.anchored * tomorrow
            else:
                arrival.later += chance * values.effect(part)
    arrival.here += round(boosts) * ONE_EACH
    if always(kind, "gigantic"):
        arrival.beside += packed(kind.statistics) + round(boosts) * ONE_EACH
    arrival.is_answer = any(map(_is_answer, every_effect(Abilities(spell=arrival.live))))
    _find_aims(arrival)
    bodies = values.body(unpacked(arrival.here)) + values.body(unpacked(arrival.beside))
    arrival.usual = bodies + arrival.later + arrival.sabotage + values.effects(arrival.live)
    if arrival.bonus:
        arrival.usual += values.effect(effects[-1])
    return arrival


def _find_aims(arrival: Arrival) -> None:
    effects = [each for each in arrival.live if each.do != "roll"]
    if not effects:
        return
    first, *rest = effects
    is_modal = first.do == "choose" and first.n == 1 and not (first.test or first.then)
    aims = first.parts if is_modal else (first,)
    if all(map(_is_aimed, aims)) and all(each.do in ("draw", "resupply") for each in rest):
        arrival.aims, arrival.rest = tuple(map(_narrowed, aims)), tuple(rest)


def _narrowed(effect: Effect) -> Effect:
    """Boosts are for the bot's own cards, and removal for the opponent's."""
    wanted = effect.cards
    if wanted.whose != "any" or wanted.pick == "all" or effect.what == "asleep":
        return effect
    whose: Literal["you", "opponent"] = "you" if effect.what == "boost" else "opponent"
    return replace(effect, cards=replace(wanted, whose=whose))


def _is_aimed(effect: Effect) -> bool:
    """Whether it only boosts or removes cards in play."""
    wanted = effect.cards
    if effect.test or effect.then or effect.otherwise or effect.limit or effect.who != "you":
        return False
    if wanted.zones or wanted.place or wanted.counted or wanted.whose in ("target", "that"):
        return False
    if wanted.pick not in ("target", "all"):
        return False
    if effect.do == "send":
        return effect.to not in IN_PLAY and wanted.whose != "you"
    return effect.do == "gain" and effect.what in ("boost", "asleep")


def _add_tokens(library: Library, arrival: Arrival, effect: Effect) -> None:
    token = library.kinds[library.tokens[effect.what]].statistics
    if effect.place != "other":
        arrival.here += _fixed(effect) * packed(token)
    if effect.place != "mine":
        arrival.beside += _fixed(effect) * packed(token)


def _is_settled(kind: Kind, effect: Effect) -> bool:
    """Whether an effect does the same on any table."""
    if effect.test or effect.then or effect.otherwise or not isinstance(effect.n, int):
        return False
    if effect.do in PLAYER_VERBS or effect.do == "roll":
        return effect.do not in _DEPEND_ON_THE_TABLE
    if effect.who != "you":
        return False
    if effect.do == "create":
        nearby = kind.is_character and effect.place in ("mine", "other", "yours")
        return bool(effect.to) or (nearby and not effect.being)
    return effect.do == "gain" and effect.cards == ME and effect.what != "asleep"


def _is_answer(effect: Effect) -> bool:
    wanted = effect.cards
    harms = effect.do in ("send", "defect", "take", "switch") or effect.what == "asleep"
    return harms and wanted.pick == "target" and wanted.whose != "you" and not wanted.zones


def _is_bonus(effect: Effect) -> bool:
    """Whether it reads "If ..., I gain so many boosts", wherever the card is."""
    test = effect.test
    if test is None or test.place or test.cards.place or effect.otherwise or effect.may:
        return False
    parts = effect.then if effect.do == "if" else (replace(effect, test=None),)
    return len(parts) == 1 and isinstance(parts[0].n, int) and replace(parts[0], n=1) == _BOOST


def _is_placed(effect: Effect) -> bool:
    if effect.test and (effect.test.place or effect.test.cards.place):
        return True
    if effect.do in PLAYER_VERBS or effect.do == "if" or effect.parts or effect.what == "fleeting":
        return effect.do in ("mark", "move_marker")
    return not effect.cards.zones or "expedition" in effect.cards.zones


def _fixed(effect: Effect) -> int:
    assert isinstance(effect.n, int)
    return effect.n


def always(kind: Kind, rule: str) -> bool:
    return any(not (each.test or each.place) for each in kind.own_rules.get(rule, ()))


def own_effects(kind: Kind, trigger: str) -> Sequence[Effect]:
    effects: list[Effect] = []
    for _, each in kind.own_reactions.get(trigger, ()):
        effects += (Effect("if", test=each.test, then=each.effects),) if each.test else each.effects
    return effects
