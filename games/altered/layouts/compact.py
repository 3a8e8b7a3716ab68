"""Taum's compact layout, which groups cards by faction and drops their printings.

deck   version:4  groups:8  all single:1  zero:3  group*
group  faction:3  entries:6  entry*
entry  [unless all single: quantity]  number - 1:8  rarity:2  [if Unique: word:16]
"""

from games.altered.codes import BOOSTER, Code
from games.altered.layouts.bits import FACTION_IDS, RARITY_IDS, SERIAL_BITS, Bits
from games.deck_code import DeckCodeError

# The first and last number that each set gave to the families of AX, BR, LY, MU, OR, YZ and NE.
_FAMILIES = {
    "CORE": ((1, 31), (1, 31), (1, 30), (1, 30), (1, 32), (1, 31), (0, 1)),
    "ALIZE": ((32, 46), (32, 46), (31, 45), (31, 45), (33, 48), (32, 47), (2, 2)),
    "BISE": ((49, 63), (49, 64), (49, 63), (49, 63), (49, 63), (49, 63)),
    "CYCLONE": ((65, 82), (65, 83), (65, 82), (65, 83), (65, 82), (65, 82), (3, 3)),
    "DUSTER": ((85, 102), (86, 102), (86, 102), (85, 102), (85, 102), (86, 102), (4, 4)),
    "EOLE": ((106, 122), (105, 123), (105, 122), (106, 122), (106, 122), (105, 122)),
    "FUGUE": ((130, 148),) * 6,
}
_FIRST_SETS = {
    (faction, number): set_name
    for set_name, ranges in _FAMILIES.items()
    for faction, (first, last) in zip(FACTION_IDS.values(), ranges, strict=False)
    for number in range(first, last + 1)
}


def first_set(faction: str, number: int) -> str | None:
    """The set that brought in a family, if there is such a family."""
    return _FIRST_SETS.get((faction, number))


class Compact:
    name = "Taum's compact"
    version = 2

    def read(self, bits: Bits) -> list[tuple[str, int]]:
        """The cards that follow the version. An Exalted card reads as a Common."""
        groups, all_single = bits.take(8), bits.take(1)
        if bits.take(3):
            raise DeckCodeError("it is damaged")
        cards = []
        for _ in range(groups):
            faction = bits.take_one_of(3, FACTION_IDS, "faction")
            for _ in range(bits.take(6)):
                quantity = 1 if all_single else bits.take_quantity()
                cards.append((str(_read_card(bits, faction)), quantity))
        return cards


def _read_card(bits: Bits, faction: str) -> Code:
    number, rarity = bits.take(8) + 1, RARITY_IDS[bits.take(2)]
    set_name = first_set(faction, number)
    if set_name is None:
        raise DeckCodeError(f"it names the card {faction} {number}, which this site doesn't know")
    serial = bits.take(SERIAL_BITS) if rarity == "U" else None
    if serial is not None and set_name == "CORE":
        serial, is_kickstarter = divmod(serial, 2)
        set_name = "COREKS" if is_kickstarter else set_name
    return Code(set_name, BOOSTER, faction, number, rarity, serial)


COMPACT = Compact()
