"""The bot's estimate of what an effect is worth on the table of the moment, in steps."""

from collections.abc import Sequence
from copy import copy
from heapq import nlargest
from itertools import combinations
from math import inf
from typing import cast

from games.altered.engine.card_worth import CardJudge
from games.altered.engine.choosing import candidates, how_many, toughness
from games.altered.engine.markers import marker_options
from games.altered.engine.queries import amount, holds, measure, places, select
from games.altered.engine.state import IN_PLAY, PLACES, Card
from games.altered.engine.table import Cause
from games.altered.engine.values import (
    CARD_VERBS,
    CHANGING_VERBS,
    PLACE_VERBS,
    PLAYER_VERBS,
)
from games.altered.engine.weights import FITTED
from games.altered.vocabulary import ANY_NUMBER, PRONOUNS, Effect

MANA, CARD = FITTED.mana, FITTED.draw
AVERAGE_ROLL = 3
_MOST_WEIGHED = 5  # cards for an effect that picks several
_UNKNOWN: Sequence[Card] = []  # as "it": cards that are yet to be drawn, revealed or made
_HIDDEN = frozenset({"hand", "mana", "deck", "limbo"})
_ON_CARDS = frozenset({*CARD_VERBS, *CHANGING_VERBS})
_ONE_SIDED = frozenset({"gain", "send"})
_LEADS_ON = frozenset({"target", "pick_player"})


class Judge(CardJudge):
    """Values effects for its seat, whoever does them. It changes the `Cause` that it is given."""

    _is_rolling = False  # the result of the roll is still to come

    def effects(self, cause: Cause, effects: Sequence[Effect]) -> float:
        worth, was_rolling = 0.0, self._is_rolling
        for index, effect in enumerate(effects):
            if effect.do in _LEADS_ON and effect.test is None:
                worth += self._leading(cause, effect, (*effect.then, *effects[index + 1 :]))
                break
            if effect.who == "you" and (effect.test or effect.may or effect.then):
                worth += self.done_by(cause, effect, cause.seat)
            elif effect.otherwise or effect.who != "you":
                worth += self.effect(cause, effect)
            else:
                worth += self._action(cause, effect) or 0.0
        self._is_rolling = was_rolling
        return worth

    def effect(self, cause: Cause, effect: Effect) -> float:
        if effect.who == "you":
            return self.done_by(cause, effect, cause.seat)
        seat = cause.seat
        if effect.who in ("each", "target"):
            both = [self.done_by(copy(cause), effect, each) for each in (0, 1)]
            return sum(both) if effect.who == "each" else self._best(seat, both)
        if effect.who in ("owner", "controller"):
            seat = cause.it[0].seat if cause.it else 1 - seat
        elif effect.who == "my_owner":
            seat = cause.card.owner
        else:
            seat = cause.player if effect.who == "that" and cause.player is not None else 1 - seat
        return self.done_by(copy(cause), effect, seat)

    def done_by(self, cause: Cause, effect: Effect, seat: int) -> float:
        cause.seat, test, chance = seat, effect.test, 1.0
        if test is not None:
            if (self._is_rolling and test.of == "result") or (
                cause.it is _UNKNOWN and test.cards.pick == "it"
            ):
                chance = self.guide.values.chance(test)
            elif not holds(self.table, cause, test):
                return self.effects(cause, effect.otherwise) if effect.otherwise else 0.0
        worth = self.doing(cause, effect)
        instead = self.effects(cause, effect.otherwise) if effect.otherwise else 0.0
        if worth is None:
            return instead
        if effect.may:
            worth = self._best(seat, (worth, instead))
        return chance * worth + (1 - chance) * instead

    def doing(self, cause: Cause, effect: Effect) -> float | None:
        """An action with what follows from it. None if it can't be done."""
        worth = 0.0 if effect.do == "if" else self._action(cause, effect)
        if worth is None or not effect.then:
            return worth
        return worth + self.effects(cause, effect.then)

    def _best(self, seat: int, worths: Sequence[float]) -> float:
        return max(worths) if seat == self.seat else min(worths)

    def _leading(self, cause: Cause, effect: Effect, sequel: tuple[Effect, ...]) -> float:
        """A card or a player is picked for the sake of what follows."""
        worths = [0.0] if effect.may or effect.cards.up_to else []
        if effect.do == "pick_player":
            for cause.player in (0, 1):
                worths.append(self.effects(cause, sequel))
        else:
            for card in select(self.table, cause, effect.cards):
                if (toll := self.toll(cause, effect, card)) is not None:
                    worths.append(self.targeting(cause, sequel, card) - toll)
        return self._best(cause.seat, worths or (0.0,))

    def targeting(self, cause: Cause, sequel: tuple[Effect, ...], card: Card) -> float:
        """What effects are worth with this card as "it"."""
        cause.it, cause.places = (card,), ()
        if card.zone != "expedition" or not (fates := self.guide.values.fates(sequel)):
            return self.effects(cause, sequel)
        worth = 0.0
        for chance, effect, n in fates:
            worth += chance * self.on_card(effect, card, n)
        return worth

    def _usual(self, cause: Cause, effect: Effect) -> float:
        return self.side(cause.seat) * self.guide.values.action(effect)

    def _action(self, cause: Cause, effect: Effect) -> float | None:
        verb, n = effect.do, effect.n
        if not isinstance(n, int):
            n = amount(self.table, cause, n)
        if verb in _ON_CARDS:
            return self._on_cards(cause, effect, n)
        if verb in PLAYER_VERBS:
            return self._on_player(cause, effect, n)
        if verb in PLACE_VERBS or (verb == "create" and not effect.to):
            return self._on_places(cause, effect, n)
        match verb:
            case "roll":
                cause.result, self._is_rolling = AVERAGE_ROLL, True
                return 0.0
            case "all" | "repeat":
                return n * self.effects(cause, effect.parts)
            case "choose":
                worths = [self.effects(cause, (part,)) for part in effect.parts]
                return sum(sorted(worths, reverse=cause.seat == self.seat)[:n])
            case "play" if cause.seat == self.seat and effect.cards.pick not in PRONOUNS:
                others = [c for c in select(self.table, cause, effect.cards) if c is not cause.card]
                if not others and "limbo" not in effect.cards.zones:
                    return None
        return self._usual(cause, effect)

    def _on_player(self, cause: Cause, effect: Effect, n: int) -> float | None:
        table, side = self.table, self.side(cause.seat)
        player, usual = table.players[cause.seat], self.guide.values.of[effect.do]
        match effect.do:
            case "sabotage":
                return side * self.future * usual if table.players[1 - cause.seat].reserve else None
            case "pay":
                return -side * n * self.mana_price if n <= player.ready else None
            case "pay_x":
                cause.result = min(n, player.ready)
                return -side * cause.result * self.mana_price
            case "ready_orbs" if side > 0:
                return usual * n if self.could_use(min(n, len(player.mana) - player.ready)) else 0.0
            case "mark" | "move_marker":
                ways = marker_options(table, cause, effect)
                worths = [self.marking(terrains, region) for _, terrains, _, region in ways]
                kept = side * usual if effect.what == "own" else 0.0  # a Hero has only three
                return self._best(cause.seat, worths) - kept if worths else None
            case "after_you" | "pass" if table.players[1 - cause.seat].passed:
                return 0.0
            case "draw" | "resupply" | "grow" | "reveal" | "keep_one":
                if not player.deck:
                    return None
                cause.it, usual = _UNKNOWN, usual * max(self.future, 0.5)
        return side * usual * (2 if n == ANY_NUMBER else min(n, 4))

    def _on_places(self, cause: Cause, effect: Effect, n: int) -> float | None:
        if not n:
            return None
        if effect.place in ("target", "split"):
            among = places(self.table, cause, effect.being)
            worths = [self.on_place(effect, place, n) for place in among]
            worths.sort(reverse=cause.seat == self.seat)
            worths = worths[: effect.expeditions]
        else:
            named = places(self.table, cause, effect.place or "mine", effect.being)
            worths = [self.on_place(effect, place, n) for place in named]
        if effect.do == "create":
            cause.it = _UNKNOWN
        return sum(worths) if worths else None

    def _on_cards(self, cause: Cause, effect: Effect, n: int) -> float | None:
        wanted, table = effect.cards, self.table
        if wanted.pick in PRONOUNS:
            if wanted.pick != "me" and cause.it is _UNKNOWN:
                return self._usual(cause, effect)
        elif not _HIDDEN.isdisjoint(wanted.zones) and not self._sees(cause, effect):
            cause.it = _UNKNOWN
            return self._usual(cause, effect)
        elif wanted.place == "target":
            return self._best(cause.seat, [self.on_place(effect, place, n) for place in PLACES])
        cards = candidates(table, cause, effect)
        if len(cards) == 1 and wanted.pick == "it" and n != ANY_NUMBER:  # the commonest case
            return self.on_card(effect, cards[0], n)
        if wanted.pick in ("target", "choose"):
            return self._picking(cause, effect, n, cards)
        worth = self.on_cards(effect, cards, n) if cards else None
        if wanted.pick not in PRONOUNS:
            cause.it = cards
        if n == ANY_NUMBER:
            cause.result = sum(card.boosts + card.counters for card in cards)
        return worth

    def _sees(self, cause: Cause, effect: Effect) -> bool:
        wanted = effect.cards
        is_own = cause.seat == self.seat and wanted.whose == "you"
        return is_own and "deck" not in wanted.zones and "limbo" not in wanted.zones

    def _picking(self, cause: Cause, effect: Effect, n: int, cards: list[Card]) -> float | None:
        if len(cards) > 1 and effect.do in _ONE_SIDED and effect.what != "asleep":
            # Judging cards of the side that it never means to pick would double the work.
            is_boon = effect.what != "fleeting" if effect.do == "gain" else effect.to in IN_PLAY
            cards = [card for card in cards if (card.seat == cause.seat) == is_boon] or cards
        cards = [card for card in cards if not _has_left(card, cause)]
        worth, cause.it = self.best_pick(cause, effect, n, cards)
        if not cause.it or (effect.cards.up_to and self.side(cause.seat) * worth <= 0):
            return None
        return worth

    def best_pick(
        self,
        cause: Cause,
        effect: Effect,
        n: int,
        cards: Sequence[Card],
        picked: Sequence[Card] = (),
    ) -> tuple[float, Sequence[Card]]:
        """The best of the cards to act on besides those `picked`, and what all are then worth."""
        table, wanted, side = self.table, effect.cards, self.side(cause.seat)
        most, best = -inf, cast("Sequence[Card]", ())
        tolls = [(card, self.toll(cause, effect, card)) for card in cards]
        room = how_many(table, cause, wanted) - len(picked)
        if room == 1 and not picked:
            for card, toll in tolls:
                if (
                    toll is not None
                    and (worth := side * (self.on_card(effect, card, n) - toll)) > most
                ):
                    most, best = worth, (card,)
            return side * most, best
        shares = []
        for card, toll in tolls:
            if toll is not None:
                shares.append(self.share(effect, card, n))
                shares[-1].besides -= toll
        if len(shares) > _MOST_WEIGHED:
            shares = nlargest(_MOST_WEIGHED, shares, lambda each: side * self.together((each,)))
        fixed = tuple(self.share(effect, card, n) for card in picked)
        budget = amount(table, cause, wanted.at_most or 0) if wanted.total else 0
        room = min(room, len(shares))
        fewest = 1 if wanted.up_to or wanted.total or wanted.count == ANY_NUMBER else room
        for size in range(max(1, fewest), room + 1):
            for some in combinations(shares, size):
                chosen = [each.card for each in (*fixed, *some)]
                if (
                    wanted.total
                    and sum([measure(table, c, wanted.measure) for c in chosen]) > budget
                ):
                    continue
                if (worth := side * self.together((*fixed, *some))) > most:
                    most, best = worth, chosen[len(fixed) :]
        return side * most, best

    def toll(self, cause: Cause, effect: Effect, card: Card) -> float | None:
        """What Tough takes from the worth of a target. None if it can't be paid."""
        table = self.table
        if not table.library.has_tough or effect.cards.pick != "target" or card.seat == cause.seat:
            return 0.0
        toll, ready = toughness(table, card), table.players[cause.seat].ready
        if cause.seat == self.seat:
            ready -= self.owed
        return self.side(cause.seat) * self.mana_price * toll if toll <= max(ready, 0) else None


def _has_left(card: Card, cause: Cause) -> bool:
    """A card that is weighed for playing still lies in the zone that it would leave."""
    return card.id == cause.card.id and card.zone != cause.card.zone
