"""The Attrition round."""

from games.engine.events import Flow, Step, Who
from games.tbdtcg.engine import capital
from games.tbdtcg.engine.asking import Listed, pick_unit
from games.tbdtcg.engine.settle import settle
from games.tbdtcg.engine.state import Cards, Player, State

LEGITIMACY_LOSS, STABILITY_LOSS, INFLUENCE_LOSS, MINTED = 1, 2, 3, 4


def attrition(state: State, cards: Cards) -> Flow:
    yield from _leaders(state, cards)
    for kind, strength, points in (
        ("institution", "Stability", STABILITY_LOSS),
        ("agent", "Influence", INFLUENCE_LOSS),
    ):
        for player in state.clockwise(state.first):
            yield from _spread(player, cards, kind, strength, points)
            # No card affects a rival's, so this is the same as losing them all together.
            yield from settle(state, cards)
    capital.mint(state, MINTED)
    text = "{0} Capital is Minted. The Pool holds {1}."
    yield Step("attrition.pool", None, text, (MINTED, state.pool))
    state.begin_round()


def _leaders(state: State, cards: Cards) -> Flow:
    players = state.clockwise(state.first)
    for player in players:
        player.leader.lost += LEGITIMACY_LOSS
    # A seat's name is filled in only as an arg of its own, so the template grows with the table.
    each = ", ".join(f"{{{2 * n + 1}}} has {{{2 * n + 2}}}" for n in range(len(players)))
    args = [arg for player in players for arg in (Who(player.seat), player.leader.strength)]
    text = f"Every Leader loses {{0}} Legitimacy: {each}."
    yield Step("attrition.leaders", None, text, (LEGITIMACY_LOSS, *args))
    yield from settle(state, cards)


def _spread(player: Player, cards: Cards, kind: str, strength: str, points: int) -> Flow:
    rule, units = f"attrition.{kind}s", player.of_kind(kind)
    if not units:
        yield Step(rule, player.seat, "{who} has no {0} to lose {1}.", (kind.title(), strength))
        return
    takes_all = sum(unit.strength for unit in units) <= points
    for left in range(points, 0, -1):
        able = [unit for unit in units if unit.strength > unit.pending]
        if able:
            prompt = "Attrition: {0} {1} left to lose. Which card loses 1?"
            offered = able[:1] if takes_all else able
            unit = yield from pick_unit(rule, player.seat, "wear", prompt, offered, left, strength)
            unit.pending += 1
    losses = []
    for unit in units:
        if loss := unit.pending:
            unit.lost, unit.pending = unit.lost + loss, 0
            losses.append((cards[unit.code].name, loss, strength, unit.strength))
    shares = Listed(losses, "{0} loses {1} {2} ({3} left)")
    yield Step(rule, player.seat, "{who}'s {0}.", (shares,))
