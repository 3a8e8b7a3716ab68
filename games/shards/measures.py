"""The figures on a deck's page."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from games.cards import DeckList, Measure
from games.shards.definitions import (
    HAND_SIZE,
    MAX_MASTERY,
    RECRUITABLE,
    UNLIMITED,
    Card,
    Kind,
    When,
)
from games.shards.facts import definition

Lines = list[tuple[Card, int]]
_ASSUMES = (
    "The average of 5 cards at {} Mastery, with each Champion Exhausted once. "
    "It leaves out extra draws and bonuses that need other cards."
)


def deck_measures(deck: DeckList, mastery: int) -> Iterator[Measure]:
    cards = ((definition(card), copies) for card, copies in deck.cards if copies > 0)
    lines = [(card, copies) for card, copies in cards if card.is_ally or card.is_champion]
    size = sum(copies for _, copies in lines)
    if not size:
        return
    share = min(HAND_SIZE, size) / size

    def per_hand(verb: str) -> str:
        total = sum(sure_gain(card, verb, mastery) * copies for card, copies in lines)
        most = MAX_MASTERY - mastery if verb == "mastery" else UNLIMITED
        return "Unlimited" if total >= UNLIMITED else f"{min(total * share, most):.1f}"

    yield Measure("Gems per hand", per_hand("gems"), _ASSUMES.format(mastery), "resource.gems")
    power = per_hand("power")
    note = "In any hand with the Infinity Shard." if power == "Unlimited" else "On the same terms."
    yield Measure("Power per hand", power, note, "resource.power")
    for name, verb, rule in (
        ("Mastery per hand", "mastery", "resource.mastery"),
        ("Healing per hand", "health", "resource.health"),
        ("Extra draws per hand", "draw", "effect.draw"),
    ):
        if any(sure_gain(card, verb, mastery) for card, _ in lines):
            yield Measure(name, per_hand(verb), rule=rule)
    if shields := sum(_shield(card, mastery) * copies for card, copies in lines):
        yield Measure("Shield per hand", f"{shields * share:.1f}", rule="shield.reveal")
    if deck.format == "center":
        yield _first_turn_buys(lines)


@lru_cache(maxsize=4096)
def sure_gain(card: Card, verb: str, mastery: int) -> int:
    """What playing and Exhausting a card gives, whatever the other cards are."""
    gains: Counter[str] = Counter()
    for effect in card.play + (card.exhaust if _sure(card.needs, mastery) else ()):
        now = mastery + gains["mastery"]
        if not (effect.instead or _sure(effect.when, now)):
            continue
        amount = effect.amount(now) * (_counts_itself(card, effect.per) if effect.per else 1)
        if effect.do == "mastery":
            amount = min(amount, MAX_MASTERY - now)
        gains[effect.do] += amount
        if effect.do == "mastery_power":
            gains["power"] += now if now >= effect.upgrade else (now + 1) // 2
        elif effect.do == "double_power":
            gains["power"] *= 2
        elif effect.do == "health":
            gains["power"] += amount * gains["health_is_power"]
    return gains[verb]


def _counts_itself(card: Card, kind: Kind) -> bool:
    there = kind.zone == "played" or (kind.zone == "champions" and card.is_champion)
    return there and not kind.other and card.is_of(kind, (card.faction,), card.shield)


def _sure(when: When | None, mastery: int) -> bool:
    return when is None or (when.mastery <= mastery and when == When(mastery=when.mastery))


def _shield(card: Card, mastery: int) -> int:
    return mastery if "mastery_shield" in card.traits else card.shield


def _first_turn_buys(lines: Lines) -> Measure:
    costs = [card.cost or 0 for card, n in lines if card.type in RECRUITABLE for _ in range(n)]
    cheap = sum(cost <= 3 for cost in costs) / max(len(costs), 1)
    return Measure(
        "Cards costing 3 or less",
        f"{cheap:.0%}",
        "Any hand of starting cards can afford these.",
        "play.recruit",
    )
