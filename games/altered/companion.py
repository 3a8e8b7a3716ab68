"""The Dusk calculator, for a table with real cards."""

from games.altered.engine.state import STEPS_TO_MEET
from games.altered.vocabulary import TERRAINS
from games.companion import Answer, CompanionCode, Line, Sheet

SIDES = ("hero", "companion")
SEATS = (0, 1)
ASCENDED, DEFENDER = 1, 2  # the choices of the `status` field


def dusk(sheet: Sheet) -> Answer:
    steps = _travelled(sheet)
    if steps[0] == steps[1] >= STEPS_TO_MEET:
        return _arena(sheet)
    results = {(seat, side): _progress(sheet, seat, side) for seat in SEATS for side in SIDES}
    lines = list(results.values())
    if not all(sheet.under.values()):
        return Answer(tuple(lines))
    changes = {place: 1 for place, line in results.items() if line.strong}
    for seat, _ in changes:
        steps[seat] += 1
    if steps[0] == steps[1] >= STEPS_TO_MEET:
        lines.append(Line(f"{steps[0]} steps each: play on in the Arena.", "win.arena"))
    elif max(steps) >= STEPS_TO_MEET:
        name = sheet.names[steps.index(max(steps))]
        text = f"{name} then wins at Night, by {max(steps)} steps to {min(steps)}."
        lines.append(Line(text, "night.victory", strong=True))
    return Answer(tuple(lines), changes)


def _travelled(sheet: Sheet) -> list[int]:
    return [sum(sheet.counters[seat, side] for side in SIDES) for seat in SEATS]


def _progress(sheet: Sheet, seat: int, side: str) -> Line:
    """The line is strong if the Expedition advances."""
    who = f"{sheet.names[seat]}'s {side.title()}"
    if not sheet.under[seat, side]:
        return Line(f"{who} is on a face-down Tumult card. Turn it over.", "adventure.tumult")
    totals = [
        (
            terrain.title(),
            sheet.entries[seat, side, terrain],
            sheet.entries[1 - seat, side, terrain],
        )
        for terrain in sheet.under[seat, side]
    ]
    every = ", ".join(f"{name} {ours} to {theirs}" for name, ours, theirs in totals)
    won = [f"{name} {ours} to {theirs}" for name, ours, theirs in totals if ours > theirs]
    tied = any(ours == theirs > 0 for _, ours, theirs in totals)
    status = sheet.entries[seat, side, "status"]
    if not won and not (tied and status == ASCENDED):
        return Line(f"{who} stays: {every}.", "dusk.ties" if tied else "dusk.progress")
    if status == DEFENDER:
        return Line(f"{who} is held back by a Defender.", "keyword.defender")
    if sheet.counters[seat, side] == STEPS_TO_MEET:
        return Line(f"{who} has no further to go.", "keyword.move-forward")
    if won:
        return Line(f"{who} advances: {', '.join(won)}.", "dusk.progress", strong=True)
    return Line(f"{who} is Ascended, and advances: {every}.", "status.ascended", strong=True)


def _arena(sheet: Sheet) -> Answer:
    lines, taken = [], [0, 0]
    for terrain in TERRAINS:
        totals = [sum(sheet.entries[seat, side, terrain] for side in SIDES) for seat in SEATS]
        outcome = "a tie"
        if totals[0] != totals[1]:
            taker = totals.index(max(totals))
            taken[taker] += 1
            outcome = f"{sheet.names[taker]} takes it"
        lines.append(Line(f"{terrain.title()}, {totals[0]} to {totals[1]}: {outcome}."))
    winner, verdict = None, "Neither takes more terrains, so the Arena goes on."
    if taken[0] != taken[1]:
        winner = taken.index(max(taken))
        verdict = f"{sheet.names[winner]} wins in the Arena."
    return Answer((*lines, Line(verdict, "win.arena", strong=True)), winner=winner)


CODE = CompanionCode(solve=dusk)
