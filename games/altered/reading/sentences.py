"""The grammar that joins actions into sentences, and sentences into an ability's effects."""

from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from games.altered.reading.actions import Effects, do
from games.altered.reading.conditions import Range, within
from games.altered.reading.nouns import UNKNOWN, same
from games.altered.reading.parser import Rules
from games.altered.vocabulary import ANY_NUMBER, Amount, Condition, Count, Effect, Select


class Sentence(NamedTuple):
    """`link` says how it hangs on the sentence before."""

    link: Literal["next", "done", "not_done", "else"]
    effects: Effects


def parts_of(value: Any) -> list[Any]:
    """A definition and everything in it."""
    found = [value]
    for part in found:
        found += asdict(part).values() if isinstance(part, Struct) else ()
        found += part if isinstance(part, tuple) else ()
    return found


def with_x(value: Any, quantity: Count) -> Any:
    """Puts `quantity` wherever X stands."""
    if isinstance(value, Count) and value.cards == UNKNOWN:
        return replace(quantity, plus=value.plus)
    if isinstance(value, Struct):
        return replace(value, **{name: with_x(v, quantity) for name, v in asdict(value).items()})
    return tuple(with_x(part, quantity) for part in value) if isinstance(value, tuple) else value


def as_one(effects: Effects) -> Effect:
    return effects[0] if len(effects) == 1 else Effect("all", parts=effects)


def provided(test: Condition | None, effects: Effects, otherwise: Effects = ()) -> Effects:
    return do("if")(test=test, then=effects, otherwise=otherwise) or () if test else effects


def _may(effects: Effects, then: Effects = ()) -> Effects:
    first, rest = effects[0], effects[1:]
    if first.do == "target":
        return (replace(first, may=True, then=rest + then),)
    whole = as_one(effects)
    return (replace(whole, may=True, then=whole.then + then),)


def _in_order_to(effects: Effects, then: Effects) -> Effects:
    return (replace(as_one(effects), then=then),)


def _mentions_it(effects: Effects) -> bool:
    """Whether these effects speak of a card before they name one themselves."""
    for effect in effects:
        named = [part for part in parts_of(effect) if isinstance(part, Select)]
        picks = [cards.pick for cards in named if cards.pick != "me"]
        if picks or effect.do in ("create", "reveal"):
            return picks[:1] == ["it"]
    return False


def _if_done(earlier: Effects, effects: Effects) -> Effects:
    last = earlier[-1]
    return (
        *earlier[:-1],
        replace(last, then=_if_done(last.then, effects) if last.then else effects),
    )


def _joined(sentences: tuple[Sentence, ...]) -> Effects | None:
    joined: Effects = ()
    for link, effects in sentences:
        if not joined:
            if link != "next":
                return None
            joined = effects
            continue
        last = joined[-1]
        if link == "done":
            joined = _if_done(joined, effects)
        elif link == "next" and last.may and _mentions_it(effects):
            # "It" is nothing at all when the player turns down what would have named it.
            joined = (*joined[:-1], replace(last, then=last.then + effects))
        elif link == "next":
            joined += effects
        elif last.otherwise or (last.do == "if") != (link == "else"):
            return None
        else:
            joined = (*joined[:-1], replace(last, otherwise=effects))
    return joined


def _on_a(span: Range, effects: Effects) -> Effects:
    return provided(within(Count("result"), span), effects)


def _choose(modes: Effects, n: Amount = 1, may: bool = False, again: bool = False) -> Effects:
    if again:
        return (Effect("repeat", n=n, parts=_choose(modes, may=may)),)
    return (Effect("choose", n=n, may=may, parts=modes),)


def _choose_x(modes: Effects, n: Amount, quantity: Count, again: bool = False) -> Effects:
    return _choose(modes, with_x(n, quantity), again=again)


def _for_each(cards: Select, what: str) -> Effects | None:
    chosen = replace(cards, pick="choose", count=ANY_NUMBER, up_to=True)
    return do("activate")(cards=chosen, what=what)


def _then(first: Effects, second: Effects = ()) -> Effects | None:
    return _joined((Sentence("next", first), Sentence("next", second)))


RULES: Rules = {
    "actions": {"<first:action> [and <second:actions>]": lambda first, second=(): first + second},
    "step": {
        "<action>": same,
        "<parts:action> after rest": do("after_rest"),
        "you may <effects:actions> [to <then:step>]": _may,
        "you may <first:action> or <second:action>": (
            lambda first, second: _choose((as_one(first), as_one(second)), may=True)
        ),
        "<effects:action> to <then:action>": _in_order_to,
        "for each <cards:described> , you may activate its <what:symbol> abilities": _for_each,
        "<value:action> , where x is <quantity>": with_x,
    },
    "steps": {
        "<first:step> [(, then|and|,) <second:steps>]": _then,
        "<test:proviso> , <effects:steps> [, otherwise <otherwise:steps>]": provided,
        "on a <span:faces> , <effects:steps>": _on_a,
    },
    "sentence": {
        "if (you do|it does|you discarded a card this way) , <effects:steps> .": partial(
            Sentence, "done"
        ),
        "if you (don't|can't) , <effects:steps> .": partial(Sentence, "not_done"),
        "otherwise , <effects:steps> .": partial(Sentence, "else"),
        "[then [,]] <effects:steps> .": partial(Sentence, "next"),
        "<effects:list>": partial(Sentence, "next"),
    },
    "sentences": {
        "<sentence> [<sentences>]": lambda sentence, sentences=(): (sentence, *sentences),
    },
    "effects": {"<sentences>": _joined},
    "list": {
        "on a : <outcomes>": same,
        "choose <n:number> [<again>] : <modes>": _choose,
        "choose up to <n:number> [<again>] : <modes>": partial(_choose, may=True),
        "choose <n:amount> , where x is <quantity> [<again>] : <modes>": _choose_x,
        "choose up to <n:quantity> : <modes>": partial(_choose, may=True),
        "choose one . <test:proviso> , you may choose both : <modes>": (
            lambda test, modes: provided(test, _choose(modes, 2, may=True), _choose(modes))
        ),
        "do the following <n:amount> times , where x is <quantity> : • <parts:effects>": (
            lambda n, quantity, parts: do("repeat")(n=with_x(n, quantity), parts=parts)
        ),
    },
    "again": {"(.|,) you may (pick|choose) the same option multiple times": True},
    "modes": {"• <effects> [<modes>]": lambda effects, modes=(): (as_one(effects), *modes)},
    "outcomes": {
        "• <span:faces> , <effects:steps> . [<outcomes>]": (
            lambda span, effects, outcomes=(): _on_a(span, effects) + outcomes
        ),
    },
}
