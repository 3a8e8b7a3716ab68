"""What the bot makes of each card of a match. It is worked out once, from the card's definition."""

from msgspec import Struct

from games.altered.engine.arrivals import Arrival, always, arriving, own_effects
from games.altered.engine.kinds import ARRIVALS, Kind, Library
from games.altered.engine.values import TRIGGERS, Values
from games.altered.vocabulary import (
    Action,
    Passive,
    Reaction,
    Select,
)

_COUNTED_ELSEWHERE = ("gigantic", "fleeting", "eternal")
_BRING_CARDS = ("draw", "resupply", "keep_one", "create_signature", "exchange", "reveal", "play")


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
        stays = kind.home == "landmarks" or always(kind, "eternal")
        body = values.body(kind.statistics) * (2 if always(kind, "gigantic") else 1)
        if stays:
            daily = weights.lasting * (daily + body)
        elif kind.is_character:
            noon = sum(self._reaction(each) for _, each in kind.watching.get("noon", ()))
            once += weights.passing * (daily - noon)
        else:
            once += 1.5 * daily  # Gear stays until its Expedition moves
        tomorrow = body + (0 if stays else daily)
        hand, reserve = (self._arrival(kind, zone, once, tomorrow) for zone in ("hand", "reserve"))
        returns = not (stays or always(kind, "fleeting"))
        in_reserve = weights.reserve_card + self._bargain(kind, reserve, kind.reserve_cost)
        in_reserve = max(0.02, in_reserve) + weights.support * self._from_reserve(kind)
        in_hand = weights.hand_card + self._bargain(kind, hand, kind.cost)
        in_hand += weights.second_use * in_reserve * returns
        if always(kind, "unplayable") and kind.reverts_to is None:
            in_hand = 0.01
        kept_back = weights.spell_thrift * bool(kind.spell)
        hand.loss = kept_back + weights.thrift * max(0.0, in_hand - in_reserve * returns)
        hand.crowded_loss = kept_back + weights.thrift * max(0.0, in_hand)
        reserve.loss, reserve.crowded_loss = kept_back + weights.thrift * in_reserve, kept_back
        delays = {"landmarks": -weights.permanent_first, "limbo": weights.answer_last}
        for arrival, cost in ((hand, kind.cost), (reserve, kind.reserve_cost)):
            arrival.delay = delays.get("limbo" if arrival.is_answer else kind.home, 0.0)
            arrival.delay += weights.cheap_first * cost
            arrival.is_divisible = not (stays or "defender" in kind.own_rules) and (
                kind.is_character or kind.home == "limbo"
            )
            arrival.is_plain = (
                kind.is_character and arrival.is_divisible and not (arrival.bonus or arrival.live)
            )
        actions = kind.actions | kind.support_actions
        return Appraisal(
            from_hand=hand,
            from_reserve=reserve,
            daily=daily,
            tomorrow=tomorrow,
            stays=stays,
            when_sacrificed=values.effects(own_effects(kind, "sacrificed")),
            in_hand=in_hand,
            in_reserve=in_reserve,
            timing={number: _timing(action) for number, action in actions.items()},
        )

    def _bargain(self, kind: Kind, arrival: Arrival, cost: int) -> float:
        """How much more a card is worth holding than a plain one."""
        weights = self._values.weights
        worth = weights.quality * (arrival.usual - weights.mana * cost) - weights.bulk * cost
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
            if rule not in _COUNTED_ELSEWHERE or not always(kind, rule):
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
        for welcome in self._welcomes:
            if welcome.test is None and _surely_fits(welcome.cards, kind, zone):
                once += self._values.effects(welcome.effects)
        return arriving(self.library, self._values, kind, zone, once, tomorrow)


def _watching(kind: Kind) -> list[Reaction]:
    return [each for reactions in kind.watching.values() for _, each in reactions]


def _auras(kind: Kind) -> list[Passive]:
    return [each for passives in kind.auras.values() for each in passives]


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
