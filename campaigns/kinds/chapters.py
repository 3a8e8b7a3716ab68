"""Chapters that objectives open, ending in a race for wins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from campaigns.entries import (
    AddObjective,
    EditObjective,
    Entry,
    EntryError,
    Game,
    OpenAll,
    Skip,
    Tick,
)
from campaigns.kinds.base import Fixture, Player, Standing, Tracker
from cardsite.ids import new_id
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


class ChaptersTracker(Tracker[Chapters]):
    kinds = (
        *("game", "objective", "add-objective", "edit-objective", "skip", "open-all"),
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

    def open_goals(self) -> list[Goal]:
        return [goal for goal in self.goals.values() if goal.chapter <= self.current]

    def goal(self, goal_id: str) -> Goal:
        goal = self.goals.get(goal_id)
        # One answer for both cases, so that guessing reveals nothing of a sealed chapter.
        if goal is None or goal.chapter > self.current:
            raise EntryError("That objective is in no chapter that is open at this point.")
        return goal

    def _goals_of(self, chapter: int) -> list[Goal]:
        return [goal for goal in self.goals.values() if goal.chapter == chapter]

    def settle(self, entry: Entry) -> Entry:
        if isinstance(entry, Game | Skip | AddObjective):
            entry = replace(entry, chapter=entry.chapter or self.current)
        if isinstance(entry, AddObjective):
            entry = replace(entry, objective=entry.objective or f"own-{new_id()[:8]}")
        return entry

    def describe(self, entry: Entry) -> str:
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
            case Skip():
                return f"Skipped the objectives of Chapter {entry.chapter}"
            case OpenAll():
                return "Opened every chapter"
        return super().describe(entry)

    def _text(self, goal_id: str) -> str:
        goal = self.goals.get(goal_id)
        if goal is None or goal.chapter > self.current:
            return "an objective that isn't open"
        return goal.text.rstrip(".")

    def apply(self, entry: Entry) -> str:
        before = self.current
        match entry:
            case Game():
                if self._play(entry):
                    return f"{entry.winner} completes the {self.definition.name}"
            case Tick():
                goal = self.goal(entry.objective)
                if goal.done:
                    raise EntryError("That objective is already ticked.")
                goal.done = entry.date.isoformat()
            case AddObjective():
                self._add(entry)
            case EditObjective():
                self._edit(self.goal(entry.objective), entry.text)
            case Skip() | OpenAll():
                self._move_on(entry)
            case _:
                return super().apply(entry)
        while self.current < self.last and self._is_complete(self.current):
            self.current += 1
        return f"Chapter {self.current} opens" if self.current > before else ""

    def _is_complete(self, chapter: int) -> bool:
        """A chapter with no objectives takes one game."""
        goals = self._goals_of(chapter)
        return all(goal.done for goal in goals) if goals else self.games[chapter] > 0

    def _require_open(self, chapter: int) -> None:
        if not 1 <= chapter <= self.current:
            raise EntryError(f"Chapter {chapter} isn't open at this point.")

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
        self.goals[entry.objective] = Goal(entry.objective, entry.chapter, entry.text, "group")

    def _edit(self, goal: Goal, text: str) -> None:
        if goal.source == "publisher":
            raise EntryError("That objective is the publisher's, so it can't be edited.")
        if not text:
            del self.goals[goal.id]
        elif text != goal.text:
            # The engine can't know what the new words ask for.
            goal.text, goal.source, goal.feat, goal.rule = text, "group", "", ""

    def _move_on(self, entry: Skip | OpenAll) -> None:
        if self.current == self.last:
            raise EntryError("Every chapter is already open.")
        if isinstance(entry, Skip) and entry.chapter != self.current:
            raise EntryError(f"The group is in Chapter {self.current} at this point.")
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
            status = "done" if self._is_complete(number) else "skipped"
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
