"""The unsigned, big-endian bit fields that every layout is made of."""

from collections.abc import Mapping
from typing import TypeVar

from games.altered.codes import FACTIONS
from games.deck_code import DeckCodeError

T = TypeVar("T")

FACTION_IDS = dict(enumerate(FACTIONS, 1))
RARITY_IDS = dict(enumerate(("C", "R1", "R2", "U", "E")))
SERIAL_BITS = 16
MOST_IN_ENTRY = 66
_SHORT_QUANTITY = 3


class Bits:
    def __init__(self, data: bytes) -> None:
        self.bits, self.place = "".join(f"{byte:08b}" for byte in data), 0

    def take(self, width: int) -> int:
        self.place += width
        if self.place > len(self.bits):
            raise DeckCodeError("it ends too soon, so part of it may be missing")
        return int(self.bits[self.place - width : self.place], 2)

    def take_one_of(self, width: int, known: Mapping[int, T], what: str) -> T:
        value = self.take(width)
        if value not in known:
            raise DeckCodeError(f"it names {what} {value}, which this site doesn't know")
        return known[value]

    def take_quantity(self) -> int:
        quantity = self.take(2)
        if not quantity and (extra := self.take(6)):
            return extra + _SHORT_QUANTITY
        return quantity

    @property
    def rest(self) -> str:
        return self.bits[self.place :]


def quantity_bits(quantity: int) -> str:
    short = quantity <= _SHORT_QUANTITY
    return f"{quantity:02b}" if short else f"00{quantity - _SHORT_QUANTITY:06b}"
