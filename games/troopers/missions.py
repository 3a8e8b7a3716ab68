"""The missions, their eras and their dice, from `missions.toml`."""

from collections import Counter
from functools import cache
from typing import Literal

from games import registry
from games.data import read_toml
from games.spec import Data
from games.troopers.definitions import FOLDER, Effect, definitions


class Die(Data, frozen=True):
    name: str
    faces: tuple[str, ...]  # "+2", "blank", "-1" or "X"
    ours: bool = False


class Era(Data, frozen=True):
    name: str
    die: str


class Goal(Data, frozen=True):
    """`search` and `sneak` gather Stealth tokens on the mission card; `stun` defeats a Local."""

    kind: Literal["search", "sneak", "stun"]
    card: str
    tokens: int = 0
    local: str = ""


class Start(Data, frozen=True):
    troopers: tuple[str, ...]
    locals: tuple[str, ...]
    tokens: int
    draw: int = 6
    discard: int = 2


class Rules(Data, frozen=True):
    """The defaults are the rulebook's. What a mission gives here overrides them."""

    round_limit: int
    defeats: int = 3
    hand_size: int = 4
    reroll_cost: int = 1
    local_phase: tuple[Effect, ...] = ()
    end_of_round: tuple[Effect, ...] = ()


class Reward(Data, frozen=True):
    """How a win changes the Trooper Deck."""

    add: dict[str, int] = {}
    remove: dict[str, int] = {}


class Mission(Data, frozen=True):
    number: str
    name: str
    era: str
    mode: str
    rule: str
    practice: bool
    trooper_format: str
    local_format: str  # also the slug of its ready Local Deck
    local_cards: tuple[str, ...]
    story: str
    objective: str
    failure: str
    special_rules: tuple[str, ...]
    checklist: tuple[str, ...]
    note: str  # what is ours
    goal: Goal
    start: Start
    rules: Rules
    reward: Reward = Reward()

    @property
    def title(self) -> str:
        return f"Mission {self.number}: {self.name}"


class MissionBook(Data, frozen=True):
    starting_deck: str
    dice: dict[str, Die]
    eras: dict[str, Era]
    missions: tuple[Mission, ...]

    def die(self, mission: Mission) -> Die:
        return self.dice[self.eras[mission.era].die]

    def by_mode(self, mode: str) -> Mission:
        return next(mission for mission in self.missions if mission.mode == mode)


@cache
def mission_book() -> MissionBook:
    return read_toml(FOLDER / "missions.toml", MissionBook)


def local_deck(mission: Mission) -> dict[str, int]:
    """Every copy of each card that the mission lists."""
    return {code: definitions()[code].copies for code in mission.local_cards}


def trooper_deck(mission: Mission) -> dict[str, int]:
    """The starting deck, with the changes ordered by the missions before this one."""
    book = mission_book()
    ready = {deck.slug: deck for deck in registry.ready_decks(FOLDER.name)}
    deck = Counter(ready[book.starting_deck].cards)
    for won in book.missions[: book.missions.index(mission)]:
        deck = deck - Counter(won.reward.remove) + Counter(won.reward.add)
    return dict(deck)
