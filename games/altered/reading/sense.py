"""Refuses readings that fit the grammar, but which the engine could only get wrong."""

from games.altered.reading.linking import lacks_antecedent, parts_of
from games.altered.reading.nouns import UNKNOWN
from games.altered.vocabulary import Action, Count, Effect, Passive, Reaction, Select

Part = Passive | Reaction | Action | Effect

_ON_A_HERO = ("spend", "lose", "augment")


def makes_sense(parts: tuple[Part, ...]) -> bool:
    """Whether the text says what each X, "it" and "they" is, and targets only where one can."""
    runs = [tuple(part for part in parts if isinstance(part, Effect))]
    for part in parts:
        if isinstance(part, Action):
            runs.append(part.costs + part.effects)
        elif not isinstance(part, Effect) and _has_no_it(part):
            runs.append(part.effects)
    inside = parts_of(parts)
    effects = [each for each in inside if isinstance(each, Effect)]
    picks_player = any(each.do == "pick_player" for each in effects)
    return not (
        any(map(lacks_antecedent, runs))
        or any(_plays_itself(each) for each in parts_of(runs[0]) if isinstance(each, Effect))
        or any(_is_vague(each) for each in inside if isinstance(each, Count | Passive | Reaction))
        or any("hero" in each.cards.zones and each.do not in _ON_A_HERO for each in effects)
        or any(
            each.whose == "that" and not picks_player for each in inside if isinstance(each, Select)
        )
    )


def _plays_itself(effect: Effect) -> bool:
    return effect.do == "play" and effect.cards.pick == "me"


def _has_no_it(ability: Passive | Reaction) -> bool:
    if isinstance(ability, Passive):
        return ability.rule != "leave_instead"
    return ability.cards.pick == "me"


def _is_vague(part: Count | Passive | Reaction) -> bool:
    return part.cards == UNKNOWN or "target" in (part.place, part.cards.whose, part.cards.place)
