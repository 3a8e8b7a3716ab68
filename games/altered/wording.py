"""Generates a card's text from its abilities."""

import re

from games.altered.clauses import SYMBOLS, clause, clauses, counter_name, provided, sentences
from games.altered.phrases import (
    PLACES,
    amount,
    condition,
    counted,
    expeditions,
    noun,
    proviso,
    subject,
    trait,
)
from games.altered.vocabulary import (
    ANY_NUMBER,
    STATUSES,
    Abilities,
    Action,
    Passive,
    Reaction,
)
from games.words import capitalised, with_article

_TRIGGERS = {
    "start": "At set-up",
    "noon": "At Noon",
    "dusk": "At Dusk",
    "night": "At Night",
    "plays": "Whenever {cards} is played",
    "joins": "Whenever {cards} enters play",
    "creates": "Whenever you create {cards}",
    "leaves": "When {cards} leaves {zone}",
    "reserved": "When {cards} goes to Reserve{origin}",
    "discarded": "Whenever {cards} is discarded{origin}",
    "sacrificed": "Whenever {cards} is sacrificed",
    "gains": "Whenever {cards} gets {what}",
    "exhausts": "Whenever you exhaust {cards}",
    "rolls": "Whenever {who} roll{s} dice",
    "draws": "Whenever {who} draw{s} cards or use{s} [Resupply]",
    "passes_first": "Whenever you are the first to pass",
    "gives": "Whenever you make a [Gift]",
    "advances": "Whenever {place} advances{terrain}",
    "stalls": "Whenever {place} fails to advance at Dusk",
    "passes": "Whenever {who} pass{es}{last}",
    "uses_support": "Whenever {who} activate{s} a {{D}} ability",
    "uses_exhaust": "Whenever {who} activate{s} a {{T}} ability",
}
_WATCHED = {"you": "you", "each": "a player"}
_WHEN = {
    "": "",
    "dusk": " at Dusk",
    "ascension": " by Ascension",
    "afternoon": " in the Afternoon",
    "reserve": " for Reserve",
}
_YOUR_DOING = {"plays": "play", "sacrificed": "sacrifice"}
_ORIGINS = {
    "expedition": " from an Expedition",
    "hand": " from your hand",
    "deck": " from your deck",
    "reserve": " from Reserve",
    "landmarks": " from the Landmarks",
    "by_you": " by you",
}
_KEYWORDS = {
    "fleeting": "[[Fleeting]]",
    "cooldown": "[Cooldown]",
    "scout": "[Scout] {{{n}}}",
    "defender": "[Defender]",
    "eternal": "[Eternal]",
    "gigantic": "[Gigantic]",
    "seasoned": "[Seasoned]",
    "tough": "[Tough {n}]",
    "temple": "[Temple] {{{n}}}",
}
_RULES = {
    "level": "all three statistics of {cards} match its highest one",
    "grant": "{cards} has this ability: “{{R}} {Effects}”",
    "silence": "{cards} is unable to use its {{J}}, {{H}} and {{R}} abilities",
    "cheaper": "the cost of {cards} is lower by {n}",
    "dearer": "{cards} costs {n} more",
    "minimum_cost": "{cards} costs at least {n}",
    "bargain": "as you play this card, you may {effects} to pay {{{n}}} less",
    "unplayable": "{cards} can't be played",
    "play_exhausted": "you can play {cards} even while exhausted",
    "stay_exhausted": "Morning doesn't ready {cards}",
    "no_counters": "{cards} is unable to gain counters",
    "gain_instead": "rather than let this card become {what}, {effects}",
    "leave_to_mana": "this card {may}become{s} a Mana Orb instead of leaving play",
    "extra_die": "whenever you roll, roll one extra die and then drop a die of your choice",
    "die_bonus": "you can add 1 to your rolls",
    "resupply_two": "your [Resupply] turns up two cards: keep either one and discard the other",
    "blind_morning": "each Morning, draw one card and take your Mana Orb from your deck",
    "reserve_limit": "{whose} Reserve limit changes by {n}",
    "halted": "{place} can't advance",
    "ignore_defender": "[Defender] doesn't hold back {place}",
    "only_terrain": "while in {what}, {place} can advance only by {what}",
    "no_pushes": "while in {what}, {place} can't be moved forward by an effect",
    "higher_maximum": "a card's support abilities may give it {counters} past their maximum",
    "set_terrain": "the only terrain under {place} is {what}",
    "add_terrain": "{place} is also in {what}",
    "stride": "at Dusk, {place} advances two regions in place of one",
    "landmark_limit": "{whose} Landmark limit {changes} {n}",
    "uncounted": "your Reserve limit leaves out {cards}",
    "regain": "this card can become {what} even while it is {what}",
    "also_is": "wherever it is, this card is also {kind}",
    "considered": "{place} counts as {state}",
    "complete_when": "this card is [[Completed]] from then on",
    "leave_instead": "rather than let {one} leave the Expeditions{when}, {effects}",
    "advance_instead": "as {place} is about to advance{when}, {effects}",
    "ascend_again": "when {place} is Ascended and would Ascend again, {effects}",
    "roll_reveals": "your rolls also show the top card of your deck, and then: {effects}",
}
_SYMBOL_NAMES = {
    "{J}": "arrow",
    "{R}": "Reserve",
    "{D}": "support",
    "{T}": "exhaust",
    "{X}": "X mana",
}
_OF_COSTS = ("cheaper", "dearer", "minimum_cost")
_BY_SIDE = ("play_exhausted", "cheaper", "dearer", "unplayable")


def card_text(abilities: Abilities) -> tuple[str, str]:
    """The main text, one ability a line, and the support text."""
    lines = [(passive.support, passive_text(passive)) for passive in abilities.passives]
    if abilities.spell:
        lines.append((False, sentences(abilities.spell)))
    lines += [(reaction.support, reaction_text(reaction)) for reaction in abilities.reactions]
    lines += [(action.support, action_text(action)) for action in abilities.actions]
    return (
        "\n".join(line for support, line in lines if not support),
        "\n".join(line for support, line in lines if support),
    )


def plain(text: str) -> str:
    """Text without markup, for a prompt or a label."""
    text = re.sub(r"\{(\d+)\}", r"\1 mana", text)
    for symbol, name in _SYMBOL_NAMES.items():
        text = text.replace(symbol, name)
    return re.sub(r"[\[\]]", "", text).replace("\n•", "").replace("\n", " ")


def passive_text(passive: Passive) -> str:
    if passive.rule in _KEYWORDS:
        text = _KEYWORDS[passive.rule].format(n=amount(passive.n))
        if passive.cards.pick != "me" or passive.test:
            text = f"{noun(passive.cards)} has {text}"
    else:
        text = _RULES[passive.rule].format(
            cards=noun(passive.cards).replace(" controls", " plays").replace(" control", " play")
            if passive.rule in _OF_COSTS and passive.cards.pick == "all" and not passive.cards.zones
            else noun(passive.cards),
            n=amount(passive.n),
            what=passive.what.title(),
            counters="any number of counters"
            if passive.n == ANY_NUMBER
            else counted(passive.n, "counter"),
            one=subject(passive.cards),
            kind=with_article(trait(passive.what or "card")),
            state="in Contact" if passive.what == "contact" else passive.what,
            when=_WHEN.get(passive.what, ""),
            changes="is" if passive.what == "set" else "changes by",
            place=PLACES[passive.place or "mine"],
            effects=clauses(passive.effects) or "choose",
            Effects=sentences(passive.effects),
            whose="each player's" if passive.what == "each" else "your",
            may="may " if passive.may else "",
            s="" if passive.may else "s",
        )
        if passive.rule in _BY_SIDE and passive.place:
            text += f", into {PLACES[passive.place]}"
        if passive.rule == "die_bonus" and passive.effects:
            text += f", if you {clauses(passive.effects)}"
        if passive.rule == "uncounted" and passive.limit:
            text += f", {passive.limit} at most"
        elif passive.limit:
            text += f", but never below {passive.limit}"
        if passive.may and passive.effects:
            text += f". If it doesn't, {clauses(passive.effects)}"
    return _heading(passive) + capitalised(provided(passive.test, text)) + "."


def _heading(ability: Passive | Reaction) -> str:
    return "{I} " * ability.support + "[[Completed]]: " * ability.completed


def reaction_text(reaction: Reaction) -> str:
    if reaction.on in SYMBOLS:
        only = f" Only {proviso(reaction.test)} —" if reaction.test else ""
        return f"{_heading(reaction)}{SYMBOLS[reaction.on]}{only} {sentences(reaction.effects)}"
    cards, mine = reaction.cards, reaction.who == "you"
    trigger = _TRIGGERS[reaction.on].format(
        cards=subject(cards),
        what=trait(reaction.what)
        if reaction.what in STATUSES
        else with_article(counter_name(reaction.what)),
        place=expeditions(reaction.place or "mine", reaction.being).replace(
            "each of", "one or more of" if reaction.once else "one of"
        ),
        terrain=f" by {reaction.what.title()}" if reaction.what else "",
        origin=_ORIGINS.get(reaction.what, ""),
        zone="the Reserve" if cards.zones == ("reserve",) else "play",
        who=_WATCHED.get(reaction.who, "your opponent"),
        s="" if mine else "s",
        es="" if mine else "es",
        last=" last" if reaction.what == "last" else "",
    )
    if reaction.on in _YOUR_DOING and cards.whose == "you":
        trigger = f"Whenever you {_YOUR_DOING[reaction.on]} {subject(cards, owned=False)}"
    if reaction.on in ("joins", "leaves") and cards.place:
        trigger = trigger.replace("enters play", "arrives").replace("leaves play", "leaves there")
    if reaction.what == "afternoon":
        trigger += " in the Afternoon"
    if reaction.test:
        trigger += f", {proviso(reaction.test)}"
    return f"{_heading(reaction)}{trigger} — {sentences(reaction.effects)}"


def action_text(action: Action) -> str:
    costs = ["[[Completed]]"] * action.completed + ["{D}"] * action.support
    for cost in action.costs:
        if cost.do == "exhaust" and cost.cards.pick == "me":
            costs.append("{T}")
        else:
            costs.append(f"{{{amount(cost.n)}}}" if cost.do == "pay" else capitalised(clause(cost)))
    only = f" Use this only while {condition(action.test)}." if action.test else ""
    return f"{', '.join(costs)}: {sentences(action.effects)}{only}"
