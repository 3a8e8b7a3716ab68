"""Converts between our definitions and the card facts that the rest of the site passes around."""

from functools import lru_cache

from msgspec.structs import replace

from games.cards import CardFacts
from games.shards.definitions import Card, Effect, Gain, bundled
from games.shards.wording import card_text

# The stats that say what a card gives without conditions, and the verb behind each.
GAINS: dict[str, Gain] = {
    "mastery": "mastery",
    "gems": "gems",
    "power": "power",
    "healing": "health",
    "draw": "draw",
}
_PRACTICE_NOTE = "A practice card of ours: the publisher's bosses and Fate cards are not available."
_BOSS_MASTERY = "Thresholds refer to the boss's Mastery."
_FOOTERS = {"boss": f"Health is per player. {_BOSS_MASTERY}", "attack": _BOSS_MASTERY}


@lru_cache(maxsize=512)
def facts(card: Card) -> CardFacts:
    printed = {"health": card.health, "shield": card.shield, "attack": card.attack}
    stats = {key: value for key, value in (printed | _sure_gains(card)).items() if value}
    note = ""
    if card.set == "practice":  # never printed, so without the stat "Printed copies"
        note = _PRACTICE_NOTE + (f" The set has {card.copies} copies." if card.copies > 1 else "")
    else:
        stats["copies"] = card.copies
    subtypes = ["Champion"] if card.type == "relic" and card.is_champion else []
    if card.is_ongoing:
        subtypes.append("Ongoing")
    subtypes += [group.replace("-", " ").title() for group in card.groups if card.type != "boss"]
    footer = f"Relic of {card.master}." if card.master else _FOOTERS.get(card.type, "")
    if card.type == "boss":
        footer += f" Shadow Champions: {' and '.join(map(str.title, card.groups[1:]))}."
    return CardFacts(
        code=card.code,
        name=card.name,
        type=card.type,
        faction=card.faction,
        cost=card.cost,
        stats=stats,
        subtypes=tuple(subtypes),
        text=card_text(card),
        footer=footer,
        set=card.set,
        note=note,
    )


def definition(card: CardFacts) -> Card:
    """How a card plays: by our effects if we have any for it, and otherwise by its numbers."""
    ours = bundled().get(card.code)
    if ours is None:
        gains = tuple(
            Effect(verb, card.stats[key])
            for key, verb in GAINS.items()
            if card.stats.get(key, 0) > 0
        )
        exhausts = card.type == "champion"
        ours = Card(
            card.code,
            card.name,
            card.type,
            play=() if exhausts or card.type == "ingeminex" else gains,
            exhaust=gains if exhausts else (),
            reward=gains if card.type == "ingeminex" else (),
        )
    elif facts(ours) == card:
        return ours
    return replace(
        ours,
        name=card.name,
        faction=card.faction,
        cost=None if card.cost is None else max(card.cost, 0),
        health=max(card.stats.get("health", ours.health), 0),
        shield=max(card.stats.get("shield", ours.shield), 0),
        unread=card.text.strip() not in ("", card_text(ours)),
    )


def caveats(card: CardFacts) -> tuple[str, ...]:
    if not definition(card).unread:
        return ()
    if card.code in bundled():
        return (f"{card.name} plays by our definition of it, not by its imported text.",)
    return (f"{card.name} plays by its numbers alone: we have no definition for its text.",)


def _sure_gains(card: Card) -> dict[str, int]:
    if card.type in ("ingeminex", "shadow"):
        return {}
    effects = card.play if card.needs or card.price else card.play + card.exhaust
    sure = [each for each in effects if not each.per and (each.instead or not each.when)]
    return {key: sum(each.n for each in sure if each.do == verb) for key, verb in GAINS.items()}
