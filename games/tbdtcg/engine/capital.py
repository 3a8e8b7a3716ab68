"""The five things that can happen to Capital. Each moves what there is, and returns how much."""

from games.tbdtcg.engine.state import Player, State


def mint(state: State, amount: int) -> int:
    state.pool += amount
    return amount


def burn(state: State, amount: int) -> int:
    amount = min(amount, state.pool)
    state.pool -= amount
    return amount


def take(state: State, player: Player, amount: int) -> int:
    amount = min(amount, state.pool)
    state.pool -= amount
    player.reserve += amount
    return amount


def pay(state: State, player: Player, amount: int) -> int:
    """Costs are paid in full, because only affordable options are offered."""
    player.reserve -= amount
    state.pool += amount
    return amount


def steal(player: Player, victim: Player, amount: int) -> int:
    amount = min(amount, victim.reserve)
    victim.reserve -= amount
    player.reserve += amount
    return amount
