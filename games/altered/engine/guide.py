"""All that the bot works out ahead of play: for a set of weights, and for one match's cards."""

from functools import lru_cache
from math import hypot, sqrt, tanh
from typing import TypeAlias

from games.altered.engine.appraisal import Appraisals
from games.altered.engine.kinds import Kind, Library
from games.altered.engine.margins import WIDEST, packed
from games.altered.engine.state import NOWHERE, STEPS_TO_MEET, Card, Player
from games.altered.engine.values import Values
from games.altered.engine.weights import Weights, fitted
from games.altered.vocabulary import Abilities, Effect, every_effect

MOST_MANA = 8  # more makes Dusk no harder to foresee
_CERTAIN = 0.02
_SETTLED = 6  # Mana Orbs, with which the game is no longer early

# An Expedition's chance of advancing, times what is at stake, by its best margin so far.
# Margins under 0 count from the end.
Odds: TypeAlias = list[float]
# The mana that each player has yet to spend, whether each is close to the goal, and whether the
# bot's Hero can still give a boost.
Prospect: TypeAlias = tuple[int, int, bool, bool, bool]


def _odds(stake: float, push: float, doubt: float) -> Odds:
    margins = range(-WIDEST, WIDEST + 1)
    odds = [stake * (1 + tanh((margin - 0.5 + push) / doubt / 2)) / 2 for margin in margins]
    return [*odds[WIDEST:], 0.0, *odds[:WIDEST]]


class Forecasts(dict[Prospect, tuple[Odds, Odds]]):
    """The bot's odds and its opponent's."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def __missing__(self, prospect: Prospect) -> tuple[Odds, Odds]:
        (own, rival, own_close, rival_close, has_trick), weights = prospect, self._weights
        own, rival = min(own, MOST_MANA), min(rival, MOST_MANA)
        push = weights.own_push * own - weights.rival_push * rival + weights.trick_push * has_trick
        doubt = _CERTAIN + hypot(
            weights.own_doubt * sqrt(own),
            weights.rival_doubt * rival,
            weights.trick_doubt * has_trick,
        )
        ours = _odds(weights.finish if own_close else 1.0, push, doubt)
        theirs = _odds(weights.block * (weights.last_stand if rival_close else 1.0), -push, doubt)
        self[prospect] = ours, theirs
        return ours, theirs


@lru_cache(maxsize=8)
def _for_any_match(weights: Weights) -> tuple[Values, Forecasts, list[tuple[float, float]]]:
    days = [weights.days_a_step * max(0.3, STEPS_TO_MEET - 1.5 - lead) for lead in range(15)]
    outlooks = [(each, min(1.0, each / weights.horizon)) for each in days]
    return Values(weights), Forecasts(weights), outlooks


class Guide:
    """For the player with one Hero."""

    def __init__(self, library: Library, hero: int, weights: Weights | None = None) -> None:
        leader = None if hero == NOWHERE else library.kinds[hero]
        weights = weights or fitted(leader.faction if leader else "")
        self.weights, self.kinds = weights, library.kinds
        # By the leader's steps: the Days still to come, and how much later gains count.
        self.values, self.forecasts, self.time_left = _for_any_match(weights)
        self.cards = Appraisals(library, self.values, leader)
        self.has_trick = leader is not None and _gives_boosts(leader)
        self.bodies = [packed(kind.statistics) for kind in library.kinds]
        # The card last chosen, when that was, and its side: see `turns.side_for`.
        self.meant: tuple[Card | None, tuple[int, ...], int] = None, (), NOWHERE
        self._sequels: dict[int, dict[Effect, tuple[Effect, ...]]] = {}

    def held(self, card: Card, zone: str, orbs: int, days: float) -> float:
        """What a card is worth in hand or Reserve: most if it can be played soon."""
        appraisal, weights = self.cards[card.kind], self.weights
        if zone == "reserve":
            worth, missing = appraisal.in_reserve, self.kinds[card.kind].reserve_cost - orbs - 1
            if card.boosts and card.zone == zone:
                worth += weights.boost * card.boosts
        else:
            worth, missing = appraisal.in_hand, self.kinds[card.kind].cost - orbs - 1
            if orbs < _SETTLED:
                worth += appraisal.early * (_SETTLED - orbs) / 4
        if missing > 0:
            worth, days = worth - weights.too_dear * missing, max(0.0, days - missing)
        return worth + weights.permanent * appraisal.daily * days if appraisal.stays else worth

    def sequel(self, kind: int, effect: Effect) -> tuple[Effect, ...]:
        """What a card does after one of its effects, in the same ability."""
        if kind not in self._sequels:
            self._sequels[kind] = _sequels(self.kinds[kind])
        return self._sequels[kind].get(effect, effect.then)


def guide_of(library: Library, player: Player) -> Guide:
    hero = player.hero[0].kind if player.hero else NOWHERE
    guide: Guide | None = library.guides.get(hero)
    if guide is None:
        guide = library.guides[hero] = Guide(library, hero)
    return guide


def _gives_boosts(hero: Kind) -> bool:
    """By a quick action that only exhausts it."""
    free = tuple(each for each in hero.actions.values() if each.costs == (Effect("exhaust"),))
    effects = every_effect(Abilities(actions=free))
    return any(
        (each.do, each.what) == ("gain", "boost") and not each.cards.zones for each in effects
    )


def _sequels(kind: Kind) -> dict[Effect, tuple[Effect, ...]]:
    reactions = (*kind.own_reactions.values(), *kind.watching.values())
    actions = (*kind.actions.values(), *kind.support_actions.values())
    runs = [kind.spell, *(each.effects for group in reactions for _, each in group)]
    runs += [each.costs + each.effects for each in actions]
    sequels = {}
    for run in runs:
        for index, effect in enumerate(run):
            sequels[effect] = effect.then + run[index + 1 :]
            runs += (effect.then, effect.otherwise)
            runs += [(part,) for part in effect.parts] if effect.do == "choose" else [effect.parts]
    return sequels
