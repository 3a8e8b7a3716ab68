"""Runs a game one step at a time, and saves and restores its position."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine.base import AnyEngine, BaseState, Result
from games.engine.board import Board, Frame
from games.engine.changes import FIRST_VERSION, read_state, shape_version
from games.engine.events import Choice, Event, Flow, Option, Step, Together, option_id, word
from games.engine.modes import Setup
from games.engine.rng import Rng

Answer = tuple[int, str]  # a seat and the id of the option that it took


class NotOfferedError(ValueError):
    """The answer is not among the options of an open choice."""


class Position(Struct):
    """A paused generator can't be saved, so a position is a checkpoint and what came after it."""

    checkpoint: bytes
    first_step: int = 0
    steps: int = 0  # taken since the checkpoint
    answers: list[Answer] = []
    earlier_answers: int = 0  # given before the checkpoint, if no step has told of the last one
    shape: int = FIRST_VERSION  # of the state in the checkpoint

    @classmethod
    def of(
        cls, engine: AnyEngine, state: BaseState, first_step: int = 0, earlier_answers: int = 0
    ) -> "Position":
        checkpoint = msgspec.msgpack.encode(state)
        return cls(checkpoint, first_step, 0, [], earlier_answers, shape_version(engine.changes))

    @property
    def answered(self) -> int:
        """Together with the count of steps, it is never the same at two choices."""
        return self.earlier_answers + len(self.answers)


class Offer(Struct, frozen=True):
    id: str
    label: str
    ref: str = ""
    to: tuple[str, ...] = ()
    card: str = ""


class Question(Struct, frozen=True):
    """An open choice in words."""

    seat: int
    prompt: str
    rule: str
    options: list[Offer]


class Run:
    """A game paused at its next event: either `open_choices` wait, or `step()` can be taken."""

    def __init__(
        self,
        engine: AnyEngine,
        cards: Any,
        names: Sequence[str],
        position: Position,
        rules_version: int | None = None,
    ) -> None:
        self.engine, self.cards, self.names = engine, cards, names
        self.state: BaseState = read_state(
            position.checkpoint, engine.state_type, engine.changes, position.shape, cards
        )
        if rules_version is not None:
            self.state.rules_version = rules_version
        self.position = replace(position, steps=0, answers=[])
        self._flow: Flow = engine.flow(self.state, cards)
        self._sealed: dict[int, Option] = {}
        self.untold: list[Answer] = []  # given since the last step or checkpoint
        self._event: Event | None = None
        if self.state.result is None:
            self._resume(None)
        for seat, answer in position.answers:
            while isinstance(self._event, Step):
                self.skip()
            self.answer(seat, answer)
        while self.steps < position.first_step + position.steps:
            self.skip()

    @classmethod
    def begin(cls, engine: AnyEngine, setup: Setup) -> "Run":
        cards = engine.compile(setup)
        return cls.at(engine, cards, setup.names, engine.start(setup, cards))

    @classmethod
    def at(cls, engine: AnyEngine, cards: Any, names: Sequence[str], state: BaseState) -> "Run":
        return cls(engine, cards, names, Position.of(engine, state))

    @property
    def steps(self) -> int:
        """How many steps have been taken."""
        return self.position.first_step + self.position.steps

    @property
    def result(self) -> Result | None:
        """Set once the last step has been taken."""
        return self.state.result if self._event is None else None

    @property
    def open_choices(self) -> list[Choice]:
        event = self._event
        if isinstance(event, Together):
            return [choice for choice in event.choices if choice.seat not in self._sealed]
        return [event] if isinstance(event, Choice) else []

    def board(self) -> Board:
        return self.engine.board(self.state, self.cards)

    def step(self) -> Frame:
        step, state = self._event, self.state
        if not isinstance(step, Step):
            raise NotOfferedError("The game is over." if step is None else "A choice is open.")
        frame = Frame(
            index=self.steps,
            round=state.round,
            turn=state.turn,
            phase=state.phase,
            seat=step.seat,
            text=word(step.text, step.seat, step.args, self.names),
            rule=step.rule,
            board=self.board(),
            secret=word(step.secret, step.seat, step.args, self.names),
        )
        self.skip()
        return frame

    def skip(self) -> None:
        """Takes the next step without making its frame."""
        if not isinstance(self._event, Step):
            raise NotOfferedError("No step is waiting.")
        self.position.steps += 1
        self.untold = []
        self._resume(None)

    def question(self, choice: Choice) -> Question:
        offers = []
        for option in choice.options:
            label = self.engine.label(self.state, self.cards, choice, option)
            text = label.text
            for seat, name in enumerate(self.names):
                text = text.replace(f"{{seat{seat}}}", name)
            offers.append(Offer(option_id(option), text, label.ref, label.to, label.card))
        prompt = word(choice.prompt, choice.seat, choice.args, self.names)
        return Question(choice.seat, prompt, choice.rule, offers)

    def answer(self, seat: int, answer: str) -> None:
        offered = (o for choice in self.open_choices if choice.seat == seat for o in choice.options)
        option = next((option for option in offered if option_id(option) == answer), None)
        if option is None:
            raise NotOfferedError("That option is not on offer.")
        self.position.answers.append((seat, answer))
        self.untold.append((seat, answer))
        event = self._event
        if not isinstance(event, Together):
            self._resume(option)
            return
        self._sealed[seat] = option
        if len(self._sealed) == len(event.choices):
            sealed, self._sealed = self._sealed, {}
            self._resume([sealed[choice.seat] for choice in event.choices])

    def decide(self, choice: Choice, player: str, seed: int) -> str:
        """What a "bot" or "random" player answers. Its dice are its own, so replays agree."""
        rng = Rng.seeded(seed, choice.seat, self.steps, self.position.answered)
        if player == "random":
            return option_id(rng.pick(choice.options))
        view = self.engine.observe(self.state, choice.seat)
        return option_id(self.engine.bot(view, self.cards, choice, rng))

    def _resume(self, reply: object) -> None:
        while True:
            try:
                self._event = self._flow.send(reply)
                return
            except StopIteration:
                earlier = 0 if isinstance(self._event, Step) else self.position.answered
                self.position = Position.of(self.engine, self.state, self.steps, earlier)
                self.untold = []
                if self.state.result is not None:
                    self._event = None
                    return
                self._flow, reply = self.engine.flow(self.state, self.cards), None
