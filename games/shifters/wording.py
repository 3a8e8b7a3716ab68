"""Generates a card's text from its definition."""

from collections.abc import Iterator, Sequence

from games.engine.events import Many
from games.shifters.definitions import (
    ATTRIBUTES,
    Boost,
    Card,
    Contest,
    Effect,
    LocationText,
    Objective,
    Place,
    Task,
    practice_set,
)
from games.words import as_sentence, listed

_ACTIONS = {
    "confrontation": "an opponent plays a Confrontation against you",
    "alteration": "an opponent deploys an altered Location",
    "completion": "an opponent reveals a Shift",
    "reaction": "an opponent plays a Reaction",
}
_EFFECTS = {
    "draw": "draw {cards}",
    "gain": "gain {amount} {{T}} this turn",
    "recover": "put the top {top} of your Discard pile under your Time Deck",
    "lose_time": "discard the top {top} of your Time Deck",
    "drain": "that opponent discards the top {top} of their Time Deck",
    "restore": "you may restore an altered Location",
    "find": "search your Time Deck for an unaltered Location, show it, take it and shuffle",
    "cancel": "cancel that card",
    "defend": "add {amount} to your total against it",
}
_TARGETS = {
    "personnel": "an opposing Support Personnel",
    "object": "an opposing object",
    "shifter": "an opposing Shifter",
    "character": "an opposing character",
}
_REACHES = {
    "location": "where you have a character",
    "era": "in an era where you have a character",
    "region": "in a region where you have a character, in any era",
}
_OUTCOMES = {
    "eliminate": "eliminate it",
    "send": "send it to another Location of your choice",
    "unmark": "its player takes their markers at its Location into their hand",
}


def card_text(card: Card) -> str:
    return "\n".join(_lines(card))


def objective_text(objective: Objective) -> str:
    text = f"{objective.shifts} different Shifts" if objective.shifts else "different Shifts"
    if objective.of_kind:
        text += f", at least {objective.of_kind} of them {objective.kind}"
    if objective.eras:
        text += f" that name {objective.eras} different eras"
    if objective.particles:
        text += f" worth {objective.particles} Time Particles in all"
    return text


def place_text(place: Place) -> str:
    if place.location:
        return practice_set()[place.location].name
    version = place.version if place.version in ("unaltered", "altered") else ""
    text = " ".join(word for word in (version, place.era, "Location") if word)
    text = f"an {text}" if version else f"a {text}"
    if place.region:
        text += f" in {place.region}"
    return f"{text} that you have altered" if place.version == "yours" else text


def _lines(card: Card) -> Iterator[str]:
    if card.objective:
        yield f"[Objective]: Complete {objective_text(card.objective)}."
    if card.alters:
        yield f"Alters {practice_set()[card.alters].name}."
    if card.type in ("location", "altered"):
        yield f"[Player Text]: {_location_text(card.player)}"
        yield f"[Opposition Text]: {_location_text(card.opposition)}"
    if card.native:
        yield f"[Native]: Deploy only at {place_text(card.native)}."
    if card.contest:
        yield from _contest(card.contest)
    if card.answers:
        yield f"When {_ACTIONS[card.answers]}, {_effects(card.on_play)}."
    elif card.on_play:
        yield f"When you deploy this, {_effects(card.on_play)}."
    if card.type == "shift" and card.task:
        yield task_text(card.task)
        rewards = [as_sentence(_effects(card.on_complete))] if card.on_complete else []
        rewards += _boost(card.boost, "Your Shifter has {}.")
        yield f"[Completion text]: {' '.join(rewards)}"
        return
    yield from _boost(card.boost, "Your total at this card's Location has {}.")
    if card.task:
        yield (
            f"After {Many(card.task.turns, 'full turn')} in play, you may discard this in your "
            f"Resolve step. If you do, {_effects(card.on_complete)}."
        )


def _effects(effects: Sequence[Effect]) -> str:
    return ", then ".join(
        _EFFECTS[effect.do].format(
            amount=effect.amount,
            cards=Many(effect.amount, "card"),
            top="card" if effect.amount == 1 else f"{effect.amount} cards",
        )
        for effect in effects
    )


def _boost(boost: Boost, template: str) -> Iterator[str]:
    changes = [
        f"{amount:+} {name.title()}".replace("-", "−")
        for name in ATTRIBUTES
        if (amount := getattr(boost, name))
    ]
    if changes:
        yield template.format(listed(changes))
    if boost.shifting:
        yield f"Your Shifter has +{boost.shifting} Shifting Ability."
    if boost.markers:
        yield f"Whenever you place a marker here, place {boost.markers} more."


def _location_text(text: LocationText) -> str:
    sentences = list(_boost(text.boost, "Your total here has {}."))
    if text.each_turn:
        sentences.append(f"If your Shifter starts your turn here, {_effects(text.each_turn)}.")
    return " ".join(sentences) or "No effect."


def task_text(task: Task) -> str:
    parts = ["your Shifter"] if task.shifter else []
    if task.personnel:
        parts.append(f"{task.personnel} Support Personnel")
    if task.objects:
        parts.append(str(Many(task.objects, "object")))
    if task.attribute:
        parts.append(f"a total of {task.amount} {task.attribute.title()}")
    time = f" for {Many(task.turns, 'full turn')}" if task.turns else ""
    return f"Have {listed(parts)} at {place_text(task.at)}{time}."


def _contest(contest: Contest) -> Iterator[str]:
    yield f"Choose {_TARGETS[contest.target]} {_REACHES[contest.reach]}."
    where = "there" if contest.reach == "location" else f"at one Location in that {contest.reach}"
    yield (
        f"If your {contest.attribute.title()} {where} beats its player's at its Location, "
        f"{_OUTCOMES[contest.outcome]}."
    ).replace("there beats its player's at its Location", "there beats its player's")
