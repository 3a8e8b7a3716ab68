"""The figures on a deck's page."""

from collections.abc import Iterator

from games.cards import CardFacts, DeckList, Measure
from games.troopers.dealing import dealing
from games.troopers.definitions import OPPONENTS
from games.troopers.dice import attack_odds

HAND = 4
_LAID_OUT = ("location", "mission")  # never shuffled into the Local Deck
Lines = list[tuple[CardFacts, int]]


def deck_measures(deck: DeckList, defence: int) -> Iterator[Measure]:
    lines = [(card, n) for card, n in deck.cards if n > 0 and card.type not in _LAID_OUT]
    aside = dealing(deck).set_aside
    shuffled = [(card, left) for card, n in lines if (left := n - aside.get(card.code, 0)) > 0]
    if opponents := [(card, n) for card, n in lines if card.type in OPPONENTS]:
        dealt = _size([(card, n) for card, n in shuffled if card.type in OPPONENTS])
        yield Measure(
            "Timeline cards that are Locals",
            f"{dealt / max(_size(shuffled), 1):.0%}",
            "Enemies included, once the mission's starting Locals are in play.",
            "timeline.roll",
        )
        yield _damage(opponents, defence, "local.attack")
    elif lines:
        if shuffled:
            yield from _economy(shuffled)
        if troopers := [(card, n) for card, n in lines if card.type == "trooper"]:
            yield _damage(troopers, defence, "attack.damage")
            yield Measure(
                "Tokens per Stealth action",
                f"{_average_roll(troopers, 'stealth', 0):.1f}",
                "The average Trooper, with our Aqua die and no bonus.",
                "stealth.action",
            )


def _economy(lines: Lines) -> Iterator[Measure]:
    share = min(HAND, _size(lines)) / _size(lines)
    income = sum(card.stats.get("tokens", 0) * n for card, n in lines)
    costs = sum((card.cost or 0) * n for card, n in lines)
    yield Measure(
        "Time Tokens per hand", f"{income * share:.1f}", "From 4 fresh cards.", "tokens.gain"
    )
    yield Measure(
        "Cost per hand", f"{costs * share:.1f}", "To deploy all of those 4.", "action.deploy"
    )


def _damage(characters: Lines, defence: int, rule: str) -> Measure:
    return Measure(
        "Damage per attack",
        f"{_average_roll(characters, 'attack', defence):.1f}",
        f"The average character against defence {defence}, with our Aqua die and no bonus.",
        rule,
    )


def _average_roll(characters: Lines, stat: str, against: int) -> float:
    total = sum(attack_odds(card.stats.get(stat, 0), against).average * n for card, n in characters)
    return float(total) / _size(characters)


def _size(lines: Lines) -> int:
    return sum(n for _, n in lines)
