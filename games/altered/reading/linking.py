"""Hangs each sentence of an ability on those before it, and works out what "it" and X mean."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from games.altered.reading.actions import Effects
from games.altered.reading.nouns import UNKNOWN
from games.altered.vocabulary import IT, STATUSES, WATCHED, Condition, Count, Effect, Select

_FINDS_CARDS = ("create", "create_signature", "reveal", "resupply", "sabotage")


class Sentence(NamedTuple):
    link: Literal["next", "done", "not_done", "else"]  # to the sentence before
    effects: Effects


def parts_of(value: Any) -> list[Any]:
    """A definition and everything in it."""
    found = [value]
    for part in found:
        found += asdict(part).values() if isinstance(part, Struct) else ()
        found += part if isinstance(part, tuple) else ()
    return found


def _rewritten(value: Any, change: Callable[[Any], Any]) -> Any:
    """Changes every part of a definition, from the inside out."""
    if isinstance(value, Struct):
        old = asdict(value)
        new = {name: _rewritten(part, change) for name, part in old.items()}
        changed = {name: part for name, part in new.items() if part != old[name]}
        return change(replace(value, **changed) if changed else value)
    return tuple(_rewritten(part, change) for part in value) if isinstance(value, tuple) else value


def with_player(effects: Effects, whose: str) -> Effects:
    """Says who "they" are."""

    def change(part: Any) -> Any:
        is_theirs = isinstance(part, Select) and part.whose == "that"
        return replace(part, whose=whose) if is_theirs else part

    changed: Effects = _rewritten(effects, change)
    return changed


def with_watched(effects: Effects) -> Effects:
    """After a trigger about a card, "it" is that card, and not the one that pays a price."""

    def change(part: Any) -> Any:
        if not isinstance(part, Effect) or part.do not in ("spend", "sacrifice"):
            return part
        if not _names_a_card(part) or not lacks_antecedent(part.then):
            return part
        then = (replace(each, cards=WATCHED) if each.cards == IT else each for each in part.then)
        return replace(part, then=tuple(then))

    changed: Effects = _rewritten(effects, change)
    return changed


def with_bounds_checked(effects: Effects) -> Effects:
    """Nothing costs as little as "a Character you control" while you control none."""

    def change(part: Any) -> Any:
        bound = part.cards.at_most if isinstance(part, Effect) else None
        if not isinstance(bound, Count) or bound.of != "highest_cost" or part.test:
            return part
        return replace(part, test=Condition(cards=bound.cards))

    changed: Effects = _rewritten(effects, change)
    return changed


def with_x(value: Any, quantity: Count) -> Any:
    """Puts `quantity` wherever X stands."""

    def change(part: Any) -> Any:
        is_x = isinstance(part, Count) and part.cards == UNKNOWN
        return replace(quantity, plus=part.plus, times=part.times) if is_x else part

    return _rewritten(value, change)


def lacks_antecedent(effects: Effects) -> bool:
    """Whether these effects speak of "it" before they name a card."""
    for effect in effects:
        if _refers_back(effect) or lacks_antecedent(effect.otherwise):
            return True
        if effect.do == "next" or effect.on == "joins":
            continue  # its parts are about a card that is yet to be played
        if _names_a_card(effect):
            return False
        branches = [effect.parts + effect.then]
        if effect.do == "choose":
            branches = [effect.then, *((mode,) for mode in effect.parts)]
        if any(map(lacks_antecedent, branches)):
            return True
    return False


def _refers_back(effect: Effect) -> bool:
    about = [each for each in (effect, effect.n, effect.test) if isinstance(each, Effect | Count)]
    return effect.who in ("owner", "controller") or any(
        each.cards.pick in ("it", "was") or "it" in each.cards.but or each.place == "its"
        for each in about
    )


def _names_a_card(effect: Effect) -> bool:
    return effect.do in _FINDS_CARDS or effect.cards.pick in ("target", "choose", "all")


def _may_name_a_card(effect: Effect) -> bool:
    """Whether it names a card only if the player agrees, or only if something else holds."""
    return (effect.may and _names_a_card(effect)) or any(
        _names_a_card(each) or _may_name_a_card(each) for each in effect.then
    )


def joined(sentences: tuple[Sentence, ...]) -> Effects | None:
    effects: Effects | None = ()
    for sentence in sentences:
        effects = None if effects is None else _followed_by(effects, sentence)
    return effects


def _followed_by(earlier: Effects, sentence: Sentence) -> Effects | None:
    link, effects = sentence
    if not earlier:
        return effects if link == "next" else None
    *before, last = earlier
    if last.who == "opponent":
        sentence = Sentence(link, effects := with_player(effects, "opponent"))
    if link in ("done", "not_done") and last.who != "you":
        return None  # what follows would be done by that player
    if link == "done" and not last.then:
        return (*before, replace(last, then=effects))
    if _belongs_inside(last, sentence):
        if link == "next" and last.do == "gain" and last.what in STATUSES and not last.then:
            # What follows is about the target, even one that had the status already.
            gain = replace(last, cards=IT, may=False)
            last = Effect("target", last.cards, may=last.may, then=(gain,))
        then = _followed_by(last.then, sentence)
        return then and (*before, replace(last, then=then))
    if link == "next":
        return earlier + effects
    if link == "not_done" and before and _only_asks_about(before[-1], last):
        *before, deed = before
        return (*before, replace(deed, then=(last,), otherwise=effects))
    if last.otherwise or (last.do == "if") != (link == "else"):
        return None
    last = replace(last, otherwise=effects)
    if link == "else" and lacks_antecedent(effects) and last.then[0].cards.pick == "target":
        # Both branches are about one target, so it is picked first.
        first, *rest = last.then
        then = (replace(first, cards=IT), *rest)
        return (*before, Effect("target", first.cards), replace(last, then=then))
    return (*before, last)


def _only_asks_about(deed: Effect, effect: Effect) -> bool:
    """Whether `effect` is a mere "if" about the card of `deed`, which "if you can't" skips."""
    is_plain = deed.who == "you" and not deed.then and not deed.otherwise
    return is_plain and _names_a_card(deed) and effect.do == "if" and lacks_antecedent((effect,))


def _belongs_inside(last: Effect, sentence: Sentence) -> bool:
    match sentence.link:
        case "next" if sentence.effects and "it" in sentence.effects[0].cards.but:
            return _names_a_card(last)  # a card that is compared with the last one needs it
        case "next":
            return _may_name_a_card(last) and lacks_antecedent(sentence.effects)
        case "else":
            return bool(last.then) and last.then[-1].do == "if"
        case "not_done":
            return last.do == "if" and last.then[-1].may
    return True
