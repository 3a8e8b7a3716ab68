"""Plays an option out in a world: one way that the cards which a seat can't see might lie."""

from typing import Any

import msgspec

from games.engine.base import AnyEngine
from games.engine.changes import read_state
from games.engine.events import Choice, Flow, Option, Step, Together, option_id
from games.engine.expertise import Expertise
from games.engine.modes import SetupError
from games.engine.rng import Rng
from games.engine.run import Run

MOST_CHOICES = 1500  # in a playout; one that needs more is a stalemate


def expertise_of(engine: AnyEngine) -> Expertise:
    if engine.expertise is None:
        raise SetupError("This game has no expert bot.")
    return engine.expertise


class Worlds:
    """Worlds are numbered, and each depends only on its number and on what the seat knows.

    A paused flow can't be copied. So each playout replays the answers since the checkpoint, and
    the game then deals the secrets afresh under the paused flow.
    """

    def __init__(self, run: Run, choice: Choice, further: int = 0) -> None:
        """Playouts that a judge would stop go `further` by that many turns or rounds."""
        self.engine, self.cards, self.seat = run.engine, run.cards, choice.seat
        self.expertise, self.seats = expertise_of(run.engine), len(run.names)
        engine, position, now = run.engine, run.position, run.state
        state = read_state(
            position.checkpoint, engine.state_type, engine.changes, position.shape, run.cards
        )
        state.rules_version, state.hush = now.rules_version, Step("", None, "")
        self._checkpoint, self._answers = msgspec.msgpack.encode(state), position.answers[:]
        self._decode = msgspec.msgpack.Decoder(engine.state_type).decode
        # The same for a whole turn, so that its choices follow one plan.
        self._seed = Rng.seeded(self.seat, now.round, now.turn).state
        self.work = 0  # events answered in all its playouts
        judge = self.expertise.judge
        self._teams = judge.teams(run.cards) if judge and judge.teams else range(self.seats)
        self._judge = judge if self._teams else None
        self._stop = max(1, getattr(now, judge.clock)) + judge.horizon + further if judge else 0

    @property
    def is_judged(self) -> bool:
        return self._judge is not None

    def play(self, option: int, world: int) -> float:
        """The seat's chance of winning after its option at this index, with bots playing on."""
        engine, cards, judge = self.engine, self.cards, self._judge
        state, flow, event, rng = self.enter(world)

        def decide(choice: Choice) -> Option:
            return engine.bot(engine.observe(state, choice.seat), cards, choice, rng)

        reply: Any
        if isinstance(event, Choice):
            reply = event.options[option]
        else:
            reply = [c.options[option] if c.seat == self.seat else decide(c) for c in event.choices]
        for _ in range(MOST_CHOICES):
            self.work += 1
            asked = _next_question(flow, reply)
            if asked is not None:
                is_one = isinstance(asked, Choice)
                reply = decide(asked) if is_one else [decide(each) for each in asked.choices]
            elif state.result is not None:
                return float(self.seat in state.result.winners)
            elif judge and getattr(state, judge.clock) >= self._stop:
                chances, teams = judge.chances(state, cards, self.seats), self._teams
                return sum(chances[s] for s, team in enumerate(teams) if team == teams[self.seat])
            else:
                flow, reply = (engine.flow if judge else engine.flow_on)(state, cards), None
        return 0.0

    def rule_of(self, option: int) -> str:
        """That of the step which tells of this option being taken, or else of the choice."""
        state, flow, event, _ = self.enter(0)
        if isinstance(event, Together):
            return next(choice.rule for choice in event.choices if choice.seat == self.seat)
        state.hush = None
        try:
            step = flow.send(event.options[option])
        except StopIteration:
            return event.rule
        return step.rule if isinstance(step, Step) and step.seat == self.seat else event.rule

    def enter(self, world: int) -> tuple[Any, Flow, Choice | Together, Rng]:
        """The game in a world, paused at the choice. The dice are for the bots."""
        state = self._decode(self._checkpoint)
        flow, answers = self.engine.flow(state, self.cards), self._answers
        event = _next_question(flow, None)
        while True:
            asked = [event] if isinstance(event, Choice) else event.choices
            if len(answers) < len(asked):  # any that are left are sealed, and so forgotten
                break
            given, answers = dict(answers[: len(asked)]), answers[len(asked) :]
            taken = [next(o for o in c.options if option_id(o) == given[c.seat]) for c in asked]
            event = _next_question(flow, taken[0] if isinstance(event, Choice) else taken)
        dice = Rng.seeded(self._seed, world)
        state.rng.state, state.rng.loaded = Rng.seeded(dice.state, 1).state, []
        mine_first = sorted(asked, key=lambda choice: choice.seat != self.seat)
        self.expertise.redeal(state, self.cards, mine_first, dice)
        return state, flow, event, dice


def _next_question(flow: Flow, reply: object) -> Any:
    """The next `Choice` or `Together`, or None when the flow ends."""
    try:
        event = flow.send(reply)
        while type(event) is Step:
            event = next(flow)
    except StopIteration:
        return None
    return event
