"""Cuts a card's text into abilities, and reads each whole or not at all."""

from msgspec import Struct

from games.altered.vocabulary import Abilities


class Reading(Struct, frozen=True):
    abilities: Abilities
    unread: tuple[str, ...]


def read(text: str, footer: str = "", *, is_spell: bool = False) -> Reading:
    return Reading(Abilities(), tuple(filter(None, f"{text}\n{footer}".split("\n"))))
