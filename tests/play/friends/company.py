"""Drives matches with friends through the API."""

from cardsite.accounts.models import User
from tests.play.matches import start
from tests.visitors import signed_in


def guest():
    return signed_in(User.create_guest())


def invite(host, game="altered", players=("human", "friend"), **given):
    return start(host, game, players=list(players), **given)


def join(visitor, match, place=0, **given):
    return visitor.api("POST", "matches/join/", {"key": match["invites"][place]["key"], **given})


def begin(host, *friends, game="altered", **given):
    """The path of a match that has started."""
    given.setdefault("players", ["human", *["friend"] * len(friends)])
    match = invite(host, game, names=["Ana"], **given)
    for place, (friend, name) in enumerate(zip(friends, ("Ben", "Cy"), strict=False)):
        assert join(friend, match, place, name=name).status_code == 200
    return f"matches/{match['id']}/"


def look(visitor, path):
    answer = visitor.api("GET", path)
    assert answer.status_code == 200, answer.content
    return answer.json()


def post(visitor, path, route, **body):
    return visitor.api(
        "POST", f"{path}{route}/", {"version": look(visitor, path)["version"], **body}
    )


def mover(path, *players):
    """The first of the players who must choose."""
    return next(each for each in players if look(each, path)["choice"])


def move(path, *players, pick=0):
    """Whoever must choose does so. Gives that player."""
    player = mover(path, *players)
    option = look(player, path)["choice"]["options"][pick]["id"]
    assert post(player, path, "advance", option=option).status_code == 200
    return player


def page_of(path):
    return path.replace("matches/", "/play/")
