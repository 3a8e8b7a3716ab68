"""What it is worth to the bot that something happens to one card, Expedition or region."""

from collections.abc import Sequence

from msgspec import Struct

from games.altered.engine.choosing import counters_on
from games.altered.engine.margins import ONE_EACH
from games.altered.engine.outlook import Outlook
from games.altered.engine.state import IN_PLAY, OTHER, PLACES, STEPS_TO_MEET, Card
from games.altered.vocabulary import STATUSES, Effect

_IDLE_MANA = 0.01  # so that even spare mana isn't paid for nothing
_SMALL, _TRIFLE = 0.03, 0.002


class Share(Struct, gc=False):
    """One card's part in an effect on several."""

    card: Card
    besides: float  # its worth apart from Dusk
    more: int  # the packed statistics that its Expedition gains


class CardJudge(Outlook):
    @property
    def mana_price(self) -> float:
        return self.guide.weights.mana if self.spare else _IDLE_MANA

    def could_use(self, mana: int) -> bool:
        """Whether so much more mana would bring a card within reach, or go towards one."""
        player, kinds = self.table.players[self.seat], self.table.kinds
        costs = [kinds[card.kind].cost for card in player.hand]
        costs += [kinds[card.kind].reserve_cost for card in player.reserve if not card.exhausted]
        if self.owed or self.table.state.phase != "Afternoon":
            return sum(costs) > player.ready
        return any(player.ready < cost <= player.ready + mana for cost in costs)

    def holding(self, card: Card) -> float:
        """What a card in hand or Reserve is worth to its owner."""
        return self._kept(card, "reserve" if card.zone == "reserve" else "hand")

    def _kept(self, card: Card, zone: str) -> float:
        """What a card would be worth to its owner in a zone outside play."""
        if zone in ("hand", "reserve"):
            if card.seat != self.seat and card.zone in ("hand", "mana"):
                return self.guide.weights.hand_card  # it is face down
            orbs = len(self.table.players[self.seat].mana)
            worth = self.guide.held(card, zone, orbs, self.days)
            return worth if worth > _SMALL else _SMALL
        return self.guide.weights.orb if zone == "mana" else 0.0

    def _after(self, card: Card, zone: str) -> float:
        """What is left of a card that is sent to a zone."""
        if self.table.kinds[card.kind].is_token or (card.fleeting and zone == "reserve"):
            return 0.0
        return self._kept(card, zone)

    def lasting(self, card: Card) -> float:
        """What a card in play is worth to its player after today."""
        appraisal, weights = self.guide.cards[card.kind], self.guide.weights
        if appraisal.stays:
            return _SMALL + appraisal.daily * self.days + weights.counter * card.counters
        worth = self._after(card, "reserve")
        if card.anchored or card.asleep or not self.table.kinds[card.kind].is_character:
            worth += self._tomorrow(card)
        return self.future * worth

    def _outlasts_today(self, card: Card) -> bool:
        stays = card.anchored or card.asleep or self.guide.cards[card.kind].stays
        return stays or not self.table.kinds[card.kind].is_character

    def _tomorrow(self, card: Card) -> float:
        weights = self.guide.weights
        worth = self.guide.cards[card.kind].tomorrow + weights.statistic * card.boosts
        return weights.anchored * worth

    def _absence(self, card: Card) -> float:
        if card.asleep or not self.table.kinds[card.kind].is_character:
            return 0.0
        return self.growing(card, -self.strength(card))

    def joining(self, kind: int, place: int, boosts: int = 0) -> float:
        card = self.table.kinds[kind]
        where = (place, place ^ OTHER) if "gigantic" in card.own_rules else (place,)
        return self.adding(where, [n + boosts for n in card.statistics])

    def on_card(self, effect: Effect, card: Card, n: int = 1) -> float:
        verb, side = effect.do, 1 if card.seat == self.seat else -1
        if verb in ("send", "sacrifice", "sabotage"):
            return self._moving(card, effect.to or "discard", verb == "sacrifice")
        if verb in ("gain", "lose") and effect.what in STATUSES:
            return self._status(card, effect.what, verb == "gain")
        kind, usual = self.table.kinds[card.kind], self.guide.values.of.get(verb, 0.0)
        match verb:
            case "gain" | "distribute":
                room = effect.limit - counters_on(card, effect.what) if effect.limit else n
                return self._counters(card, effect.what, max(0, min(n, room)))
            case "lose" | "spend":
                what = effect.what if effect.what not in ("", "counter") else _counted(card)
                return self._counters(card, what, -min(n, counters_on(card, what)))
            case "double":
                return self._counters(card, "boost", card.boosts)
            case "augment":
                return self._counters(card, _counted(card), min(1, card.boosts + card.counters))
            case "switch" | "defect" | "take" if card.zone == "expedition":
                strength = 0 if card.asleep else self.strength(card)
                if verb == "switch":
                    return self._absence(card) + self.gain(card.place ^ OTHER, strength)
                return self.gain(card.place, -2 * strength)
            case "take":
                return -2 * side * self.lasting(card)
            case "exhaust" | "ready":
                if card.exhausted == (verb == "exhaust"):
                    return 0.0
                is_idle = card.zone != "reserve" or self.table.players[card.seat].passed
                return side * usual * (0.05 if is_idle else 1.0)
            case "activate" | "borrow":
                own = [each.effects for _, each in kind.own_reactions.get(effect.what, ())]
                if effect.what == "support":
                    own = [each.effects for each in kind.support_actions.values()]
                return (side if verb == "activate" else 1) * sum(
                    map(self.guide.values.effects, own)
                )
            case "complete" if card.completed:
                return 0.0
            case "swap_boosts":  # the opponent's most boosted card, and our least
                return usual * (card.boosts if side < 0 else 1 / (1 + card.boosts))
        return side * usual

    def on_cards(self, effect: Effect, cards: Sequence[Card], n: int) -> float:
        if len(cards) == 1:
            return self.on_card(effect, cards[0], n)
        return self.together([self.share(effect, card, n) for card in cards])

    def share(self, effect: Effect, card: Card, n: int) -> Share:
        """Two cards may turn a Dusk that neither would alone, so their part in it is kept apart."""
        more, verb = 0, effect.do
        if card.zone == "expedition" and not card.asleep:
            if verb == "gain" and effect.what == "boost":
                more = n * ONE_EACH
            elif verb in ("send", "sacrifice") or (verb == "gain" and effect.what == "asleep"):
                more = -self.strength(card)
        if more and card.kind not in self.table.library.reshaped:
            if effect.to == "reserve" and not self._outlasts_today(card):
                return Share(card, 0.0, more)
            self._sets_dusk_aside = True
            besides, self._sets_dusk_aside = self.on_card(effect, card, n), False
            return Share(card, besides, more)
        worth = self.on_card(effect, card, n)
        return Share(card, worth - self.gain(card.place, more) if more else worth, more)

    def together(self, shares: Sequence[Share]) -> float:
        worth, leads = 0.0, [0, 0]
        for share in shares:
            leads[share.card.place & 1] += (
                share.more if share.card.seat == self.seat else -share.more
            )
            worth += share.besides
        return worth + self.both(*leads)

    def _moving(self, card: Card, to: str, is_sacrifice: bool) -> float:
        side, appraisal = 1 if card.seat == self.seat else -1, self.guide.cards[card.kind]
        if card.zone in IN_PLAY:
            if to == "reserve" and not self._outlasts_today(card):
                return self._absence(card)
            after = self.future * self._after(card, to) + is_sacrifice * appraisal.when_sacrificed
            if to == "hand" and card.zone == "landmarks" and after:  # it is only paid for again
                price = self.guide.weights.mana * self.table.kinds[card.kind].cost
                after = max(after, self.lasting(card) - price)
            return self._absence(card) + side * (after - self.lasting(card))
        before = self._kept(card, card.zone)
        if to in IN_PLAY:
            return side * (appraisal.from_reserve.usual + appraisal.daily * self.days - before)
        return side * max(self.future, 0.3) * (self._kept(card, to) - before)

    def _status(self, card: Card, status: str, gained: bool) -> float:
        kind = self.table.kinds[card.kind]
        if getattr(card, status) == gained or kind.home == "landmarks":
            return 0.0
        today = 0.0
        if status == "fleeting":
            later = 0.0 if kind.is_token else -self._kept(card, "reserve")
        else:
            other = card.anchored if status == "asleep" else card.asleep
            later = 0.0 if other or self.guide.cards[card.kind].stays else self._tomorrow(card)
            if status == "asleep" and card.zone == "expedition":
                strength = self.strength(card)
                today = self.growing(card, -strength if gained else strength)
        return today + self.side(card.seat) * self.future * (later if gained else -later)

    def _counters(self, card: Card, what: str, n: int) -> float:
        weights, side = self.guide.weights, self.side(card.seat)
        if what != "boost":
            return side * n * weights.counter
        if card.zone != "expedition":
            return side * n * weights.boost * 0.7 * self.table.kinds[card.kind].is_character
        worth = 0.0 if card.asleep else self.growing(card, n * ONE_EACH)
        if card.anchored or card.asleep or "seasoned" in self.table.kinds[card.kind].own_rules:
            worth += side * n * self.future * weights.boost
        return worth

    def marking(self, terrains: int, region: int) -> float:
        """What it is worth that a region should have these terrains alone."""
        here = [at for at in PLACES if self.table.state.region_of(at) == region and self.ways[at]]
        lost = sum(self.side(at >> 1) * (self.ways[at].bit_count() - 1) for at in here)
        return self.rerouting(dict.fromkeys(here, terrains)) - self.guide.weights.terrain * lost

    def on_place(self, effect: Effect, place: int, n: int = 1) -> float:
        table, side, weights = self.table, self.side(place >> 1), self.guide.weights
        expedition = table.state.expeditions[place]
        match effect.do:
            case "create":
                kind = table.library.tokens[effect.what]
                worth = self.gain(place, n * self.guide.bodies[kind])
                return worth + side * n * _TRIFLE  # a token is better ours than theirs
            case "advance" | "retreat" | "halt" | "ascend" if self.arena:
                return 0.0
            case "advance":
                return side * weights.push * min(n, STEPS_TO_MEET - expedition.steps)
            case "retreat":
                return -side * weights.push * min(n, expedition.steps)
            case "halt":
                return self.halting(place)
            case "ascend":
                if expedition.ascended:
                    return 0.0
                return side * _SMALL + 0.5 * self.gain(place, ONE_EACH)
        if effect.to == "expedition" or effect.do == "take":
            return self.gain(place, 2 * ONE_EACH)
        cards = [card for card in table.players[place >> 1].expedition if card.place == place]
        return self.on_cards(effect, cards, n)


def _counted(card: Card) -> str:
    return card.counter if card.counters else "boost"
