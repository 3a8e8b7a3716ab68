"""The Engagement Phase, and the seven steps of an Engagement."""

from collections.abc import Sequence

from games.engine.asking import may
from games.engine.events import Asking, Choice, Flow, Many, Option, Step, Who, ask
from games.tbdtcg.definitions import AGENTS
from games.tbdtcg.engine.asking import (
    DONE,
    Listed,
    chosen,
    named,
    pick_unit,
    unit_options,
    with_strength,
)
from games.tbdtcg.engine.settle import card_names, decktrim, discard_spent, settle
from games.tbdtcg.engine.state import END, Cards, Engagement, Player, Side, State, Unit

EVERYONE: Option = ("all",)


def engagement_phase(state: State, cards: Cards) -> Flow:
    """One Engagement, or the end of the phase."""
    player, first = state.player, not state.opened
    state.opened = True
    ready = [unit for unit in player.all_agents if not unit.suppressed]
    if first:
        text = "{who} begins the Engagement Phase with {0} ready."
        listed = with_strength(cards, ready) if ready else "no Agent"
        yield Step("turn.engagement", player.seat, text, (listed,))
    engagement = state.engagement = Engagement()
    if all(unit.type == "pawn" for unit in ready):
        if ready:
            text = "{who} has only Pawns ready, and they can't attack without another Agent."
            yield Step("card.pawn", player.seat, text)
    elif attackers := (yield from _declare_attack(player, cards, engagement, ready)):
        yield from _engage(state, cards, engagement, attackers)
        return
    else:
        text = "{who} does not attack." if first else "{who} makes no further attack."
        yield Step("turn.engagement", player.seat, text)
    state.engagement = None
    state.begin(END)


def may_defend(side: Side, target: Unit | None) -> list[Unit]:
    units = side.leader_zone + side.agents
    return [unit for unit in units if not unit.suppressed and unit is not target]


def hitting_back(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.type in AGENTS and not unit.suppressed]


def _engage(state: State, cards: Cards, engagement: Engagement, attackers: list[Unit]) -> Flow:
    opponent, target = yield from _select_target(state, cards, engagement)
    defenders = yield from _select_defenders(opponent, cards, engagement, attackers, target)
    exposed = [*defenders, target] if target else defenders
    total = engagement.total = sum(unit.strength for unit in attackers)
    addition = " + ".join(str(unit.strength) for unit in attackers)
    text = "Step 4, Attack Total: {0} = {1}." if attackers[1:] else "Step 4, Attack Total: {1}."
    yield Step("engagement.total", state.active, text, (addition, total))
    undefended = yield from _attack_damage(opponent, cards, exposed, total)
    yield from _defense_damage(state.player, cards, attackers, hitting_back(exposed))
    yield from _resolution(state, cards, opponent, attackers, exposed, undefended)


def _declare_attack(
    player: Player, cards: Cards, engagement: Engagement, ready: list[Unit]
) -> Asking[list[Unit]]:
    attackers: list[Unit] = []
    while waiting := [unit for unit in ready if unit.id not in engagement.attackers]:
        # A Pawn is offered once another Agent has been chosen, so no choice is a dead end.
        options = unit_options([unit for unit in waiting if attackers or unit.type != "pawn"])
        options += [EVERYONE, DONE] if len(waiting) > 1 else [DONE]
        prompt = "Who else attacks?" if attackers else "Do you attack? Choose the first attacker."
        option = yield Choice("engagement.declare", player.seat, "attack", prompt, options)
        if option == DONE:
            break
        attackers += waiting if option == EVERYONE else [chosen(waiting, option)]
        engagement.attackers = [unit.id for unit in attackers]
    if attackers:
        text = "Step 1, Declare Attack: {who} attacks with {0}."
        yield Step("engagement.declare", player.seat, text, (with_strength(cards, attackers),))
    return attackers


def _select_target(
    state: State, cards: Cards, engagement: Engagement
) -> Asking[tuple[Player, Unit | None]]:
    opponents, rule = state.opponents(state.player), "engagement.target"
    units = [unit for each in opponents for unit in each.all_agents + each.institutions]
    options = unit_options(units) + [("deck", each.seat) for each in opponents if each.deck_is_open]
    option = yield from ask(Choice(rule, state.active, "target", "What do you attack?", options))
    if option[0] == "deck":
        engagement.defender = seat = int(option[1])
        text = (
            "Step 2, Select Target: {0}'s deck, which no unsuppressed Agent or Institution guards."
        )
        yield Step(rule, state.active, text, (Who(seat),))
        return state.players[seat], None
    target = chosen(units, option)
    engagement.defender, engagement.target = target.seat, target.id
    args = (Who(target.seat), with_strength(cards, [target]))
    yield Step(rule, state.active, "Step 2, Select Target: {0}'s {1}.", args)
    return state.players[target.seat], target


def _select_defenders(
    player: Player, cards: Cards, engagement: Engagement, attackers: list[Unit], target: Unit | None
) -> Asking[list[Unit]]:
    rule, able = "engagement.defenders", may_defend(player, target)
    args = (sum(unit.strength for unit in attackers), cards[target.code].name if target else "deck")
    defenders: list[Unit] = []
    while waiting := [unit for unit in able if unit.id not in engagement.defenders]:
        prompt = "{0} Influence attacks your {1}. " + ("Who else?" if defenders else "Who defends?")
        choice = Choice(rule, player.seat, "defend", prompt, unit_options(waiting), args)
        option = yield from may(choice, DONE)
        if option is None:
            break
        defenders.append(chosen(waiting, option))
        engagement.defenders.append(option[1])
    roles = [
        (cards[unit.code].name, unit.strength, "deflect" if unit.type == "leader" else "defend")
        for unit in defenders
    ]
    brought = Listed(roles, "{0} ({1}) to {2}") if roles else "nobody"
    yield Step(rule, player.seat, "Step 3, Select Defenders: {who} brings in {0}.", (brought,))
    return defenders


def _assign(
    rule: str, seat: int, cards: Cards, units: list[Unit], damage: int
) -> Asking[tuple[Listed, int]]:
    """Each unit takes all it can before the next takes any. Gives the shares and what is left."""
    waiting, shares = units[:], []
    while damage and waiting:
        unit = waiting[0]
        if damage < sum(each.strength for each in waiting):  # otherwise the order can't matter
            prompt = "{0} damage is left to place. Which card takes it next?"
            unit = yield from pick_unit(rule, seat, "absorb", prompt, waiting, damage)
        waiting.remove(unit)
        unit.pending = min(damage, unit.strength)
        damage -= unit.pending
        shares.append((cards[unit.code].name, unit.pending))
    return Listed(shares, "{1} to {0}"), damage


def _attack_damage(player: Player, cards: Cards, exposed: list[Unit], total: int) -> Asking[int]:
    rule = "engagement.attack-damage"
    shares, undefended = yield from _assign(rule, player.seat, cards, exposed, total)
    text = "Step 5, Distribute Attack Damage: "
    if not exposed:
        text += "all {1} is undefended, and becomes Decktrim {1}."
    elif undefended:
        text += "{who} assigns {0}. That leaves {1} undefended, which becomes Decktrim {1}."
    else:
        text += "{who} assigns {0}. Nothing is undefended."
    yield Step(rule, player.seat, text, (shares, undefended))
    return undefended


def _defense_damage(
    player: Player, cards: Cards, attackers: list[Unit], hitters: list[Unit]
) -> Flow:
    rule, text = "engagement.defense-damage", "Step 6, Distribute Defense Damage: "
    if not hitters:
        yield Step(rule, player.seat, text + "no Agent hits back, so back-damage is 0.")
        return
    total = sum(unit.strength for unit in hitters)
    shares, excess = yield from _assign(rule, player.seat, cards, attackers, total)
    text += "back-damage is {0}, from {1}. {who} assigns {2}"
    text += ", and the other {3} is lost." if excess else "."
    yield Step(rule, player.seat, text, (total, named(cards, hitters), shares, excess))


def _resolution(
    state: State,
    cards: Cards,
    opponent: Player,
    attackers: list[Unit],
    exposed: list[Unit],
    undefended: int,
) -> Flow:
    hurt = [unit for unit in exposed + attackers if unit.pending]
    for unit in hurt:
        unit.lost, unit.pending = unit.lost + unit.pending, 0
    survivors = [unit for unit in attackers if unit.strength]
    for unit in survivors:
        unit.suppressed = True
    decktrim(opponent, undefended)
    spent = discard_spent(opponent, cards) + discard_spent(state.player, cards)
    state.engagement = None
    weakened = [
        (cards[unit.code].name, unit.strength, unit.strength_name)
        for unit in hurt
        if unit.strength or unit.type == "leader"
    ]
    outcomes = (
        (weakened, " {0}."),
        (spent, " Discarded: {1}."),
        (undefended, " {2} suffers Decktrim {3}, which leaves {4}."),
        (survivors, " Suppressed: {5}."),
    )
    text = "Step 7, Resolution, all at once." + "".join(part for due, part in outcomes if due)
    codes = [code for unit in spent for code in unit.codes]
    args = (
        Listed(weakened, "{0} falls to {1} {2}"),
        card_names(cards, codes),
        Who(opponent.seat),
        undefended,
        Many(len(opponent.deck), "card"),
        named(cards, survivors),
    )
    yield Step("engagement.resolution", state.active, text, args)
    yield from settle(state, cards)
