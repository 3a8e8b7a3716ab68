"""Drives matches through the API."""

from games import registry
from play.models import BOT, Match
from play.starting import set_out


def long_match(owner, steps, shared=False):
    """A stored game of Shards in which both seats only ever end their turns."""
    engine = registry.engine("shards")
    match = Match(owner=owner, game_id="shards", players=[BOT, BOT], shared=shared)
    play = set_out(match, engine, engine.mode().setup(1))
    while play.history.last.index < steps:
        if choice := play.open_choice():
            play.answer(choice.seat, play.run.question(choice).options[-1].id)
        else:
            play.take_step()
    play.let_bots_answer()
    play.insert()
    return match


def start(visitor, game, **given):
    answer = visitor.api("POST", "matches/", {"game": game, **given})
    assert answer.status_code == 201, answer.content
    return answer.json()


def advance(visitor, match, **given):
    body = {"version": match["version"], **given}
    return visitor.api("POST", f"matches/{match['id']}/advance/", body)


def play_on(visitor, match, choices):
    """Takes the first option so many times, and stops at the next choice."""
    if not match["choice"]:
        match = advance(visitor, match, until="choice").json()
    for _ in range(choices):
        option = match["choice"]["options"][0]["id"]
        match = advance(visitor, match, option=option, until="choice").json()
    return match
