"""Where characters stand, and who is engaged with whom."""

from collections.abc import Iterator

from games.troopers.engine.box import Kit
from games.troopers.engine.state import Row, Table, Unit


def present(row: Row) -> list[Unit]:
    return [unit for unit in row if unit]


def squad(table: Table) -> list[Unit]:
    """Every Trooper in play."""
    return present(table.troopers) + table.deployed


def characters(table: Table) -> list[Unit]:
    return squad(table) + present(table.locals)


def in_play(table: Table) -> Iterator[Unit]:
    for character in characters(table):
        yield character
        yield from character.attached
    yield from table.events


def unit_by_id(table: Table, number: int) -> Unit:
    return next(unit for unit in in_play(table) if unit.id == number)


def bearer_of(table: Table, attachment: Unit) -> Unit:
    return next(unit for unit in characters(table) if attachment in unit.attached)


def zone_mates(table: Table, unit: Unit) -> list[Unit]:
    """The characters of its side in its zone, itself included."""
    if unit.local:
        return present(table.locals)
    return list(table.deployed) if unit in table.deployed else present(table.troopers)


def nearest(row: Row, place: int) -> Unit | None:
    """The character in this place or else the closest one, the left one on a tie."""
    if place < len(row) and row[place]:
        return row[place]
    taken = [index for index, unit in enumerate(row) if unit]
    return row[min(taken, key=lambda index: abs(index - place))] if taken else None


def opponent(table: Table, unit: Unit) -> Unit | None:
    """Whom this character is engaged with."""
    own, other = _rows(table, unit)
    return nearest(other, own.index(unit)) if unit in own else None


def is_direct(table: Table, unit: Unit) -> bool:
    own, other = _rows(table, unit)
    place = own.index(unit)
    return place < len(other) and other[place] is not None


def is_outnumbered(table: Table) -> bool:
    return len(present(table.locals)) > len(present(table.troopers))


def leave(table: Table, unit: Unit) -> None:
    """Takes a character out of its zone. In a row, that leaves a gap."""
    if unit in table.deployed:
        table.deployed.remove(unit)
        return
    row, _ = _rows(table, unit)
    row[row.index(unit)] = None
    while row and row[-1] is None:
        row.pop()


def squeeze_in(row: Row, unit: Unit, neighbour: Unit, side: str) -> None:
    place = row.index(neighbour)
    beside = place + 1 if side == "right" else place - 1
    if 0 <= beside < len(row) and row[beside] is None:
        row[beside] = unit
    else:
        row.insert(max(place, beside), unit)


def name_of(table: Table, kit: Kit, unit: Unit) -> str:
    """Its name, with its place if the row holds another of the same card."""
    row, _ = _rows(table, unit)
    if unit in row and sum(other.code == unit.code for other in row if other) > 1:
        return f"{kit.name(unit.code)} (place {row.index(unit) + 1})"
    return kit.name(unit.code)


def _rows(table: Table, unit: Unit) -> tuple[Row, Row]:
    return (table.locals, table.troopers) if unit.local else (table.troopers, table.locals)
