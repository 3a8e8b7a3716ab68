"""Makes steps and choices, for a seat or for the Nemesis or boss alike."""

from collections.abc import Sequence

from games.engine import events
from games.engine.asking import may
from games.engine.events import Asking, Choice, Option, Step
from games.engine.speech import CardNames
from games.shards.definitions import UNLIMITED
from games.shards.engine.state import Cards, Player

SKIP: Option = ("skip",)
FOR_NEMESIS = "nemesis"  # the kind of a choice that the solo player makes for it


class Names(CardNames):
    cards: Cards
    codes: Sequence[str]

    def names(self) -> list[str]:
        return sorted(self.cards.defs[code].name for code in self.codes)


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
    anyway: str = "",
) -> Asking[Option | None]:
    """Asks only if there is something to decide. None means nothing was, or could be, picked.

    With `anyway`, the options' verb, it asks in any case: not asking would tell what a hand holds.
    The solo player decides for the Nemesis.
    """
    distinct = list(dict.fromkeys(options))
    seat, kind = player.seat, distinct[0][0] if distinct else anyway
    if player.title:
        seat, kind, prompt = 0, FOR_NEMESIS, f"You decide for the Nemesis. {prompt}"
    choice = Choice(rule, seat, kind, prompt, distinct, args)
    if optional or not distinct:
        return may(choice, SKIP, even_if_empty=bool(anyway))
    return events.ask(choice, even_if_single=bool(anyway))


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
