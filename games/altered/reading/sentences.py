"""The grammar that joins actions into sentences, and sentences into an ability's effects."""

from functools import partial

from msgspec.structs import replace

from games.altered.reading.actions import Effects, befall, do
from games.altered.reading.conditions import Range, within
from games.altered.reading.linking import Sentence, joined, parts_of, with_bounds_checked, with_x
from games.altered.reading.nouns import both, same
from games.altered.reading.parser import Rules
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    ME,
    Amount,
    Condition,
    Count,
    Effect,
    Select,
    Zone,
)


def as_one(effects: Effects) -> Effect:
    return effects[0] if len(effects) == 1 else Effect("all", parts=effects)


def _yours(effects: Effects) -> Effect:
    """One action, which stays yours even if it creates a token for another player."""
    effect = as_one(effects)
    return Effect("all", parts=effects) if effect.do == "create" and effect.who != "you" else effect


def provided(test: Condition, effects: Effects, otherwise: Effects = ()) -> Effects:
    return (Effect("if", test=test, then=effects, otherwise=otherwise),)


def _may(effects: Effects, then: Effects = ()) -> Effects | None:
    """A price is paid whole or not at all. Otherwise the rest follows from the first action."""
    first, *rest = effects
    if then and rest and first.do != "target":
        first, rest = as_one(effects), []
    first = _yours((first,))
    if first.who != "you":
        return None
    return (replace(first, may=True, then=(*first.then, *rest, *then)),)


def _in_order_to(effects: Effects, then: Effects) -> Effects:
    return (replace(_yours(effects), then=then),)


def _on_a(span: Range, effects: Effects) -> Effects:
    return provided(within(Count("result"), span), effects)


def _choose(modes: Effects, n: Amount = 1, may: bool = False, again: bool = False) -> Effects:
    if again:
        return (Effect("repeat", n=n, parts=_choose(modes, may=may)),)
    return (Effect("choose", n=n, may=may, parts=modes),)


def _one_or_both(test: Condition, modes: Effects) -> Effects:
    return provided(test, _choose((*modes, as_one(modes))), _choose(modes))


def _choose_x(modes: Effects, n: Amount, quantity: Count, again: bool = False) -> Effects:
    return _choose(modes, with_x(n, quantity), again=again)


def _for_each(cards: Select, what: str) -> Effects | None:
    chosen = replace(cards, pick="choose", count=ANY_NUMBER, up_to=True)
    return do("activate")(cards=chosen, what=what)


def _and_send_those_counted(effects: Effects, to: Zone) -> Effects | None:
    n = effects[-1].n
    if isinstance(n, int) or n.of != "cards":
        return None
    return (*effects, Effect("send", n.cards, to=to))


def _then(first: Effects, second: Effects = ()) -> Effects | None:
    return joined((Sentence("next", first), Sentence("next", second)))


def _and(first: Effects, second: Effects) -> Effects | None:
    """What "and" joins to an offer is part of the offer."""
    return None if first[-1].may and first[-1].who == "you" else _then(first, second)


def _outcome(span: Range, effects: Effects, outcomes: Effects = ()) -> Effects | None:
    rolls = any(isinstance(each, Effect) and each.do == "roll" for each in parts_of(effects))
    if not rolls or not outcomes:
        return _on_a(span, effects) + outcomes
    # The new die takes the place of the result, so a higher outcome must be asked about first.
    higher, *others = outcomes
    low = higher.test.at_least if higher.test else None
    if (
        others
        or higher.otherwise
        or span[1] is not None
        or not isinstance(low, int)
        or low < span[0]
    ):
        return None
    return (replace(higher, then=effects + higher.then, otherwise=_on_a(span, effects)),)


def _better_if(
    cards: Select, effects: Effects, traits: tuple[str, ...], better: Effects
) -> Effects | None:
    any_one = both(cards, Select(whose="you"))
    such_a_one = any_one and both(any_one, Select(status=traits))
    if not any_one or not such_a_one:
        return None
    return provided(
        Condition(cards=such_a_one), better, provided(Condition(cards=any_one), effects)
    )


def _both_facing(cards: Select, fate: Effects) -> Effects:
    facing = replace(cards, place="facing")
    pick = Effect(
        "target", replace(facing, pick="target"), then=befall(IT, fate) + befall(ME, fate)
    )
    return provided(Condition(cards=facing), (pick,))


def _whole(sentences: tuple[Sentence, ...]) -> Effects | None:
    effects = joined(sentences)
    return effects and with_bounds_checked(effects)


RULES: Rules = {
    "actions": {"<first:action> [and <second:actions>]": lambda first, second=(): first + second},
    "step": {
        "<action>": same,
        "<parts:action> after rest": do("after_rest"),
        "you may [then] <effects:actions> [to <then:step>]": _may,
        "you may <first:action> or <second:action>": (
            lambda first, second: _choose((as_one(first), as_one(second)), may=True)
        ),
        "<effects:action> to <then:action>": _in_order_to,
        "for each <cards:described> , you may activate its <what:symbol> abilities": _for_each,
        "<effects:action> , then send them all <to>": _and_send_those_counted,
        "you may target an opponent , they <deed>": lambda deed: (
            Effect("all", may=True, parts=tuple(replace(each, who="opponent") for each in deed)),
        ),
        "<value:action> , where x is <quantity>": with_x,
        "you may <value:action> , where x is <quantity>": (
            lambda value, quantity: _may(with_x(value, quantity))
        ),
        "<effects:action> <test:proviso>": provided,
        "you may exhaust <cards:targets> , then <gamble>": (
            lambda cards, gamble: _may((Effect("target", cards), Effect("exhaust", IT), *gamble))
        ),
        "you may <effects:action> . if you do , <then:gamble>": _may,
    },
    "gamble": {
        "roll a die . when you roll a <span:faces> this way — <effects:action>": (
            lambda span, effects: (Effect("roll"), *_on_a(span, effects))
        ),
    },
    "steps": {
        "<first:step> [(, then|,) <second:steps>]": _then,
        "<first:step> and <second:steps>": _and,
        "if you control <cards:any> , <effects:step> . if it's <traits> , <better:step> instead": (
            _better_if
        ),
        "if i'm facing one or more <cards:head> , target one of them and we both <fate>": (
            _both_facing
        ),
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
    },
    "sentences": {
        "<sentence> [<sentences>]": lambda sentence, sentences=(): (sentence, *sentences),
        # A list comes last, so every sentence after a bullet belongs to that bullet.
        "<effects:list>": lambda effects: (Sentence("next", effects),),
    },
    "effects": {"<sentences>": _whole},
    "list": {
        "on a : <outcomes>": same,
        "then , roll a die : <outcomes>": lambda outcomes: (Effect("roll"), *outcomes),
        "then , depending on the number of boosts removed this way : <outcomes>": same,
        "choose <n:number> [<again>] : <modes>": _choose,
        "choose up to <n:number> [<again>] : <modes>": partial(_choose, may=True),
        "choose <n:amount> , where x is <quantity> [<again>] : <modes>": _choose_x,
        "choose up to <n:quantity> : <modes>": partial(_choose, may=True),
        "choose one . <test:proviso> , you may choose both : <modes>": (_one_or_both),
        "do this once for each <n:tally> : • <parts:effects>": do("repeat"),
        "do the following <n:amount> times , where x is <quantity> : • <parts:effects>": (
            lambda n, quantity, parts: do("repeat")(n=with_x(n, quantity), parts=parts)
        ),
    },
    "again": {"(.|,) you may (pick|choose) the same option multiple times": True},
    "modes": {"• <mode> [<modes>]": lambda mode, modes=(): (as_one(mode), *modes)},
    "mode": {"<mode_text>": same, "<effects:costs> : <then:mode_text>": _in_order_to},
    "mode_text": {"<sentences:plain_sentences>": joined},
    "plain_sentences": {
        "<sentence> [<rest:plain_sentences>]": lambda sentence, rest=(): (sentence, *rest),
    },
    "outcomes": {
        "• [on a] <span:faces> (,|:) <effects:mode_text> [<outcomes>]": _outcome,
    },
}
