"""Between definitions and the card facts that the rest of the site passes around."""

from functools import cache
from typing import cast, get_args

from msgspec.structs import replace

from games.cards import CardFacts
from games.troopers.definitions import Definition, Kind, Modifier, definitions, definitions_in
from games.troopers.wording import card_text

_SETS = {
    "troopers": ("troopers", "Troopers practice set"),
    "egypt": ("locals", "Ancient Egypt practice set"),
}
_NOTES = {
    "ours": "A practice card of ours. It is not in the published game.",
    "named": "The rulebook names this card. Any ability on it is ours.",
    "described": "The rulebook describes this card. The wording is ours.",
}


@cache
def bundled_facts() -> dict[str, CardFacts]:
    return {
        card.code: _facts(card, faction, set_name)
        for name, (faction, set_name) in _SETS.items()
        for card in definitions_in(name)
    }


def _facts(card: Definition, faction: str, set_name: str) -> CardFacts:
    values = (*(() if card.cost is None else ("cost",)), *card.stats)
    return CardFacts(
        code=card.code,
        name=card.name,
        type=card.type,
        faction=faction,
        cost=card.cost,
        stats=card.stats,
        subtypes=card.classes,
        text=card_text(card),
        set=set_name,
        note=_NOTES[card.source],
        stand_ins=tuple(value for value in values if value not in card.known),
    )


def playable(card: CardFacts) -> Definition:
    """The card's own numbers, with our definition's abilities where we have one."""
    ours = bundled_facts().get(card.code)
    stats = {key: max(0, value) for key, value in card.stats.items()}
    cost = None if card.cost is None else max(0, card.cost)
    if ours is None or ours.type != card.type:
        return _by_its_numbers(card, cost, stats)
    definition = definitions()[card.code]
    caveat = ""
    if card.text and card.text != ours.text:
        instead = "our practice version's ability" if ours.text else "no ability"
        caveat = f"{card.name} plays with {instead}, in place of its printed text."
    return replace(
        definition,
        name=card.name,
        cost=definition.cost if cost is None else cost,
        stats=definition.stats | stats,
        classes=card.subtypes or definition.classes,
        caveat=caveat,
    )


def _by_its_numbers(card: CardFacts, cost: int | None, stats: dict[str, int]) -> Definition:
    known_type = card.type in get_args(Kind)
    kind = cast(Kind, card.type) if known_type else "event"
    gaps = []
    if not known_type:
        gaps.append("its type is unknown, so it is an Event that does nothing")
    elif card.text or card.footer:
        gaps.append("its text won't run")
    if kind in ("trooper", "local", "enemy") and stats.get("health", 0) < 1:
        gaps.append("it has no health, so 1 damage defeats it")
    if kind == "trooper" and cost is None:
        gaps.append("it has no cost, so it is free")
    if kind == "time-token" and "tokens" not in stats:
        gaps.append("it shows no number of Time Tokens, so it gives none")
    bonuses = tuple(
        Modifier(stat, card.stats[stat], "bearer")
        for stat in ("attack", "defence", "stealth")
        if kind == "attachment" and card.stats.get(stat)
    )
    return Definition(
        code=card.code,
        name=card.name,
        type=kind,
        cost=cost,
        stats=stats,
        classes=card.subtypes,
        lasting=bonuses,
        caveat=f"{card.name} plays by its printed numbers: {'; '.join(gaps)}." if gaps else "",
    )
