"""A card and its place come in one request, though the engine may ask for them in two choices."""

from games.engine.run import Run
from play.board.options import are_equal
from play.playing import Play


def option_at(run: Run, seat: int | None, place: str) -> str | None:
    """The one option of the seat's open choice that the tapped place stands for."""
    for choice in run.open_choices:
        if place and choice.seat == seat:
            offers = run.question(choice).options
            found = [offer.id for offer in offers if (place,) in (offer.to, (offer.ref,))]
            return found[0] if len(found) == 1 else None
    return None


def take_place(play: Play, seat: int | None, place: str, step: int, until: str) -> None:
    """Answers a choice that followed the card's within `step`. Raises as `advance` does."""
    if play.match.last_step == step and (option := option_at(play.run, seat, place)):
        play.advance(play.match.version, option, until)


def was_chosen(play: Play, step: int, seat: int | None, option: str, place: str) -> bool:
    """Whether the seat took this option, or its equal, after that step, and went to that place."""
    answers = play.history.entry(step).answers
    given = [answer for who, answer in answers if who == seat]
    if not given or (given[0] == option and not place):
        return bool(given)
    run = play.run_at(step)
    for who, answer in answers:
        if who == seat:
            question = run.question(next(c for c in run.open_choices if c.seat == seat))
            if not are_equal(question.options, run.board(), answer, option):
                return False
            run.answer(who, answer)
            return not given[1:] or option_at(run, seat, place) in (None, given[1])
        run.answer(who, answer)
    return False
