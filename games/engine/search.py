"""The expert. It races the options against the quick bot's choice, in the same worlds for all."""

from collections.abc import Sequence
from math import ceil, sqrt

from msgspec import Struct

from games.engine.events import Choice, Option, option_id
from games.engine.rng import Rng
from games.engine.run import Run
from games.engine.worlds import Worlds

FIRST_WORLDS = 2  # with a judge. A bare win or loss says less, and starts with twice as many
CAUTION = 0.7  # standard errors by which an option must beat the quick bot's
HOPE = 1.0  # standard errors by which it may trail, and stay in the race
CERTAINTY = 3.0  # standard errors by which a lead ends the race
WORK = 150  # choices for each playout of the budget. Longer playouts are fewer


class Gap(Struct, frozen=True):
    """How much better one option did than another, in the worlds that both were tried in."""

    mean: float
    error: float  # standard

    @classmethod
    def between(cls, one: Sequence[float], other: Sequence[float]) -> "Gap":
        gaps = [a - b for a, b in zip(one, other, strict=False)]
        count, mean = len(gaps), sum(gaps) / len(gaps)
        if count == 1:
            return cls(mean, abs(mean))
        return cls(mean, sqrt(sum((gap - mean) ** 2 for gap in gaps) / (count - 1) / count))


class Search:
    """One seat's thinking about one open choice. Options go by their index."""

    def __init__(self, run: Run, choice: Choice, further: int = 0) -> None:
        self.choice, self.worlds = choice, Worlds(run, choice, further)
        self._trifle = self.worlds.expertise.trifle
        view = run.engine.observe(run.state, choice.seat)
        dice = Rng.seeded(choice.seat, run.state.turn)
        self.usual = list(choice.options).index(run.engine.bot(view, run.cards, choice, dice))
        self._just_given = {answer for seat, answer in run.untold if seat == choice.seat}
        self.scores: dict[int, list[float]] = {}  # by option, then by world

    @property
    def spent(self) -> int:
        return sum(map(len, self.scores.values()))

    def best(self) -> Option:
        """Where a choice can be taken back, two overrulings might undo each other for ever."""
        options = self.choice.options
        best = options[self.race(self.worlds.expertise.playouts)]
        return options[self.usual] if option_id(best) in self._just_given else best

    def try_out(self, option: int, worlds: int) -> list[float]:
        scores = self.scores.setdefault(option, [])
        scores += [self.worlds.play(option, world) for world in range(len(scores), worlds)]
        return scores

    def lead(self, option: int) -> Gap:
        return Gap.between(self.scores[option], self.scores[self.usual])

    def race(self, playouts: int) -> int:
        """Halves the field and doubles the worlds, until the playouts or the doubts run out."""
        rivals = [option for option in range(len(self.choice.options)) if option != self.usual]
        if not rivals or self.choice.kind in self.worlds.expertise.routine:
            return self.usual
        # Of a very long list, an even spread leaves half of the playouts to settle the matter.
        rivals = rivals[:: ceil(2 * len(rivals) / playouts)]
        first = FIRST_WORLDS if self.worlds.is_judged else 2 * FIRST_WORLDS
        worlds = max(1, min(first, playouts // (2 * len(rivals))))
        while True:
            for option in (self.usual, *rivals):
                self.try_out(option, worlds)
            rivals = self._hopefuls(rivals)
            if not rivals:
                return self.usual
            lead = self.lead(rivals[0])
            more = min(worlds, (playouts - self.spent) // (len(rivals) + 1))
            is_clear = len(rivals) == 1 and worlds > first and lead.mean > CERTAINTY * lead.error
            if is_clear or more <= 0 or 2 * self.worlds.work > WORK * playouts:
                return rivals[0] if lead.mean - CAUTION * lead.error > self._trifle else self.usual
            worlds += more

    def _hopefuls(self, rivals: list[int]) -> list[int]:
        """The better half, best first. Options that have fared alike in every world count once."""
        leads = {option: self.lead(option) for option in rivals}
        distinct = {tuple(self.scores[option]): option for option in reversed(rivals)}
        hopeful = [
            o for o in distinct.values() if leads[o].mean + HOPE * leads[o].error > self._trifle
        ]
        hopeful.sort(key=lambda option: (-leads[option].mean, option))
        return hopeful[: ceil(len(rivals) / 2)]
