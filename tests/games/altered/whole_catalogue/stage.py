"""Random positions around one card, among made-up cards that can bring about any event."""

import random
from functools import cache

import msgspec
from msgspec.structs import replace

from games import registry
from games.altered.definitions import Entry, tokens
from games.altered.engine.adventure import reveal_tumult
from games.altered.engine.kinds import Cards
from games.altered.engine.setup import empty_table
from games.altered.engine.state import NOWHERE, PLACES, TERRAIN_BITS, Marker
from games.altered.vocabulary import STATUSES, Abilities, Action, Effect, Select, Word

ENGINE = registry.engine("altered")
SETUP = ENGINE.mode().setup(1)
SUBJECT, STAGEHAND = 0, 1  # kinds; the extras follow
_TERRAINS = tuple(TERRAIN_BITS.values())


def _pick(*kinds, zones=(), whose="any"):
    return {"pick": "choose", "kinds": kinds, "zones": zones, "whose": whose}


_ANYONE, _OWN_HAND = _pick("character"), _pick(zones=["hand"], whose="you")
_DEEDS = [
    *({"do": verb} for verb in ("draw", "resupply", "roll", "sabotage")),
    {"do": "draw", "who": "opponent"},
    *({"do": "gain", "cards": _ANYONE, "what": what} for what in ("boost", *STATUSES)),
    *({"do": "send", "cards": _pick(), "to": zone} for zone in ("reserve", "discard", "hand")),
    *({"do": "send", "cards": _OWN_HAND, "to": zone} for zone in ("reserve", "discard")),
    *({"do": verb, "cards": _pick(zones=["reserve"])} for verb in ("exhaust", "ready")),
    *({"do": verb, "place": "target"} for verb in ("ascend", "advance")),
    {"do": "sacrifice", "cards": _pick(whose="you")},
    {"do": "gain", "cards": _pick("character", zones=["reserve"]), "what": "boost"},
    {"do": "create", "what": "Oddball", "to": "reserve"},
    *({"do": "create", "what": name, "place": "target"} for name in ("Brassbug", "Aerolith")),
    {"do": "activate", "cards": _pick(zones=["reserve"], whose="you"), "what": "support"},
    {"do": "mark"},
    *(
        {"do": "draw", "n": {"of": "expeditions", "place": "yours", "being": being}}
        for being in ("contact", "behind")
    ),
    *({"do": "draw", "n": {"cards": {"kinds": [kind]}}} for kind in ("spell", "permanent")),
    {"do": "switch", "cards": _ANYONE},
    {"do": "target", "cards": {"pick": "target", "zones": ["expedition", "landmarks", "reserve"]}},
]
_ACTIONS = [{"effects": [each]} for each in _DEEDS]
_ACTIONS += [{"costs": [{"do": "exhaust"}], "effects": [{"do": "ready"}]}]  # as often as wanted
_DRAW = [{"do": "draw"}]
_BUSY = {
    "reactions": [{"on": on, "effects": _DRAW} for on in ("join", "hand", "reserve")],
    "actions": [{"effects": _DRAW, "support": True}],
}
_TOOL = {
    "reactions": [{"on": "join", "effects": _DRAW}],
    "actions": [{"effects": [{"do": "roll"}], "costs": [{"do": "exhaust"}]}],
}
_WAITING = {
    "reactions": [
        {"on": "dusk", "effects": [{"do": "gain", "what": "boost", "limit": 1}], "support": True}
    ]
}
_PROPS = [
    {"name": "Stagehand", "type": "hero", "actions": _ACTIONS},
    {"name": "Mite", "costs": [1, 1], "statistics": [0, 0, 1]},
    {"name": "Page", "costs": [2, 1], "statistics": [2, 0, 0], **_BUSY},
    {"name": "Guard", "costs": [3, 4], "statistics": [3, 3, 3], "passives": [{"rule": "defender"}]},
    {"name": "Knight", "costs": [4, 2], "statistics": [4, 4, 4], **_WAITING},
    {"name": "Giant", "costs": [7, 7], "statistics": [6, 6, 6]},
    {"name": "Trick", "type": "spell", "costs": [1, 1]},
    {"name": "Wonder", "type": "spell", "costs": [7, 4]},
    {"name": "Hut", "type": "landmark", "costs": [1, 1], **_TOOL},
    {"name": "Tower", "type": "landmark", "costs": [5, 5]},
    {"name": "Cart", "type": "gear", "costs": [2, 2], **_TOOL},
]


@cache
def _props():
    entries = msgspec.convert(_PROPS, list[Entry])
    return [replace(each, code=each.name).definition() for each in entries]


def words_in(word):
    """Every part of a definition, however deeply it is nested."""
    if isinstance(word, Word):
        yield word
        word = msgspec.structs.astuple(word)
    if isinstance(word, tuple):
        for part in word:
            yield from words_in(part)


def _with_facts(definition, **facts):
    return replace(definition, facts=replace(definition.facts, **facts))


class Stage:
    """The extras take the subtypes and names that the card speaks of."""

    def __init__(self, subject):
        words = list(words_in(subject.abilities))
        selects = [each for each in words if isinstance(each, Select)]
        traits = {trait for each in selects for trait in (*each.kinds, *each.status, *each.but)}
        subtypes = tuple(sorted(trait for trait in traits if trait[0].isupper()))
        stagehand, *extras = _props()
        if subtypes:
            extras += [
                _with_facts(each, code=f"Kindred {each.facts.code}", subtypes=subtypes)
                for each in extras
            ]
        for name in sorted({each.named for each in selects} - {"", "it"}):
            extras += [_with_facts(each, code=name + each.facts.code, name=name) for each in extras]
        if subject.facts.type == "token":
            making = Action((Effect("create", what=subject.facts.name, place="target"),))
            actions = (making, *stagehand.abilities.actions[1:])
            stagehand = replace(stagehand, abilities=Abilities(actions=actions))
        made = [token for name, token in tokens().items() if name != subject.facts.name]
        self.cards = Cards((subject, stagehand, *extras, *made))
        self.extras = range(2, 2 + len(extras))
        kinds = self.cards.library.kinds
        self.tokens = [
            number
            for number, kind in enumerate(kinds)
            if number != SUBJECT
            and (kind.name in ("Brassbug", "Manaseed") or (kind.is_token and kind.name in traits))
        ]
        named = {
            each.what for each in words if isinstance(each, Effect) and each.do in ("gain", "spend")
        }
        self.counter = min(named - {"", "boost", "counter", *STATUSES}, default="Kelon")

    def state(self, dice):
        """Some positions are crowded and some bare, since abilities ask for both."""
        table = empty_table(replace(SETUP, seed=dice.getrandbits(32)), self.cards.library)
        state = table.state
        state.round, state.phase = 2, "Afternoon"
        state.upcoming = dice.choice(("turn", "turn", "turn", "noon"))
        state.first = dice.randrange(2)
        for place in PLACES:
            state.expeditions[place].steps = dice.choice((0, 0, 1, 2, 3))
            state.expeditions[place].ascended = dice.random() < 0.3
            list(reveal_tumult(state, place))
        if dice.random() < 0.2:
            state.revealed = [True] * len(state.regions)
            state.markers = [Marker(dice.choice(_TERRAINS), region) for region in (0, 1, 3, 5, 7)]
        for seat in (0, 1):
            self._seat(table, seat, dice)
        self._place_subject(table, dice)
        return state

    def _seat(self, table, seat, dice):
        player = table.players[seat]
        player.deck = dice.choices(self.extras, k=20)
        player.ready = dice.choice((7, 12, 12))
        sizes = {zone: dice.choice((0, 1, 2, 4)) for zone in ("hand", "reserve", "landmarks")}
        sizes |= {"expedition": dice.choice((0, 1, 3, 6)), "discard": dice.choice((0, 3, 14))}
        self._put(table, STAGEHAND, seat, "hero", dice)
        for zone, size in (*sizes.items(), ("mana", player.ready)):
            cast = self.extras
            if zone in ("expedition", "landmarks"):
                cast = [kind for kind in (*cast, *self.tokens) if table.kinds[kind].home == zone]
            for kind in dice.choices(cast, k=size):
                self._put(table, kind, seat, zone, dice)

    def _place_subject(self, table, dice):
        kind = table.kinds[SUBJECT]
        if kind.home == "hero":
            self._put(table, SUBJECT, 0, "hero", dice)
            table.players[0].hero.reverse()
            if dice.random() < 0.2:
                table.state.round, table.state.upcoming = 0, "set_up"
            return
        zones = ["hand", "reserve"] * (not kind.is_token) + [kind.home] * (kind.home != "limbo")
        for zone in dice.sample(zones, dice.choice((1, len(zones)))) or ["reserve"]:
            self._put(table, SUBJECT, 0, zone, dice)

    def _put(self, table, kind, seat, zone, dice):
        place = 2 * seat + dice.randrange(2) if zone == "expedition" else NOWHERE
        card = table.new_card(kind, seat, zone, place)
        table.zone(seat, zone).append(card)
        if zone in ("hand", "mana", "discard"):
            return
        if table.kinds[kind].is_character:
            card.boosts = dice.choice((0, 0, 0, 1, 2, 5))
            if zone == "expedition":
                for status in STATUSES:
                    setattr(card, status, dice.random() < 0.2)
        elif counters := dice.choice((0, 0, 1, 2, 4, 9)):
            card.counters, card.counter = counters, self.counter
        card.exhausted = zone in ("reserve", "landmarks") and dice.random() < 0.2
        card.completed = zone == "landmarks" and "Feat" in table.kinds[kind].traits
        card.completed &= dice.random() < 0.5


def _weight(option, favourites):
    """Players lean towards the card, and towards a few of the Stagehand's deeds."""
    kinds = [part.kind for part in option if hasattr(part, "kind")]
    if option[0] == "act" and kinds == [STAGEHAND]:
        return 1.5 if option[2] in favourites else 0.01
    if SUBJECT in kinds:
        return 5
    return {"done": 0.3, "no": 0.3, "pass": 1.5}.get(option[0], 1)


def rehearse(stage, seed, cards=None, most_choices=50):
    """Plays on from a random position, yielding the state and each step and choice."""
    dice, cards = random.Random(seed), cards or stage.cards
    state = stage.state(dice)
    favourites = dice.sample(range(len(_ACTIONS)), dice.choice((0, 3, 6)))
    while most_choices > 0 and state.result is None and state.round < 4:
        flow, reply = ENGINE.flow(state, cards), None
        while True:
            try:
                event = flow.send(reply)
            except StopIteration:
                break
            yield state, event
            reply = None
            if options := getattr(event, "options", None):
                [reply] = dice.choices(options, [_weight(each, favourites) for each in options])
                most_choices -= 1
