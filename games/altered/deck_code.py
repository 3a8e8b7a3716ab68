"""The community's deck codes: Base64 of unsigned, big-endian bit fields.

deck   version:4  groups:8  group*
group  set:8  entries:6  entry*
entry  quantity:2 [if 0: extra:6]  booster:1 [if 0: product:2]  faction:3  number  rarity
       [if Unique: serial:16]
"""

import base64
import binascii
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from games.altered.codes import BOOSTER, FACTIONS, Code, parse_code
from games.deck_code import DeckCodeError

T = TypeVar("T")


class SetLayout(NamedTuple):
    id: int
    number_bits: int
    rarity_bits: int


VERSION = 1
SETS = {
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
_SET_NAMES = {layout.id: name for name, layout in SETS.items()}
_PRODUCTS = {1: "P", 2: "A"}
_FACTIONS = dict(enumerate(FACTIONS, 1))
_RARITIES = dict(enumerate(("C", "R1", "R2", "U", "E")))
_SHORT_QUANTITY, _MOST_IN_ENTRY, _GROUP_SIZE, _MOST_GROUPS, _SERIAL_BITS = 3, 66, 63, 255, 16


class _Bits:
    def __init__(self, data: bytes) -> None:
        self.bits, self.place = "".join(f"{byte:08b}" for byte in data), 0

    def take(self, width: int) -> int:
        self.place += width
        if self.place > len(self.bits):
            raise DeckCodeError("it ends too soon, so part of it may be missing")
        return int(self.bits[self.place - width : self.place], 2)

    def take_one_of(self, width: int, known: dict[int, T], what: str) -> T:
        value = self.take(width)
        if value not in known:
            raise DeckCodeError(f"it names {what} {value}, which this site doesn't know")
        return known[value]


class DeckCode:
    def decode(self, code: str) -> list[tuple[str, int]]:
        plain = code.strip().rstrip("=")
        try:
            data = base64.b64decode(plain + "=" * (-len(plain) % 4), b"-_", validate=True)
        except (binascii.Error, ValueError) as error:
            raise DeckCodeError("it is not whole Base64, so part of it may be missing") from error
        bits = _Bits(data)
        bits.take_one_of(4, {VERSION: VERSION}, "version")
        cards = []
        for _ in range(bits.take(8)):
            set_name = bits.take_one_of(8, _SET_NAMES, "set")
            cards += [_read_entry(bits, set_name) for _ in range(bits.take(6))]
        if "1" in bits.bits[bits.place :]:
            raise DeckCodeError("something follows its last card")
        return [(card, quantity) for card, quantity in cards if quantity]

    def encode(
        self, cards: Sequence[tuple[str, int]], printings: Callable[[str], Sequence[str]]
    ) -> str:
        by_set: dict[str, list[str]] = defaultdict(list)
        for text, quantity in cards:
            code = _printing_that_fits(text, printings)
            for done in range(0, quantity, _MOST_IN_ENTRY):
                by_set[code.set].append(_entry(code, min(quantity - done, _MOST_IN_ENTRY)))
        groups = [
            f"{SETS[name].id:08b}{len(part):06b}{''.join(part)}"
            for name, entries in by_set.items()
            for start in range(0, len(entries), _GROUP_SIZE)
            if (part := entries[start : start + _GROUP_SIZE])
        ]
        if len(groups) > _MOST_GROUPS:
            raise DeckCodeError("This deck has too many cards for a deck code.")
        bits = f"{VERSION:04b}{len(groups):08b}{''.join(groups)}"
        bits += "0" * (-len(bits) % 8)
        return base64.urlsafe_b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode().rstrip("=")


def _read_entry(bits: _Bits, set_name: str) -> tuple[str, int]:
    quantity = bits.take(2)
    if not quantity and (extra := bits.take(6)):
        quantity = extra + _SHORT_QUANTITY
    product = BOOSTER if bits.take(1) else bits.take_one_of(2, _PRODUCTS, "product")
    faction = bits.take_one_of(3, _FACTIONS, "faction")
    number = bits.take(SETS[set_name].number_bits)
    rarity = bits.take_one_of(SETS[set_name].rarity_bits, _RARITIES, "rarity")
    serial = bits.take(_SERIAL_BITS) if rarity == "U" else None
    return str(Code(set_name, product, faction, number, rarity, serial)), quantity


def _printing_that_fits(text: str, printings: Callable[[str], Sequence[str]]) -> Code:
    for code in map(parse_code, (text, *printings(text))):
        layout = SETS.get(code.set) if code else None
        if (
            code
            and layout
            and code.number.bit_length() <= layout.number_bits
            and _number_of(code.rarity, _RARITIES).bit_length() <= layout.rarity_bits
            and (code.serial or 0).bit_length() <= _SERIAL_BITS
        ):
            return code
    raise DeckCodeError(f"No printing of {text} fits in a deck code. Export as text instead.")


def _entry(code: Code, quantity: int) -> str:
    layout = SETS[code.set]
    short = quantity <= _SHORT_QUANTITY
    return (
        (f"{quantity:02b}" if short else f"00{quantity - _SHORT_QUANTITY:06b}")
        + ("1" if code.product == BOOSTER else f"0{_number_of(code.product, _PRODUCTS):02b}")
        + f"{_number_of(code.faction, _FACTIONS):03b}"
        + f"{code.number:0{layout.number_bits}b}"
        + f"{_number_of(code.rarity, _RARITIES):0{layout.rarity_bits}b}"
        + ("" if code.serial is None else f"{code.serial:0{_SERIAL_BITS}b}")
    )


def _number_of(value: str, numbered: dict[int, str]) -> int:
    return next(number for number, each in numbered.items() if each == value)
