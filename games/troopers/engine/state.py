"""A mission in progress, as plain data. Piles hold card codes, with the top card last."""

from typing import Literal

from msgspec import Struct

from games.engine.base import BaseState

PLAYER = 0
Stage = Literal["squad", "hand", "era", "draw", "action", "play", "local", "timeline", "end"]
Bonus = tuple[str, int]  # the code of the card that gives it, and how much


class Unit(Struct):
    """A card in play. It gets a new `id` each time that it enters."""

    id: int
    code: str
    local: bool = False  # it came from the Local Deck
    damage: int = 0
    exhausted: bool = False
    fresh: bool = False  # an Event that this round's Timeline brought
    charges: list[Bonus] = []  # to its attack, until the round ends
    attached: list["Unit"] = []


Row = list[Unit | None]  # None is a gap, and a row never ends in one


class Table(Struct):
    """All that the player may see."""

    tokens: int = 0
    stealth_tokens: int = 0
    hand: list[str] = []
    discard: list[str] = []
    home: list[str] = []  # defeated Troopers
    deployed: list[Unit] = []
    troopers: Row = []
    locals: Row = []
    events: list[Unit] = []
    boosts: list[Bonus] = []  # to the next Attack or Stealth action
    timeline: list[str] = []  # "" where the chosen card was
    local_discard: list[str] = []
    locations: list[str] = []
    missions: list[str] = []
    era_face: str = ""  # what the dice show
    slot: int = 0


class State(BaseState, kw_only=True):
    table: Table
    deck: list[str]
    local_deck: list[str]
    stage: Stage = "squad"  # what the next top-level action is
    plays: int = 0  # in this Action Phase
    entered: int = 0

    def new_unit(self, code: str, local: bool = False) -> Unit:
        self.entered += 1
        return Unit(self.entered, code, local)
