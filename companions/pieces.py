"""Taps on counters, dice and the track. Counters change by deltas, so their order never matters."""

import secrets

from cardsite.text import listed
from companions.sitting import Done, Sitting
from companions.state import BadTapError, Outcome, RefusedError, Roll, Tap
from games.companion import Counter, Die, Space


def count(table: Sitting, tap: Tap) -> Done:
    counter = table.counter(tap.what)
    moved = table.add(counter, tap.seat, tap.amount)
    label, value = _label(table, counter, tap.seat), table.value(counter, tap.seat)
    if not moved:
        raise RefusedError(f"{label}: already at {value}.")
    for fed in table.offer.counters:
        if fed.refills_from == counter.key and tap.seat == table.play.active:
            table.add(fed, tap.seat, moved)
    return f"{label} {signed(moved)}, to {value}.", counter.rule


def transfer(table: Sitting, tap: Tap) -> Done:
    """Moves as much of the amount as there is, and as there is room for."""
    move = next((each for each in table.offer.transfers if each.key == tap.what), None)
    if move is None:
        raise BadTapError(f"There is no transfer {tap.what!r}.")
    if tap.amount < 1:
        raise BadTapError("A transfer's amount must be at least 1.")
    if move.from_opponent and tap.opponent in (None, tap.seat):
        raise BadTapError(f"{move.name} needs an opponent.")
    giver = tap.opponent if move.from_opponent else tap.seat
    source, target = table.offer.counter(move.source), table.offer.counter(move.target)
    amount = tap.amount
    if source and not (amount := min(amount, table.value(source, giver))):
        raise RefusedError(f"{_label(table, source, giver)}: nothing left.")
    if target and not (amount := table.add(target, tap.seat, amount)):
        raise RefusedError(f"{_label(table, target, tap.seat)}: full.")
    if source:
        table.add(source, giver, -amount)
    personal = any(counter and not counter.shared for counter in (source, target))
    who = f"{table.seat(tap.seat).name}: " if personal else ""
    whom = f" from {table.seat(giver).name}" if move.from_opponent else ""
    return f"{who}{move.name} {amount}{whom}.", move.rule


def roll(table: Sitting, tap: Tap) -> Done:
    die = _die(table, tap)
    last, face = table.play.rolls.get(die.key), secrets.choice(die.faces)
    table.play.rolls[die.key] = Roll(face, last.count + 1 if last else 1)
    return f"{die.name}: {face}.", die.rule


def reroll(table: Sitting, tap: Tap) -> Done:
    die = _die(table, tap)
    if not die.reroll_counter or die.key not in table.play.rolls:
        raise RefusedError("There is no roll to pay for again.")
    counter = table.counter(die.reroll_counter)
    if not table.add(counter, table.play.active, -1):
        raise RefusedError(f"{counter.name}: nothing left to pay with.")
    return f"{counter.name} −1 to reroll. {roll(table, tap)[0]}", die.reroll_rule


def reveal(table: Sitting, tap: Tap) -> Done:
    """Shows face `amount` of tile `at`. Face 0 turns the tile back."""
    track, tiles = table.offer.track, table.play.tiles
    if track is None:
        raise BadTapError("This game's table has no track.")
    if tap.at is None or tap.at >= len(tiles) or not 0 <= tap.amount <= 2 * len(tiles):
        raise BadTapError(f"Send a tile below {len(tiles)}, and a face up to {2 * len(tiles)}.")
    if tap.amount and tap.amount not in free_faces(tiles, tap.at):
        raise RefusedError(f"That {track.tile_name} is already face up elsewhere.")
    tiles[tap.at] = tap.amount
    shown = ", then ".join(map(space_name, track.face(tap.amount))) if tap.amount else "face down"
    return f"{track.tile_name} {tap.at + 1}: {shown}.", track.tile_rule


def enter(table: Sitting, tap: Tap) -> Done:
    """Changes only the entries named, so that each phone can fill in its own."""
    entries = table.state.entries | tap.values
    table.calculate(entries)
    if tap.at not in (None, table.play.answers):
        raise RefusedError("The result was applied before your entry arrived.")
    fields = table.entry_fields()
    table.state.enter({key: n for key, n in entries.items() if n != fields[key].default})
    return "", ""


def clear_entries(table: Sitting, tap: Tap) -> Done:
    calculator = table.offer.calculator
    if calculator is None:
        raise BadTapError("This game's table has no calculator.")
    _same_entries(table, tap)
    if not table.state.entries:
        raise RefusedError("There is nothing to clear.")
    table.state.enter({})
    return f"{calculator.name}: cleared.", calculator.rule


def apply_answer(table: Sitting, tap: Tap) -> Done:
    """Uses the table's entries, unless the tap brings its own."""
    answer, calculator = table.calculate(tap.values or table.state.entries), table.offer.calculator
    if tap.at != table.play.answers:
        raise RefusedError("Someone has already applied that result.")
    _same_entries(table, tap)
    if not answer.applies or calculator is None:
        raise RefusedError("That result changes nothing.")
    table.play.answers += 1
    table.state.enter({})
    if answer.winner is not None:
        verdict, winner = answer.lines[-1], table.state.seats[answer.winner]
        table.play.declared = Outcome("won", (winner.id,), verdict.text, verdict.rule)
        return verdict.text, verdict.rule
    moves = []
    for (place, key), amount in answer.changes.items():
        counter, seat = table.counter(key), table.state.seats[place].id
        moves.append(f"{_label(table, counter, seat)} {signed(table.add(counter, seat, amount))}")
    return f"{calculator.name}: {listed(moves)}.", calculator.rule


def free_faces(tiles: list[int], place: int) -> list[int]:
    """The faces of the tiles that lie nowhere else."""
    used = {(face - 1) // 2 for other, face in enumerate(tiles) if face and other != place}
    return [face for face in range(1, 2 * len(tiles) + 1) if (face - 1) // 2 not in used]


def space_name(space: Space) -> str:
    return listed([icon.title() for icon in space]) or "Face down"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def _label(table: Sitting, counter: Counter, seat: int | None) -> str:
    return counter.name if counter.shared else f"{table.seat(seat).name}'s {counter.name}"


def _same_entries(table: Sitting, tap: Tap) -> None:
    if tap.edits not in (None, table.state.edits):
        raise RefusedError("The numbers have just changed. Check them, then tap again.")


def _die(table: Sitting, tap: Tap) -> Die:
    if tap.what not in table.dice:
        raise BadTapError(f"There is no die {tap.what!r}.")
    return table.dice[tap.what]
