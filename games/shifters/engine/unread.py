"""Cards from outside the practice set, which play by their numbers alone."""

from collections import defaultdict

from games.cards import CardFacts
from games.shifters.definitions import ERAS, REGIONS, Card, Objective, practice_set
from games.shifters.wording import facts, objective_text

STAND_IN_OBJECTIVE = Objective(shifts=5)
_LIMITS = {
    "shifter": f"its Objective is ours: complete {objective_text(STAND_IN_OBJECTIVE)}",
    "shift": "it gives its Time Particles but can't be completed",
    "location": "it is a place to go, and its texts do nothing",
    "personnel": "it plays by its numbers, and its text does nothing",
    "object": "it can be deployed and carried, and its text does nothing",
}


def definition(card: CardFacts) -> Card:
    if known := practice_set().get(card.code):
        return known
    numbers = defaultdict(int, {key: max(0, value) for key, value in card.stats.items()})
    return Card(
        code=card.code,
        name=card.name,
        type=card.type,
        cost=max(0, card.cost or 0),
        knowledge=numbers["knowledge"],
        honor=numbers["honor"],
        stealth=numbers["stealth"],
        shifting=numbers["shifting"],
        particles=numbers["particles"],
        blips=numbers["blips"],
        era=next((word for word in card.subtypes if word in ERAS), "Unknown era"),
        region=next((word for word in card.subtypes if word in REGIONS), "Unknown region"),
        objective=STAND_IN_OBJECTIVE if card.type == "shifter" else None,
        unread=True,
    )


def caveat(card: Card) -> str:
    limit = _LIMITS.get(card.type, "it can't be played")
    return f"We have no definition for {card.name}, so {limit}."


def caveats(card: CardFacts) -> list[str]:
    played = definition(card)
    if played.unread:
        return [caveat(played)]
    ours = facts(played)
    if (card.cost, card.stats, card.text) != (ours.cost, ours.stats, ours.text):
        return [f"{card.name} plays as the practice card with its code, not as imported."]
    return []
