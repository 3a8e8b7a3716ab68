"""The figures on a deck's page."""

from collections.abc import Iterator

from games.cards import DeckList, Measure
from games.odds import chance
from games.tbdtcg.definitions import AGENTS, Card
from games.tbdtcg.engine.attrition import INFLUENCE_LOSS, STABILITY_LOSS
from games.tbdtcg.engine.setup import OPENING_HAND
from games.tbdtcg.engine.state import CAPITAL_PER_TURN
from games.tbdtcg.facts import define

FIRST_TURN_CARDS = OPENING_HAND + 1


def deck_measures(deck: DeckList) -> Iterator[Measure]:
    listed = [(define(card), n) for card, n in deck.cards if n > 0]
    lines = [(card, n) for card, n in listed if card.type != "leader"]
    if not (size := sum(n for _, n in lines)):
        return

    def count(*types: str) -> int:
        return sum(n for card, n in lines if card.type in types)

    def strength(*types: str) -> float:
        return sum(card.strength * n for card, n in lines if card.type in types) / size

    yield Measure(
        "Capital per card",
        f"{sum(card.cost * n for card, n in lines) / size:.1f}",
        f"You Take up to {CAPITAL_PER_TURN} a turn, and unsuppressing costs 1 a unit.",
        "turn.take-capital",
    )
    yield Measure(
        "Influence per card drawn",
        f"{strength(*AGENTS):.1f}",
        f"Printed values. Attrition takes {INFLUENCE_LOSS} a round.",
        "attrition.agents",
    )
    yield Measure(
        "Stability per card drawn",
        f"{strength('institution'):.1f}",
        f"Printed values. Attrition takes {STABILITY_LOSS} a round.",
        "attrition.institutions",
    )
    openers = sum(n for card, n in lines if _opens(card))
    yield Measure(
        "Attacker on turn 1",
        f"{chance(size, openers, FIRST_TURN_CARDS):.0%}",
        f"A non-Pawn Agent that costs {CAPITAL_PER_TURN} or less, "
        f"among your first {FIRST_TURN_CARDS} cards.",
        "engagement.declare",
    )
    if pawns := count("pawn"):
        yield Measure(
            "Pawns to other Agents",
            f"{pawns} to {count('agent', 'agent-plus')}",
            "A Pawn attacks only beside another kind of Agent.",
            "card.pawn",
        )
    if policies := count("policy"):
        yield Measure(
            "Policies to Institutions",
            f"{policies} to {count('institution')}",
            "A Policy can't be played without an Institution.",
            "card.policy",
        )
    leaders = [card for card, _ in listed if card.type == "leader"]
    if len(leaders) == 1:
        yield Measure(
            "Rounds before Attrition ends you",
            str(leaders[0].strength),
            "If your Leader neither deflects nor gains or loses Legitimacy to a card.",
            "attrition.leaders",
        )


def _opens(card: Card) -> bool:
    return card.type in ("agent", "agent-plus") and card.cost <= CAPITAL_PER_TURN
