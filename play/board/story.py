"""What happened since the reader last looked, in beats that the page tells one by one."""

from collections.abc import Sequence
from typing import NamedTuple

from play.sight import Line

_BEAT_LENGTH = 100  # characters: short sentences of one seat are told together


class Beat(NamedTuple):
    since: int
    step: int  # the table is shown as it stood after this one
    seat: int | None
    text: str


def beats(lines: Sequence[Line], reader: int | None) -> list[Beat]:
    """Nothing if the reader did it all. What they did first is one beat, since they know it."""
    if all(line.seat == reader for line in lines):
        return []
    told: list[Beat] = []
    for before, line in zip([None, *lines], lines, strict=False):
        if before and (before.seat, before.phase) == (line.seat, line.phase):
            text = f"{told[-1].text} {line.text}"
            if len(told) == 1 and line.seat == reader and len(text) > _BEAT_LENGTH:
                text = line.text
            if len(text) <= _BEAT_LENGTH:
                told[-1] = told[-1]._replace(step=line.index, text=text)
                continue
        told.append(Beat(line.index - 1, line.index, line.seat, line.text))
    return told
