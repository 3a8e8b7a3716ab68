"""Parts of sentences that are put into words only when someone reads the step."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.altered.clauses import clause, clauses
from games.altered.engine.kinds import Kind
from games.altered.engine.state import STEPS_TO_MEET, Card
from games.altered.phrases import condition
from games.altered.vocabulary import TERRAINS, Condition, Effect
from games.altered.wording import plain
from games.engine.speech import CardNames
from games.words import listed


def terrain_names(region: int) -> list[str]:
    return [terrain for index, terrain in enumerate(TERRAINS) if region >> index & 1]


def region_name(region: int) -> str:
    ends = {0: "the Hero region", STEPS_TO_MEET: "the Companion region"}
    return ends.get(region) or f"region {region} from the Hero region"


class Names(CardNames):
    kinds: Sequence[Kind]
    cards: Sequence[Card]

    def names(self) -> list[str]:
        return [self.kinds[card.kind].name for card in self.cards]


class Terrains(Struct, gc=False):
    region: int

    def __str__(self) -> str:
        return listed([name.title() for name in terrain_names(self.region)]) or "no terrain"


class Comparison(Struct, gc=False):
    region: int
    ours: Sequence[int]
    theirs: Sequence[int]

    def __str__(self) -> str:
        parts = [
            f"{terrain.title()} {self.ours[index]} against {self.theirs[index]}"
            for index, terrain in enumerate(TERRAINS)
            if self.region >> index & 1
        ]
        return ", ".join(parts) or "No terrain counts"


def _as_told(effect: Effect) -> Effect:
    """Whoever carries an effect out reads it as "you"."""
    return replace(effect, who="you")


class Order(Struct, gc=False):
    """An effect as a prompt words it. The bot reads `effect`."""

    effect: Effect

    def __str__(self) -> str:
        return plain(clause(_as_told(self.effect)))


class Offer(Struct, gc=False):
    """An optional effect with what it leads to."""

    effect: Effect

    def __str__(self) -> str:
        text, then = clause(_as_told(self.effect)), self.effect.then
        if any(each.test or (each.who != "you" and each.do != "create") for each in then):
            return plain(f"{text} (and then {clauses(then)})")  # it isn't an order to this player
        reward = " and ".join(clause(each) for each in then)
        return plain(f"{text} to {reward}" if reward else text)


class Requirement(Struct, gc=False):
    test: Condition

    def __str__(self) -> str:
        return plain(condition(self.test))
