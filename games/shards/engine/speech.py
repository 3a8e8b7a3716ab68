"""Makes steps and choices, for a seat or for the Nemesis or boss alike."""

from collections.abc import Sequence

from msgspec import Struct

from games.engine.events import Asking, Choice, Option, Step
from games.shards.definitions import UNLIMITED
from games.shards.engine.state import Cards, Player
from games.words import tallied

SKIP: Option = ("skip",)
FOR_NEMESIS = "nemesis"  # the kind of a choice that the solo player makes for it


class Names(Struct, gc=False):
    """An arg that reads "Blaster and Crystal ×3"."""

    cards: Cards
    codes: Sequence[str]

    def __str__(self) -> str:
        return tallied(sorted(self.cards.defs[code].name for code in self.codes)) or "nothing"


def figure(power: int) -> int | str:
    return "unlimited" if power >= UNLIMITED else power


def say(player: Player, rule: str, text: str, *args: object) -> Step:
    if player.title:
        return Step(rule, None, text.replace("{who}", player.title), args)
    return Step(rule, player.seat, text, args)


def ask(
    player: Player,
    rule: str,
    prompt: str,
    options: Sequence[Option],
    *args: object,
    optional: bool = False,
) -> Asking[Option | None]:
    """Asks only if there is something to decide. None means nothing was, or could be, picked.

    The solo player decides for the Nemesis.
    """
    distinct = list(dict.fromkeys(options))
    if not distinct:
        return None
    kind = distinct[0][0]
    if optional:
        distinct.append(SKIP)
    if len(distinct) == 1:
        return distinct[0]
    seat = player.seat
    if player.title:
        seat, kind, prompt = 0, FOR_NEMESIS, f"You decide for the Nemesis. {prompt}"
    option: Option = yield Choice(rule, seat, kind, prompt, distinct, args)
    return None if option == SKIP else option


def pick(
    player: Player,
    rule: str,
    prompt: str,
    verb: str,
    codes: Sequence[str],
    *args: object,
    optional: bool = False,
) -> Asking[str]:
    """Asks for one of these cards, and gives its code, or "" for none."""
    options = [(verb, code) for code in codes]
    option = yield from ask(player, rule, prompt, options, *args, optional=optional)
    return option[1] if option else ""
