"""The plain values that a playtest's page shows and draws."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from django.urls import reverse

from cardsite import limits
from decks.statistics import draw_rules
from games.cards import CardFacts
from play.caveats import grouped, title_of
from play.decklists import Caveat
from play.playtests.estimates import wilson
from play.playtests.plans import Plan
from rules.library import GameContent
from rules.one_offs.finding import is_one_off

SCALE = 1000  # the width of a chart's SVG
MOST_LENGTHS = 10
SELDOM_PLAYED = 0.25  # of the games in which a card turned up
_NUMBER = re.compile(r"([0-9]+)")
Row = dict[str, Any]


class Span(NamedTuple):
    """Where an estimate and its interval lie on a chart."""

    low: int
    middle: int
    high: int


class Ending(NamedTuple):
    heading: str
    tone: str
    games: int
    reasons: list[tuple[str, int]]


def page_values(game: GameContent, test: Row, plan: Plan) -> Row:
    """`test` is the playtest's report."""
    cards = _cards(game, test)
    caveats = msgspec.convert(test["caveats"], list[Caveat])
    places = {deck.name: place for place, deck in reversed(list(enumerate(plan.decks())))}
    round_name = "Day" if draw_rules(game).turn_name == "Day" else "Round"
    return {
        "total": _rate(test["overall"]),
        "matchups": _matchups(test["opponents"]),
        "comparison": test["comparison"] and _comparison(game, test),
        "cards": cards,
        "better": [card for card in cards if card["verdict"] == "better"],
        "worse": [card for card in reversed(cards) if card["verdict"] == "worse"],
        "idle": [card for card in cards if _is_idle(card) and not plan.is_table_deck],
        "round_name": round_name,
        "lengths": _lengths(test["lengths"]),
        "timed_games": sum(row["games"] for row in test["lengths"]),
        "endings": _endings(test["overall"], plan),
        "again_url": reverse(
            "play:new-playtest", query={"deck": test["deck"] or "", "like": test["id"]}
        ),
        "most_games": limits.PLAYTEST_GAMES,
        "caveat_count": len({caveat.code for caveat in caveats}),
        "caveat_groups": grouped(
            game, caveats, lambda each: _url(game, test, each.code, places.get(each.deck, 0))
        ),
    }


def _url(game: GameContent, test: Row, code: str, place: int = 0) -> str:
    """Players may each have entered a one-off in their own way, so it shows as it was played."""
    card = game.catalogue.find(code)
    if card and card.origin != "unlisted" and not is_one_off(game, card):
        return game.card_url(code)
    return reverse("play:playtest", args=[test["id"]], query={"card": code, "of": place})


def card_played(plan: Plan, code: str, place: int) -> CardFacts | None:
    """As it is in the deck at that place of `plan.decks()`."""
    decks = plan.decks()[place : place + 1]
    return next((card for deck in decks for card, _ in deck.cards if card.code == code), None)


def _rate(score: Row) -> Row:
    low, high = score["interval"]
    return score | {"span": Span(*(round(x * SCALE) for x in (low, score["win_rate"] or 0, high)))}


def _matchups(scores: Sequence[Row]) -> list[Row]:
    """The best first."""
    return sorted((_rate(s) for s in scores if s["games"]), key=lambda score: -score["win_rate"])


def _reach(rows: Sequence[Row]) -> float:
    """A scale from minus this to plus this holds every interval."""
    widest = max((abs(end) for row in rows for end in row["interval"] or ()), default=0)
    return max(math.ceil(widest * 10), 1) / 10


def _gap(row: Row, reach: float) -> Row:
    if row["difference"] is None:
        return row
    low, high = row["interval"]
    places = (min(max(x / reach, -1), 1) for x in (low, row["difference"], high))
    return row | {"span": Span(*(round((1 + x) * SCALE / 2) for x in places))}


def _comparison(game: GameContent, test: Row) -> Row:
    found: Row = test["comparison"]
    changes = [
        change
        | {
            "title": title_of(game, change["code"], change["name"]),
            "url": _url(game, test, change["code"], 0 if change["new"] else 1),
            "by": f"{change['new'] - change['old']:+}".replace("-", "−"),
        }
        for change in found["changes"]
    ]
    changes.sort(key=lambda change: (change["new"] > change["old"], change["title"]))
    reach = _reach([found])
    return _gap(found, reach) | {"changes": changes, "reach": reach}


def _cards(game: GameContent, test: Row) -> list[Row]:
    reach = _reach(test["cards"])
    return [
        _gap(card, reach)
        | {
            "title": title_of(game, card["code"], card["name"]),
            "url": _url(game, test, card["code"]),
        }
        for card in test["cards"]
    ]


def _is_idle(card: Row) -> bool:
    return wilson(card["played"], card["seen"])[1] < SELDOM_PLAYED


def _lengths(rows: Sequence[Row]) -> list[Row]:
    """Bars for ranges of equal width. The few longest games share the last."""
    if not rows:
        return []
    each = [row["rounds"] for row in rows for _ in range(row["games"])]
    first, usual = each[0], each[math.ceil(len(each) * 0.98) - 1]
    width = math.ceil((usual - first + 1) / MOST_LENGTHS)
    starts = range(first, usual + 1, width)
    games, wins = Counter[int](), Counter[int]()
    for row in rows:
        start = starts[min((row["rounds"] - first) // width, len(starts) - 1)]
        games[start] += row["games"]
        wins[start] += row["wins"]
    bars, most = [], max(games.values())
    for start in starts:
        end = each[-1] if start == starts[-1] else start + width - 1
        bars.append(
            {
                "label": f"{start}–{end}" if end > start else str(start),
                "games": games[start],
                "wins": wins[start],
                "width": round(games[start] / most * SCALE),
                "won_width": round(wins[start] / most * SCALE),
            }
        )
    return bars


def _endings(total: Row, plan: Plan) -> list[Ending]:
    drawn, lost = Counter[str](total["drawn_by"]), Counter[str](total["lost_by"])
    ours = "Seat 1 won" if plan.is_table_deck else "Your deck won"
    theirs = "Another seat won" if plan.is_table_deck else "The opponent won"
    if plan.seats == 1:
        ours, theirs = "The player won" if plan.is_table_deck else ours, "The game won"
    elif total["no_winner"] == lost.total():
        drawn = lost
    elif total["no_winner"] > drawn.total():  # an older release didn't keep them apart
        theirs += ", or nobody did"
    sides = (
        (ours, "good", Counter[str](total["won_by"])),
        (theirs, "bad", lost - drawn),
        ("No player won", "slate", drawn),
    )
    return [Ending(name, tone, by.total(), _merged(by)) for name, tone, by in sides if by]


def _merged(reasons: Mapping[str, int]) -> list[tuple[str, int]]:
    """Sentences that differ only in their numbers become one: "They met on Day 6–9" and so on."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for reason in reasons:
        alike.setdefault(tuple(_NUMBER.split(reason)[::2]), []).append(reason)
    merged = Counter[str]()
    for group in alike.values():
        parts = [
            column[0] if len(set(column)) == 1 else f"{min(column, key=int)}–{max(column, key=int)}"
            for column in zip(*map(_NUMBER.split, group), strict=True)
        ]
        merged["".join(parts)] = sum(reasons[reason] for reason in group)
    return merged.most_common()
