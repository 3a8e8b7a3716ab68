"""The vocabulary in which cards are defined, and the bundled cards in `cards/`."""

from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from games.data import read_cards
from games.spec import Data

MAX_HEALTH = 50
MAX_MASTERY = 30
HAND_SIZE = 5
UNLIMITED = 1_000_000  # as an amount: unlimited Power, any cost, every card
SHARD = "INFINITY-SHARD"
STARTING_DECK = {"CRYSTAL": 7, "BLASTER": 1, "SHARD-REACTOR": 1, SHARD: 1}
RECRUITABLE = ("ally", "mercenary", "champion")

Keyword = Literal["", "unify", "dominion", "echo", "inspire"]
Gain = Literal["gems", "power", "mastery", "health", "draw"]
Copying = Literal["repeat", "repeat_all", "copy_top", "banish_and_run"]
Boon = Literal["deploy_next", "next_to_hand", "pierce", "health_is_power", "big_hit_draws"]
Harm = Literal["lose_health", "lose_mastery", "discard", "lose_champion", "strike"]
Deed = Literal[
    "banish",
    "banish_self",
    "boss_health",
    "boss_mastery",
    "destiny",
    "destroy",
    "double_power",
    "drain",
    "enlist",
    "everyone_loses",
    "extra_turn",
    "gamble",
    "mastery_power",
    "offer_destinies",
    "recruit",
    "relic",
    "reset",
    "return",
    "sacrifice",
    "scout",
    "stack",
    "toll",
    "warp",
]
Trait = Literal[
    "armour",
    "banish_played",
    "comes_back",
    "discount",
    "guard",
    "keep_hired",
    "mastery_shield",
    "recruit_to_deck",
    "recruited_to_hand",
    "safe",
    "safe_from_lesser",
    "shields_up",
    "smaller_hand",
    "standing_shield",
    "tougher",
    "twin_factions",
]
COPYING = ("repeat", "repeat_all", "copy_top", "banish_and_run")


class Kind(Data, frozen=True, omit_defaults=True, cache_hash=True):
    """Picks cards. To count them, `zone` says where, and `other` leaves out the card itself."""

    faction: str = ""
    type: Literal["", "ally", "mercenary", "champion"] = ""
    name: str = ""
    max_cost: int = 0
    parity: Literal["", "even", "odd"] = ""
    shield: bool = False
    zone: Literal["played", "champions", "discard", "hand"] = "played"
    other: bool = False
    at_least: int = 1


ANY_CARD = Kind()


class When(Data, frozen=True, omit_defaults=True):
    """A condition. Every part that is given must hold."""

    mastery: int = 0
    keyword: Keyword = ""
    master: str = ""
    health: int = 0
    has: tuple[Kind, ...] = ()
    test: Literal["", "most_mastery", "three_factions", "three_alike"] = ""


class Effect(Data, frozen=True, omit_defaults=True):
    do: Gain | Copying | Boon | Harm | Deed | Trait
    n: int = 1
    at: tuple[tuple[int, int], ...] = ()  # rising Mastery thresholds, each with what replaces `n`
    per: Kind | None = None  # multiplies `n`
    of: Kind = ANY_CARD  # the cards that it acts on
    when: When | None = None
    instead: int = 0  # if given, `when` makes this replace `n`, and doesn't gate the effect
    upgrade: int = 0  # the Mastery from which the verb has its stronger form
    optional: bool = False

    @property
    def needs_mastery(self) -> bool:
        return bool(self.at or self.upgrade or (self.when and self.when.mastery))

    def amount(self, mastery: int) -> int:
        amount = self.n
        for threshold, better in self.at:
            if mastery >= threshold:
                amount = better
        return amount


class Card(Data, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    code: str
    name: str
    type: str
    faction: str = ""
    set: str = ""
    copies: int = 1
    cost: int | None = None
    health: int = 0
    shield: int = 0
    attack: int = 0  # of a Shadow Champion
    master: str = ""  # whose Relic it is
    groups: tuple[str, ...] = ()  # the parts of a Fate Deck that a boss uses, or a card is in
    unread: bool = False  # a user's card with text that we have no definition for

    play: tuple[Effect, ...] = ()  # also the Attack of an Ingeminex or a Fate card
    exhaust: tuple[Effect, ...] = ()
    needs: When | None = None  # to Exhaust it
    price: int = 0  # Gems to Exhaust it, or to end an Ongoing Attack
    always: tuple[Effect, ...] = ()
    each_turn: tuple[Effect, ...] = ()  # in every boss turn
    reward: tuple[Effect, ...] = ()

    def is_of(self, kind: Kind, factions: tuple[str, ...], shield: int) -> bool:
        """Whether it fits, given the factions and Shield that it has now."""
        if kind.parity or kind.max_cost:
            if self.cost is None or 0 < kind.max_cost < self.cost:
                return False
            if kind.parity and self.cost % 2 != (kind.parity == "odd"):
                return False
        is_type = {"": True, "ally": self.is_ally, "champion": self.is_champion}
        return (
            is_type.get(kind.type, self.type == kind.type)
            and (not kind.faction or kind.faction in factions)
            and (not kind.shield or shield > 0)
            and kind.name in ("", self.name)
        )

    @cached_property
    def is_champion(self) -> bool:
        return self.type in ("champion", "shadow") or (self.type == "relic" and self.health > 0)

    @cached_property
    def is_ally(self) -> bool:
        return self.type in ("starter", "ally", "mercenary", "relic") and not self.is_champion

    @cached_property
    def is_ongoing(self) -> bool:
        return self.type == "attack" and bool(self.each_turn or self.always)

    @cached_property
    def traits(self) -> dict[str, Effect]:
        return {effect.do: effect for effect in self.always}

    @cached_property
    def repeatable(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.play if effect.do not in COPYING)

    @cached_property
    def echoing(self) -> int:
        """How many of its effects run up to the last one that has Echo."""
        echoes = [n for n, e in enumerate(self.play, 1) if e.when and e.when.keyword == "echo"]
        return max(echoes, default=0)

    @cached_property
    def income(self) -> Effect | None:
        """The one effect of a plain starting card, which gives Gems or Power."""
        plain = self.code in STARTING_DECK and not self.faction and not self.unread
        return self.play[0] if plain else None

    @cached_property
    def urgency(self) -> int:
        """Its place when a whole hand is played, so that each card can help the later ones."""
        verbs = {effect.do for effect in self.play}
        if self.code == SHARD:
            return 10
        if self.is_champion:
            return 0
        if "mastery" in verbs:
            if "mastery_power" in verbs:
                return 4
            return 3 if "health" in verbs or any(e.needs_mastery for e in self.play) else 1
        if "health_is_power" in verbs:
            return 2
        if "draw" in verbs:
            return 5
        if self.income:
            return 8
        if "repeat" in verbs:
            return 9
        return 7 if any(effect.per for effect in self.play) else 6


@cache
def bundled() -> dict[str, Card]:
    return {card.code: card for card in read_cards(Path(__file__).parent, Card)}


@cache
def of_type(*types: str) -> tuple[Card, ...]:
    return tuple(card for card in bundled().values() if card.type in types)
