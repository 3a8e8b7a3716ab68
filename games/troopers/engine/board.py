"""The table as it is drawn."""

from itertools import zip_longest

from games.engine.board import Board, Cell, Counter, Layout, Piece, Score, Zone
from games.troopers.engine.box import Kit
from games.troopers.engine.piles import SLOT_NAMES
from games.troopers.engine.rows import is_direct, opponent
from games.troopers.engine.state import PLAYER, Row, State, Table, Unit
from games.troopers.engine.values import health_left, is_protected, value

LAYOUT = Layout(
    table=(
        (
            Cell("local_deck", "Local Deck", "pile", icon="cards"),
            Cell("timeline", "Timeline", size="small"),
            Cell("local_discard", "Local Discard", "pile", icon="discard"),
        ),
        (
            Cell("mission", "Mission", size="small", icon="flag"),
            Cell("locations", "Locations", size="small", icon="map", first_only=True),
            Cell("events", "Combat Zone: Events", size="small", icon="bolt"),
            Cell("dice", "Dice", "names"),
        ),
        (Cell("locals", "Combat Zone: Locals", facing=True),),
        (Cell("troopers", "Combat Zone: Troopers", facing=True),),
    ),
    seat=(
        (Cell("deploy", "Deploy Zone", icon="users"),),
        (
            Cell("hand", "Hand", size="large", icon="hand"),
            Cell("deck", "Trooper Deck", "pile", icon="cards"),
            Cell("discard", "Trooper Discard", "pile", icon="discard"),
            Cell("home", "Jumped Home", "pile", icon="undo"),
        ),
    ),
    score=(Score("round", "Round", with_limit=True), Score("stealth", "Stealth", with_limit=True)),
)


def hand_ref(code: str) -> str:
    return f"hand-{code}"


def unit_ref(number: int) -> str:
    return f"unit-{number}"


def slot_ref(slot: int) -> str:
    return f"slot-{slot}"


def draw_board(state: State, kit: Kit) -> Board:
    table = state.table
    hand = [Piece(code, hand_ref(code)) for code in table.hand]
    places = [Piece(c, marks=() if i else ("You are here",)) for i, c in enumerate(table.locations)]
    boost = sum(amount for _, amount in table.boosts)
    note = f"+{boost} to the next Attack or Stealth action" if boost else ""
    zones = [
        Zone("local_deck", count=len(state.local_deck)),
        Zone("timeline", None, _timeline(table), True),
        Zone("local_discard", None, [Piece(code) for code in table.local_discard], True),
        Zone("mission", None, [_mission(table, kit, code) for code in table.missions], True),
        Zone("locations", None, places, True),
        Zone("events", None, [_item(event) for event in table.events], True),
        Zone("dice", None, _dice(table, kit), True),
        Zone("locals", None, _row(table, kit, table.locals), True),
        Zone("troopers", None, _row(table, kit, table.troopers), True, note=note),
        Zone("deck", PLAYER, count=len(state.deck)),
        Zone("deploy", PLAYER, _row(table, kit, [*table.deployed]), True),
        Zone("discard", PLAYER, [Piece(code) for code in table.discard], True),
        Zone("hand", PLAYER, hand, seen_by=(PLAYER,)),
        Zone("home", PLAYER, [Piece(code) for code in table.home], True),
    ]
    return Board(zones, _counters(state, kit), [kit.deck_name])


def _counters(state: State, kit: Kit) -> list[Counter]:
    table, rules, needed = state.table, kit.mission.rules, kit.mission.goal.tokens
    counters = [
        Counter("round", "Round", state.round, None, rules.round_limit, "clock"),
        Counter("tokens", "Time Tokens", table.tokens, PLAYER, None, "hourglass"),
        Counter("defeats", "Troopers defeated", len(table.home), PLAYER, rules.defeats, "skull"),
    ]
    if needed:
        found = min(table.stealth_tokens, needed)
        counters.append(Counter("stealth", "Stealth tokens", found, None, needed, "eye"))
    return counters


def _timeline(table: Table) -> list[Piece]:
    pieces = []
    for slot, (numeral, code) in enumerate(zip_longest(SLOT_NAMES, table.timeline), 1):
        name, ref = f"Slot {numeral}", slot_ref(slot)
        marks = ("Rolled",) if slot == table.slot else ()
        empty = Piece(ref=ref, label=name, marks=marks)
        pieces.append(Piece(code, ref, marks=(name, *marks)) if code else empty)
    return pieces


def _mission(table: Table, kit: Kit, code: str) -> Piece:
    goal = kit.mission.goal
    if code != goal.card or not goal.tokens:
        return Piece(code)
    return Piece(code, marks=(f"{table.stealth_tokens} of {goal.tokens} Stealth tokens",))


def _dice(table: Table, kit: Kit) -> list[Piece]:
    dice = ((kit.die.name, table.era_face), ("Timeline", table.slot))
    return [Piece(label=f"{die}: {face}" if face else die, icons=("die",)) for die, face in dice]


def _row(table: Table, kit: Kit, row: Row) -> list[Piece]:
    return [_character(table, kit, unit) if unit else Piece(label="Gap") for unit in row]


def _character(table: Table, kit: Kit, unit: Unit) -> Piece:
    now = {stat: value(table, kit, unit, stat).total for stat in ("attack", "defence", "stealth")}
    printed = kit.cards[unit.code].stats
    stats = {stat: number for stat, number in now.items() if number != printed.get(stat, 0)}
    marks = []
    if unit.damage:
        stats["health"] = health_left(kit, unit)
        marks.append(f"{unit.damage} damage")
    if is_protected(table, kit, unit):
        marks.append("Protected")
    if not unit.local and opponent(table, unit):
        marks.append("Directly engaged" if is_direct(table, unit) else "Indirectly engaged")
    return Piece(
        unit.code,
        unit_ref(unit.id),
        stats=stats,
        marks=tuple(marks),
        turned=unit.exhausted,
        attached=tuple(map(_item, unit.attached)),
    )


def _item(unit: Unit) -> Piece:
    return Piece(unit.code, unit_ref(unit.id), turned=unit.exhausted)
