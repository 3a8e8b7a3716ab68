"""Characters that enter or leave the Combat Zone, and the squad reaching a Location."""

from games.engine.events import Flow, Step
from games.troopers.engine import rows
from games.troopers.engine.box import Kit
from games.troopers.engine.piles import announce
from games.troopers.engine.rows import name_of
from games.troopers.engine.state import PLAYER, State, Table, Unit
from games.troopers.wording import lasting_text


def bring_in(state: State, kit: Kit, code: str, rule: str, lead: str = "") -> Flow:
    """A Local joins the right-hand end of its row."""
    row = state.table.locals
    row.append(state.new_unit(code, local=True))
    text = "{0}{1} enters the Combat Zone, in place {2} of the Locals' row."
    yield Step(rule, None, text, (lead, kit.name(code), len(row)))
    yield from announce(kit, code)


def advance(table: Table, kit: Kit, trooper: Unit, rule: str) -> Flow:
    rows.leave(table, trooper)
    table.troopers.append(trooper)
    text = "{0} moves to the Combat Zone, in place {1} of the Troopers' row."
    yield Step(rule, PLAYER, text, (kit.name(trooper.code), len(table.troopers)))


def withdraw(table: Table, kit: Kit, trooper: Unit) -> Flow:
    name, place = name_of(table, kit, trooper), table.troopers.index(trooper)
    rows.leave(table, trooper)
    table.deployed.append(trooper)
    gap = ", leaving a gap until the round ends." if place < len(table.troopers) else "."
    yield Step("engage.withdraw", PLAYER, "{0} withdraws to the Deploy Zone" + gap, (name,))


def arrive(table: Table, kit: Kit) -> Flow:
    """Says which Location now applies."""
    here = kit.cards[table.locations[0]]
    text = "The squad is now at {0}, where {1}." if here.lasting else "The squad is now at {0}."
    yield Step("mission.locations", None, text, (here.name, lasting_text(here)))
    yield from announce(kit, here.code)
