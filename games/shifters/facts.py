"""Converts between our definitions and the card facts that the rest of the site passes around."""

from collections import defaultdict
from functools import lru_cache

from games.cards import CardFacts
from games.shifters.definitions import ATTRIBUTES, ERAS, REGIONS, Card, Objective, practice_set
from games.shifters.wording import card_text, objective_text

SET = "practice"
_STATS = {
    "shifter": (*ATTRIBUTES, "shifting"),
    "personnel": ATTRIBUTES,
    "shift": ("particles",),
}
_COSTED = ("altered", "personnel", "object", "confrontation")


STAND_IN_OBJECTIVE = Objective(shifts=5)
_LIMITS = {
    "shifter": f"its Objective is ours: complete {objective_text(STAND_IN_OBJECTIVE)}",
    "shift": "it gives its Time Particles but can't be completed",
    "location": "it is a place to go, and its texts do nothing",
    "personnel": "it plays by its numbers, and its text does nothing",
    "object": "it can be deployed and carried, and its text does nothing",
}


@lru_cache(maxsize=512)
def facts(card: Card) -> CardFacts:
    stats = {key: getattr(card, key) for key in _STATS.get(card.type, ())}
    if card.blips:
        stats["blips"] = card.blips
    words = (card.era, card.region, card.country, card.kind, "Native" if card.native else "")
    note = "A practice card of ours."
    if card.from_rulebook:
        note = f"The rulebook gives {card.from_rulebook}. The rest is ours."
    return CardFacts(
        code=card.code,
        name=card.name,
        type=card.type,
        faction=card.faction,
        cost=card.cost if card.type in _COSTED else None,
        stats=stats,
        subtypes=tuple(word for word in words if word),
        text=card_text(card),
        footer=card.about,
        set=SET,
        note=note,
        stand_ins=tuple(stats) if card.from_rulebook else (),
    )


def definition(card: CardFacts) -> Card:
    """A card from outside the practice set plays by its numbers alone."""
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
