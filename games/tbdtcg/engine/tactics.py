"""The bot's Engagements: it tries a few attacks, each against the best of a few defences."""

from collections.abc import Iterator, Sequence

from games.engine.events import Option
from games.tbdtcg.engine.engagement import hitting_back, may_defend
from games.tbdtcg.engine.state import Cards, Side, Unit
from games.tbdtcg.engine.view import View
from games.tbdtcg.engine.worth import clock_loss, harm

SUPPRESSION = 0.7  # what it costs to have an attacker turned sideways


def harm_per_point(unit: Unit, damage: int, cards: Cards) -> float:
    return harm(unit, damage, cards) / min(damage, unit.strength)


def _absorb(units: Sequence[Unit], damage: int, cards: Cards) -> tuple[float, int]:
    """The cost of taking this damage, and how much is left over."""
    cost = 0.0
    if damage and len(units) > 1:
        units = sorted(units, key=lambda unit: harm_per_point(unit, damage, cards))
    for unit in units:
        if not damage:
            break
        cost += harm(unit, damage, cards)
        damage -= min(damage, unit.strength)
    return cost, damage


def _gain(attackers: list[Unit], exposed: list[Unit], deck: int, cards: Cards) -> float:
    """How far the attacker comes out ahead."""
    dealt, undefended = _absorb(exposed, sum(unit.strength for unit in attackers), cards)
    taken, _ = _absorb(attackers, sum(unit.strength for unit in hitting_back(exposed)), cards)
    return dealt + clock_loss(deck, undefended) - taken - SUPPRESSION * len(attackers)


def _groups(chosen: list[Unit], others: list[Unit]) -> Iterator[list[Unit]]:
    """Those chosen so far: alone, with any one other, and with more and more of the strongest."""
    yield chosen
    for unit in others:
        yield [*chosen, unit]
    strongest = sorted(others, key=lambda unit: -unit.strength)
    for size in range(2, len(others) + 1):
        yield chosen + strongest[:size]


def best_defence(
    view: View,
    cards: Cards,
    attackers: list[Unit],
    side: Side,
    target: Unit | None,
    chosen: list[Unit],
) -> tuple[float, list[Unit]]:
    """The defenders that leave the attacker the least gain, and that gain."""
    others = [unit for unit in may_defend(side, target) if unit not in chosen]
    groups = list(_groups(chosen, [unit for unit in others if unit.type != "leader"]))
    if side.leader in others:
        groups += [[*group, side.leader] for group in groups]
    targeted, deck = [target] if target else [], view.decks[side.seat]
    gains = ((_gain(attackers, group + targeted, deck, cards), group) for group in groups)
    return min(gains, key=lambda pair: pair[0])


def best_target(view: View, cards: Cards, attackers: list[Unit]) -> tuple[float, Option]:
    gains: list[tuple[float, Option]] = []
    for side in view.rivals:
        if side.deck_is_open:
            gain, _ = best_defence(view, cards, attackers, side, None, [])
            gains.append((gain, ("deck", side.seat)))
        for unit in side.all_agents + side.institutions:
            gain, _ = best_defence(view, cards, attackers, side, unit, [])
            gains.append((gain, ("unit", unit.id)))
    return max(gains, key=lambda pair: pair[0])


def best_attack(view: View, cards: Cards, chosen: list[Unit]) -> list[Unit]:
    """The attackers to end up with. None at all is worth 0."""
    others = [unit for unit in view.me.all_agents if not unit.suppressed and unit not in chosen]
    return max(
        (
            group
            for group in _groups(chosen, others)
            if not group or any(unit.type != "pawn" for unit in group)
        ),
        key=lambda group: best_target(view, cards, group)[0] if group else 0.0,
    )
