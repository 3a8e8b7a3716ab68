"""The grammar of whole abilities: reactions and quick actions."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from games.altered.reading.actions import Effects, befall, do
from games.altered.reading.amounts import RESULT
from games.altered.reading.conditions import negated, within
from games.altered.reading.linking import with_watched, with_x
from games.altered.reading.nouns import both, same
from games.altered.reading.parser import WORDING, Rules
from games.altered.vocabulary import (
    ANY_NUMBER,
    IT,
    ME,
    Action,
    Amount,
    Condition,
    Count,
    Effect,
    Passive,
    Place,
    Reaction,
    Select,
    Trigger,
)

Ability = Passive | Reaction | Action

YOURS = Select(whose="you")


def when(on: Trigger, given: Select | None = None, **fields: Any) -> Any:
    """The meaning of a trigger. `given` is what it implies about the cards that it watches."""

    def meaning(cards: Select = ME, **slots: Any) -> Reaction | None:
        watched = cards if cards == ME else both(cards, given)
        return Reaction(on, (), watched, **fields | slots) if watched else None

    return meaning


def _reaction(
    trigger: Reaction, effects: Effects, test: Condition | None = None
) -> tuple[Ability, ...] | None:
    if test and trigger.test:
        return None
    if trigger.cards.pick != "me":
        effects = with_watched(effects)
    return (replace(trigger, effects=effects, test=test or trigger.test),)


def _action(costs: Effects, effects: Effects, test: Condition | None = None) -> tuple[Ability, ...]:
    return (Action(effects, costs, test),)


def _dearer_if(costs: Effects, effects: Effects, n: int, test: Condition) -> tuple[Ability, ...]:
    dearer = (*costs, Effect("pay", n=n))
    return _action(costs, effects, negated(test)) + _action(dearer, effects, test)


def _for_x(costs: Effects, effects: Effects, n: Amount = ANY_NUMBER) -> tuple[Ability, ...]:
    return _action((*costs, Effect("pay_x", n=n)), with_x(effects, RESULT))


def _nth_use(n: int, on: Trigger) -> Reaction:
    uses = Count("supports_used" if on == "uses_support" else "exhausts_used")
    return Reaction(on, (), test=within(uses, (n, n)))


def _first_each_afternoon(fate: Effects) -> tuple[Ability, ...]:
    characters = Select(whose="you", kinds=("character",))
    first = Condition("characters_played", at_most=1)
    return (Reaction("plays", befall(IT, fate), characters, test=first),)


def _in_your_expeditions(on: Trigger, cards: Select) -> Any:
    may_be_landmark = not cards.kinds or {"permanent", "landmark", "token"} & {*cards.kinds}
    return when(on, replace(YOURS, zones=("expedition",)) if may_be_landmark else YOURS)(cards)


def _joins(cards: Select, place: Place) -> Any:
    return (
        when("joins", Select(place=place))(cards) if place in ("mine", "facing", "other") else None
    )


RULES: Rules = {
    "trigger": {
        "at noon": when("noon"),
        "at dusk": when("dusk"),
        "at night": when("night"),
        "when <event>": same,
    },
    "watched": {"i": ME, "<any>": same},
    "all_markers": {"one {v} , one {m} and one {o} terrain marker": WORDING},
    "cause": {"<terrain>": same, "ascension": "ascension"},
    "event": {
        "you play <cards:any>": when("plays", YOURS),
        "an opponent plays <cards:any>": when("plays", Select(whose="opponent")),
        "you create <cards:any>": when("creates"),
        "you sacrifice <cards:any>": when("sacrificed", YOURS),
        "i'm sacrificed": when("sacrificed"),
        "you exhaust <cards:any>": when("exhausts"),
        "<cards:any> joins your expeditions or landmarks": when("joins", YOURS),
        "<cards:any> joins your expeditions": partial(_in_your_expeditions, "joins"),
        "<cards:any> joins <place>": _joins,
        "<cards:any> joins one of your expeditions that is behind": when(
            "joins", Select(whose="you", place="behind")
        ),
        "i leave (the expedition|your landmark) zone": when("leaves"),
        "<cards:any> leaves your expeditions": partial(_in_your_expeditions, "leaves"),
        "<cards:any> leaves your reserve during the afternoon": when(
            "leaves", Select(zones=("reserve",), whose="you"), what="afternoon"
        ),
        "i go to [your] reserve from the expedition zone": when("reserved", what="expedition"),
        "i go to reserve from your hand": when("reserved", what="hand"),
        "i go to reserve from anywhere": when("reserved"),
        "<cards:any> (joins|goes to) the discard pile": when("discarded"),
        "you discard a card from your <zones>": (
            lambda zones: Reaction("discarded", (), replace(YOURS, zones=zones), what="by_you")
        ),
        "<cards:any> is discarded from your hand": when(
            "discarded", Select(zones=("hand",), whose="you")
        ),
        "i'm discarded from your hand": Reaction("discarded", (), Select("me", ("hand",))),
        "(you put <cards:any> from your hand in|<cards:any> goes directly from your hand to)"
        " reserve": when("reserved", YOURS, what="hand"),
        "<cards:watched> gains <what:status>": when("gains"),
        "<cards:watched> gains 1 or more boosts": when("gains", what="boost"),
        "i gain my third <what:counter>": when("gains", test=within(Count("counters"), (3, 3))),
        "you roll one or more dice": when("rolls"),
        "an opponent draws one or more cards or [does] resupply": when("draws", who="opponent"),
        "you pass first": when("passes_first"),
        "you pass": when("passes"),
        "you pass after your opponents": when("passes", what="last"),
        "an opponent passes": when("passes", who="opponent"),
        "<n:number> <on:used> abilities are activated on one of your turns": _nth_use,
        "you make a gift": when("gives"),
        "an opponent receives a gift": when("gives"),
        "my expedition moves forward [due to <what:cause>]": when("advances", place="mine"),
        "one of your expeditions moves forward [due to <what:cause>]": when(
            "advances", place="yours"
        ),
        "my expedition fails to move forward during dusk": when("stalls", place="mine"),
    },
    "cost": {
        "{t}": do("exhaust"),
        "{ <n:number> }": do("pay"),
        "<action>": same,
    },
    "costs": {"<cost> [, <costs>]": lambda cost, costs=(): cost + costs},
    "ability": {
        "<on:symbol> <effects>": lambda on, effects: (Reaction(on, effects),),
        "<trigger> [, <test:proviso>] — <effects>": _reaction,
        "<trigger> , for each <n:tally> — <parts:effects>": (
            lambda trigger, n, parts: _reaction(trigger, (Effect("repeat", n=n, parts=parts),))
        ),
        "the first character you play each afternoon <fate> .": _first_each_afternoon,
        "i begin the game with <effects:gift> .": lambda effects: (Reaction("start", effects),),
        "i begin the game with <all_markers> .": (Reaction("start", (Effect("gain_markers"),)),),
        "<costs> , {x} : <effects> [x can't be higher than <n:quantity> .]": _for_x,
        "{d} : <effects>": lambda effects: (Action(effects, support=True),),
        "<costs> : <effects> [you can only activate this <test:proviso> .]": _action,
        '<test:proviso> , i gain " <costs> : <effects> " [.]': _action,
        "<costs> : <effects> this action costs { <n:number> } more <test:proviso> .": _dearer_if,
        "when <cards:any> goes from your deck or hand to reserve — <effects>": (
            lambda cards, effects: tuple(
                Reaction("reserved", effects, replace(cards, whose="you"), what=origin)
                for origin in ("deck", "hand")
            )
        ),
        "<passives>": same,
    },
}
