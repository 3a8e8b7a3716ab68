"""Abilities that replace a card's leaving, or an Expedition's advance."""

from collections.abc import Sequence

from games.altered.engine.queries import rules_on, rules_over
from games.altered.engine.resolving import action, put_back, resolve
from games.altered.engine.state import SIDES, Card
from games.altered.engine.table import Cause, Table
from games.altered.vocabulary import Effect
from games.engine.events import Asking, Flow, Step


def still_leaving(table: Table, cards: Sequence[Card], to: str) -> Asking[list[Card]]:
    """Those of the cards that do leave their Expedition. The others meet another fate here."""
    leaving = []
    for card in cards:
        occasions = ("", table.state.phase.lower(), "" if card.fleeting else to)
        rules = rules_on(table, "leave_instead", card) if card.zone == "expedition" else ()
        for cause, passive in rules:
            if passive.what in occasions:
                text = "{0}{1} would leave its Expedition, but an ability replaces that."
                args = (table.says(cause, card), table.name(card))
                yield Step("timing.replacement", card.seat, text, args)
                cause.it = (card,)
                yield from resolve(table, cause, passive.effects)
                break
        else:
            leaving.append(card)
    return leaving


def advancing(table: Table, place: int, steps: int, by_ascension: bool = False) -> Asking[int]:
    """How far an Expedition goes that was about to go `steps`."""
    occasions = ("", table.state.phase.lower(), "ascension" if by_ascension else "")
    for cause, passive in rules_over(table, "advance_instead", place):
        if steps and passive.what in occasions and not cause.card.gone:
            cause.places, cause.steps = (place,), steps
            text = "{0}{who}'s {1} Expedition is about to move forward."
            args = (table.says(cause), SIDES[place & 1])
            yield Step("timing.replacement", place >> 1, text, args)
            yield from resolve(table, cause, passive.effects)
            yield from put_back(table, cause)
            steps = cause.steps
    return steps


@action("further", "stay")
def _change_pace(table: Table, cause: Cause, effect: Effect) -> Asking[bool]:
    cause.steps = cause.steps + 1 if effect.do == "further" else 0
    text = "{0}it will go one region further." if cause.steps else "{0}it stays instead."
    yield Step("timing.replacement", cause.seat, text, (table.says(cause),))
    return True


def ascending_again(table: Table, place: int) -> Flow:
    for cause, passive in rules_over(table, "ascend_again", place):
        cause.places = (place,)
        text = "{0}{who}'s {1} Expedition was Ascended already."
        yield Step("timing.replacement", place >> 1, text, (table.says(cause), SIDES[place & 1]))
        yield from resolve(table, cause, passive.effects)
