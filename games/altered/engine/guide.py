"""All that the bot works out ahead of play: for a set of weights, and for one match's cards."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt, tanh

from games.altered.engine.appraisal import Appraisals
from games.altered.engine.kinds import Kind, Library
from games.altered.engine.margins import packed
from games.altered.engine.state import NOWHERE, STEPS_TO_MEET, Card, Player
from games.altered.engine.values import Values
from games.altered.engine.weights import FITTED, Weights
from games.altered.vocabulary import Effect

MOST_MANA = 8  # more makes Dusk no harder to foresee
_CERTAIN = 0.02


class Odds(dict[int, float]):
    """An Expedition's chance of advancing, times what is at stake, by its best margin so far."""

    def __init__(self, stake: float, push: float, doubt: float) -> None:
        self._stake, self._push, self._doubt = stake, push, doubt

    def __missing__(self, margin: int) -> float:
        chance = (1 + tanh((margin - 0.5 + self._push) / self._doubt / 2)) / 2
        self[margin] = worth = self._stake * chance
        return worth


class Forecasts(dict[tuple[int, int, bool, bool], tuple[Odds, Odds]]):
    """Both players' odds, by the mana that each has yet to spend and who is close to the goal."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def __missing__(self, key: tuple[int, int, bool, bool]) -> tuple[Odds, Odds]:
        (own, rival, own_close, rival_close), weights = key, self._weights
        own, rival = min(own, MOST_MANA), min(rival, MOST_MANA)
        push = weights.own_push * own - weights.rival_push * rival
        doubt = _CERTAIN + sqrt(weights.own_doubt**2 * own + (weights.rival_doubt * rival) ** 2)
        ours = Odds(weights.finish if own_close else 1.0, push, doubt)
        theirs = Odds(weights.block * (weights.last_stand if rival_close else 1.0), -push, doubt)
        self[key] = ours, theirs
        return ours, theirs


@lru_cache(maxsize=4)
def _for_any_match(weights: Weights) -> tuple[Values, Forecasts, list[tuple[float, float]]]:
    days = [weights.days_a_step * max(0.3, STEPS_TO_MEET - 1.5 - lead) for lead in range(15)]
    outlooks = [(each, min(1.0, each / weights.horizon)) for each in days]
    return Values(weights), Forecasts(weights), outlooks


class Guide:
    """For the player with one Hero."""

    def __init__(self, library: Library, hero: int, weights: Weights = FITTED) -> None:
        self.weights, self.kinds = weights, library.kinds
        # By the leader's steps: the Days still to come, and how much later gains count.
        self.values, self.forecasts, self.time_left = _for_any_match(weights)
        leader = None if hero == NOWHERE else library.kinds[hero]
        self.cards = Appraisals(library, self.values, leader)
        self.bodies = [packed(kind.statistics) for kind in library.kinds]
        # The card last chosen, when that was, and its side: see `turns.side_for`.
        self.meant: tuple[Card | None, tuple[int, ...], int] = None, (), NOWHERE
        self._sequels: dict[int, dict[Effect, tuple[Effect, ...]]] = {}

    def held(self, card: Card, zone: str, orbs: int, days: float) -> float:
        """What a card is worth in hand or Reserve: most if it can be played soon."""
        appraisal, kind, weights = self.cards[card.kind], self.kinds[card.kind], self.weights
        if zone == "reserve":
            worth, missing = appraisal.in_reserve, kind.reserve_cost - orbs - 1
            worth += weights.boost * card.boosts if card.zone == zone else 0.0
        else:
            worth, missing = appraisal.in_hand, kind.cost - orbs - 1
        if missing > 0:
            worth, days = worth - weights.too_dear * missing, max(0.0, days - missing)
        return worth + weights.permanent * appraisal.daily * days if appraisal.stays else worth

    def sequel(self, kind: int, effect: Effect) -> Sequence[Effect]:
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
