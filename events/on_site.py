"""A pairing that is played on the site, with the lists that were handed in."""

from typing import NamedTuple

from events.access import Access
from events.entries import EventError
from events.models import SiteGame
from events.playing import own_pairing, pairing_key
from events.recording import writing
from events.rounds import Pairing, Round
from games import registry
from games.engine.modes import SetupError
from play.models import Match
from play.starting import Back, start_between


class Games(NamedTuple):
    results: list[str]  # of those that have ended, the earliest first
    in_play: Match | None
    asked: SiteGame | None  # one of the two has asked for the next


def is_offered(access: Access, table: Pairing) -> bool:
    users = {access.players[player].user_id for player in table.players} - {None}
    return len(users) == 2 and registry.engine(access.game.slug) is not None


def games(access: Access, played: Round, table: Pairing) -> Games:
    rows = list(access.event.site_games.filter(pairing=pairing_key(played, table)).order_by("pk"))
    found = Match.objects.only("result").in_bulk([row.match for row in rows if row.match])
    matches = [found[row.match] for row in rows if row.match in found]
    names = [access.names[player] for player in sorted(table.players)]
    results = [
        f"{names[ended.winners[0]]} won" if len(ended.winners) == 1 else "a draw"
        for match in matches
        if (ended := match.outcome)
    ]
    in_play = next((match for match in matches if not match.outcome), None)
    return Games(results, in_play, next((row for row in rows if not row.match), None))


def ask(access: Access) -> Match | None:
    """None until the opponent has asked too: a match shows each of them the other's cards."""
    with writing(access) as at:
        played, table, you = own_pairing(at)
        so_far = games(at, played, table)
        if so_far.in_play:
            return so_far.in_play
        _check(at, table)
        if so_far.asked is None:
            at.event.site_games.create(pairing=pairing_key(played, table), asked_by=you)
            at.has_changed = True
        if so_far.asked is None or so_far.asked.asked_by == you:
            return None
    match = _start(at, table)  # engines run outside transactions
    with writing(access) as at:
        waiting = at.event.site_games.filter(pk=so_far.asked.pk, match="")
        at.has_changed = bool(waiting.update(match=match.pk))
    if not at.has_changed:
        match.delete()  # a second tap was quicker
    return games(at, played, table).in_play


def _check(at: Access, table: Pairing) -> None:
    if not is_offered(at, table):
        raise EventError("To play on the site, the game needs an engine and each player a phone.")
    if at.state.settings.decklists and not all(map(at.legality().get, table.players)):
        raise EventError("To play on the site, you both need a legal list. Ask the organiser.")


def _start(at: Access, table: Pairing) -> Match:
    players, settings = sorted(table.players), at.state.settings
    contents = at.contents(at.secret_lists(players if settings.decklists else (), at.state.frozen))
    try:
        return start_between(
            [user for player in players if (user := at.players[player].user)],
            at.game,
            names=[at.names[player] for player in players],
            decks=[
                contents[n].deck_list("Event list", settings.format) if n in contents else None
                for n in players
            ],
            back=Back("Report the result", at.event.get_absolute_url()),
            sealed=not at.state.lists_open,
        )
    except SetupError as error:
        raise EventError(str(error)) from error
