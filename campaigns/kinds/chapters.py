"""Chapters that objectives open, ending in a race for wins."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from campaigns.entries import (
    AddObjective,
    EditObjective,
    Entry,
    EntryError,
    Game,
    OpenAll,
    SealedError,
    SetObjectives,
    Skip,
    Tick,
)
from campaigns.kinds import objective_lists
from campaigns.kinds.base import Fixture, Player, Standing, Tracker
from cardsite.text import counted
from games.campaigns import Chapters

MOST_OBJECTIVES = 20  # in one chapter


@dataclass
class Goal:
    id: str
    chapter: int
    text: str
    source: str  # "publisher", "ours" or "group"
    feat: str = ""
    rule: str = ""
    done: str | None = None  # the date


class Underway(NamedTuple):
    """A game that isn't recorded yet, to judge by a tick that has finished its chapter."""

    chapter: int
    date: datetime.date


class ChaptersTracker(Tracker[Chapters]):
    kinds = (
        *("game", "objective", "add-objective", "edit-objective", "set-objectives"),
        *("skip", "open-all"),
        *Tracker.kinds,
    )

    def begin(self) -> None:
        self.current, self.last = 1, len(self.definition.chapters)
        self.goals = {
            o.id: Goal(o.id, number, o.text, "ours" if o.ours else "publisher", o.feat, o.rule)
            for number, chapter in enumerate(self.definition.chapters, 1)
            for o in chapter.objectives
        }
        self.games = Counter[int]()
        self.wins = Counter[Player]()
        self.race = range(1, self.definition.wins + 1)
        self.champion: Player | None = None
        self.underway: Underway | None = None
        self._finished: set[int] = set()  # chapters that were done before their objectives changed
        self._ticked_early: set[str] = set()
        self._texts = {goal.id: goal.text for goal in self.goals.values()}  # removed ones too

    def open_goals(self) -> list[Goal]:
        return [goal for goal in self.goals.values() if goal.chapter <= self.current]

    def goal(self, goal_id: str) -> Goal:
        goal = self.goals.get(goal_id)
        # One answer for both cases, so that guessing reveals nothing of a sealed chapter.
        if goal is None or goal.chapter > self.current:
            message = "That objective is in no chapter that is open at this point."
            raise SealedError(message, self.current) if goal else EntryError(message)
        return goal

    def _goals_of(self, chapter: int) -> list[Goal]:
        return [goal for goal in self.goals.values() if goal.chapter == chapter]

    def settle(self, entry: Entry) -> Entry:
        if isinstance(entry, Game | Skip | AddObjective | SetObjectives):
            entry = replace(entry, chapter=entry.chapter or self.current)
        if isinstance(entry, AddObjective):
            entry = replace(entry, objective=entry.objective or objective_lists.new_id())
        if isinstance(entry, SetObjectives):
            entry = objective_lists.settled(entry, self._wording(entry.chapter))
        return entry

    def settle_correction(self, old: Entry, new: Entry) -> Entry:
        if isinstance(old, SetObjectives) and isinstance(new, SetObjectives):
            return objective_lists.corrected(old, new, self._wording(new.chapter))
        return self.settle(new)

    def _wording(self, chapter: int) -> dict[str, str]:
        return {goal.id: goal.text for goal in self._goals_of(chapter)}

    def describe(self, entry: Entry) -> str:
        self._texts |= objective_lists.unseen(entry, self._texts)
        match entry:
            case Game():
                who = f"{entry.winner} won" if entry.winner else "Nobody won"
                texts = [self._text(each) for each in entry.objectives]
                met = f". Met: {'; '.join(texts)}" if texts else ""
                return f"{who} a Chapter {entry.chapter} game{met}"
            case Tick():
                return f"Met: {self._text(entry.objective)}"
            case AddObjective():
                return f"New objective for Chapter {entry.chapter}: {entry.text}"
            case EditObjective():
                now = f"became “{entry.text}”" if entry.text else "was removed"
                return f"The objective “{self._text(entry.objective)}” {now}"
            case SetObjectives():
                texts = [text.rstrip(".") for text in entry.texts]
                return f"The objectives of Chapter {entry.chapter}: {'; '.join(texts)}"
            case Skip():
                return f"Skipped the objectives of Chapter {entry.chapter}"
            case OpenAll():
                return "Opened every chapter"
        return super().describe(entry)

    def _text(self, goal_id: str) -> str:
        """Even if it is sealed again: the group saw it when they wrote the entry."""
        return self._texts.get(goal_id, "an objective that is gone").rstrip(".")

    def apply(self, entry: Entry) -> str:
        before = self.current
        match entry:
            case Game():
                if self._play(entry):
                    return f"{entry.winner} completes the {self.definition.name}"
            case Tick():
                self._tick(self.goal(entry.objective), entry.date)
            case AddObjective():
                self._add(entry)
            case EditObjective():
                self._edit(self.goal(entry.objective), entry.text)
            case SetObjectives():
                self._set(entry)
            case Skip() | OpenAll():
                self._move_on(entry)
            case _:
                return super().apply(entry)
        milestone = self._open_next(before)
        if milestone or isinstance(entry, Game):
            self.underway = Underway(before, entry.date) if isinstance(entry, Tick) else None
        return milestone

    def anticipate(self, entry: Entry) -> str:
        met = entry.objectives if isinstance(entry, Game) else (getattr(entry, "objective", ""),)
        for goal in self._goals_of(self.current):
            if goal.id in met and not goal.done:
                goal.done = entry.date.isoformat()
                if isinstance(entry, Tick):
                    self._ticked_early.add(goal.id)
        return self._open_next(self.current)

    def _open_next(self, before: int) -> str:
        while self.current < self.last and self._is_complete(self.current):
            self.current += 1
        return f"Chapter {self.current} opens" if self.current > before else ""

    def _tick(self, goal: Goal, date: datetime.date) -> None:
        if goal.done and goal.id not in self._ticked_early:
            raise EntryError("That objective is already ticked.")
        self._ticked_early.discard(goal.id)
        goal.done = date.isoformat()

    def _is_complete(self, chapter: int) -> bool:
        """A chapter with no objectives takes one game."""
        goals = self._goals_of(chapter)
        return all(goal.done for goal in goals) if goals else self.games[chapter] > 0

    def _require_open(self, chapter: int) -> None:
        if not 1 <= chapter <= self.current:
            raise SealedError(f"Chapter {chapter} isn't open at this point.", self.current)

    def _play(self, game: Game) -> bool:
        """Whether this game wins the race."""
        if self.champion:
            raise EntryError(f"{self.champion.name} has already won the {self.definition.name}.")
        self._require_open(game.chapter)
        winner = self.player(game.winner) if game.winner else None
        for goal in [self.goal(each) for each in game.objectives]:
            goal.done = goal.done or game.date.isoformat()
        self.games[game.chapter] += 1
        if winner and game.chapter == self.last:
            self.wins[winner] += 1
            if self.wins[winner] >= self.definition.wins:
                self.champion = winner
        return self.champion is not None

    def _add(self, entry: AddObjective) -> None:
        self._require_open(entry.chapter)
        if not entry.objective or entry.objective in self.goals:
            raise EntryError("Leave out the new objective's id, or give another.")
        if len(self._goals_of(entry.chapter)) >= MOST_OBJECTIVES:
            raise EntryError(f"A chapter has at most {MOST_OBJECTIVES} objectives.")
        self._keep_finished(entry.chapter)
        self.goals[entry.objective] = Goal(entry.objective, entry.chapter, entry.text, "group")

    def _edit(self, goal: Goal, text: str) -> None:
        if goal.source == "publisher":
            raise EntryError("That objective is the publisher's, so it can't be edited.")
        self._keep_finished(goal.chapter)
        if text:
            self._reword(goal, text)
        else:
            del self.goals[goal.id]

    def _reword(self, goal: Goal, text: str) -> None:
        if text != goal.text:
            # The engine can't know what the new words ask for.
            goal.text, goal.source, goal.feat, goal.rule = text, "group", "", ""
            self._texts[goal.id] = text

    def _set(self, entry: SetObjectives) -> None:
        self._require_open(entry.chapter)
        if not (1 <= len(entry.texts) <= MOST_OBJECTIVES and all(entry.texts)):
            raise EntryError(f"List 1 to {MOST_OBJECTIVES} objectives.")
        others = {key: goal for key, goal in self.goals.items() if goal.chapter != entry.chapter}
        if not len(entry.texts) == len(entry.ids) == len(set(entry.ids) - others.keys()):
            raise EntryError("Leave out the objectives' ids, or give each its own.")
        self._keep_finished(entry.chapter)
        for key, text in zip(entry.ids, entry.texts, strict=True):
            others[key] = self.goals.get(key) or Goal(key, entry.chapter, text, "group")
            self._reword(others[key], text)
        self.goals = others

    def _keep_finished(self, chapter: int) -> None:
        if chapter < self.current and self._is_complete(chapter):
            self._finished.add(chapter)

    def _move_on(self, entry: Skip | OpenAll) -> None:
        if self.current == self.last:
            raise EntryError("Every chapter is already open.")
        if isinstance(entry, Skip) and entry.chapter != self.current:
            message = f"The group is in Chapter {self.current} at this point."
            is_ahead = entry.chapter > self.current
            raise SealedError(message, self.current) if is_ahead else EntryError(message)
        self.current = self.current + 1 if isinstance(entry, Skip) else self.last

    def standing(self) -> Standing:
        chapter, wins = self.definition.chapters[self.current - 1], self.definition.wins
        if self.champion:
            won = f"{self.champion.name} won the {self.definition.name}"
            return Standing(won, "Every chapter is open: mix what you like.", 100, True)
        if self.current == self.last:
            share = max(self.wins.values(), default=0) / wins
            task = f"The first player to win {counted(wins, 'game')} in this chapter wins it all."
        else:
            goals = self._goals_of(self.current)
            left = sum(not goal.done for goal in goals)
            share = 1 - left / len(goals) if goals else 0
            task = f"Meet {counted(left, 'objective')}" if goals else "Play a game"
            task += f" to open Chapter {self.current + 1}."
        percent = int(100 * (self.current - 1 + share) / self.last)
        return Standing(f"Chapter {self.current}: {chapter.name}", task, percent, False)

    def details(self) -> dict[str, Any]:
        return {
            "chapter": self.current,
            "chapters": [self._chapter(number) for number in range(1, self.last + 1)],
            "wins": {player.name: self.wins[player] for player in self.players},
            "wins_needed": self.definition.wins,
            "winner": self.champion.name if self.champion else None,
        }

    def _chapter(self, number: int) -> dict[str, Any]:
        if number > self.current:
            return {"number": number, "status": "sealed"}
        chapter = self.definition.chapters[number - 1]
        if number == self.current:
            status = "done" if self.champion else "current"
        else:
            status = "done" if number in self._finished or self._is_complete(number) else "skipped"
        shown = ("id", "text", "source", "rule", "done")
        goals = self._goals_of(number)
        return {
            "number": number,
            "status": status,
            **{f: getattr(chapter, f) for f in ("name", "adds", "icon", "colour", "rule")},
            "side_quest": chapter.side_quest or None,
            "games": self.games[number],
            "met": sum(bool(goal.done) for goal in goals),
            "objectives": [{name: getattr(goal, name) for name in shown} for goal in goals],
        }

    def fixture(self, choice: Sequence[str]) -> Fixture:
        plays = self.definition.chapters[self.current - 1].play
        draft = {} if self.champion else {"kind": "game", "chapter": self.current}
        return Fixture(f"Chapter {self.current}", plays, self.names, draft)

    def outcome(self, winners: Sequence[str], feats: set[str]) -> dict[str, Any]:
        met = [goal.id for goal in self.open_goals() if goal.feat in feats and not goal.done]
        winner = winners[0] if len(winners) == 1 and winners[0] in self.names else ""
        return {"winner": winner, "objectives": met}
