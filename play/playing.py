"""Moves a stored match on, or branches it. Engines run first; the write comes last."""

from cardsite import limits
from cardsite.text import listed
from games.engine.chunks import CHUNK_STEPS, Entry
from games.engine.events import Choice
from games.engine.run import NotOfferedError, Run
from play.history import History
from play.kits import PlayError, reporting_bugs
from play.models import (
    BOT,
    HUMAN,
    OPEN,
    PEOPLE,
    RANDOM,
    REFUSED,
    Match,
)
from play.stored import StaleError as StaleError
from play.stored import StoredMatch
from play.stored import wake_expert as wake_expert

# How far one request goes. Each of them also stops at a person's choice, and at the end.
STRIDES = ("step", "phase", "turn", "choice")
SEEK_STEPS = 1000  # read in one stride through steps already taken


def has_arrived(start: Entry, entry: Entry, until: str) -> bool:
    if until == "phase":
        return (entry.round, entry.phase) != (start.round, start.phase)
    if until == "turn":
        return (entry.round, entry.turn) != (start.round, start.turn)
    return until == "step" and entry.index > start.index


class Play(StoredMatch):
    """A stored match, and the moves that its user can make in it."""

    def open_choice(self) -> Choice | None:
        """The user's, where others may be choosing elsewhere. Quick bots keep nobody waiting."""
        choices = self.run.open_choices
        if self.match.is_live:
            own = self.seats_of(self.user_id)
            choices = [choice for choice in choices if choice.seat in own]
        return next(iter(choices), None)

    def check_under_way(self) -> None:
        if self.match.result is not None:
            raise PlayError("This match is over.")
        if self.match.live.gathering:
            raise PlayError("The match starts when its last seat is taken.")

    def advance(self, version: int, option: str | None = None, until: str = "step") -> None:
        """Answers the open choice if there is one, then steps. Raises `StaleError`, `PlayError`.

        With friends, play always runs on to the next choice.
        """
        while True:
            self._check_version(version)
            self.check_under_way()
            if stopped := self.stopped:
                raise stopped
            if option is not None:
                self.choose(option)
            elif choice := self.open_choice():
                raise PlayError(f"{self.match.names[choice.seat]} must choose: send an option.")
            elif self.run.open_choices:
                if self.match.has_friends:
                    raise self._out_of_turn()
                return self.remind_expert()
            self.go_on("choice" if self.match.has_friends else until)
            try:
                return self.save(self.match.version)
            except StaleError:
                if not self.match.is_live:
                    raise
                self._reload()  # another's sealed answer may have come first

    def _check_version(self, version: int) -> None:
        """A choice may be answered from any version in which it was already open."""
        match, own = self.match, self.seats_of(self.user_id)
        if version != match.version and not (
            match.live.asked_in <= version < match.version
            and len(own) == 1  # on a shared device, a repeated tap would answer for the next person
            and own[0] in match.live.waiting
        ):
            raise StaleError

    def _out_of_turn(self) -> PlayError:
        names = [self.match.names[choice.seat] for choice in self.run.open_choices]
        return PlayError(f"It isn't your turn: waiting for {listed(names)}.")

    def choose(self, option: str) -> None:
        choice = self.open_choice()
        if choice is None and self.run.open_choices:
            raise self._out_of_turn()
        if choice is None:
            raise PlayError("No choice is open, so no option is on offer.")
        if proposal := self.match.live.proposal:
            # Playing on says no, or withdraws one's own request.
            is_refusal = proposal.state == OPEN and proposal.seat != choice.seat
            proposal.state = REFUSED
            self.match.live.proposal = proposal if is_refusal else None
        try:
            self.answer(choice.seat, option)
        except NotOfferedError as error:
            raise PlayError(str(error)) from None
        self.let_bots_answer()

    def answer(self, seat: int, option: str) -> None:
        self.has_moved |= len(self.run.open_choices) == 1
        self.run.answer(seat, option)
        self.history.last.answers.append((seat, option))

    def take_step(self) -> None:
        self.has_moved = True
        frame = self.run.step()
        self.history.add(frame, self.run.position)

    def go_on(self, until: str) -> None:
        run, start = self.run, self.history.last
        for _ in range(min(limits.STEPS_A_REQUEST, limits.MATCH_STEPS - start.index)):
            if run.result or run.open_choices or has_arrived(start, self.history.last, until):
                return
            self.take_step()
            self.let_bots_answer()

    def let_bots_answer(self) -> None:
        run, at, quick = self.run, self.match.player_at, (BOT, RANDOM)
        while choice := next((c for c in run.open_choices if at(c.seat) in quick), None):
            self.answer(choice.seat, run.decide(choice, at(choice.seat), self.kit.setup.seed))

    def run_at(self, step: int) -> Run:
        """The game just after a step, before anyone answered. Raises `StoppedError`."""
        chunk = self.history.chunk_at(step)
        with reporting_bugs(f"match {self.match.pk} at step {step}"):
            run = self.kit.resume(chunk.position)
            for entry in chunk.entries[: step % CHUNK_STEPS]:
                for seat, option in entry.answers:
                    run.answer(seat, option)
                run.skip()
        return run

    def seek(self, step: int, until: str) -> int:
        """Where a stride from an earlier step lands, among the steps already taken."""
        start, last = self.history.entry(step), self.match.last_step
        humans = self.match.humans
        if until == "choice" and not humans:
            return last
        last = min(last, step + SEEK_STEPS)
        for entry in self.history.entries(step + 1, last):
            chose = until == "choice" and any(seat in humans for seat, _ in entry.answers)
            if chose or has_arrived(start, entry, until):
                return entry.index
        return last

    def check_step(self, step: int) -> None:
        if not 0 <= step <= self.match.last_step:
            raise PlayError(f"This match has steps 0 to {self.match.last_step}.")

    def branch(
        self, step: int, option: str | None = None, until: str = "step", seat: int | None = None
    ) -> "Play":
        """A new match that is this one up to a step. Raises `PlayError`.

        With a `seat`, the answers given after that step stand, up to the seat's first. A branch of
        a match with friends is the user's alone: bots take the other people's seats.
        """
        self.check_step(step)
        old = self.match
        if old.is_guarded:
            when = "never opens" if old.live.sealed else "opens only when it has ended"
            raise PlayError(f"A branch would show the others' cards, and this match {when}.")
        kept = ("owner_id", "game_id", "mode", "title", "players", "names", "guided")
        match = Match(
            **{field: getattr(old, field) for field in kept},
            back_label=old.back_label,
            back_path=old.back_path,
            branched_from=old.pk,
        )
        if old.has_friends:
            own = self.seats_of(self.user_id) if seat is None else [seat]
            match.players = [
                HUMAN if number in own else BOT if player in PEOPLE else player
                for number, player in enumerate(old.players)
            ]
            match.owner_id, match.back_label, match.back_path = self.user_id or old.owner_id, "", ""
        tail = self.history.chunk_at(step).until(step % CHUNK_STEPS + 1)
        history = History(match.pk, tail)
        earlier = old.chunks.filter(number__lt=step // CHUNK_STEPS).values_list("number", "data")
        history.unsaved = {number: bytes(data) for number, data in earlier}
        new = Play(match, self.kit, history)
        new.run = self.run_at(step)
        for who, answer in self.history.entry(step).answers if seat is not None else ():
            if who == seat:
                break
            new.answer(who, answer)
        new.let_bots_answer()
        if option is not None:
            new.choose(option)
            new.go_on(until)
        new.insert()
        return new
