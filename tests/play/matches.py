"""Drives matches through the API."""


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
