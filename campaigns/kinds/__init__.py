"""The rules of each kind of campaign: how entries, in order, add up to progress."""

from collections.abc import Sequence
from typing import Any

from campaigns.kinds.base import Tracker
from campaigns.kinds.chapters import ChaptersTracker
from campaigns.kinds.league import LeagueTracker
from campaigns.kinds.missions import MissionsTracker
from campaigns.kinds.story import StoryTracker
from games.campaigns import Chapters, Definition, League, Missions, Story
from rules.library import GameContent

_TRACKERS: dict[type, type[Tracker[Any]]] = {
    Chapters: ChaptersTracker,
    Story: StoryTracker,
    Missions: MissionsTracker,
    League: LeagueTracker,
}


def new_tracker(game: GameContent, definition: Definition, players: Sequence[str]) -> Tracker[Any]:
    return _TRACKERS[type(definition)](game, definition, players)
