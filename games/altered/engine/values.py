"""What each word of the vocabulary is usually worth, whatever is on the table."""

from collections.abc import Sequence
from functools import lru_cache

from games.altered.definitions import tokens
from games.altered.engine.weights import Weights
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    PRONOUNS,
    STATUSES,
    TERRAINS,
    Amount,
    Condition,
    Effect,
    Passive,
    Select,
)

# Each of these is so many of one of the `Weights`, for each of its `n`.
PLAYER_VERBS = {
    "draw": (1, "draw"), "resupply": (1, "resupply"), "sabotage": (1, "sabotage"),
    "reveal": (0.2, "knack"), "grow": (1, "orb"), "pay": (-1, "mana"), "pay_x": (-1, "mana"),
    "ready_orbs": (1, "mana"), "discount": (0.7, "mana"), "raise_result": (1, "knack"),
    "after_you": (1, "tempo"), "pass": (-1, "tempo"), "go_first": (-0.5, "tempo"),
    "extra_turn": (0.5, "tempo"), "win": (8, "step"), "keep_one": (0.4, "draw"),
    "share_gift": (1, "resupply"), "create_signature": (1, "resupply"),
    "gain_markers": (3, "terrain"), "mark": (1, "terrain"), "move_marker": (1, "terrain"),
    "further": (1, "step"), "stay": (-1, "step"),
}  # fmt: skip
# For the player whose Expedition it is.
PLACE_VERBS = {
    "advance": (1, "step"), "retreat": (-0.9, "step"), "halt": (-0.5, "step"),
    "ascend": (1.2, "knack"),
}  # fmt: skip
# For the player whose card it is. `Values.on_card` has those whose worth depends on more.
CARD_VERBS = {
    "double": (1.5, "boost"), "augment": (0.8, "boost"), "swap_boosts": (1, "boost"),
    "exhaust": (-0.6, "sabotage"), "ready": (0.6, "sabotage"), "switch": (-0.5, "removal"),
    "defect": (-1.6, "removal"), "take": (-1.8, "removal"), "activate": (2, "knack"),
    "borrow": (2, "knack"), "exchange": (0.4, "resupply"), "complete": (3, "knack"),
    "copy_subtypes": (0.2, "knack"), "show": (-0.1, "knack"),
}  # fmt: skip
CHANGING_VERBS = ("gain", "distribute", "lose", "spend", "send", "sacrifice")
# The chance that the parts of each come about.
HOLDING_VERBS = {"all": 1.0, "repeat": 1.0, "after_rest": 0.9, "next": 0.8, "next_time": 0.7}
# These only settle what later words mean.
LEADING_VERBS = ("if", "target", "roll", "pick_player")

# For a Day, to the player whose card, Expedition or game it is about.
RULES = {
    "cooldown": (-0.2, "knack"), "scout": (1, "knack"), "defender": (-1, "defender"),
    "seasoned": (0.6, "boost"), "tough": (0.3, "knack"), "level": (1, "statistic"),
    "fleeting": (-1, "resupply"), "eternal": (2, "statistic"), "gigantic": (2, "statistic"),
    "grant": (1, "knack"), "silence": (-1, "knack"), "cheaper": (0.7, "mana"),
    "dearer": (-0.7, "mana"), "minimum_cost": (-0.3, "mana"), "bargain": (0.4, "mana"),
    "unplayable": (-1, "knack"), "play_exhausted": (0.6, "knack"),
    "stay_exhausted": (-0.6, "knack"), "no_counters": (-1, "boost"), "gain_instead": (1, "knack"),
    "leave_to_mana": (0.6, "orb"), "extra_die": (1, "knack"), "die_bonus": (0.7, "knack"),
    "resupply_two": (0.5, "resupply"), "blind_morning": (0.5, "knack"),
    "reserve_limit": (0.4, "resupply"), "landmark_limit": (0.3, "knack"),
    "uncounted": (0.4, "resupply"), "halted": (-0.5, "step"), "ignore_defender": (0.5, "defender"),
    "only_terrain": (-1, "terrain"), "set_terrain": (-1, "terrain"), "add_terrain": (1, "terrain"),
    "stride": (0.6, "step"), "regain": (0.3, "knack"), "also_is": (0.2, "knack"),
    "considered": (0.6, "knack"), "temple": (1, "knack"), "complete_when": (1, "knack"),
    "leave_instead": (1.5, "knack"), "advance_instead": (1, "knack"),
    "ascend_again": (0.6, "knack"), "roll_reveals": (1.5, "knack"), "no_pushes": (-0.2, "knack"),
    "higher_maximum": (0.5, "boost"),
}  # fmt: skip
# How often each comes in a Day. One that is about the card itself comes once, with this chance.
TRIGGERS = {
    "join": 1.0, "hand": 1.0, "reserve": 1.0, "start": 1.0, "noon": 1.0, "dusk": 1.0, "night": 1.0,
    "plays": 1.2, "joins": 2.0, "creates": 0.7, "leaves": 1.0, "reserved": 0.7, "discarded": 0.4,
    "sacrificed": 0.4, "gains": 0.6, "exhausts": 0.6, "rolls": 0.8, "draws": 1.2, "gives": 0.5,
    "passes_first": 0.5, "advances": 0.55, "stalls": 0.45, "passes": 1.0, "uses_support": 0.5,
    "uses_exhaust": 0.7,
}  # fmt: skip
# What each usually comes to.
QUANTITIES = {
    "cards": 2.0, "boosts": 1.5, "counters": 2.0, "zeros": 2.0, "highest_cost": 3.0,
    "expeditions": 1.0, "result": 3.0, "orbs": 6.0, "distance": 3.0, "first_player": 0.5,
    "day": 4.0, "characters_played": 1.0, "single_terrains": 2.0, "three_statuses": 0.05,
    "highest": 3.0, "total": 5.0, "different": 2.0, "holding": 1.0, "opponent_passed": 0.3,
    "played": 1.0, "discarded": 0.5, "supports_used": 0.5, "exhausts_used": 0.5, "bargained": 0.5,
}  # fmt: skip
# How many of the Expeditions meant are the player's, less those that are the opponent's.
# None stands for one that the player picks, or has picked.
PLACES_MEANT = {
    "": 1.0, "mine": 1.0, "other": 1.0, "hero": 1.0, "companion": 1.0, "yours": 2.0,
    "not_ahead": 1.3, "facing": -1.0, "facing_other": -1.0, "opponents": -2.0, "not_mine": -1.0,
    "target": None, "split": None, "its": None, "its_other": None, "its_facing": None,
    **dict.fromkeys(("all", "heroes", "companions", *TERRAINS, "single_terrain"), 0.0),
    **dict.fromkeys(("ascended", "behind", "ahead", "contact", "start", "empty"), 0.0),
    **dict.fromkeys(("stalled", "by_ascension"), 0.0),
}  # fmt: skip
# The share of what a player gains by acting that goes to the card's player. None as above.
PLAYERS_MEANT = {
    "you": 1.0, "my_owner": 1.0, "each": 0.0, "opponent": -1.0, "owner": -1.0, "controller": -1.0,
    "target": None, "that": None,
}  # fmt: skip

_USUAL_STATISTIC, _DEAREST, _MOST = 2.7, 7, 4
_LIKELIEST = 0.95  # that an "if" is met


class Values:
    """Effects and passive abilities, for the player who has them, in a usual position."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.chance = lru_cache(maxsize=1024)(self._chance)
        self.fates = lru_cache(maxsize=256)(self._fates)
        self.of = {
            word: times * float(getattr(weights, unit))
            for word, (times, unit) in (PLAYER_VERBS | PLACE_VERBS | CARD_VERBS).items()
        }

    def body(self, statistics: Sequence[float]) -> float:
        mean = sum(statistics) / 3
        return self.weights.statistic * mean + self.weights.peak * (max(statistics) - mean)

    def token(self, name: str) -> float:
        stats = tokens()[name].facts.stats
        if "forest" not in stats:
            return self.weights.knack
        return self.weights.token * self.body([max(1, stats[each]) for each in TERRAINS])

    def _chance(self, test: Condition | None) -> float:
        if test is None:
            return 1.0
        low, high = test.at_least, test.at_most or 6
        if test.of == "result" and isinstance(low, int) and isinstance(high, int):
            met = max(0, min(high, 6) - max(low, 1) + 1) / 6
        else:  # the further it asks beyond the usual, the less likely
            reach = min(1.0, QUANTITIES[test.of] / max(usually(low), 1) * 2)
            met = min(_LIKELIEST, self.weights.condition) * reach**2
        return (1 - met if test.unless else met) * 0.7 ** len(test.also)

    def _fates(self, effects: tuple[Effect, ...]) -> list[tuple[float, Effect, int]]:
        """What a die may do to "it", with each chance and `n`. Empty if the effects do more."""
        if effects[:1] != (Effect("roll"),):
            return []
        fates = []
        for effect in effects[1:]:
            test = effect.test
            if (
                not test
                or test.of != "result"
                or effect != Effect("if", test=test, then=effect.then)
            ):
                return []
            for part in effect.then:
                is_simple = part == Effect(part.do, IT, part.n, part.what, part.to)
                if not (is_simple and part.do in ("gain", "send") and isinstance(part.n, int)):
                    return []
                fates.append((self.chance(test), part, part.n))
        return fates

    def effects(self, effects: Sequence[Effect]) -> float:
        return sum([self.effect(each) for each in effects])

    def effect(self, effect: Effect) -> float:
        worth = self.action(effect) + self.effects(effect.then)
        instead = self.effects(effect.otherwise)
        if effect.may:
            worth = max(worth, instead)
        chance = self.chance(effect.test)
        worth = chance * worth + (1 - chance) * instead
        share = PLAYERS_MEANT[effect.who]
        return abs(worth) if share is None else share * worth

    def action(self, effect: Effect) -> float:
        """For the player who does it. A verb without a value raises `KeyError`."""
        verb, n = effect.do, usually(effect.n)
        if verb in PLAYER_VERBS:
            return self.of[verb] * n
        if verb in LEADING_VERBS:
            return 0.0
        if verb in HOLDING_VERBS:
            return HOLDING_VERBS[verb] * n * self.effects(effect.parts)
        match verb:
            case "choose":
                return sum(sorted(map(self.effect, effect.parts), reverse=True)[: round(n)])
            case "impose":
                return sum(map(self.passive, effect.passives))
            case "play":
                saved = 3.0 if effect.what.startswith("free") else n
                return self.weights.mana * saved * min(effect.cards.count, 2)
            case "create" if effect.to:
                return n * self.token(effect.what)
            case "create":
                return _for_places(n * self.token(effect.what), effect.place, effect.expeditions)
        if verb in PLACE_VERBS:
            return _for_places(n * self.of[verb], effect.place, effect.expeditions)
        return self._for_cards(self.on_card(effect, n), effect.cards)

    def on_card(self, effect: Effect, n: float) -> float:
        """For the player whose card it is."""
        weights, verb, wanted = self.weights, effect.do, effect.cards
        if verb in ("send", "sacrifice"):
            return self._moving(wanted, effect.to or "discard")
        if verb not in CHANGING_VERBS:
            return 0.0 if verb == "exhaust" and wanted.pick == "me" else self.of[verb]
        if effect.what in STATUSES:
            worth = {
                "anchored": weights.anchored * weights.statistic * _USUAL_STATISTIC,
                "fleeting": -weights.sabotage,
                "asleep": -weights.asleep,
            }[effect.what]
        else:
            worth = n * (weights.boost if effect.what == "boost" else weights.counter)
        return -worth if verb in ("lose", "spend") else worth

    def _moving(self, wanted: Select, to: str) -> float:
        weights = self.weights
        in_play = weights.removal * (0.5 if wanted.whose == "you" or wanted.pick == "me" else 1)
        held = {"hand": weights.draw, "reserve": weights.resupply, "mana": weights.orb}
        held |= dict.fromkeys(("expedition", "landmarks"), in_play + weights.resupply)
        origin = wanted.zones[0] if wanted.zones else "limbo" if wanted.pick == "it" else ""
        return held.get(to, 0.0) - held.get(origin or "expedition", 0.0)

    def _for_cards(self, worth: float, wanted: Select) -> float:
        """`worth` is what one card's player gains."""
        if wanted.pick == "me":
            return worth
        if wanted.pick in PRONOUNS:  # a card that was picked for the purpose
            return abs(worth)
        if isinstance(wanted.at_most, int):
            worth *= max(0.2, 1 - self.weights.reach * max(0, _DEAREST - wanted.at_most))
        if wanted.at_least or wanted.status or (wanted.kinds and "character" not in wanted.kinds):
            worth *= 0.6
        many = 2.0 if wanted.pick == "all" else 1 + 0.5 * (min(wanted.count, _MOST) - 1)
        if wanted.whose in ("you", "opponent"):
            worth *= many if wanted.whose == "you" else -many
            return max(worth, 0.0) if wanted.up_to else worth
        return abs(worth) * (1.0 if wanted.pick == "all" else many)

    def passive(self, passive: Passive) -> float:
        times, unit = RULES[passive.rule]
        worth = times * float(getattr(self.weights, unit)) * usually(passive.n)
        worth *= self.chance(passive.test)
        if passive.cards.pick != "me":
            return self._for_cards(worth, passive.cards) * 0.7
        return _for_places(worth, passive.place, 1)


def usually(number: Amount) -> float:
    if isinstance(number, int):
        return 2 if number == ANY_NUMBER else min(number, _MOST + 2)
    value = max(0.0, QUANTITIES[number.of] * number.times + number.plus)
    return min(value, number.most or _MOST + 2)


def _for_places(worth: float, place: str, count: int) -> float:
    """`worth` is what one Expedition's player gains."""
    share = PLACES_MEANT[place]
    return abs(worth) * min(count, 2) if share is None else share * worth
