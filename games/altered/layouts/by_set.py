"""Taum's layout and Re:Union's, which group a deck's printings by set.

deck   version:4  groups:8  group*
group  set:8  entries:6  entry*
entry  quantity:2 [if 0: extra:6]  booster:1 [if 0: product:2]  faction:3  number  rarity
       Taum's: [if Unique: serial:16]    Re:Union's: has serial:1 [if 1: serial:16]
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.altered.codes import BOOSTER, Code, parse_code
from games.altered.layouts.bits import (
    FACTION_IDS,
    MOST_IN_ENTRY,
    RARITY_IDS,
    SERIAL_BITS,
    Bits,
    quantity_bits,
)
from games.deck_code import DeckCodeError

_PRODUCTS = {1: "P", 2: "A"}
_GROUP_SIZE, _MOST_GROUPS = 63, 255
_UNNUMBERED = "XXX"  # a serialised printing's sample, whose serial is written as 0


class SetLayout(NamedTuple):
    id: int
    number_bits: int
    rarity_bits: int


@dataclass(frozen=True)
class BySet:
    name: str
    version: int
    sets: Mapping[str, SetLayout]
    marks_serials: bool  # so that any printing may have one

    def read(self, bits: Bits) -> list[tuple[str, int]]:
        """The cards that follow the version."""
        names = {layout.id: name for name, layout in self.sets.items()}
        cards = []
        for _ in range(bits.take(8)):
            set_name = bits.take_one_of(8, names, "set")
            cards += [self._read_entry(bits, set_name) for _ in range(bits.take(6))]
        return cards

    def _read_entry(self, bits: Bits, set_name: str) -> tuple[str, int]:
        quantity = bits.take_quantity()
        product = BOOSTER if bits.take(1) else bits.take_one_of(2, _PRODUCTS, "product")
        faction = bits.take_one_of(3, FACTION_IDS, "faction")
        number = bits.take(self.sets[set_name].number_bits)
        rarity = bits.take_one_of(self.sets[set_name].rarity_bits, RARITY_IDS, "rarity")
        has_serial = bits.take(1) if self.marks_serials else rarity == "U"
        serial = bits.take(SERIAL_BITS) if has_serial else None
        if rarity == "U":
            if serial is None:
                raise DeckCodeError("it holds a Unique with no serial number")
            return str(Code(set_name, product, faction, number, rarity, serial)), quantity
        stamp = "" if serial is None else f"{serial:03}" if serial else _UNNUMBERED
        return str(Code(set_name, product, faction, number, rarity, stamp=stamp)), quantity

    def write(
        self, cards: Sequence[tuple[str, int]], printings: Callable[[str], Sequence[str]]
    ) -> bytes:
        by_set: dict[str, list[str]] = defaultdict(list)
        for text, quantity in cards:
            codes = map(parse_code, (text, *printings(text)))
            code = next((each for each in codes if each and self._fits(each)), None)
            if code is None:
                raise DeckCodeError(
                    f"No printing of {text} fits in a deck code. Export as text instead."
                )
            for done in range(0, quantity, MOST_IN_ENTRY):
                by_set[code.set].append(self._entry(code, min(quantity - done, MOST_IN_ENTRY)))
        groups = [
            f"{self.sets[name].id:08b}{len(part):06b}{''.join(part)}"
            for name, entries in by_set.items()
            for start in range(0, len(entries), _GROUP_SIZE)
            if (part := entries[start : start + _GROUP_SIZE])
        ]
        if len(groups) > _MOST_GROUPS:
            raise DeckCodeError("This deck has too many cards for a deck code.")
        bits = f"{self.version:04b}{len(groups):08b}{''.join(groups)}"
        bits += "0" * (-len(bits) % 8)
        return int(bits, 2).to_bytes(len(bits) // 8)

    def _fits(self, code: Code) -> bool:
        layout, serial = self.sets.get(code.set), _serial(code)
        return bool(
            layout
            and code.number.bit_length() <= layout.number_bits
            and _id_of(code.rarity, RARITY_IDS).bit_length() <= layout.rarity_bits
            and (self.marks_serials or not code.stamp)
            and (serial or 0).bit_length() <= SERIAL_BITS
        )

    def _entry(self, code: Code, quantity: int) -> str:
        layout, serial = self.sets[code.set], _serial(code)
        return (
            quantity_bits(quantity)
            + ("1" if code.product == BOOSTER else f"0{_id_of(code.product, _PRODUCTS):02b}")
            + f"{_id_of(code.faction, FACTION_IDS):03b}"
            + f"{code.number:0{layout.number_bits}b}"
            + f"{_id_of(code.rarity, RARITY_IDS):0{layout.rarity_bits}b}"
            + (f"{serial is not None:b}" if self.marks_serials else "")
            + ("" if serial is None else f"{serial:0{SERIAL_BITS}b}")
        )


def _serial(code: Code) -> int | None:
    """The number after the rarity, which Uniques and serialised printings have."""
    if code.stamp:
        return 0 if code.stamp == _UNNUMBERED else int(code.stamp)
    return code.serial


def _id_of(value: str, numbered: Mapping[int, str]) -> int:
    return next(number for number, each in numbered.items() if each == value)


_TAUM_SETS = {
    "COREKS": SetLayout(1, 5, 2),
    "CORE": SetLayout(2, 5, 2),
    "ALIZE": SetLayout(3, 6, 2),
    "BISE": SetLayout(4, 6, 2),
    "TCS3": SetLayout(5, 6, 2),
    "WCQ25": SetLayout(6, 5, 2),
    "WCS25": SetLayout(7, 5, 2),
    "CYCLONE": SetLayout(8, 7, 2),
    "DUSTER": SetLayout(9, 7, 3),
    "DUSTERTOP": SetLayout(10, 5, 3),
    "DUSTERCB": SetLayout(11, 7, 3),
    "DUSTEROP": SetLayout(12, 7, 3),
}
_REUNION_SETS = _TAUM_SETS | {
    "COREKS": SetLayout(1, 6, 2),
    "CORE": SetLayout(2, 6, 2),
    "BISE": SetLayout(4, 7, 2),
    "DUSTERTOP": SetLayout(10, 6, 3),
    "EOLE": SetLayout(13, 7, 3),
    "EOLECB": SetLayout(14, 7, 3),
    "FUGUE": SetLayout(15, 8, 3),
    "JUDGE": SetLayout(16, 5, 3),
    "MUSUBI": SetLayout(17, 7, 3),
    "WCF25": SetLayout(18, 5, 3),
    "WCS26": SetLayout(19, 7, 3),
    "EOLETOP": SetLayout(20, 7, 3),
    "EOLEOP": SetLayout(21, 7, 3),
}

TAUM = BySet("Taum's", 1, _TAUM_SETS, marks_serials=False)
REUNION = BySet("Re:Union's", 2, _REUNION_SETS, marks_serials=True)
FIRST_REUNION = BySet(
    "Re:Union's", 1, _REUNION_SETS | {"MUSUBI": SetLayout(17, 5, 3)}, marks_serials=True
)
