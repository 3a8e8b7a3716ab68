"""Opens a table for a game with real cards, and offers its results for the log."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from django.urls import reverse
from django.utils import timezone

from campaigns import recording
from campaigns.entries import EntryError
from campaigns.kinds.base import Tracker
from campaigns.sharing import Access
from cardsite.text import fold, listed
from companions import hosting
from companions.models import Table

MOST_TABLES = 8  # of one campaign, on its page; a league plays at several at once
MOST_OFFERS = 5
OPEN_FOR = timedelta(hours=12)  # after its last tap


class Offer(NamedTuple):
    result: hosting.Result
    reason: str


class News(NamedTuple):
    open: Sequence[Table] = ()
    offers: Sequence[Offer] = ()
    is_watched: bool = False  # whether more may come without a change to the campaign


def _key(access: Access) -> str:
    return f"campaign {access.campaign.pk}"


def can_open(tracker: Tracker[Any]) -> bool:
    fixture = tracker.table_fixture(())
    most = len(fixture.players)
    # A league picks who plays.
    counts = range(1, most + 1) if tracker.kind == "league" else [most]
    return bool(fixture.draft) and any(hosting.can_seat(tracker.game, n) for n in counts)


def open_table(access: Access, choice: Sequence[str]) -> Table:
    """Raises `EntryError`, or the table's `RefusedError`."""
    campaign, tracker = access.campaign, access.log.tracker
    fixture = tracker.table_fixture(choice)
    if not fixture.draft:
        raise EntryError("This campaign is over, so it has no game to play.")
    log = reverse("campaigns:table-result", args=[campaign.pk]) + "?table={table}&result={result}"
    # Play again keeps a mission that was picked, and otherwise goes on to what comes next.
    if tracker.kind != "league" and fixture != tracker.table_fixture(()):
        log += "&" + urlencode({"choice": choice[0]})
    own = (name for name in fixture.players if fold(name) == fold(access.signature))
    play = next(iter(fixture.plays), None)
    table = hosting.open_for(
        access.user,
        access.game,
        fixture.players,
        key=_key(access),
        title=f"{campaign.name}: {fixture.title}",
        back=campaign.get_absolute_url(),
        log=log,
        mode=play.mode if play else "",
        options=play.options if play else None,
        own_player=next(own, ""),
    )
    recording.touch(campaign)
    return table


def news(access: Access, dismissed: Collection[str] = ()) -> News:
    """The tables in use, and their results that aren't in the log. A code lets its reader play."""
    if not access.can_edit:
        return News()
    tables = list(hosting.opened_for(_key(access))[:MOST_TABLES])
    logged, lately = access.log.table_results, timezone.now() - OPEN_FOR
    results = [result for table in tables for result in hosting.results(table)]
    waiting = [each for each in results if each.id not in logged and each.id not in dismissed]
    waiting.sort(key=lambda result: result.started)
    return News(
        [table for table in tables if table.changed > lately and not hosting.result(table)],
        [Offer(result, _reason(result)) for result in waiting[-MOST_OFFERS:]],
        bool(waiting) or any(table.changed > lately for table in tables),
    )


def find(access: Access, code: str, result_id: str) -> Offer | None:
    tables = hosting.opened_for(_key(access)).filter(code=code)
    results = (result for table in tables for result in hosting.results(table))
    return next((Offer(each, _reason(each)) for each in results if each.id == result_id), None)


def _reason(result: hosting.Result) -> str:
    if result.verdict == "draw":
        return "It was a draw."
    return f"{listed(list(result.winners or result.players))} {result.verdict}."


def entry(access: Access, result: hosting.Result) -> dict[str, Any]:
    """The result as an entry, in the chapter or mission in which its game began."""
    now, then = access.log.tracker, access.log.at(result.started)
    choice = parse_qs(urlsplit(result.log_url).query).get("choice", [])
    draft = dict(then.table_fixture(choice).draft)
    if not draft:
        raise EntryError("The campaign was over when this game began.")
    if "players" in draft:
        draft["players"] = [now.name_today(name) for name in result.players]
        if result.verdict == "lost" and len(result.players) > 1:
            draft["lost"] = True
    winners = [now.name_today(name) for name in result.winners]
    return draft | now.outcome(winners, set()) | {"table": result.id}
