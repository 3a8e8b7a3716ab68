"""The numbers as they stand, with every card in play counted."""

from collections.abc import Iterator

from msgspec import Struct

from games.troopers.dice import Odds, attack_odds
from games.troopers.engine.box import Kit
from games.troopers.engine.rows import present, zone_mates
from games.troopers.engine.state import Bonus, Table, Unit


class Value(Struct, frozen=True):
    """A printed number and what changes it. It reads "5 (3 printed, +2 Stun Charge)"."""

    printed: int
    changes: list[tuple[str, int]]

    @property
    def total(self) -> int:
        return max(0, self.printed + sum(amount for _, amount in self.changes))

    @property
    def working(self) -> str:
        parts = "".join(f", {amount:+} {name}" for name, amount in self.changes)
        return f" ({self.printed} printed{parts})" if parts else ""

    def __str__(self) -> str:
        return f"{self.total}{self.working}"


def value(table: Table, kit: Kit, unit: Unit, stat: str, acting: bool = False) -> Value:
    """A character's attack, defence or Stealth. A Trooper who is `acting` gets the boosts."""
    bonuses = list(_surroundings(table, kit, stat, "locals" if unit.local else "troopers"))
    for attachment in unit.attached:
        bonuses += _gives(kit, attachment.code, stat, "bearer")
    for mate in zone_mates(table, unit):
        if mate is not unit:
            bonuses += _gives(kit, mate.code, stat, "comrades")
    if stat == "attack":
        bonuses += unit.charges
    if acting and not unit.local:
        bonuses += table.boosts
    return _value(kit, kit.cards[unit.code].stats.get(stat, 0), bonuses)


def hand_size(table: Table, kit: Kit) -> Value:
    return _value(kit, kit.mission.rules.hand_size, _surroundings(table, kit, "hand", "player"))


def cost(table: Table, kit: Kit, code: str) -> Value:
    return _value(kit, kit.cards[code].cost or 0, _surroundings(table, kit, "cost", "player"))


def health_left(kit: Kit, unit: Unit) -> int:
    return max(0, kit.cards[unit.code].health - unit.damage)


def is_protected(table: Table, kit: Kit, local: Unit) -> bool:
    return kit.cards[local.code].protected and len(present(table.locals)) > 1


def odds(table: Table, kit: Kit, unit: Unit, stat: str, target: Unit | None) -> Odds:
    """Of this character's attack or Stealth, against a character or the mission card."""
    mine = value(table, kit, unit, stat, acting=True).total
    if target is None:
        return attack_odds(mine, 0, faces=kit.die.faces)
    theirs = value(table, kit, target, "defence" if stat == "attack" else stat).total
    return attack_odds(mine, theirs, health_left(kit, target), kit.die.faces)


def _value(kit: Kit, printed: int, bonuses: list[Bonus]) -> Value:
    return Value(printed, [(kit.name(code), amount) for code, amount in bonuses])


def _surroundings(table: Table, kit: Kit, stat: str, to: str) -> list[Bonus]:
    """From the Events in play, and the Location where the squad is."""
    codes = [event.code for event in table.events] + table.locations[:1]
    return [bonus for code in codes for bonus in _gives(kit, code, stat, to)]


def _gives(kit: Kit, code: str, stat: str, to: str) -> Iterator[Bonus]:
    for change in kit.cards[code].lasting:
        if change.stat == stat and change.to == to:
            yield code, change.amount
