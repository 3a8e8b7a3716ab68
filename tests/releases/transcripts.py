"""A whole game as text: a line for each step, and one for each choice with the answer given."""

import zlib

from games.engine.events import option_id

CHOICE = "? "


def transcript(run, answer):
    """Plays `run` to its end. `answer(run, choice)` gives the id of an option."""
    while run.result is None:
        if run.open_choices:
            choice = run.open_choices[0]
            offered = zlib.crc32(" ".join(map(option_id, choice.options)).encode())
            asked = f"{CHOICE}{choice.seat} {choice.rule} ({len(choice.options)}, {offered:08x})"
            taken = answer(run, choice)
            yield f"{asked} > {taken}"
            run.answer(choice.seat, taken)
        else:
            frame = run.step()
            yield f"{frame.rule}: {frame.secret or frame.text}"
    yield f"Winners: {list(run.result.winners)}. {run.result.reason}"


def answers_in(lines):
    return [line.partition(" > ")[2] for line in lines if line.startswith(CHOICE)]
