"""Missions won in order, with one deck that changes on the way."""

import re
from bisect import insort
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from campaigns.entries import Attempt, DeckChange, Entry, EntryError, OwnMission
from campaigns.kinds import decks
from campaigns.kinds.base import Fixture, Standing, Tracker
from cardsite.text import counted
from games.campaigns import Mission, Missions

MOST_MISSIONS = 200


def _order(number: str) -> tuple[list[int], str]:
    """1.2 comes before 1.2a, and both before 1.10."""
    return [int(part) for part in re.findall("[0-9]+", number)], number


@dataclass
class Stop:
    mission: Mission
    is_own: bool = False
    attempts: list[str] = field(default_factory=list)  # "won" or "lost"
    is_won: bool = False
    reward_waits: bool = False  # it was won, and the deck left as it was


class MissionsTracker(Tracker[Missions]):
    kinds = ("attempt", "mission", "deck-change", *Tracker.kinds)

    def begin(self) -> None:
        self.stops = [Stop(mission) for mission in self.definition.missions]
        self.stops.sort(key=lambda stop: _order(stop.mission.number))
        self.by_number = {stop.mission.number: stop for stop in self.stops}
        self.deck = Counter(self.definition.starting_deck)

    @property
    def bookmark(self) -> Stop | None:
        return next((stop for stop in self.stops if not stop.is_won), None)

    def open_stops(self) -> list[Stop]:
        bookmark = self.bookmark
        return [stop for stop in self.stops if stop.is_won or stop is bookmark]

    def open_stop(self, number: str) -> Stop:
        stop = self.by_number.get(number)
        if stop is None:
            raise EntryError(f"There is no Mission {number} at this point.")
        bookmark = None if stop.is_won else self.bookmark
        if bookmark and bookmark is not stop:
            raise EntryError(f"Mission {bookmark.mission.number} has to be won before {number}.")
        return stop

    def _default_number(self) -> str:
        return (self.bookmark or self.stops[-1]).mission.number

    def settle(self, entry: Entry) -> Entry:
        match entry:
            case Attempt():
                return replace(entry, mission=entry.mission or self._default_number())
            case DeckChange():
                return decks.settled(self.game, self.deck, entry)
        return entry

    def describe(self, entry: Entry) -> str:
        match entry:
            case Attempt():
                stop = self.by_number.get(entry.mission)
                name = f": {stop.mission.name}" if stop else ""
                return (
                    f"{'Won' if entry.result == 'won' else 'Failed'} Mission {entry.mission}{name}"
                )
            case OwnMission():
                return f"Added Mission {entry.number}: {entry.name}"
            case DeckChange():
                change = decks.worded(self.game, entry.add, entry.remove)
                return f"{self.definition.deck_name}: {change}"
        return super().describe(entry)

    def apply(self, entry: Entry) -> str:
        match entry:
            case Attempt():
                return self._attempt(self.open_stop(entry.mission), entry)
            case OwnMission():
                self._add(entry)
            case DeckChange():
                self.deck = decks.changed(self.game, self.deck, entry)
            case _:
                return super().apply(entry)
        return ""

    def _attempt(self, stop: Stop, attempt: Attempt) -> str:
        stop.attempts.append(attempt.result)
        if attempt.result == "lost" or stop.is_won:
            return ""
        stop.is_won, stop.reward_waits = True, attempt.reward is False
        if not stop.reward_waits:
            self.deck = self.deck - Counter(stop.mission.remove) + Counter(stop.mission.add)
        if following := self.bookmark:
            return f"The {self.definition.bookmark} moves to {following.mission.number}"
        return "Every mission is won"

    def _add(self, entry: OwnMission) -> None:
        old = self.by_number.get(entry.number)
        if old and not old.mission.ours:
            raise EntryError(f"There is already a Mission {entry.number}.")
        if not old and len(self.stops) >= MOST_MISSIONS:
            raise EntryError(f"A campaign has at most {MOST_MISSIONS} missions.")
        if old:
            self.stops.remove(old)
        steps = tuple(filter(None, entry.checklist))
        mission = Mission(
            entry.number, entry.name, entry.era, entry.objective, entry.failure, steps
        )
        stop = self.by_number[entry.number] = Stop(mission, is_own=True)
        if old and entry.keeps_attempts:
            stop.attempts, stop.is_won = old.attempts, old.is_won
        insort(self.stops, stop, key=lambda each: _order(each.mission.number))

    def standing(self) -> Standing:
        stop = self.bookmark
        if stop is None:
            more = f"Add the next mission of your {self.definition.book} to go on."
            return Standing(f"All {counted(len(self.stops), 'mission')} won", more, 100, True)
        percent = 100 * sum(each.is_won for each in self.stops) // len(self.stops)
        task = stop.mission.objective or f"Set it up as your {self.definition.book} says."
        return Standing(f"Mission {stop.mission.number}: {stop.mission.name}", task, percent, False)

    def details(self) -> dict[str, Any]:
        bookmark, missions = self.bookmark, []
        era = self.definition.missions[0].era
        for stop in self.stops:
            era = stop.mission.era or era
            status = "done" if stop.is_won else "current" if stop is bookmark else "ahead"
            missions.append(self._mission(stop) | {"era": era, "status": status})
        eras = groupby(missions, lambda each: each["era"])
        return {
            "save_point": bookmark.mission.number if bookmark else None,
            "eras": [{"name": name, "missions": list(each)} for name, each in eras],
            "deck": decks.presented(self.game, self.deck, self.definition.starting_deck),
        }

    def _mission(self, stop: Stop) -> dict[str, Any]:
        mission, reward = stop.mission, self.reward(stop)
        shown = ("number", "name", "objective", "failure", "checklist", "rule")
        return {
            **{name: getattr(mission, name) for name in shown},
            "source": "group" if stop.is_own else "ours" if mission.ours else "publisher",
            "attempts": stop.attempts,
            "reward": reward,
            "playable": mission.play is not None,
            **({"reward_waits": True} if reward and stop.reward_waits else {}),
        }

    def reward(self, stop: Stop) -> str:
        return decks.worded(self.game, stop.mission.add, stop.mission.remove)

    def fixture(self, choice: Sequence[str]) -> Fixture:
        mission = self.open_stop(choice[0] if choice else self._default_number()).mission
        return Fixture(
            f"Mission {mission.number}",
            [mission.play] if mission.play else [],
            self.names[:1],
            {"kind": "attempt", "mission": mission.number},
            [self.deck],
        )

    def outcome(self, winners: Sequence[str], feats: set[str]) -> dict[str, Any]:
        return {"result": "won" if winners else "lost"}
