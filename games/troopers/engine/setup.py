"""Set-up, from the mission's data."""

from games.engine.events import Choice, Flow, Many, Step
from games.troopers.engine.actions import discard
from games.troopers.engine.box import Kit
from games.troopers.engine.moves import arrive, bring_in
from games.troopers.engine.piles import announce, draw, names
from games.troopers.engine.state import PLAYER, State
from games.troopers.wording import time_tokens
from games.words import listed


def starting_troopers(state: State, kit: Kit) -> Flow:
    mission, rules = kit.mission, kit.mission.rules
    text = "{0}. {1} You fail with {2} defeated, or when round {3} ends."
    args = (mission.title, mission.objective, Many(rules.defeats, "Trooper"), rules.round_limit)
    yield Step(mission.rule, None, text, args)
    yield Step("mission.override", None, "Mission rules: {0}", (" ".join(mission.special_rules),))
    for code in mission.start.troopers:
        state.deck.remove(code)
        state.table.deployed.append(state.new_unit(code))
    state.rng.shuffle(state.deck)
    text = "{who} puts {0} in the Deploy Zone, and shuffles {1} into the Trooper Deck."
    placed, rest = names(kit, mission.start.troopers), Many(len(state.deck), "card")
    yield Step("setup.troopers", PLAYER, text, (placed, rest))
    yield from announce(kit, *mission.start.troopers)
    state.stage = "hand"


def starting_hand(state: State, kit: Kit) -> Flow:
    table, start = state.table, kit.mission.start
    yield from draw(state, kit, start.draw, "setup.hand")
    for left in range(min(start.discard, len(table.hand)), 0, -1):
        options = [("discard", code) for code in dict.fromkeys(table.hand)]
        prompt = "Choose a card to discard from your starting hand ({0} to go)."
        _, code = yield Choice("setup.hand", PLAYER, "opening", prompt, options, (left,))
        yield from discard(table, kit, code, "setup.hand")
    table.tokens = start.tokens
    yield Step("setup.tokens", PLAYER, "The dial is set to {0}.", (time_tokens(start.tokens),))
    state.stage = "era"


def starting_locals(state: State, kit: Kit) -> Flow:
    table, deck = state.table, state.local_deck
    text = "The mission takes {0} and the {1} die, whose faces are {2}."
    cards = Many(len(deck), "Local card")
    yield Step("deck.local", None, text, (cards, kit.die.name, listed(kit.die.faces)))
    for code in kit.mission.start.locals:
        deck.remove(code)
        yield from bring_in(state, kit, code, "setup.locals")
    table.missions = [code for code in deck if kit.cards[code].type == "mission"]
    table.locations = [code for code in deck if kit.cards[code].type == "location"]
    state.local_deck = [code for code in deck if code not in (*table.missions, *table.locations)]
    state.rng.shuffle(table.locations)
    state.rng.shuffle(state.local_deck)
    text = "The Local Zone gets {0} and {1}, face up. The Local Deck is shuffled, with {2}."
    places, rest = Many(len(table.locations), "shuffled Location"), len(state.local_deck)
    yield Step("setup.locals", None, text, (names(kit, table.missions), places, Many(rest, "card")))
    yield from announce(kit, *table.missions)
    if table.locations:
        yield from arrive(table, kit)
    state.stage = "draw"
