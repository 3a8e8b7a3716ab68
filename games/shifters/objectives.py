"""How far a set of Shifts goes towards a Shifter's Objective."""

from collections.abc import Iterable

from msgspec import Struct

from games.shifters.definitions import Card


class Requirement(Struct, frozen=True):
    """One part of an Objective."""

    key: str
    name: str
    have: int
    need: int

    def __str__(self) -> str:
        return f"{min(self.have, self.need)} of {self.need} {self.name}"


def requirements(shifter: Card, cards: Iterable[Card]) -> list[Requirement]:
    """Copies of a Shift count once. Other cards, and Shifts that can't be completed, don't."""
    objective = shifter.objective
    if objective is None:
        return []
    shifts = {card.code: card for card in cards if card.type == "shift" and card.task}.values()
    kind = sum(shift.kind == objective.kind for shift in shifts)
    eras = {shift.task.at.era for shift in shifts if shift.task} - {""}
    worth = sum(shift.particles for shift in shifts)
    parts = (
        Requirement("different", "different Shifts", len(shifts), objective.shifts),
        Requirement("of_kind", f"{objective.kind} Shifts", kind, objective.of_kind),
        Requirement("eras", "eras", len(eras), objective.eras),
        Requirement("worth", "Time Particles on Shifts", worth, objective.particles),
    )
    return [part for part in parts if part.need]


def within_reach(shifter: Card, cards: Iterable[Card]) -> bool:
    return all(part.have >= part.need for part in requirements(shifter, cards))
