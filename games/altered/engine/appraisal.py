"""What the bot makes of each card of a match. It is worked out once, from the card's definition."""

from msgspec import Struct

from games.altered.engine.arrivals import Arrival, always, arriving, own_effects
from games.altered.engine.kinds import ARRIVALS, Kind, Library
from games.altered.engine.state import COMPANION, HERO
from games.altered.engine.traits import leaning, traits_of
from games.altered.engine.values import TRIGGERS, Values
from games.altered.engine.weights import Leaning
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
    early: float  # more in hand, while its player has few Mana Orbs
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
        first, again = self._leaning(kind, "hand", hand), self._leaning(kind, "reserve", reserve)
        in_reserve = max(0.02, again.reserve)
        in_hand = first.hand + weights.second_use * in_reserve * returns
        if always(kind, "unplayable") and kind.reverts_to is None:
            in_hand = 0.01
        thrift = weights.thrift
        hand.loss = max(0.0, first.reluctance + thrift * max(0.0, in_hand - in_reserve * returns))
        hand.crowded_loss = max(0.0, first.reluctance + thrift * max(0.0, in_hand))
        reserve.loss = max(0.0, again.reluctance + thrift * in_reserve)
        reserve.crowded_loss = max(0.0, again.reluctance)
        for arrival, leans in ((hand, first), (reserve, again)):
            arrival.delay, arrival.eagerness = leans.delay, leans.eagerness
            arrival.is_divisible = not (stays or "defender" in kind.own_rules) and (
                kind.is_character or kind.home == "limbo"
            )
            if kind.is_character and arrival.is_divisible and not (arrival.bonus or arrival.live):
                here, beside = arrival.here, arrival.beside
                arrival.sides = (0.0, here, beside, 0, HERO), (0.0, beside, here, 0, COMPANION)
        actions = kind.actions | kind.support_actions
        return Appraisal(
            from_hand=hand,
            from_reserve=reserve,
            daily=daily,
            tomorrow=tomorrow,
            stays=stays,
            when_sacrificed=values.effects(own_effects(kind, "sacrificed")),
            in_hand=in_hand,
            early=first.early,
            in_reserve=in_reserve,
            timing={number: _timing(action) for number, action in actions.items()},
        )

    def _leaning(self, kind: Kind, zone: str, arrival: Arrival) -> Leaning:
        weights, traits = self._values.weights, traits_of(kind, zone, arrival)
        cost = kind.cost if zone == "hand" else kind.reserve_cost
        traits["bargain"] = arrival.usual - weights.mana * cost
        traits["support"] = 2 * self._from_reserve(kind) * (zone == "reserve")
        return leaning(weights.leanings, traits)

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
