"""A match as plain data. A card is its code, and the top of a pile is the end of its list."""

from collections.abc import Sequence
from functools import cached_property
from typing import get_args

from msgspec import Struct

from games.cards import CardFacts
from games.engine.base import BaseState, quick_stores
from games.engine.events import Who
from games.shards.definitions import MAX_HEALTH, Card, Effect, Kind, Trait
from games.shards.engine.lookups import KindIndex, Menu

PLAY, ATTACK, END, NEMESIS, BOSS = "Play", "Attack", "End", "Nemesis", "Boss"
ROW_SIZE = 6
_WHO = tuple(map(Who, range(6)))
GAP = ""  # an empty place in the Center Row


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
    destiny_row_size: int = 6
    summon_mastery: int = 10  # for the first Shadow Champion; the second takes twice as much
    nemesis_mastery: int = 1
    discreet: bool = False  # see `Setup`


class Cards(Struct, frozen=True, dict=True):
    rules: Rules
    defs: dict[str, Card]
    added: dict[str, CardFacts] = {}  # the faces of cards that users added or changed

    @cached_property
    def menu(self) -> Menu:
        return Menu(self.defs)

    @cached_property
    def of_kind(self) -> KindIndex:
        return KindIndex(self.defs)

    @cached_property
    def with_trait(self) -> dict[str, frozenset[str]]:
        holders = [card for card in self.defs.values() if card.always]
        return {
            trait: frozenset(card.code for card in holders if trait in card.traits)
            for trait in get_args(Trait)
        }

    @cached_property
    def shields(self) -> frozenset[str]:
        """The cards with a Shield of their own, in the hand or in play."""
        printed = self.of_kind[Kind(shield=True)]
        return printed | self.with_trait["mastery_shield"] | self.with_trait["standing_shield"]

    @cached_property
    def incomes(self) -> dict[str, Effect]:
        return {code: card.income for code, card in self.defs.items() if card.income}

    @cached_property
    def urgency(self) -> dict[str, int]:
        """With no ties, so that the order in which a hand was drawn never matters."""
        ranked = sorted(self.defs.values(), key=lambda card: (card.urgency, card.code))
        return {card.code: place for place, card in enumerate(ranked)}


@quick_stores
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


@quick_stores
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
