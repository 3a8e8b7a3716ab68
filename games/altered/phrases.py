"""The noun phrases of card text: cards, numbers, Expeditions and conditions."""

import re

from msgspec.structs import replace

from games.altered.vocabulary import ANY_NUMBER, IT, ME, STATUSES, Amount, Condition, Count, Select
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
    "opponents": "each of your opponent's Expeditions",
    "heroes": "each Hero Expedition",
    "companions": "each Companion Expedition",
    "not_mine": "each Expedition but this card's",
    "facing_other": "the Expedition that faces your other one",
    "its_other": "the other Expedition of that Expedition's player",
    "its_facing": "the Expedition that faces that one",
    "ahead": "an Expedition that is ahead",
    "start": "an Expedition in its starting region",
    "empty": "an Expedition with no Character",
    "stalled": "an Expedition that failed to advance this Dusk",
    "by_ascension": "an Expedition that advanced by Ascension this Dusk",
}
_SINGLE_PLACES = (
    "mine", "other", "facing", "hero", "companion", "its", "facing_other", "its_other", "its_facing"
)  # fmt: skip
_STATES = {
    **{place: f"in {name}" for place, name in PLACES.items()},
    "ascended": "Ascended",
    "behind": "behind",
    "ahead": "ahead",
    "not_ahead": "yours and not ahead",
    "yours": "yours",
    "opponents": "your opponent's",
    "heroes": "a Hero's",
    "companions": "a Companion's",
    "not_mine": "not this card's",
    "start": "in a starting region",
    "empty": "without Characters",
    "stalled": "stalled this Dusk",
    "by_ascension": "advanced by Ascension this Dusk",
}
_PRONOUNS = {
    "me": "this card",
    "it": "it",
    "was": "that card as it was",
    "watched": "the triggering card",
}
_TRAITS = {
    "expedition": "Expedition Permanent",
    "gear": "Expedition Permanent",
    "token": "token",
    "exhausted": "exhausted",
    "countered": "counter-bearing",
    "supporting": "{D}-bearing",
    "zero_here": "0-in-its-terrain",
}
_MEASURES = {
    "hand_cost": "Hand Cost",
    "reserve_cost": "Reserve Cost",
    "base_cost": "Base Cost",
    "highest": "highest statistic",
    "lowest_base": "lowest base statistic",
    "mountain": "Mountain",
    "forest": "Forest",
    "water": "Water",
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
_OWNERS = {
    "any": "a",
    "you": "your",
    "opponent": "your opponent's",
    "target": "one player's",
    "that": "that player's",
}
_OWNED = {
    "any": "",
    "you": " you control",
    "opponent": " your opponent controls",
    "target": " that a player of your choice controls",
    "that": " that player controls",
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
    "highest": "the highest {measure} of {cards}",
    "total": "the total {measure} of {cards}",
    "different": "different {measure} values among {cards}",
    "holding": "Expeditions that hold {one}, among {place}",
    "played": "plays by you this {during} of {one}",
    "discarded": "discards by you this {during} of {one}",
    "supports_used": "{{D}} abilities activated this {during}",
    "exhausts_used": "{{T}} abilities activated this {during}",
    "characters_played": "Characters that you have played this Afternoon",
}
_VALUES = ("result", "highest_cost", "highest", "total")  # the others are a "number of"
_FACTS = {
    "opponent_passed": "your opponent is done for the Afternoon",
    "bargained": "this card is played for its lower cost",
    "first_player": "you are first player",
    "characters_played": "it is your first this Afternoon",
    "three_statuses": "you control three Characters, one Fleeting, one Anchored and one Asleep",
}


def trait(word: str) -> str:
    if word in (*STATUSES, "boosted", "completed"):
        return f"[[{word.title()}]]"
    return _TRAITS.get(word) or word.title()


def expeditions(place: str, being: str = "", count: int = 1, up_to: bool = False) -> str:
    text = PLACES[place]
    if count > 1 or up_to:
        text = f"each of {'up to ' * up_to}{count} different Expeditions of your choice"
    return f"{text} that is {_STATES[being]}" if being else text


def amount(number: Amount) -> str:
    if isinstance(number, int):
        return str(number)
    text = _unit(number)
    if number.of not in _VALUES:
        text = f"the number of {text}"
    if number.times != 1:
        text = f"{number.times} × {text}"
    text = f"{text}, plus {number.plus}" if number.plus else text
    return f"{text} ({number.most} at most)" if number.most else text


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
    cards = count.cards
    if count.of == "cards" and cards.pick not in _PRONOUNS:
        return _described(cards, plural=True)
    if count.of == "highest" and cards == ME:
        return f"this card's {_MEASURES[count.measure]}"
    if count.of == "expeditions":
        whose = {"": "", "all": "", "yours": " of yours"}.get(count.place)
        whose = f", among {PLACES[count.place]}," if whose is None else whose
        return f"Expeditions{whose} that are {_STATES[count.being or 'all']}"
    among = f"the {_described(cards, plural=True)}" if cards.pick == "all" else noun(cards)
    return _UNITS.get(count.of, "cards among {cards}").format(
        cards=among,
        one=subject(cards),
        measure=_MEASURES[count.measure],
        place=expeditions(count.place or "all", count.being),
        during=count.during.replace("day", "Day"),
    )


def _described(cards: Select, plural: bool = False, owned: bool = True) -> str:
    s = "s" if plural else ""
    words = ["other"] if cards.other else []
    words += [f"non-{trait(word)}" for word in cards.but if word != "it"]
    if cards.status:
        words.append(listed([trait(word) for word in cards.status], "or"))
    words.append(listed([trait(kind) + s for kind in cards.kinds], "or") or f"card{s}")
    text = " ".join(words)
    if cards.named:
        text += " with its name" if cards.named == "it" else f" named {cards.named}"
    text += " besides that one" * ("it" in cards.but)
    text += _whereabouts(cards, owned) + _bounds(cards)
    if cards.either:
        text += f" (either {' or '.join(subject(each) for each in cards.either)})"
    return text


def _whereabouts(cards: Select, owned: bool) -> str:
    zones = [_ZONES[zone] for zone in cards.zones]
    text = _OWNED[cards.whose] if owned else ""
    if "Expeditions" in zones:
        # Only Permanents can be Landmarks, so for a Character the Expeditions are all of play.
        whole = "Landmarks" in zones or cards.kinds == ("character",)
        others = [zone for zone in zones if zone not in ("Expeditions", "Landmarks")]
        text += f" in {listed(['play' if whole else 'an Expedition', *others], 'or')}"
    elif cards.zones == ("limbo",):
        text = f" among {'the' if cards.whose == 'any' else _OWNERS[cards.whose]} revealed cards"
    elif zones:
        text = f" in {_OWNERS[cards.whose]} {listed(zones, 'or')}"
    if cards.place or cards.being:
        text += f" in {expeditions(cards.place or 'all', cards.being)}"
    return text


def _bounds(cards: Select) -> str:
    name, text = _MEASURES[cards.measure], ""
    measure = with_article(f"{'combined ' if cards.total else ''}{name}")
    if cards.at_most is not None:
        text += f" with {measure} of {'at most ' if cards.at_most else ''}{amount(cards.at_most)}"
    if cards.at_least is not None:
        text += f" with {measure} of at least {amount(cards.at_least)}"
    return f"{text} with the highest {name}" if cards.greatest else text


def _one(text: str) -> str:
    return with_article(text).replace("an other", "another")


def subject(cards: Select, owned: bool = True) -> str:
    """Any one of these cards, as a trigger names it."""
    return noun(cards) if cards.pick in _PRONOUNS else _one(_described(cards, owned=owned))


def noun(cards: Select) -> str:
    if cards.pick in _PRONOUNS:
        only = "" if cards == Select(cards.pick) else f" (if {_one(_described(cards))})"
        return _PRONOUNS[cards.pick] + only
    if cards.pick == "all":
        return f"every {_described(cards)}"
    text = _described(replace(cards, other=False), cards.count > 1 or bool(cards.counted))
    how = {"target": "target ", "random": "random "}.get(cards.pick, "")
    text = "other " * cards.other + how + text
    if cards.counted:
        return f"{'up to ' * cards.up_to}as many {text} as {amount(cards.counted)}"
    if cards.count == ANY_NUMBER:
        return f"any number of {text}"
    if cards.count > 1 or cards.up_to:
        return f"{'up to ' if cards.up_to else ''}{cards.count} {text}"
    return _one(text)


def condition(test: Condition) -> str:
    if test.also:
        return " and ".join(map(condition, (replace(test, also=()), *test.also)))
    if test.unless:
        text = condition(replace(test, unless=False))
        if text.startswith("you control"):
            return text.replace("you", "you don't", 1)
        return re.sub(r"\b(is|are)\b", r"\1 not", text, count=1)
    low, high = amount(test.at_least), test.at_most
    is_plain = (test.times, test.plus, test.most) == (1, 0, 0)
    if is_plain and (fact := _fact(test)):
        return fact
    if test.of == "result" and is_plain:
        top = "" if high is None else amount(high)
        return f"{low} or more" if high is None else low if top == low else f"{low}–{top}"
    bound = _bound(test)
    if test.of in _VALUES or not is_plain:
        return f"{amount(test)} is {'0' if bound == 'no' else bound}"
    cards = test.cards
    if test.of == "cards" and cards.pick == "all" and cards.whose == "you" and not cards.zones:
        if (test.at_least, high) == (1, None):
            return f"you control {subject(cards, owned=False)}"
        return f"you control {bound} {_described(cards, True, owned=False)}"
    if test.of == "cards" and cards.pick == "all" and bound in ("exactly 1", "at most 1"):
        return f"there is {bound} {_described(cards)}"
    return f"there are {'any' if bound == 'at least 1' else bound} {_unit(test)}"


def _bound(test: Condition) -> str:
    low, high = test.at_least, test.at_most
    if high is None:
        return f"at least {amount(low)}"
    if high == 0:
        return "no"
    if low == high:
        return f"exactly {amount(low)}"
    return f"from {amount(low)} to {amount(high)}" if low else f"at most {amount(high)}"


def _fact(test: Condition) -> str:
    """A condition that simply is so or isn't."""
    cards, bounds = test.cards, (test.at_least, test.at_most)
    if test.of == "characters_played":
        return _FACTS[test.of] if bounds in ((0, 1), (1, 1)) else ""
    if bounds != (1, None):
        return ""
    if test.of == "played" and cards == Select("it", ("hand",)):
        return "it is played from hand"
    if test.of == "cards" and cards.pick in _PRONOUNS:
        if cards == Select(cards.pick, whose="you"):
            return f"you control {_PRONOUNS[cards.pick]}"
        what = _described(cards)
        what = with_article(what) if cards.kinds else what.replace("card", "", 1).strip()
        return f"{_PRONOUNS[cards.pick]} is {what or 'there'}"
    if test.of == "expeditions" and test.place in _SINGLE_PLACES:
        return f"{PLACES[test.place]} is {_STATES[test.being]}"
    return _FACTS.get(test.of, "")


def proviso(test: Condition) -> str:
    if test.also:
        return f"if {condition(test)}"
    return f"{'unless' if test.unless else 'if'} {condition(replace(test, unless=False))}"
