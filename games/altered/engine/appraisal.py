"""What the bot makes of each card of a match. It is worked out once, from the card's definition."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from games.altered.engine.kinds import ARRIVALS, Kind, Library
from games.altered.engine.margins import ONE_EACH, packed, unpacked
from games.altered.engine.values import PLAYER_VERBS, TRIGGERS, Values
from games.altered.vocabulary import (
    ME,
    Abilities,
    Action,
    Condition,
    Effect,
    Passive,
    Reaction,
    Select,
    every_effect,
)

_SABOTAGE, _BOOST = Effect("sabotage"), Effect("gain", what="boost")
_COUNTED_ELSEWHERE = ("gigantic", "fleeting", "eternal")
_DEPEND_ON_THE_TABLE = ("sabotage", "ready_orbs", "mark", "move_marker", "pay", "pay_x", "win")
_BRING_CARDS = ("draw", "resupply", "keep_one", "create_signature", "exchange", "reveal", "play")


class Arrival(Struct, gc=False):
    """What playing a card from one zone does at once."""

    here: int  # the packed statistics added to its Expedition, with its own boosts and tokens
    beside: int = 0  # those added to the player's other Expedition
    later: float = 0.0  # what it gives that is the same on any table
    sabotage: float = 0.0  # what it gives if the opponent has a card in Reserve
    bonus: tuple[Condition, int] | None = None  # boosts that it gains if the condition holds
    live: tuple[Effect, ...] = ()  # the effects to be judged on the table of the moment
    is_placed: bool = False  # what they are worth can depend on its Expedition
    is_plain: bool = False  # a Character that comes to `here`, `later` and `sabotage` alone
    usual: float = 0.0  # all of it, on a usual table
    loss: float = 0.0  # from not keeping the card for another Day...
    crowded_loss: float = 0.0  # ...and the same when Reserve has no room for it tonight
    is_answer: bool = False  # it can remove a card that the opponent has played
    delay: float = 0.0  # how much it is better held back while the opponent can answer


class Appraisal(Struct, gc=False):
    from_hand: Arrival
    from_reserve: Arrival
    daily: float  # what its abilities give for each Day that it is in play
    tomorrow: float  # a Character's worth if it stays for another Day
    stays: bool  # in play overnight, by itself
    when_sacrificed: float
    in_hand: float  # a Permanent's Days of work come on top
    in_reserve: float
    timing: dict[int, str]  # for each quick action: "promise", "wait", "early" or "late"


class Appraisals(dict[int, Appraisal]):
    """By kind, for a player with this Hero. Each is made when it is first asked for."""

    def __init__(self, library: Library, values: Values, hero: Kind | None) -> None:
        self.library, self._values = library, values
        watching = hero.watching if hero else {}
        self._welcomes = [each for on in ("plays", "joins") for _, each in watching.get(on, ())]

    def __missing__(self, index: int) -> Appraisal:
        self[index] = appraisal = self._appraise(self.library.kinds[index])
        return appraisal

    def _appraise(self, kind: Kind) -> Appraisal:
        values, weights = self._values, self._values.weights
        daily, once = self._in_play(kind)
        stays = kind.home == "landmarks" or _always(kind, "eternal")
        body = values.body(kind.statistics) * (2 if _always(kind, "gigantic") else 1)
        if stays:
            daily = weights.lasting * (daily + body)
        elif kind.is_character:
            noon = sum(self._reaction(each) for _, each in kind.watching.get("noon", ()))
            once += weights.passing * (daily - noon)
        else:
            once += 1.5 * daily  # Gear stays until its Expedition moves
        tomorrow = body + (0 if stays else daily)
        hand, reserve = (self._arrival(kind, zone, once, tomorrow) for zone in ("hand", "reserve"))
        returns = not (stays or _always(kind, "fleeting"))
        in_reserve = weights.reserve_card + self._bargain(kind, reserve, kind.reserve_cost)
        in_reserve = max(0.02, in_reserve) + weights.support * self._from_reserve(kind)
        in_hand = weights.hand_card + self._bargain(kind, hand, kind.cost)
        in_hand += weights.second_use * in_reserve * returns
        if _always(kind, "unplayable") and kind.reverts_to is None:
            in_hand = 0.01
        kept_back = weights.spell_thrift * bool(kind.spell)
        hand.loss = kept_back + weights.thrift * max(0.0, in_hand - in_reserve * returns)
        hand.crowded_loss = kept_back + weights.thrift * max(0.0, in_hand)
        reserve.loss, reserve.crowded_loss = kept_back + weights.thrift * in_reserve, kept_back
        delays = {"landmarks": -weights.permanent_first, "limbo": weights.answer_last}
        for arrival, cost in ((hand, kind.cost), (reserve, kind.reserve_cost)):
            arrival.is_answer = any(map(_is_answer, every_effect(Abilities(spell=arrival.live))))
            arrival.delay = delays.get("limbo" if arrival.is_answer else kind.home, 0.0)
            arrival.delay += weights.cheap_first * cost
            arrival.is_plain = kind.is_character and not (
                stays
                or arrival.beside
                or arrival.bonus
                or arrival.live
                or "defender" in kind.own_rules
            )
        actions = kind.actions | kind.support_actions
        return Appraisal(
            from_hand=hand,
            from_reserve=reserve,
            daily=daily,
            tomorrow=tomorrow,
            stays=stays,
            when_sacrificed=values.effects(_own_effects(kind, "sacrificed")),
            in_hand=in_hand,
            in_reserve=in_reserve,
            timing={number: _timing(action) for number, action in actions.items()},
        )

    def _bargain(self, kind: Kind, arrival: Arrival, cost: int) -> float:
        """How much more a card is worth holding than a plain one."""
        weights = self._values.weights
        worth = weights.quality * (arrival.usual - weights.mana * cost) + weights.size * cost
        return worth + weights.character * kind.is_character

    def _in_play(self, kind: Kind) -> tuple[float, float]:
        """What a card's abilities give each Day, and what they give once."""
        daily = sum(self._reaction(each) for each in _watching(kind) if not each.support)
        daily += sum(self._values.passive(each) for each in _auras(kind) if not each.support)
        once = 0.0
        for on, reactions in kind.own_reactions.items():
            if on not in ARRIVALS:
                once += sum(self._reaction(each) for _, each in reactions)
        for rule, passives in kind.own_rules.items():
            if rule not in _COUNTED_ELSEWHERE or not _always(kind, rule):
                once += sum(map(self._values.passive, passives))
        for action in kind.actions.values():
            parts = (*action.costs, *action.effects)
            kept = [each for each in parts if (each.do, each.cards.pick) != ("sacrifice", "me")]
            worth = max(0.0, self._values.effects(kept)) * self._values.chance(action.test)
            if len(kept) < len(parts):
                once += worth
            else:
                daily += worth
        return daily, once

    def _from_reserve(self, kind: Kind) -> float:
        """What its support abilities give."""
        values = self._values
        worth = sum(self._reaction(each) for each in _watching(kind) if each.support)
        worth += sum(values.passive(each) for each in _auras(kind) if each.support)
        uses = [values.effects(each.costs + each.effects) for each in kind.support_actions.values()]
        return worth + max([0.0, *uses])

    def _reaction(self, reaction: Reaction) -> float:
        watched = reaction.cards
        narrow = watched.at_least or watched.status or set(watched.kinds) - {"character"}
        often = TRIGGERS[reaction.on] * self._values.chance(reaction.test) * (0.5 if narrow else 1)
        return often * self._values.effects(reaction.effects)

    def _arrival(self, kind: Kind, zone: str, once: float, tomorrow: float) -> Arrival:
        values, is_giant = self._values, _always(kind, "gigantic")
        for welcome in self._welcomes:
            if welcome.test is None and _surely_fits(welcome.cards, kind, zone):
                once += values.effects(welcome.effects)
        arrival = Arrival(packed(kind.statistics), later=once)
        effects = (*kind.spell, *_own_effects(kind, "join"), *_own_effects(kind, zone))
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
                arrival.is_placed = any(
                    map(_is_placed, every_effect(Abilities(spell=arrival.live)))
                )
                break
            for part in parts:
                if part.do == "create" and not part.to:
                    self._add_tokens(arrival, part)
                elif (part.do, part.what) == ("gain", "boost"):
                    boosts += chance * _fixed(part)
                elif (part.do, part.what) == ("gain", "anchored"):
                    arrival.later += chance * values.weights.anchored * tomorrow
                else:
                    arrival.later += chance * values.effect(part)
        arrival.here += round(boosts) * ONE_EACH
        if is_giant:
            arrival.beside += packed(kind.statistics) + round(boosts) * ONE_EACH
        bodies = values.body(unpacked(arrival.here)) + values.body(unpacked(arrival.beside))
        arrival.usual = bodies + arrival.later + arrival.sabotage + values.effects(arrival.live)
        if arrival.bonus:
            arrival.usual += values.effect(effects[-1])
        return arrival

    def _add_tokens(self, arrival: Arrival, effect: Effect) -> None:
        token = self.library.kinds[self.library.tokens[effect.what]].statistics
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


def _always(kind: Kind, rule: str) -> bool:
    return any(not (each.test or each.place) for each in kind.own_rules.get(rule, ()))


def _watching(kind: Kind) -> list[Reaction]:
    return [each for reactions in kind.watching.values() for _, each in reactions]


def _auras(kind: Kind) -> list[Passive]:
    return [each for passives in kind.auras.values() for each in passives]


def _own_effects(kind: Kind, trigger: str) -> Sequence[Effect]:
    effects: list[Effect] = []
    for _, each in kind.own_reactions.get(trigger, ()):
        effects += (Effect("if", test=each.test, then=each.effects),) if each.test else each.effects
    return effects


def _surely_fits(wanted: Select, kind: Kind, zone: str) -> bool:
    low, high = wanted.at_least or 0, wanted.at_most or kind.cost
    return (
        wanted.whose != "opponent"
        and not (wanted.status or wanted.but or wanted.place or wanted.named)
        and (not wanted.zones or zone in wanted.zones)
        and (not wanted.kinds or not kind.traits.isdisjoint(wanted.kinds))
        and (isinstance(low, int) and isinstance(high, int) and low <= kind.cost <= high)
    )


def _timing(action: Action) -> str:
    """An action that brings cards goes before the Day's plays. Most others are best kept back."""
    first = action.effects[0]
    if first.do in ("discount", "next") or first.on == "joins":
        return "promise"
    if first.do == "after_you":
        return "wait"
    costs_mana = any(each.do in ("pay", "pay_x") for each in action.costs)
    return "early" if costs_mana or (first.do in _BRING_CARDS and not action.support) else "late"
