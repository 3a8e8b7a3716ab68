"""The noun phrases of card text: cards, numbers, Expeditions and conditions."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.altered.vocabulary import ANY_NUMBER, STATUSES, Amount, Condition, Count, Select

PLACES = {
    "": "",
    "mine": "this card's Expedition",
    "other": "your other Expedition",
    "facing": "the facing Expedition",
    "hero": "your Hero Expedition",
    "companion": "your Companion Expedition",
    "yours": "each Expedition of yours",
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
    "not_ahead": "each Expedition of yours that isn't ahead",
    "contact": "Contact",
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
    "you": " of yours",
    "opponent": " of your opponent's",
    "target": " of one player",
}
_UNITS = {
    "boosts": "boosts on {cards}",
    "counters": "counters on {cards}",
    "zeros": "base statistics of 0 on {cards}",
    "highest_cost": "the highest Hand Cost of {cards}",
    "result": "the result",
    "orbs": "Mana Orbs",
    "distance": "regions between your markers",
    "day": "Days begun",
    "single_terrains": "revealed regions with one terrain",
}
_FACTS = {
    "first_player": "you hold the First Player marker",
    "characters_played": "it is your first this Afternoon",
    "three_statuses": "three Characters of yours are Fleeting, Anchored and Asleep, one each",
}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def either(words: Sequence[str]) -> str:
    return " or ".join(words) if len(words) < 3 else f"{', '.join(words[:-1])} or {words[-1]}"


def a(words: str) -> str:
    return f"{'an' if words.lstrip('[')[:1].lower() in 'aeiou' else 'a'} {words}"


def trait(word: str) -> str:
    if word in (*STATUSES, "boosted"):
        return f"[[{word.title()}]]"
    if word == "expedition":
        return "Expedition Permanent"
    return word if word in ("token", "exhausted") else word.title()


def amount(number: Amount) -> str:
    if isinstance(number, int):
        return str(number)
    text = _unit(number) if number.of in ("result", "highest_cost") else f"one per {_one(number)}"
    if number.times != 1:
        text = f"{number.times} × {text}"
    return f"{text}, plus {number.plus}" if number.plus else text


def counted(number: Amount, unit: str) -> str:
    if number == 1:
        return f"1 {unit}" if unit.endswith(("boost", "counter")) else a(unit)
    if number == ANY_NUMBER:
        return f"all {unit}s"
    if isinstance(number, Count) and number.of == "result":
        return f"that many {unit}s"
    return f"{number} {unit}s" if isinstance(number, int) else f"{unit}s ({amount(number)})"


def _one(count: Count) -> str:
    return _described(count.cards) if count.of == "cards" else f"each of the {_unit(count)}"


def _unit(count: Count) -> str:
    if count.of == "cards":
        return _described(count.cards, plural=True)
    if count.of == "expeditions":
        return f"Expeditions that count as {PLACES[count.being]}"
    return _UNITS.get(count.of, count.of).format(cards=noun(count.cards))


def _described(cards: Select, plural: bool = False, owned: bool = True) -> str:
    s = "s" if plural else ""
    words = ["other"] if cards.other else []
    words += [f"non-{trait(word)}" for word in cards.but]
    if cards.status:
        words.append(either([trait(word) for word in cards.status]))
    words.append(either([trait(kind) + s for kind in cards.kinds]) or f"card{s}")
    text = " ".join(words)
    zones = ["play" if zone == "expedition" else _ZONES[zone] for zone in cards.zones]
    if "play" in zones:
        others = [zone for zone in zones if zone not in ("play", "Landmarks")]
        text += f"{_OWNED[cards.whose] if owned else ''} in {either(['play', *others])}"
    elif zones:
        text += f" in {_OWNERS[cards.whose]} {either(zones)}"
    elif owned:
        text += _OWNED[cards.whose]
    if cards.place:
        text += f" in {PLACES[cards.place]}"
    measure = ("combined " if cards.total else "") + _MEASURES[cards.measure]
    if cards.at_most is not None:
        text += f" ({measure} at most {amount(cards.at_most)})"
    if cards.at_least is not None:
        text += f" ({measure} at least {amount(cards.at_least)})"
    return text


def subject(cards: Select, owned: bool = True) -> str:
    """Any one of these cards, as a trigger names it."""
    if cards.pick in ("me", "it"):
        return noun(cards)
    return a(_described(cards, owned=owned)).replace("an other", "another")


def noun(cards: Select) -> str:
    if cards.pick in ("me", "it"):
        return "this card" if cards.pick == "me" else "it"
    if cards.pick == "all":
        return f"every {_described(cards)}"
    text = ("target " if cards.pick == "target" else "") + _described(cards, cards.count > 1)
    if cards.count == ANY_NUMBER:
        return f"any number of {text}"
    if cards.count > 1 or cards.up_to:
        return f"{'up to ' if cards.up_to else ''}{cards.count} {text}"
    return a(text).replace("an other", "another")


def condition(test: Condition) -> str:
    if test.unless:
        return f"it is untrue that {condition(replace(test, unless=False))}"
    if test.of in _FACTS:
        return _FACTS[test.of]
    low, high = amount(test.at_least), test.at_most
    if test.of == "result":
        return (
            f"{low} or more" if high is None else low if high == test.at_least else f"{low}–{high}"
        )
    if test.of == "cards" and test.cards.pick in ("me", "it"):
        return f"{noun(test.cards)} is {a(_described(test.cards))}"
    if test.of == "expeditions" and test.place in ("mine", "its", "facing"):
        return f"{PLACES[test.place]} counts as {PLACES[test.being]}"
    bound = f"at least {low}" if high is None else f"at most {amount(high)}" if high else "no"
    if test.of == "cards" and test.cards.whose == "you" and not test.cards.zones:
        if (test.at_least, high) == (1, None):
            return f"you have {subject(test.cards, owned=False)} in play"
        return f"you have {bound} {_described(test.cards, True, owned=False)} in play"
    return f"there are {bound} {_unit(test)}"
