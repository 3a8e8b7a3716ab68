"""Generates a card's text from its definition."""

from collections.abc import Iterator, Sequence

from games.engine.events import Many
from games.tbdtcg.definitions import HOSTILE, STRENGTHS, Card, Effect
from games.words import capitalised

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


def card_text(card: Card) -> str:
    return "\n".join(_lines(card))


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
        Unit=capitalised(unit),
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
