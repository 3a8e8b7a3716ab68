"""Lists among a step's args, which are put into words only when someone reads the step."""

from collections.abc import Sequence

from msgspec import Struct

from games.engine.events import Many
from games.words import listed, tallied


class CardNames(Struct, gc=False):
    """Reads "Blaster and Crystal ×3". A game's subclass holds the cards, and looks up their names.

    `{0:goes/go}` adds a verb that agrees with them, and `{0:count}` names none.
    """

    def names(self) -> Sequence[str]:
        raise NotImplementedError

    def __str__(self) -> str:
        return tallied(self.names()) or "nothing"

    def __format__(self, verb: str) -> str:
        if not verb:
            return str(self)
        count = len(self.names())
        if verb == "count":
            return str(Many(count, "card"))
        return f"{self} {verb.split('/')[count > 1]}"


class Listed(Struct, frozen=True, gc=False):
    """Reads "A (4), B (2) and C (1)". Each item holds the args of `each`."""

    items: Sequence[tuple[object, ...]]
    each: str = "{0}"

    def __str__(self) -> str:
        return listed([self.each.format(*item) for item in self.items])
