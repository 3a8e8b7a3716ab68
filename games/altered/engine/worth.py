"""The bot's estimate of what a card or an effect is worth, in steps along the Adventure."""

from collections.abc import Sequence

from games.altered.engine.adventure import is_defended, is_halted, totals, usable_terrains
from games.altered.engine.choosing import candidates
from games.altered.engine.queries import amount, holds, places, presence, statistics
from games.altered.engine.state import FACING, IN_PLAY, OTHER, PLACES, Card
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import STATUSES, Effect

MANA = 0.1
CARD = 0.25
_FLAT = {
    "draw": CARD,
    "resupply": 0.2,
    "grow": 0.3,
    "reveal": 0.2,
    "play": 0.3,
    "next": 0.15,
    "ready_orbs": MANA,
    "raise_result": 0.2,
    "after_you": 0.1,
    "pay": -MANA,
    "pass": -0.1,
    "win": 100,
    "keep_one": 0.08,
    "extra_turn": 0.1,
    "share_gift": CARD,
    "complete": 0.3,
    "impose": 0.1,
    "next_time": 0.15,
    "borrow": 0.2,
    "distribute": 0.2,
    "create_signature": 0.2,
    "further": 1.0,
    "stay": -1.0,
    "mark": 0.1,
    "move_marker": 0.1,
    "gain_markers": 0.0,
    "pick_player": 0.0,
}
_PLACE_VERBS = {"advance": 1.0, "retreat": -1.0, "halt": -0.5, "ascend": 0.15}
_STATUS_WORTH = {"anchored": 0.5, "fleeting": -0.15, "asleep": 0.2}
_AVERAGE_ROLL = 4


class Judge:
    """Values things for one seat, mostly by how Dusk would go if it came now."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat, self.sums = table, seat, totals(table)
        self.terrains = [
            [index for index in range(3) if usable_terrains(table, place) >> index & 1]
            for place in PLACES
        ]
        self.stuck = [is_halted(table, place) or is_defended(table, place) for place in PLACES]
        self.now = self._outlook(self.sums)

    def _outlook(self, sums: list[list[int]]) -> float:
        if self.table.state.arena:
            return self._arena_outlook(sums)
        # A wide margin matters only while the opponent can still answer.
        cushion = 0.0 if self.table.players[1 - self.seat].passed else 0.06
        score = 0.0
        for place in PLACES:
            ours, theirs = sums[place], sums[place ^ FACING]
            margin = max([ours[n] - theirs[n] for n in self.terrains[place]], default=0)
            if not self.stuck[place]:
                worth = 1 + cushion * min(margin, 4) if margin > 0 else 0.04 * max(margin, -4)
                score += worth if place >> 1 == self.seat else -worth
        return score

    def _arena_outlook(self, sums: list[list[int]]) -> float:
        hero, score = 2 * self.seat, 0.0
        for n in self.terrains[hero]:
            margin = sum(sums[place][n] - sums[place ^ FACING][n] for place in (hero, hero ^ OTHER))
            score += (margin > 0) - (margin < 0) + 0.08 * margin
        return score

    def adding(self, where: Sequence[int], numbers: Sequence[int]) -> float:
        sums = list(self.sums)
        for place in where:
            sums[place] = [total + n for total, n in zip(sums[place], numbers, strict=True)]
        return self._outlook(sums) - self.now

    def side(self, seat: int) -> int:
        return 1 if seat == self.seat else -1

    def joining(self, kind: int, place: int, boosts: int = 0) -> float:
        card = self.table.kinds[kind]
        where = (place, place ^ OTHER) if "gigantic" in card.own_rules else (place,)
        if "defender" in card.own_rules and not self.table.state.arena:
            self.stuck[place], was = True, self.stuck[place]
            worth = self.adding(where, card.statistics)
            self.stuck[place] = was
            return worth
        return self.adding(where, [n + boosts for n in card.statistics])

    def holding(self, card: Card) -> float:
        """What a card in hand or Reserve is worth to its owner: most if it can be played soon."""
        kind, orbs = self.table.kinds[card.kind], len(self.table.players[self.seat].mana)
        cost = kind.reserve_cost if card.zone == "reserve" else kind.cost
        if "unplayable" in kind.own_rules or (kind.caveats and not kind.is_character):
            return 0.01
        too_dear = max(0, cost - max(orbs, 3) - 1)
        body = 0.1 + 0.012 * sum(kind.statistics) if kind.is_character else 0.12
        return max(0.02, body + 0.04 * card.boosts - 0.05 * too_dear)

    def _absence(self, card: Card) -> float:
        if card.asleep or not self.table.kinds[card.kind].is_character:
            return 0.0
        return self.adding(presence(self.table, card), [-n for n in statistics(self.table, card)])

    def on_card(self, effect: Effect, card: Card, n: int = 1) -> float:
        side, kind = self.side(card.seat), self.table.kinds[card.kind]
        if effect.do in ("gain", "lose") and effect.what in STATUSES:
            if getattr(card, effect.what) == (effect.do == "gain"):
                return 0.0
            worth = side * _STATUS_WORTH[effect.what] * (0.5 + sum(kind.statistics) / 12)
            if effect.do == "lose":
                return -worth
            return worth + (self._absence(card) if effect.what == "asleep" else 0.0)
        match effect.do:
            case "gain" if effect.what == "boost" and not card.asleep:
                return self.adding(presence(self.table, card), (n, n, n)) + 0.04 * side * n
            case "send" | "sacrifice" | "defect" | "take" if card.zone in IN_PLAY:
                lasting = card.anchored or not kind.is_character
                return self._absence(card) - side * (0.05 + (0.15 if lasting else 0.02) * kind.cost)
            case "send" if card.zone == "limbo" or effect.to in ("hand", "expedition"):
                return side * self.holding(card)
            case "send" if effect.to == "mana":
                return side * (0.3 - self.holding(card))
            case "send" | "sabotage":
                return -side * self.holding(card) * (0.3 if effect.to == "reserve" else 1)
            case "switch" if card.zone == "expedition":
                there = self.adding((card.place ^ OTHER,), statistics(self.table, card))
                return self._absence(card) + there
            case "lose" | "spend" | "exhaust":
                return -0.03 * side
            case "activate" if effect.what == "support":
                return 0.3 * side * len(kind.support_actions)
            case "activate":
                return 0.3 * side * len(kind.own_reactions.get(effect.what, ()))
        return 0.15 * side

    def marking(self, terrains: int, region: int) -> float:
        """What it is worth that a region should have these terrains alone."""
        before, state = self.terrains, self.table.state
        marked = [index for index in range(3) if terrains >> index & 1]
        self.terrains = [
            marked if state.region_of(place) == region else before[place] for place in PLACES
        ]
        worth = self._outlook(self.sums) - self.now
        self.terrains = before
        # A region with fewer terrains is harder to leave.
        here = [place for place in PLACES if state.region_of(place) == region]
        return worth - sum(0.05 * self.side(at >> 1) * (len(before[at]) - 1) for at in here)

    def on_place(self, effect: Effect, place: int) -> float:
        side = self.side(place >> 1)
        if effect.do == "create":
            return self.joining(self.table.library.tokens[effect.what], place) + 0.1 * side
        if effect.do == "retreat" and not self.table.state.expeditions[place].steps:
            return 0.0
        if effect.do in _PLACE_VERBS:
            return side * _PLACE_VERBS[effect.do]
        if effect.to == "expedition":
            return self.adding((place,), (2, 2, 2))
        cards = [card for card in self.table.players[place >> 1].expedition if card.place == place]
        return sum(self.on_card(effect, card) for card in cards)

    def effects(self, cause: Cause, effects: Sequence[Effect]) -> float:
        return sum(self.effect(cause, effect) for effect in effects)

    def effect(self, cause: Cause, effect: Effect) -> float:
        if effect.test is not None and not holds(self.table, cause, effect.test):
            return self.effects(cause, effect.otherwise)
        worth = self._action(cause, effect) * {"opponent": -1, "each": 0}.get(effect.who, 1)
        worth += self.effects(cause, effect.then)
        return max(worth, 0.0) if effect.may else worth

    def _action(self, cause: Cause, effect: Effect) -> float:
        table, n = self.table, amount(self.table, cause, effect.n)
        if effect.do in _FLAT:
            return _FLAT[effect.do] * (min(n, 3) if effect.do != "play" else 1)
        if effect.do == "roll":
            cause.result = _AVERAGE_ROLL
        elif effect.do == "pay_x":
            cause.result = min(n, table.players[cause.seat].ready)
            return -MANA * cause.result
        elif effect.do == "discount":
            return MANA * min(n, 3)
        elif effect.do == "sabotage":
            return 0.2 if table.players[1 - self.seat].reserve else 0.0
        elif effect.do == "choose":
            return max(self.effect(cause, part) for part in effect.parts)
        elif effect.parts:
            return self.effects(cause, effect.parts)
        elif effect.do == "create" and effect.to:
            return 0.15
        elif effect.do == "create" or effect.do in _PLACE_VERBS:
            if not n:
                return 0.0
            if effect.place in ("target", "split"):
                among = places(table, cause, effect.being)
                best = sorted((self.on_place(effect, place) for place in among), reverse=True)
                return sum(best[: effect.expeditions]) + 0.15 * (n - 1)
            named = places(table, cause, effect.place, effect.being)
            return sum(self.on_place(effect, each) for each in named)
        elif effect.do != "if":
            return self._on_cards(cause, effect, n)
        return 0.0

    def _on_cards(self, cause: Cause, effect: Effect, n: int) -> float:
        wanted = effect.cards
        if wanted.place == "target":
            return max(self.on_place(effect, place) for place in PLACES)
        cards = candidates(self.table, cause, effect)
        ranked = sorted(
            ((self.on_card(effect, card, n), card.id, card) for card in cards), reverse=True
        )
        if wanted.pick in ("target", "choose"):
            ranked = [each for each in ranked[: wanted.count] if each[0] > 0 or not wanted.up_to]
            cause.it = [card for _, _, card in ranked]
        return sum(worth for worth, _, _ in ranked)
