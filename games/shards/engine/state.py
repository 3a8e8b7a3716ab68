"""A match as plain data. A card is its code, and the top of a pile is the end of its list."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from games.cards import CardFacts
from games.engine.base import BaseState
from games.engine.events import Who
from games.shards.definitions import MAX_HEALTH, UNLIMITED, Card, Effect, Kind

PLAY, ATTACK, END, NEMESIS, BOSS = "Play", "Attack", "End", "Nemesis", "Boss"
ROW_SIZE = 6
_WHO = tuple(map(Who, range(6)))
GAP = ""  # an empty place in the Center Row


Key = TypeVar("Key")


class Index(dict[Key, frozenset[str]]):
    """The codes of the cards that pass a test, worked out once for each key."""

    def __init__(self, defs: dict[str, Card], test: Callable[[Card, Key], bool]) -> None:
        self.defs, self.test = defs, test

    def __missing__(self, key: Key) -> frozenset[str]:
        self[key] = frozenset(code for code, card in self.defs.items() if self.test(card, key))
        return self[key]


class Rules(Struct, frozen=True, kw_only=True):
    """What a match's mode and options come to."""

    mode: str
    seats: int
    sets: tuple[str, ...]
    relics: bool
    destinies: bool
    relic_deal: str
    destiny_row: bool
    auction: bool
    shadow_champions: bool
    choose_masters: bool
    auto_shields: bool
    first: int | None
    eleventh: str  # "default" or "choose"; empty when no 11th card is to be added
    boss: str  # its code, in a boss battle
    difficulty: str
    teams: bool
    solo: bool


class Cards(Struct, frozen=True, dict=True):
    rules: Rules
    defs: dict[str, Card]
    added: dict[str, CardFacts] = {}  # the faces of cards that users added or changed

    @cached_property
    def least_price(self) -> dict[str, int]:
        """A discount may bring it down to nothing. A gap in the row can't be bought."""
        prices = {c.code: 0 if "discount" in c.traits else c.cost or 0 for c in self.defs.values()}
        return prices | {GAP: UNLIMITED}

    @cached_property
    def of_kind(self) -> Index[Kind]:
        """As printed, whatever a Destiny makes of the cards."""
        return Index(self.defs, lambda card, kind: card.is_of(kind, (card.faction,), card.shield))

    @cached_property
    def with_trait(self) -> Index[str]:
        return Index(self.defs, lambda card, verb: verb in card.traits)

    @cached_property
    def shields(self) -> frozenset[str]:
        """The cards with a Shield of their own, in the hand or in play."""
        printed = self.of_kind[Kind(shield=True)]
        return printed | self.with_trait["mastery_shield"] | self.with_trait["standing_shield"]

    @cached_property
    def urgency(self) -> dict[str, int]:
        return {code: card.urgency for code, card in self.defs.items()}


class Player(Struct, kw_only=True, omit_defaults=True):
    """A seat or, with a `title`, the Nemesis or the boss, which comes after the last seat."""

    seat: int
    title: str = ""
    rivals: list[int] = []  # clockwise from this seat
    master: str = ""
    health: int = MAX_HEALTH
    max_health: int = MAX_HEALTH
    mastery: int = 0
    out: bool = False

    deck: list[str] = []
    hand: list[str] = []
    discard: list[str] = []
    allies: list[str] = []  # in the Play Zone, bound for the discard pile
    hired: list[str] = []  # in the Play Zone, bound for the Banish pile
    champions: list[str] = []
    banished: list[str] = []
    ready: list[str] = []  # the Champions and Destinies that are not Exhausted

    gems: int = 0
    power: int = 0
    focused: bool = False
    played: list[str] = []  # this turn, wherever they are now
    boons: list[Effect] = []  # effects that last for this turn
    bonus_draws: int = 0
    warped_in: int = 0  # the turn of the last Warp

    relics: list[str] = []  # set aside
    spare_relics: list[str] = []  # Banished unused, and still open to Corruption's Reward
    relic_taken: bool = False
    dormant: list[str] = []  # the Destiny that is not active yet
    destinies: list[str] = []
    offer: list[str] = []  # Destinies set aside
    destiny_taken: bool = False
    summons: list[str] = []  # drafted Shadow Champions
    extra_turn_owed: bool = False
    extra_turn_used: bool = False

    shadows: list[str] = []  # the boss's Shadow Champions in front of this player
    ongoing: list[str] = []
    spent_shields: list[str] = []  # in this boss turn

    thinned: int = 0
    feats: list[str] = []

    @property
    def name(self) -> Who | str:
        """For a sentence's args."""
        return self.title or _WHO[self.seat]

    def earn(self, feat: str) -> None:
        if feat not in self.feats:
            self.feats.append(feat)

    def boon(self, verb: str) -> Effect | None:
        return next((boon for boon in self.boons if boon.do == verb), None)


class State(BaseState, kw_only=True):
    players: list[Player]
    first: int = 0  # the first player, or the Team Leader
    active: int = 0
    center: list[str] = []
    row: list[str] = []
    revealed: list[str] = []  # face up while a player decides about them
    ingeminex: list[str] = []
    looming: list[str] = []  # the Ingeminex that attack when this turn ends
    destiny_deck: list[str] = []
    destiny_row: list[str] = []
    draft: list[str] = []
    fate: list[str] = []
    fate_discard: list[str] = []
    team: list[int] = []  # who shares this co-operative turn, in order
    row_ran_out: bool = False
    unsettled: bool = False  # someone may have fallen, or the Nemesis may have won

    @property
    def foe(self) -> Player:
        """The Nemesis or the boss."""
        return self.players[-1]

    def in_turn_order(self) -> Sequence[Player]:
        """The seats that are still in the game, from the first player on."""
        order = self.players[self.first :] + self.players[: self.first]
        return [player for player in order if not player.out and not player.title]

    def living(self) -> Sequence[Player]:
        return [player for player in self.players if not player.out]

    def opponents(self, player: Player) -> list[Player]:
        return [self.players[seat] for seat in player.rivals if not self.players[seat].out]
