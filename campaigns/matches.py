"""Starts a campaign's match on the site, and offers its result for the log.

A match's link back carries the entry that it is for, so its branches and rematches do too.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import msgspec
from django.db.models import QuerySet
from django.urls import reverse

from campaigns.kinds.base import Fixture, Tracker
from campaigns.kinds.decks import card_name
from campaigns.sharing import Access
from cardsite.text import counted, listed
from decks.contents import Contents
from decks.models import Deck
from games import registry
from games.campaigns import Play
from games.cards import DeckList
from games.engine.modes import SetupError
from play.models import BOT, FRIEND, HUMAN, Match
from play.starting import Back, start_match
from rules.library import GameContent

MOST_OFFERS = 5


class Offer(NamedTuple):
    id: str  # the match's
    title: str
    finished: bool = False
    reason: str = ""
    entry: dict[str, Any] = {}


def _fitting(game: GameContent, fixture: Fixture) -> Play | None:
    engine = registry.engine(game.slug)
    seats = {mode.slug: mode.seats for mode in engine.modes} if engine else {}
    return next((p for p in fixture.plays if len(fixture.players) in seats.get(p.mode, ())), None)


def can_start(tracker: Tracker[Any]) -> bool:
    return _fitting(tracker.game, tracker.fixture(())) is not None


def start(access: Access, choice: Sequence[str], bots: bool, friends: bool = False) -> Match:
    """With `bots`, they take every seat but the first. With `friends`, each seat has an invitation,
    and whoever started the match takes their own. Raises `EntryError` or `SetupError`.
    """
    fixture = access.log.tracker.fixture(choice)
    play = _fitting(access.game, fixture)
    if play is None:
        seats = counted(len(fixture.players), "player")
        raise SetupError(f"The site can't play {fixture.title} with {seats}.")
    back = Back(f"Back to {access.campaign.name}", access.campaign.get_absolute_url())
    if fixture.draft:
        purpose = quote(msgspec.json.encode([fixture.title, fixture.draft]), safe="")
        back = back._replace(path=_prefix(access) + purpose)
    players = [HUMAN, *[BOT if bots else HUMAN] * (len(fixture.players) - 1)]
    if friends and not bots:
        players = [FRIEND] * len(players)
    return start_match(
        access.user,
        access.game,
        play.mode,
        play.options,
        players=players,
        names=fixture.players,
        decks=[_deck(access, each, who) for each, who in zip(fixture.decks, players, strict=False)],
        back=back,
    )


def _deck(access: Access, deck: Counter[str] | str | None, player: str) -> Deck | DeckList | None:
    game = access.game
    if deck is None:
        return None
    if isinstance(deck, str):
        saved = Deck.objects.visible_to(access.user).filter(pk=deck).first()
        if saved is None and player != FRIEND:  # a friend then brings it
            raise SetupError("A player's deck is private or deleted. Share it, or set another.")
        return saved
    if unknown := [card_name(game, card) for card in deck if not game.catalogue.find(card)]:
        raise SetupError(f"The site can't play this deck: it doesn't know {listed(unknown[:5])}.")
    return Contents(game, deck.items()).deck_list("Campaign deck")


def _prefix(access: Access) -> str:
    path = reverse("campaigns:offer", args=[access.campaign.pk, "MATCH"])
    return path.replace("MATCH", "{match}") + "?for="


def _started(access: Access) -> QuerySet[Match]:
    mine = Match.objects.owned_by(access.user).filter(updated__gte=access.campaign.created)
    return mine.filter(back_path__startswith=_prefix(access)).order_by("-updated")


def offers(access: Access, match_id: str = "") -> list[Offer]:
    """This user's latest matches for the campaign that aren't in its log."""
    if not access.can_edit:
        return []
    started = _started(access).only("back_path", "names", "result")
    latest = started.filter(pk=match_id) if match_id else started[: 4 * MOST_OFFERS]
    waiting = [match for match in latest if match.pk not in access.log.matches]
    return [_offer(access, match) for match in waiting[:MOST_OFFERS]]


def _offer(access: Access, match: Match) -> Offer:
    title, draft = msgspec.json.decode(unquote(match.back_path.removeprefix(_prefix(access))))
    result = match.outcome
    if result is None:
        return Offer(match.pk, title)
    tracker = access.log.tracker
    if "players" in draft:
        draft["players"] = [tracker.name_today(name) for name in draft["players"]]
    winners = [tracker.name_today(match.names[seat]) for seat in result.winners]
    seen = tracker.outcome(winners, {feat for _, feat in result.feats})
    return Offer(match.pk, title, True, result.reason, draft | seen | {"match": match.pk})


def dismiss(access: Access, match_id: str) -> None:
    """The match stays, and is no longer offered."""
    _started(access).filter(pk=match_id).update(back_path=access.campaign.get_absolute_url())
