"""Gaining Gems, Power and Mastery from a card: most of what cards do."""

from collections.abc import Callable

from games.engine.events import Many, Step
from games.shards.engine import moves
from games.shards.engine.speech import figure
from games.shards.engine.state import Player, State

CAPPED = ", the limit."


def gems(state: State, player: Player, source: str, amount: int, rule: str) -> Step:
    player.gems += amount
    text = "{who} gains {1} from {0}, making {2}."
    return state.hush or Step(
        rule or "resource.gems", player.seat, text, (source, Many(amount, "Gem"), player.gems)
    )


def power(state: State, player: Player, source: str, amount: int, rule: str) -> Step:
    moves.add_power(player, amount)
    text = "{who} gains {1} Power from {0}, making {2}."
    return state.hush or Step(
        rule or "resource.power", player.seat, text, (source, figure(amount), figure(player.power))
    )


def mastery(state: State, player: Player, source: str, amount: int, rule: str) -> Step:
    gained = moves.add_mastery(state, player, amount)
    if state.hush:
        return state.hush
    text = "{who} gains {1} Mastery from {0}, making {2}" + (CAPPED if gained < amount else ".")
    return Step(rule or "resource.mastery", player.seat, text, (source, gained, player.mastery))


GAINS: dict[str, Callable[[State, Player, str, int, str], Step]] = {
    "gems": gems,
    "power": power,
    "mastery": mastery,
}
