"""The shape of a game's `campaigns/*.toml`. Its `kind` says which of four sorts a campaign is."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, cast

from msgspec import Meta

from games.data import DataError, decode_toml
from games.spec import Data

Id = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9-]*\Z", max_length=50)]
Count = Annotated[int, Meta(ge=1, le=99)]
Cards = dict[str, Count]  # by code
MISSION_NUMBER = r"^[0-9]{1,3}(\.[0-9]{1,3}){0,2}[a-z]?$"


class Play(Data, frozen=True):
    """The match that "Play this on the site" starts."""

    mode: str
    options: dict[str, bool | int | str] = {}


class Base(Data, frozen=True, kw_only=True, tag_field="kind"):
    name: str
    summary: str = ""
    icon: Id = "flag"
    rule: str = ""
    players: Count = 2  # how many it starts with, unless they are named
    most_players: Count = 6
    ours: str = ""  # what in it is ours rather than the maker's

    def cited_rules(self) -> Iterator[str]:
        parts = (self, *self.parts())
        for part in parts:
            names = (name for name in part.__struct_fields__ if name.endswith("rule"))
            yield from (getattr(part, name) for name in names)

    def parts(self) -> Iterable[Data]:
        return ()

    def faults(self) -> Iterator[str]:
        if self.players > self.most_players:
            yield "`players` is more than `most_players`"


class Objective(Data, frozen=True):
    id: Id
    text: str
    feat: str = ""  # the engine's id for it, in `Result.feats`
    ours: bool = False  # a group may edit these
    rule: str = ""


class Chapter(Data, frozen=True):
    name: str
    adds: str = ""
    icon: Id = "book"
    colour: Id = "slate"
    rule: str = ""
    objectives: tuple[Objective, ...] = ()
    side_quest: str = ""  # the slug of another campaign of the game
    play: tuple[Play, ...] = ()  # the first that seats the group is used


class Chapters(Base, frozen=True, kw_only=True, tag="chapters"):
    """Objectives open each chapter, and the last one is a race."""

    chapters: Annotated[tuple[Chapter, ...], Meta(min_length=1, max_length=99)]
    wins: Annotated[int, Meta(ge=1, le=10)] = 1  # in the last chapter
    sealed_rule: str = ""
    objectives_rule: str = ""
    skip_rule: str = ""
    win_rule: str = ""

    def parts(self) -> Iterable[Data]:
        return (*self.chapters, *(goal for each in self.chapters for goal in each.objectives))

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        yield from _repeated("objective", (o.id for c in self.chapters for o in c.objectives))


class Scene(Data, frozen=True):
    id: Id
    name: str
    boss: str
    story: str = ""
    won: str = ""  # the scene that follows; with none, the story ends
    lost: str = ""
    play: Play | None = None


class Difficulty(Data, frozen=True):
    id: Id
    name: str
    effect: str = ""
    options: dict[str, bool | int | str] = {}  # added to a scene's match


class Unlock(Data, frozen=True):
    name: str
    text: str = ""
    rule: str = ""
    play: tuple[Play, ...] = ()


class Story(Base, frozen=True, kw_only=True, tag="story"):
    """A team's battles, from a book that the players own or from `scenes`."""

    book: str = "book"
    leader: str = "Leader"
    leader_option: str = ""  # the match option that takes the leader's seat, from "1"
    difficulties: tuple[Difficulty, ...] = ()  # the first is the default
    scenes: tuple[Scene, ...] = ()  # the first is the start
    starting_deck: Cards = {}
    unlock: Unlock | None = None
    leader_rule: str = ""
    difficulty_rule: str = ""
    story_rule: str = ""
    scenes_rule: str = ""
    deck_rule: str = ""

    def parts(self) -> Iterable[Data]:
        return (self.unlock,) if self.unlock else ()

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        yield from _repeated("scene", (scene.id for scene in self.scenes))
        yield from _repeated("difficulty", (each.id for each in self.difficulties))
        known = {"", *(scene.id for scene in self.scenes)}
        for scene in self.scenes:
            for missing in {scene.won, scene.lost} - known:
                yield f"the scene {scene.id} leads to {missing}, which is no scene"


class Mission(Data, frozen=True):
    number: Annotated[str, Meta(pattern=MISSION_NUMBER)]
    name: str
    era: str
    objective: str = ""
    failure: str = ""
    checklist: tuple[str, ...] = ()
    add: Cards = {}  # what the first win does to the deck
    remove: Cards = {}
    ours: bool = False  # a player's own mission of this number takes its place
    rule: str = ""
    play: Play | None = None


class Missions(Base, frozen=True, kw_only=True, tag="missions"):
    """Missions won in the order of their numbers, with one deck that changes on the way."""

    missions: Annotated[tuple[Mission, ...], Meta(min_length=1, max_length=99)]
    book: str = "book"
    bookmark: str = "Bookmark"
    deck_name: str = "Deck"
    starting_deck: Cards = {}
    rewards_ours: bool = False  # so they are only offered after a game with real cards
    bookmark_rule: str = ""
    retry_rule: str = ""
    deck_rule: str = ""

    def parts(self) -> Iterable[Data]:
        return self.missions

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        yield from _repeated("mission", (mission.number for mission in self.missions))


class League(Base, frozen=True, kw_only=True, tag="league"):
    win: Annotated[int, Meta(ge=0, le=99)] = 3  # points
    draw: Annotated[int, Meta(ge=0, le=99)] = 1
    loss: Annotated[int, Meta(ge=0, le=99)] = 0


Definition = Chapters | Story | Missions | League

# Every game has this one, unless it brings a `league.toml`.
LEAGUE = League(
    name="League",
    summary="Players, their decks, results and standings, for as long as your season runs.",
    icon="crown",
    most_players=64,
    ours="The points and the tie-breaks are ours.",
)


def parse_campaigns(texts: Mapping[str, str], game: str) -> dict[str, Definition]:
    """A game's campaigns by slug, with the league last. Raises `DataError`."""
    campaigns = {slug: _parse(slug, text, game) for slug, text in sorted(texts.items())}
    campaigns["league"] = campaigns.pop("league", LEAGUE)
    for slug, each in campaigns.items():
        for chapter in each.chapters if isinstance(each, Chapters) else ():
            if chapter.side_quest and chapter.side_quest not in campaigns:
                raise DataError(
                    f"{game}/campaigns/{slug}.toml: the side quest {chapter.side_quest} "
                    "is no campaign of this game"
                )
    return campaigns


def _parse(slug: str, text: str, game: str) -> Definition:
    name = f"{game}/campaigns/{slug}.toml"
    if not re.fullmatch(r"[a-z0-9-]{1,50}", slug):
        raise DataError(f"{name}: name the file with up to 50 small letters, digits and hyphens")
    definition: Definition = decode_toml(text, cast(Any, Definition), name)
    for fault in definition.faults():
        raise DataError(f"{name}: {fault}")
    return definition


def _repeated(what: str, ids: Iterable[str]) -> Iterator[str]:
    return (f"the {what} {each} is given twice" for each, n in Counter(ids).items() if n > 1)
