"""The vocabulary in which cards are defined, and the practice set in `cards/`."""

from functools import cache
from pathlib import Path
from typing import Literal

from games.data import read_cards
from games.spec import Data

AGENTS = ("agent", "agent-plus", "pawn")
ALIGNED = ("movement", "policy")
STRENGTHS = {
    "leader": "legitimacy",
    "institution": "stability",
    **dict.fromkeys(AGENTS, "influence"),
}
TYPES = (*STRENGTHS, *ALIGNED, "event")

Verb = Literal[
    "mint",
    "burn",
    "take",
    "steal",
    "draw",
    "decktrim",
    "recover",
    "cancel",
    "repeal",
    "weaken",
    "suppress",
    "restore",
    "unsuppress",
]
HOSTILE = ("weaken", "suppress")  # these reach opposing units; the other verbs reach your own


class Effect(Data, frozen=True, omit_defaults=True):
    """`on` picks a unit, or with `every` all of a kind. An aligned card's "this" is its host."""

    do: Verb
    amount: int = 1
    on: Literal["this", "leader", "agent", "institution", "unit"] | None = None
    every: bool = False


class Ability(Data, frozen=True):
    cost: int
    effects: tuple[Effect, ...]


class Aura(Data, frozen=True):
    """Extra strength for its controller's cards, while this one is in play."""

    to: Literal["adjacent", "pawns", "agents", "institutions"]
    amount: int


class Card(Data, frozen=True, omit_defaults=True):
    """An Agent+ has its triggers only in the Leader Zone, and neighbours only in the Row."""

    code: str
    name: str
    type: str
    faction: str = "neutral"
    cost: int = 0
    strength: int = 0
    bonus: int = 0  # to the strength of the card that it is aligned to
    aura: Aura | None = None
    on_play: tuple[Effect, ...] = ()
    start_of_turn: tuple[Effect, ...] = ()
    end_of_turn: tuple[Effect, ...] = ()
    ability: Ability | None = None
    unread: bool = False  # a user's card, which plays by its type and numbers alone

    @property
    def effects(self) -> tuple[Effect, ...]:
        activated = self.ability.effects if self.ability else ()
        return (*self.on_play, *self.start_of_turn, *self.end_of_turn, *activated)

    @property
    def only_answers(self) -> bool:
        return any(effect.do == "cancel" for effect in self.on_play)


@cache
def practice_set() -> dict[str, Card]:
    return {card.code: card for card in read_cards(Path(__file__).parent, Card)}
