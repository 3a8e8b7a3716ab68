"""The noun phrases of card text: cards, numbers, Expeditions and conditions."""

import re

from msgspec.structs import replace

from games.altered.vocabulary import ANY_NUMBER, IT, STATUSES, Amount, Condition, Count, Select
from games.words import listed, with_article

PLACES = {
    "": "",
    "mine": "this card's Expedition",
    "other": "your other Expedition",
    "facing": "the facing Expedition",
    "hero": "your Hero Expedition",
    "companion": "your Companion Expedition",
    "yours": "each of your Expeditions",
    "all": "every Expedition",
    "its": "that Expedition",
    "target": "an Expedition of your choice",
    "split": "Expeditions of your choice",
    "forest": "Forest",
    "mountain": "Mountain",
    "water": "Water",
    "single_terrain": "a region with one terrain",
    "ascended": "an Ascended Expedition",
    "behind": "an Expedition that is behind",
    "not_ahead": "each of your Expeditions that isn't ahead",
    "contact": "Contact",
}
_STATES = {
    **{place: f"in {name}" for place, name in PLACES.items()},
    "ascended": "Ascended",
    "behind": "behind",
    "not_ahead": "not ahead",
}
_MEASURES = {
    "hand_cost": "Hand Cost",
    "reserve_cost": "Reserve Cost",
    "base_cost": "Base Cost",
    "highest": "highest statistic",
    "lowest_base": "lowest base statistic",
    "mountain": "Mountain",
}
_ZONES = {
    "expedition": "Expeditions",
    "landmarks": "Landmarks",
    "hero": "Hero zone",
    "reserve": "Reserve",
    "hand": "hand",
    "deck": "deck",
    "discard": "discard pile",
    "mana": "Mana zone",
    "limbo": "revealed cards",
}
_OWNERS = {"any": "a", "you": "your", "opponent": "your opponent's", "target": "one player's"}
_OWNED = {
    "any": "",
    "you": " you control",
    "opponent": " your opponent controls",
    "target": " that a player of your choice controls",
}
_UNITS = {
    "boosts": "boosts on {cards}",
    "counters": "counters on {cards}",
    "zeros": "base statistics of 0 on {cards}",
    "highest_cost": "the highest Hand Cost of {cards}",
    "result": "the result",
    "orbs": "Mana Orbs in your Mana zone",
    "distance": "regions between your markers",
    "day": "Days begun",
    "single_terrains": "revealed regions with one terrain",
}
_FACTS = {
    "first_player": "you are first player",
    "characters_played": "it is your first this Afternoon",
    "three_statuses": "you control three Characters, one Fleeting, one Anchored and one Asleep",
}


def trait(word: str) -> str:
    if word in (*STATUSES, "boosted"):
        return f"[[{word.title()}]]"
    if word == "expedition":
        return "Expedition Permanent"
    return word if word in ("token", "exhausted") else word.title()


def amount(number: Amount) -> str:
    if isinstance(number, int):
        return str(number)
    text = _unit(number)
    if number.of not in ("result", "highest_cost"):
        text = f"the number of {text}"
    if number.times != 1:
        text = f"{number.times} × {text}"
    return f"{text}, plus {number.plus}" if number.plus else text


def counted(number: Amount, unit: str) -> str:
    if number == 1:
        return f"1 {unit}" if unit.endswith(("boost", "counter")) else with_article(unit)
    if number == ANY_NUMBER:
        return f"all {unit}s"
    if isinstance(number, int):
        return f"{number} {unit}s"
    if number == Count(cards=IT):
        return f"that many {unit}s"
    return f"as many {unit}s as {amount(number)}"


def _unit(count: Count) -> str:
    if count.of == "cards":
        return _described(count.cards, plural=True)
    if count.of == "expeditions":
        whose = " of yours" if count.place == "yours" else ""
        return f"Expeditions{whose} that are {_STATES[count.being]}"
    cards = count.cards
    among = f"the {_described(cards, plural=True)}" if cards.pick == "all" else noun(cards)
    return _UNITS.get(count.of, count.of).format(cards=among)


def _described(cards: Select, plural: bool = False, owned: bool = True) -> str:
    s = "s" if plural else ""
    words = ["other"] if cards.other else []
    words += [f"non-{trait(word)}" for word in cards.but]
    if cards.status:
        words.append(listed([trait(word) for word in cards.status], "or"))
    words.append(listed([trait(kind) + s for kind in cards.kinds], "or") or f"card{s}")
    text = " ".join(words)
    zones = ["play" if zone == "expedition" else _ZONES[zone] for zone in cards.zones]
    if "play" in zones:
        others = [zone for zone in zones if zone not in ("play", "Landmarks")]
        text += f"{_OWNED[cards.whose] if owned else ''} in {listed(['play', *others], 'or')}"
    elif zones:
        text += f" in {_OWNERS[cards.whose]} {listed(zones, 'or')}"
    elif owned:
        text += _OWNED[cards.whose]
    if cards.place:
        text += f" in {PLACES[cards.place]}"
    measure = with_article(f"{'combined ' if cards.total else ''}{_MEASURES[cards.measure]}")
    if cards.at_most is not None:
        text += f" with {measure} of {'at most ' if cards.at_most else ''}{amount(cards.at_most)}"
    if cards.at_least is not None:
        text += f" with {measure} of at least {amount(cards.at_least)}"
    return text


def subject(cards: Select, owned: bool = True) -> str:
    """Any one of these cards, as a trigger names it."""
    if cards.pick in ("me", "it"):
        return noun(cards)
    return with_article(_described(cards, owned=owned)).replace("an other", "another")


def noun(cards: Select) -> str:
    if cards.pick in ("me", "it"):
        return "this card" if cards.pick == "me" else "it"
    if cards.pick == "all":
        return f"every {_described(cards)}"
    text = _described(replace(cards, other=False), cards.count > 1)
    text = "other " * cards.other + "target " * (cards.pick == "target") + text
    if cards.count == ANY_NUMBER:
        return f"any number of {text}"
    if cards.count > 1 or cards.up_to:
        return f"{'up to ' if cards.up_to else ''}{cards.count} {text}"
    return with_article(text).replace("an other", "another")


def condition(test: Condition) -> str:
    if test.unless:
        text = condition(replace(test, unless=False))
        if text.startswith("you control"):
            return text.replace("you", "you don't", 1)
        return re.sub(r"\b(is|are)\b", r"\1 not", text, count=1)
    if test.of in _FACTS:
        return _FACTS[test.of]
    low, high = amount(test.at_least), test.at_most
    if test.of == "result":
        return (
            f"{low} or more" if high is None else low if high == test.at_least else f"{low}–{high}"
        )
    if test.of == "cards" and test.cards.pick in ("me", "it"):
        what = _described(test.cards)
        what = with_article(what) if test.cards.kinds else what.replace("card", "").strip()
        return f"{noun(test.cards)} is {what}"
    if test.of == "expeditions" and test.place in ("mine", "its", "facing"):
        return f"{PLACES[test.place]} is {_STATES[test.being]}"
    bound = f"at least {low}" if high is None else f"at most {amount(high)}" if high else "no"
    if high == test.at_least != 0:
        bound = f"exactly {low}"
    if test.of == "cards" and test.cards.whose == "you" and not test.cards.zones:
        if (test.at_least, high) == (1, None):
            return f"you control {subject(test.cards, owned=False)}"
        return f"you control {bound} {_described(test.cards, True, owned=False)}"
    return f"there are {'any' if bound == 'at least 1' else bound} {_unit(test)}"


def proviso(test: Condition) -> str:
    return f"{'unless' if test.unless else 'if'} {condition(replace(test, unless=False))}"
