"""From a definition to the card that players read, and back."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from games.cards import CardFacts
from games.engine.events import Many
from games.tbdtcg.definitions import HOSTILE, STRENGTHS, TYPES, Card, Effect, practice_set

NOTE = "A practice card: its name, numbers and text are ours."

_PHRASES = {
    "mint": "[Mint] {n} {{C}}.",
    "burn": "[Burn] {n} {{C}}.",
    "take": "[Take] {n} {{C}}.",
    "steal": "[Steal] {n} {{C}}.",
    "draw": "Draw {cards}.",
    "decktrim": "An opponent suffers [Decktrim] {n}.",
    "recover": "Return an Agent from your discard pile to your hand.",
    "cancel": "Cancel the Event under this one on the Debate Stack.",
    "repeal": "Discard an opposing Movement or Policy.",
    "weaken": "{Unit} loses {n} {strength}.",
    "suppress": "[Suppress] {unit}.",
    "restore": "{Unit} regains up to {n} lost {strength}.",
    "unsuppress": "[Unsuppress] {unit}.",
}
_AURAS = {
    "adjacent": "The Agents next to this one in the Agent Row get +{} Influence.",
    "pawns": "Your Pawns get +{} Influence.",
    "agents": "Your Agents get +{} Influence.",
    "institutions": "Your Institutions get +{} Stability.",
}
_HOST_STRENGTHS = {"movement": "Influence or Legitimacy", "policy": "Stability"}


@cache
def practice_facts() -> dict[str, CardFacts]:
    return {code: _facts(card) for code, card in practice_set().items()}


def define(card: CardFacts) -> Card:
    """How a card plays: its own numbers, with our effects if its text is still the one we wrote."""
    cost = max(0, card.cost or 0)
    strength = max(0, card.stats.get(STRENGTHS.get(card.type, ""), 0))
    ours = practice_facts().get(card.code)
    if ours and (ours.type, ours.text) == (card.type, card.text):
        return replace(practice_set()[card.code], name=card.name, cost=cost, strength=strength)
    kind = card.type if card.type in TYPES else "event"
    return Card(card.code, card.name, kind, card.faction, cost, strength, unread=True)


def _facts(card: Card) -> CardFacts:
    return CardFacts(
        code=card.code,
        name=card.name,
        type=card.type,
        faction=card.faction,
        cost=None if card.type == "leader" else card.cost,
        stats={STRENGTHS[card.type]: card.strength} if card.type in STRENGTHS else {},
        text="\n".join(_lines(card)),
        set="Practice",
        note=NOTE,
    )


def _lines(card: Card) -> Iterator[str]:
    if card.only_answers:
        yield "Play this only in answer to an Event."
    if card.bonus:
        yield f"The card this is aligned to gets +{card.bonus} {_HOST_STRENGTHS[card.type]}."
    if card.aura:
        yield _AURAS[card.aura.to].format(card.aura.amount)
    if card.on_play:
        yield ("" if card.type == "event" else "When played: ") + _sentences(card, card.on_play)
    where = ", in the Leader Zone" if card.type == "agent-plus" else ""
    if card.start_of_turn:
        yield f"[Start of Turn]{where}: {_sentences(card, card.start_of_turn)}"
    if card.end_of_turn:
        yield f"[End of Turn]{where}: {_sentences(card, card.end_of_turn)}"
    if card.ability:
        price = f", [Pay] {card.ability.cost} {{C}}" if card.ability.cost else ""
        yield f"[Ability]{price}: {_sentences(card, card.ability.effects)}"


def _sentences(card: Card, effects: Sequence[Effect]) -> str:
    return " ".join(_sentence(card, effect) for effect in effects)


def _sentence(card: Card, effect: Effect) -> str:
    unit = _unit(card, effect)
    kind = card.type if effect.on == "this" else effect.on or ""
    return _PHRASES[effect.do].format(
        n=effect.amount,
        cards=Many(effect.amount, "card"),
        unit=unit,
        Unit=unit[0].upper() + unit[1:],
        strength=_HOST_STRENGTHS.get(kind) or STRENGTHS.get(kind, "").title() or "strength",
    )


def _unit(card: Card, effect: Effect) -> str:
    if effect.on == "this":
        return "the card this is aligned to" if card.type in _HOST_STRENGTHS else "this card"
    noun = effect.on.title() if effect.on and effect.on != "unit" else "unit"
    if effect.do in HOSTILE:
        return f"{'each' if effect.every else 'an'} opposing {noun}"
    if effect.on == "leader":
        return "your Leader"
    return f"{'each' if effect.every else 'one'} of your {noun}s"
