"""What follows from a match's definitions alone, worked out once so that turns needn't."""

from games.engine.events import Option
from games.shards.definitions import RECRUITABLE, Card, Kind

TABLED_GEMS = 12
_BASIC = ("master", "starter", *RECRUITABLE)


class KindIndex(dict[Kind, frozenset[str]]):
    """The codes of each kind as printed, whatever a Destiny makes of the cards."""

    def __init__(self, defs: dict[str, Card]) -> None:
        self.cards = defs.values()

    def __missing__(self, kind: Kind) -> frozenset[str]:
        self[kind] = frozenset(c.code for c in self.cards if c.is_of(kind, (c.faction,), c.shield))
        return self[kind]


class Menu:
    """The options that each card gives in the Play phase."""

    __slots__ = ("exhausts", "extras", "fixed_price", "free", "purchases", "within_reach")

    def __init__(self, defs: dict[str, Card]) -> None:
        for_sale = [card for card in defs.values() if card.type in RECRUITABLE]
        self.purchases = {card.code: _purchases(card) for card in for_sale}
        prices = {card.code: card.cost or 0 for card in for_sale if "discount" not in card.traits}
        self.fixed_price = {code: cost for code, cost in prices.items() if cost <= TABLED_GEMS}
        # By Gems. A card with no fixed price is in every set, and needs a closer look.
        self.within_reach = [
            frozenset(code for code in self.purchases if self.fixed_price.get(code, 0) <= gems)
            for gems in range(TABLED_GEMS + 1)
        ]
        usable = [card for card in defs.values() if card.exhaust or card.unread]
        self.exhausts: dict[str, Option] = {card.code: ("exhaust", card.code) for card in usable}
        # These need no closer look.
        self.free = frozenset(card.code for card in usable if not card.price and not card.needs)
        # Whether Ingeminex, Relics, Destinies or Fate cards can add options.
        self.extras = any(card.type not in _BASIC for card in defs.values())


def _purchases(card: Card) -> tuple[Option, ...]:
    verbs = ("recruit", "fast-play") if card.type == "mercenary" else ("recruit",)
    return tuple((verb, card.code) for verb in verbs)
