"""The community's deck codes: Base64 of one of three layouts, which share version numbers."""

import base64
import binascii
from collections.abc import Callable, Mapping, Sequence

from games.altered.codes import parse_code
from games.altered.layouts.bits import Bits
from games.altered.layouts.bits import T as T
from games.altered.layouts.by_set import FIRST_REUNION, REUNION, TAUM
from games.altered.layouts.by_set import SetLayout as SetLayout
from games.altered.layouts.compact import COMPACT, first_set
from games.deck_code import DeckCodeError, Decoded, NamedLayout

VERSION, SETS = TAUM.version, TAUM.sets
_LAYOUTS = (TAUM, FIRST_REUNION, REUNION, COMPACT)  # where two fit a code, the earlier is taken
_VERSIONS = {each.version: each.version for each in _LAYOUTS}

_Cards = Sequence[tuple[str, int]]
_Printings = Callable[[str], Sequence[str]]


def _write_reunion(cards: _Cards, printings: _Printings) -> str:
    return _base64(REUNION.write(cards, printings))


class DeckCode:
    named_layouts: Mapping[str, NamedLayout] = {
        "reunion": NamedLayout("Re:Union deck code", _write_reunion)
    }

    def decode(self, code: str) -> list[tuple[str, int]]:
        return self.readings(code, lambda card: False)[0].cards

    def readings(self, code: str, is_listed: Callable[[str], bool]) -> list[Decoded]:
        def unreal(reading: Decoded) -> int:
            return sum(not (_has_a_family(card) or is_listed(card)) for card, _ in reading.cards)

        def unlisted(reading: Decoded) -> int:
            return sum(not is_listed(card) for card, _ in reading.cards)

        found = [
            _with_exalted(each, is_listed) if each.layout == COMPACT.name else each
            for each in _whole_readings(_bytes(code))
        ]
        if len(found) == 1:
            return found
        real = [each for each in found if not unreal(each)] or [min(found, key=unreal)]
        best = [each for each in real if not unlisted(each)] or real
        return [best[0], *(each for each in best if sorted(each.cards) != sorted(best[0].cards))]

    def encode(self, cards: _Cards, printings: _Printings) -> str:
        """In Taum's layout, which most tools read, if that can hold the deck."""
        try:
            return _base64(TAUM.write(cards, printings))
        except DeckCodeError:
            return _write_reunion(cards, printings)


def _whole_readings(data: bytes) -> list[Decoded]:
    """By each layout that uses every byte. If none does, raises the fault of the nearest."""
    whole, faults = [], []
    version = Bits(data).take_one_of(4, _VERSIONS, "version")
    for layout in (each for each in _LAYOUTS if each.version == version):
        bits = Bits(data)
        bits.take(4)
        try:
            reading = Decoded(layout.name, [(card, n) for card, n in layout.read(bits) if n])
        except DeckCodeError as error:
            faults.append((bits.place, str(error)))
            continue
        # Some writers of Taum's layout add a byte of zeros.
        if len(bits.rest) < 8 or (layout is TAUM and "1" not in bits.rest):
            whole.append(("1" in bits.rest, len(bits.rest) >= 8, reading))
        else:
            faults.append((bits.place, "something follows its last card"))
    if not whole:
        raise DeckCodeError(max(faults)[1])
    # Any padding will do, but zeros are the likelier.
    return [reading for *_, reading in sorted(whole, key=lambda each: each[:2])]


def _has_a_family(card: str) -> bool:
    code = parse_code(card)
    return bool(code and first_set(code.faction, code.number))


def _with_exalted(reading: Decoded, is_listed: Callable[[str], bool]) -> Decoded:
    def restored(card: str) -> str:
        exalted = card.removesuffix("_C") + "_E"
        is_exalted = card.endswith("_C") and not is_listed(card) and is_listed(exalted)
        return exalted if is_exalted else card

    return Decoded(reading.layout, [(restored(card), n) for card, n in reading.cards])


def _bytes(code: str) -> bytes:
    plain = code.strip().rstrip("=")
    try:
        return base64.b64decode(plain + "=" * (-len(plain) % 4), b"-_", validate=True)
    except (binascii.Error, ValueError) as error:
        raise DeckCodeError("it is not whole Base64, so part of it may be missing") from error


def _base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
