"""How each option reads, and which card takes it when tapped."""

from games.engine.board import seat_ref, zone_ref
from games.engine.events import Choice, Label, Option
from games.tbdtcg.definitions import ALIGNED, Card
from games.tbdtcg.engine.actions import ROWS, hosts
from games.tbdtcg.engine.board import pile_ref, played_ref
from games.tbdtcg.engine.state import Cards, Engagement, Player, State, Unit, units_by_id

_UNIT_LABELS = {
    "attack": "Attack with {}",
    "target": "Target {}",
    "defend": "Defend with {}",
    "absorb": "Damage {}",
    "wear": "Take 1 from {}",
    "free": "Unsuppress {} for 1",
    "align": "Align it to {}",
    "move": "Move {}",
    "weaken": "Weaken {}",
    "restore": "Restore {}",
    "suppress": "Suppress {}",
    "unsuppress": "Unsuppress {}",
}


def label(state: State, cards: Cards, choice: Choice, option: Option) -> Label:
    units, seat = units_by_id(state.players), choice.seat
    match option:
        case ("unit", int(number)):
            unit = units[number]
            deflects = choice.kind == "defend" and unit.type == "leader"
            text = "Deflect with {}" if deflects else _UNIT_LABELS[choice.kind]
            if unit.suppressed and choice.kind not in ("free", "unsuppress"):
                text += ", suppressed"
            return Label(text.format(_describe(unit, cards, seat)), played_ref(number))
        case ("left" | "right" as side, int(number)):
            return Label(f"To the {side} of {cards[units[number].code].name}", played_ref(number))
        case ("use", int(number)):
            card = cards[units[number].code]
            price = f" for {card.ability.cost}" if card.ability and card.ability.cost else ""
            return Label(f"Activate {card.name}{price}", played_ref(number))
        case ("aligned", int(number)):
            host, code = next(
                (unit, a.code) for unit in units.values() for a in unit.aligned if a.id == number
            )
            text = f"Discard {cards[code].name} from {_describe(host, cards, seat)}"
            return Label(text, played_ref(number))
        case ("play", str(code)):
            text = f"Play {cards[code].name} for {cards[code].cost}"
            homes = _homes(state.players[seat], cards[code])
            return Label(text, pile_ref("hand", seat, code), homes)
        case ("card", str(code)):
            verb, zone = ("Return", "discard") if choice.kind == "recover" else ("Discard", "hand")
            return Label(f"{verb} {cards[code].name}", pile_ref(zone, seat, code))
        case ("zone", "leader"):
            leader = played_ref(state.players[seat].leader.id)
            return Label("In the Leader Zone", leader, (zone_ref("leader", seat),))
        case ("zone", _):
            return Label("In the Agent Row", to=(zone_ref("agents", seat),))
        case ("rearrange", row):
            return Label(f"Rearrange the {ROWS[row]}")
        case ("take", int(amount)):
            return Label(f"Take {amount} Capital" if amount else "Take none")
        case ("deck", int(owner)):
            return Label(f"Target {{seat{owner}}}'s deck", to=(zone_ref("deck", owner),))
        case ("seat", int(other)):
            return Label(f"{{seat{other}}}", to=(seat_ref(other),))
        case ("all",):
            return Label("Attack with everyone")
    return Label(_done(choice.kind, state.engagement or Engagement()))


def _homes(player: Player, card: Card) -> tuple[str, ...]:
    if card.type in ALIGNED:
        return tuple(played_ref(host.id) for host in hosts(player, card))
    if card.type == "event":
        return (zone_ref("stack"),)
    rows = ["institutions" if card.type == "institution" else "agents"]
    rows += ["leader"] if card.type == "agent-plus" and len(player.leader_zone) == 1 else []
    return tuple(zone_ref(row, player.seat) for row in rows)


def _describe(unit: Unit, cards: Cards, viewer: int) -> str:
    owner = "" if unit.seat == viewer else f"{{seat{unit.seat}}}'s "
    return f"{owner}{cards[unit.code].name} ({unit.strength - unit.pending})"


def _done(kind: str, engagement: Engagement) -> str:
    return {
        "action": "End the Action Phase",
        "answer": "Don't answer",
        "attack": "No more attackers" if engagement.attackers else "End the Engagement Phase",
        "defend": "No more defenders" if engagement.defenders else "Don't defend",
        "free": "Unsuppress no more",
    }[kind]
