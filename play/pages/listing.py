"""A user's matches, as Play lists them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from cardsite.accounts.models import User
from cardsite.text import listed
from decks.labels import namesakes
from games import registry
from play.board.words import headline
from play.models import EXPERT, HUMAN, OPEN, REMATCH, Match, Seat
from rules.library import GameContent

MOST_CALLS = 50


@dataclass
class Listed:
    match: Match
    game: GameContent
    title: str
    standing: str
    call: str = ""  # what the others are waiting for the user to do
    about: str = ""
    has_namesake: bool = False


def listed_matches(games: Mapping[str, GameContent], matches: Iterable[Match]) -> list[Listed]:
    """Takes matches from `matches_of`."""
    rows = [_listed(games[match.game_id], match) for match in matches]
    for group in namesakes(rows, lambda row: f"{row.game.slug} {row.title}"):
        for row in group:
            row.has_namesake = True
            # The number stays the same wherever the match is listed.
            row.title += f" (#{row.match.pk[:4]})"
    return rows


def matches_of(user: User | None) -> QuerySet[Match]:
    own = Prefetch("seats", Seat.objects.filter(user=user), "own_seats")
    return Match.objects.of_player(user).for_listing().prefetch_related(own)


def calling(games: Mapping[str, GameContent], user: User | None) -> list[Listed]:
    """The matches in which friends wait for the user, however old."""
    if user is None:
        return []
    seated = matches_of(user).filter(pk__in=Seat.objects.filter(user=user).values("match"))
    live = seated.filter(result__isnull=True) | seated.filter(live_data__proposal__state=OPEN)
    rows = (_listed(games[match.game_id], match) for match in live)
    return listed_matches(games, [row.match for row in rows if row.call][:MOST_CALLS])


def _listed(game: GameContent, match: Match) -> Listed:
    own = [seat.number for seat in getattr(match, "own_seats", ())]
    row = Listed(match, game, match.title, _standing(game, match, own), about=_about(game, match))
    proposal = match.live.proposal
    if proposal and proposal.state == OPEN and set(own) & set(proposal.awaited):
        row.call = "Rematch?" if proposal.kind == REMATCH else "Allow a take-back?"
    elif set(own) & set(match.live.waiting):
        row.call = "Your turn"
    return row


def _standing(game: GameContent, match: Match, own: list[int]) -> str:
    if result := match.outcome:
        return headline(result, match.names, match.mode in game.spec.co_op_modes)
    if match.live.gathering:
        return "Waiting for players"
    if match.has_friends and (others := [s for s in match.live.waiting if s not in own]):
        return f"Waiting for {listed([match.names[seat] for seat in others])}"
    return f"{game.spec.round_name} {match.round}" if match.round else "Set-up"


def _about(game: GameContent, match: Match) -> str:
    engine = registry.engine(game.slug)
    modes = {mode.slug: mode.name for mode in engine.modes} if engine else {}
    mode = modes.get(match.mode, "") if len(modes) > 1 else ""
    facts = [game.name, "" if mode in match.title else mode]
    marks = {
        "bots only": not match.humans,
        "pass and play": match.players.count(HUMAN) > 1,
        "expert bot": EXPERT in match.players,
        "a branch": match.branched_from,
        "guided": match.guided and not match.branched_from,
        "shared": match.shared,
    }
    return " · ".join([*filter(None, facts), *(mark for mark, holds in marks.items() if holds)])
