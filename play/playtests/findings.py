"""What a playtest says to act on: how two versions differ, and what each card did."""

from typing import Any

from decks.editing import difference
from games.cards import CardFacts, DeckList
from play.playtests import estimates
from play.playtests.plans import CardScore, Plan, Score

FEWEST_GAMES = 10  # with a card and without it, for any gap to be given


def _copies(deck: DeckList) -> dict[str, int]:
    return {card.code: copies for card, copies in deck.cards}


def gap(score: Score, is_same_deck: bool = False) -> dict[str, Any]:
    """The tested deck's win rate less the baseline's."""
    gained, lost, games = score.gained, score.lost, score.games
    baseline_wins = score.wins - gained + lost
    return {
        "baseline_wins": baseline_wins,
        "baseline_win_rate": baseline_wins / games if games else None,
        "gained": gained,
        "lost": lost,
        "difference": (gained - lost) / games if games else None,
        "interval": (0.0, 0.0) if is_same_deck else estimates.paired(gained, lost, games),
    }


def comparison(plan: Plan, total: Score, is_done: bool) -> dict[str, Any] | None:
    """No verdict is given early, as one of many looks at a running total would be lucky."""
    if plan.baseline is None:
        return None
    is_same = plan.compares_equals
    figures = gap(total, is_same)
    verdict = "same" if is_same else estimates.verdict(figures["interval"]) if is_done else None
    names = {card.code: card.name for card, _ in (*plan.baseline.cards, *plan.deck.cards)}
    changes = difference(_copies(plan.baseline), _copies(plan.deck))
    needed = estimates.games_to_tell(total.gained, total.lost, total.games)
    return {
        "baseline": plan.baseline.name,
        **figures,
        "verdict": verdict,
        "games_needed": needed if verdict == "noise" else None,
        "changes": [
            {"code": code, "name": names[code], "old": old, "new": new}
            for code, (old, new) in changes.items()
        ],
    }


def cards(plan: Plan, total: Score, is_done: bool) -> list[dict[str, Any]]:
    """The largest gap first. A leader, which is neither drawn nor played, is left out."""
    counted = [(c, n, total.cards[c.code]) for c, n in plan.deck.cards if c.code in total.cards]
    gaps = sum(_is_comparable(score, total) for _, _, score in counted)
    rows = [_card(card, copies, score, total, gaps, is_done) for card, copies, score in counted]
    return sorted(
        rows, key=lambda row: (row["difference"] is None, -(row["difference"] or 0), row["name"])
    )


def _is_comparable(score: CardScore, total: Score) -> bool:
    return min(score.early, total.tracked - score.early) >= FEWEST_GAMES


def _record(wins: int, games: int) -> dict[str, Any]:
    return {"games": games, "wins": wins, "win_rate": wins / games if games else None}


def _card(
    card: CardFacts, copies: int, score: CardScore, total: Score, gaps: int, is_done: bool
) -> dict[str, Any]:
    drawn = score.early_wins, score.early
    not_drawn = total.tracked_wins - score.early_wins, total.tracked - score.early
    row: dict[str, Any] = {
        "code": card.code,
        "name": card.name,
        "copies": copies,
        "seen": score.drawn,
        "played": score.played,
        "drawn": _record(*drawn),
        "not_drawn": _record(*not_drawn),
        **dict.fromkeys(("difference", "interval", "verdict")),
    }
    if _is_comparable(score, total):
        row["difference"] = row["drawn"]["win_rate"] - row["not_drawn"]["win_rate"]
        row["interval"] = estimates.one_gap_of_many(drawn, not_drawn, gaps)
        row["verdict"] = estimates.verdict(row["interval"]) if is_done else None
    return row
