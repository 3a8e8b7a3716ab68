"""Finds a printing by the number at its foot, such as BTG-010-C."""

import re

from rules.library import GameContent
from rules.models import Printing

_SHAPE = re.compile(r"[A-Z][A-Z0-9]{1,9}(?:-[A-Z]{2})?-[0-9]{1,4}(?:-[A-Z0-9]{1,7}){0,3}")

_Parts = tuple[str, ...]


def looks_like_a_number(text: str) -> bool:
    return bool(_SHAPE.fullmatch(text.strip().upper()))


def numbered_code(game: GameContent, text: str) -> str:
    """The printing's code, or "". A one-off's number ends in its serial: BTG-010-U-4744."""
    if not looks_like_a_number(text):
        return ""
    parts, codes = _parts(game, text), game.keep(_codes)
    if parts in codes or not parts[-1].isdecimal() or len(parts) < 4:
        return codes.get(parts, "")
    card = game.catalogue.find(codes.get(parts[:-2], ""))
    one_off = game.plugin.serial_code(card, int(parts[-1])) if card else None
    return one_off if one_off and game.plugin.version_tag(one_off) == parts[-2] else ""


def is_set_prefix(game: GameContent, text: str) -> bool:
    """Whether some collector numbers start so."""
    return (text.strip().upper(),) in game.keep(_codes)


def _parts(game: GameContent, number: str) -> _Parts:
    """Without its language and leading zeros, which people leave out."""
    parts = [part.lstrip("0") or "0" for part in number.strip().upper().split("-")]
    languages = game.plugin.reader.languages if game.plugin.reader else ()
    return tuple(parts[:-1] if parts[-1].lower() in languages else parts)


def _codes(game: GameContent) -> dict[_Parts, str]:
    """By each number and each start of one. Of printings that share it, the usual one wins."""
    codes: dict[_Parts, str] = {}
    printings = Printing.objects.filter(game=game.slug).exclude(number="")
    for number, code in printings.order_by("preference", "code").values_list("number", "code"):
        if looks_like_a_number(number):
            parts = _parts(game, number)
            for length in range(1, len(parts) + 1):
                codes.setdefault(parts[:length], code)
    return codes
