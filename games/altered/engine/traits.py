"""The traits by which the bot leans towards keeping a card, playing it, or holding it back."""

from msgspec.structs import astuple

from games.altered.engine.arrivals import Arrival, always, own_effects
from games.altered.engine.kinds import Kind
from games.altered.engine.margins import unpacked
from games.altered.engine.weights import Leaning, Leanings
from games.altered.vocabulary import Abilities, every_effect

_USUAL_COST = 3


def traits_of(kind: Kind, zone: str, arrival: Arrival) -> dict[str, float]:
    """How much a card has of each of the `Leanings` that its definition shows, mostly 0 to 1."""
    cost = kind.cost if zone == "hand" else kind.reserve_cost
    written = (*kind.spell, *own_effects(kind, "join"), *own_effects(kind, zone))
    effects = [each for each in every_effect(Abilities(spell=written)) if each.who != "opponent"]
    verbs = {each.do for each in effects}
    statistics = [*map(sum, zip(unpacked(arrival.here), unpacked(arrival.beside), strict=True))]
    mean, is_character = sum(statistics) / 3, kind.is_character
    is_spell = kind.home == "limbo"
    return {
        "card": 1,
        "from_reserve": zone == "reserve",
        "cost": (min(cost, 8) - _USUAL_COST) / 2,
        "tiny": cost <= 1,
        "huge": cost >= 5,
        "spell": is_spell,
        "permanent": not (is_character or is_spell),
        "strength": is_character and max(-2, min(2, mean - 0.85 * cost)),
        "peak": min(2, max(statistics) - mean),
        "answer": arrival.is_answer,
        "cheap_answer": arrival.is_answer and cost <= 2,
        "aid": any(e.do == "gain" and e.cards.pick in ("target", "all") for e in effects)
        and not arrival.is_answer,
        "draws": "draw" in verbs,
        "resupplies": "resupply" in verbs,
        "sabotages": "sabotage" in verbs,
        "rolls": "roll" in verbs,
        "watches": is_character and bool(kind.watching),
        "defender": always(kind, "defender"),
        "fleeting": always(kind, "fleeting"),
        "cheaper_again": zone == "hand" and max(-2, min(2, kind.cost - kind.reserve_cost)),
    }


def leaning(leanings: Leanings, traits: dict[str, float]) -> Leaning:
    parts = [
        [much * each for each in astuple(getattr(leanings, trait))]
        for trait, much in traits.items()
        if much
    ]
    return Leaning(*map(sum, zip(*parts, strict=True)))
