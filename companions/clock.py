"""The turn clock's arithmetic. static/companions/clock.js repeats `read` between polls."""

from typing import NamedTuple


class Reading(NamedTuple):
    turn_left: int
    bank_left: int
    penalties: int
    next_penalty: int


def read(used: int, turn_length: int, bank: int) -> Reading:
    """A turn uses its length, then the bank; after that each further length is a penalty."""
    penalties, into_next = divmod(max(0, used - turn_length - bank), turn_length)
    return Reading(
        turn_left=max(0, turn_length - used),
        bank_left=max(0, bank - max(0, used - turn_length)),
        penalties=penalties,
        next_penalty=turn_length - into_next,
    )


def minutes(milliseconds: int) -> str:
    """Rounds up, so that 0:00 shows only when the time is gone."""
    seconds = -(-milliseconds // 1000)
    return f"{seconds // 60}:{seconds % 60:02}"


def live_headers(now: int) -> dict[str, str]:
    """For each answer to a poll: static/companions/server_time.js sets a page's clock by them."""
    return {"Cache-Control": "no-store", "Table-Time": str(now)}
