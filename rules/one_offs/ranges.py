"""A one-off's faction, from its serial."""

from collections.abc import Mapping, Sequence

import msgspec
from django.db import transaction
from msgspec.structs import replace

from games.cards import CardFacts
from rules.library import GameContent
from rules.models import Game
from rules.one_offs.models import FactionRanges

# By family, then by faction's slug: the first and last serial of each range.
_Families = Mapping[str, Mapping[str, Sequence[Sequence[int]]]]


@transaction.atomic
def store_ranges(game: Game | GameContent, set_code: str, families: _Families) -> bool:
    """Replaces one set's ranges. Gives whether they changed."""
    values = {"families": msgspec.json.encode(families, order="sorted").decode()}
    if FactionRanges.objects.filter(game=game.slug, set=set_code, **values).exists():
        return False
    Game.touch(game.slug)
    FactionRanges.objects.update_or_create(game_id=game.slug, set=set_code, defaults=values)
    return True


def has_ranges(game: GameContent, set_code: str) -> bool:
    return set_code in game.keep(_ranges)


def placed(game: GameContent, card: CardFacts) -> CardFacts:
    """A one-off that isn't known for real, with what the ranges say of its serial."""
    serial = game.plugin.serial_number(card.code)
    if serial is None or not has_ranges(game, card.set):
        return card
    factions = msgspec.json.decode(game.keep(_ranges)[card.set].get(card.family, b"{}"))
    for faction, ranges in factions.items():
        if any(first <= serial <= last for first, last in ranges):
            return replace(card, faction=faction, other_factions=())
    return replace(card, out_of_range=True)


def _ranges(game: GameContent) -> dict[str, dict[str, msgspec.Raw]]:
    rows = FactionRanges.objects.filter(game=game.slug).values_list("set", "families")
    return {code: msgspec.json.decode(text, type=dict[str, msgspec.Raw]) for code, text in rows}
