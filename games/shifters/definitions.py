"""The vocabulary in which cards are defined, and the practice set in `cards/`."""

from functools import cache
from pathlib import Path
from typing import Literal

from games.data import read_cards
from games.spec import Data

ERAS = ("Pre-historic", "Medieval", "Renaissance", "Victorian", "Modern", "Present", "Future")
REGIONS = ("North America", "South America", "Europe", "Africa", "Asia", "Oceania")
ATTRIBUTES = ("knowledge", "honor", "stealth")

Attribute = Literal["knowledge", "honor", "stealth"]
Action = Literal["confrontation", "alteration", "completion", "reaction"]


class Place(Data, frozen=True, omit_defaults=True):
    """Picks Locations. "yours" means that the top alteration is this player's."""

    era: str = ""
    region: str = ""
    location: str = ""  # the code of an unaltered Location
    version: Literal["any", "unaltered", "altered", "yours"] = "any"

    def covers(self, location: "Card") -> bool:
        """Whether a Location is in the right place and time, whatever its version."""
        return (
            self.era in ("", location.era)
            and self.region in ("", location.region)
            and self.location in ("", location.code)
        )


class Task(Data, frozen=True, omit_defaults=True):
    """What must be at one Location: at the moment of revealing, or for `turns` Markers steps."""

    at: Place = Place()
    shifter: bool = False
    personnel: int = 0
    objects: int = 0
    attribute: Attribute | None = None
    amount: int = 0
    turns: int = 0


class Objective(Data, frozen=True, omit_defaults=True):
    """What the Completion Area must hold. Copies of a Shift count once."""

    shifts: int = 0
    kind: str = ""
    of_kind: int = 0
    eras: int = 0
    particles: int = 0


class Boost(Data, frozen=True, omit_defaults=True):
    """A continuous effect. Attributes and markers apply where the card is."""

    knowledge: int = 0
    honor: int = 0
    stealth: int = 0
    shifting: int = 0
    markers: int = 0


class Effect(Data, frozen=True, omit_defaults=True):
    do: Literal[
        "draw", "gain", "recover", "lose_time", "drain", "restore", "find", "cancel", "defend"
    ]
    amount: int = 1


class LocationText(Data, frozen=True, omit_defaults=True):
    boost: Boost = Boost()
    each_turn: tuple[Effect, ...] = ()


class Contest(Data, frozen=True, omit_defaults=True):
    attribute: Attribute
    target: Literal["personnel", "object", "shifter", "character"]
    outcome: Literal["eliminate", "send", "unmark"]
    reach: Literal["location", "era", "region"] = "location"


class Card(Data, frozen=True, omit_defaults=True):
    code: str
    name: str
    type: str
    faction: str = "neutral"
    cost: int = 0
    knowledge: int = 0
    honor: int = 0
    stealth: int = 0
    shifting: int = 0
    particles: int = 0
    blips: int = 0
    about: str = ""
    from_rulebook: str = ""  # what the rulebook gives of this card
    unread: bool = False  # a user's card, which plays by its numbers alone

    era: str = ""
    region: str = ""
    country: str = ""
    alters: str = ""
    player: LocationText = LocationText()
    opposition: LocationText = LocationText()

    objective: Objective | None = None
    kind: str = ""
    task: Task | None = None
    native: Place | None = None
    contest: Contest | None = None
    answers: Action | None = None

    on_play: tuple[Effect, ...] = ()
    on_complete: tuple[Effect, ...] = ()
    boost: Boost = Boost()

    @property
    def price(self) -> int:
        """What it costs from the hand, where a Shifter is Support Personnel."""
        return self.shifting if self.type == "shifter" else self.cost

    @property
    def cut_number(self) -> int:
        return max(self.cost, self.knowledge, self.honor, self.stealth, self.shifting)


@cache
def practice_set() -> dict[str, Card]:
    return {card.code: card for card in read_cards(Path(__file__).parent, Card)}
