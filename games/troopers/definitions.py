"""What a card does, in the game's vocabulary, and the bundled cards."""

from functools import cache
from pathlib import Path
from typing import Literal

from games.data import read_cards
from games.spec import Data

FOLDER = Path(__file__).parent
OPPONENTS = ("local", "enemy")

Kind = Literal[
    "trooper", "attachment", "event", "time-token", "local", "enemy", "location", "mission"
]
Verb = Literal[
    "gain",
    "lose",
    "draw",
    "search",
    "boost",
    "charge",
    "heal",
    "damage",
    "ready",
    "exhaust",
    "withdraw",
    "advance",
    "beside",
    "setback",
    "redeal",
    "wake",
    "travel",
]
# The player picks one of a singular target. On an Attachment, "self" is its bearer.
Target = Literal[
    "self",
    "trooper",
    "other_trooper",
    "nearby_trooper",
    "nearby_troopers",
    "fighter",
    "fighters",
    "local",
    "locals",
]
GROUPS = ("nearby_troopers", "fighters", "locals")


class Effect(Data, frozen=True, omit_defaults=True):
    do: Verb
    amount: int = 1
    target: Target | None = None
    if_outnumbered: bool = False


class Modifier(Data, frozen=True, omit_defaults=True):
    """A change that holds while its card is in play. `hand` and `cost` are the player's own."""

    stat: Literal["attack", "defence", "stealth", "hand", "cost"]
    amount: int
    to: Literal["bearer", "comrades", "troopers", "locals", "player"] = "player"


class Definition(Data, frozen=True, omit_defaults=True):
    code: str
    name: str
    type: Kind
    cost: int | None = None
    stats: dict[str, int] = {}
    classes: tuple[str, ...] = ()
    copies: int = 1  # of a Local card, behind its divider

    source: Literal["ours", "named", "described"] = "ours"  # how much the rulebook says of it
    known: tuple[str, ...] = ()  # the values that the rulebook gives
    caveat: str = ""  # what won't run, on a card that is not bundled

    trait: str = ""  # the name of its ability
    played: tuple[Effect, ...] = ()
    action: tuple[Effect, ...] = ()  # by exhausting this card
    turn: tuple[Effect, ...] = ()  # a Local does this instead of attacking
    end_of_round: tuple[Effect, ...] = ()
    lasting: tuple[Modifier, ...] = ()

    immediately: bool = False
    price: int = 0  # an Immediately card with a price may be discarded instead
    attach_to: str = ""  # a class; without one, an Attachment fits anyone
    spent: Literal["never", "at_once", "after_attack"] = "never"
    protected: bool = False
    retaliate: int = 0

    @property
    def health(self) -> int:
        return max(1, self.stats.get("health", 1))

    def fits(self, bearer: "Definition") -> bool:
        return not self.attach_to or self.attach_to in bearer.classes


@cache
def definitions_in(name: str) -> tuple[Definition, ...]:
    return tuple(read_cards(FOLDER, Definition, name))


@cache
def definitions() -> dict[str, Definition]:
    return {card.code: card for name in ("troopers", "egypt") for card in definitions_in(name)}
