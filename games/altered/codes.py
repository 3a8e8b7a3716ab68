"""Card codes: ALT_<set>_<product>_<faction>_<number>_<rarity>[_<serial or stamp>]."""

import re

from msgspec import Struct

FACTIONS = {
    "AX": "axiom",
    "BR": "bravos",
    "LY": "lyra",
    "MU": "muna",
    "OR": "ordis",
    "YZ": "yzmir",
    "NE": "neutral",
}
RARITIES = {"C": "common", "R1": "rare", "R2": "rare", "U": "unique", "E": "exalted"}
BOOSTER = "B"

_CODE = re.compile(
    rf"ALT_([A-Z0-9]{{1,20}})_([BAP])_({'|'.join(FACTIONS)})_([0-9]{{1,3}})"
    r"_(?:(C|R1|R2|E)(?:_([0-9]{1,5}|XXX))?|U_([0-9]{1,7}))"
)


class Code(Struct, frozen=True):
    set: str
    product: str  # B booster, A alternate art, P promo
    faction: str  # of the family: an R2 card, and some Uniques, belong to another
    number: int
    rarity: str
    serial: int | None = None  # of a Unique, which is a card of its own
    stamp: str = ""  # of a serialised printing: "029", or "XXX" for any copy of the run

    @property
    def family(self) -> str:
        """Faction and number identify a name across all sets."""
        return f"{self.faction}_{self.number:02}"

    @property
    def key(self) -> str:
        """Each set numbers its own Uniques, so theirs includes the set."""
        if self.serial is None:
            return f"{self.family}_{self.rarity}"
        return f"{self.set}_{self.family}_U_{self.serial}"

    def __str__(self) -> str:
        unpadded = self.faction == "NE" and self.set in ("CORE", "COREKS")
        number = self.number if unpadded else f"{self.number:02}"
        copy = self.stamp if self.serial is None else str(self.serial)
        parts = (self.set, self.product, self.faction, number, self.rarity, copy)
        return "ALT_{}_{}_{}_{}_{}_{}".format(*parts).removesuffix("_")


def parse_code(text: str) -> Code | None:
    found = _CODE.fullmatch(text.strip().upper())
    if not found:
        return None
    set_code, product, faction, number, rarity, stamp, serial = found.groups()
    if serial:
        return Code(set_code, product, faction, int(number), "U", int(serial))
    return Code(
        set_code, product, faction, int(number), rarity, stamp=stamp.zfill(3) if stamp else ""
    )


def card_key(text: str) -> str:
    code = parse_code(text)
    return code.key if code else text.strip().upper()
