"""The choices that every game makes: one that can be declined, and a pick among things."""

from collections.abc import Mapping
from typing import TypeVar

from games.engine.events import Asking, Choice, Option, ask

T = TypeVar("T")


def may(choice: Choice, decline: Option, even_if_empty: bool = False) -> Asking[Option | None]:
    """Adds `decline` to the options. Gives back the option taken, or None.

    With nothing to take, nobody is asked, unless that would tell what a hand holds: then pass
    `even_if_empty`.
    """
    if not (choice.options or even_if_empty):
        return None
    choice.options = [*choice.options, decline]
    option: Option = yield choice
    return None if option == decline else option


def pick_one(
    rule: str, seat: int, kind: str, prompt: str, things: Mapping[Option, T], *args: object
) -> Asking[T]:
    """Gives back the thing whose option was taken. There is nothing to ask about a single one."""
    return things[(yield from ask(Choice(rule, seat, kind, prompt, list(things), args)))]
