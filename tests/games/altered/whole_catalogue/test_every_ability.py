"""Every ability of every booster card that has no caveat fires.

A Spell, a Reaction or a quick action has fired when each of its effects has been carried out. A
passive ability has when the same game, with the same dice, goes otherwise without it.
"""

from itertools import zip_longest

import pytest
from msgspec.structs import replace

from games.altered.codes import FACTIONS
from games.altered.definitions import Entry
from games.altered.engine import resolving
from games.altered.engine.kinds import Cards
from games.altered.reading import definition
from games.altered.vocabulary import Abilities, Condition, Effect, Passive, Reaction, every_effect
from games.engine.board import board_for
from games.engine.events import Choice, option_id, word
from tests.games.altered.invariants import check_state, owned_cards
from tests.games.altered.whole_catalogue.printed import booster_cards
from tests.games.altered.whole_catalogue.stage import ENGINE, SETUP, SUBJECT, Stage, rehearse
from tests.games.playing import pieces_on, stored

pytestmark = pytest.mark.slow

TRIES = 3000  # positions for each ability; most need one or two
# Abilities that no position here makes fire, with the reason.
NEVER_FIRE = {}


@pytest.fixture
def carried_out(monkeypatch):
    """The ids of the effects that have been done."""
    done = set()

    def recorded(action):
        def run(table, cause, effect):
            if effect.do == "win":  # it never returns
                done.add(id(effect))
            if succeeded := (yield from action(table, cause, effect)):
                done.add(id(effect))
            return succeeded

        return run

    for verb, action in resolving.ACTIONS.items():
        monkeypatch.setitem(resolving.ACTIONS, verb, recorded(action))
    monkeypatch.setattr(resolving, "_do_together", recorded(resolving._do_together))
    return done


def deeds(effects):
    """An "if" or a "choose" counts through the effects within it."""
    nested = every_effect(Abilities(spell=effects))
    return {id(each) for each in nested if each.do not in ("if", "choose")}


def check_words(state, cards, event):
    """It can be put into words, and its options point only at pieces that their player sees."""
    if not isinstance(event, Choice):
        assert word(event.text, event.seat, event.args, SETUP.names)
        return
    assert word(event.prompt, event.seat, event.args, SETUP.names)
    if event.kind != "turn":  # these are many, and the random games read them
        refs = {ENGINE.label(state, cards, event, option).ref for option in event.options}
        seen = board_for(ENGINE.board(state, cards), [event.seat])
        assert refs - {""} <= {piece.ref for piece in pieces_on(seen)}


def idle_actives(stage, abilities, carried_out):
    waiting = {"spell": deeds(abilities.spell)} if abilities.spell else {}
    for slot in ("reactions", "actions"):
        for number, each in enumerate(getattr(abilities, slot)):
            waiting[f"{slot}[{number}]"] = deeds(each.effects)
    carried_out.clear()
    for seed in range(TRIES):
        if not waiting:
            break
        dealt = None
        for state, event in rehearse(stage, seed):
            dealt = dealt or owned_cards(state, stage.cards)
            check_words(state, stage.cards, event)
        check_state(state, stage.cards, dealt)
        waiting = {name: ids for name, ids in waiting.items() if not ids <= carried_out}
    return list(waiting)


def course(stage, seed, cards):
    for state, event in rehearse(stage, seed, cards):
        yield [*map(option_id, event.options)] if isinstance(event, Choice) else event.rule
        yield state.players, state.expeditions


def idle_passives(stage):
    subject, *others = stage.cards.definitions
    passives = subject.abilities.passives
    for number in range(len(passives)):
        abilities = replace(subject.abilities, passives=passives[:number] + passives[number + 1 :])
        without = Cards((replace(subject, abilities=abilities), *others))
        if all(
            one == other
            for seed in range(TRIES)
            for one, other in zip_longest(course(stage, seed, None), course(stage, seed, without))
        ):
            yield f"passives[{number}]"


def idle_abilities(subject, carried_out):
    stage = Stage(stored(subject))  # so that no two abilities share an effect
    abilities = stage.cards.definitions[SUBJECT].abilities
    return [*idle_actives(stage, abilities, carried_out), *idle_passives(stage)]


def test_an_ability_that_cannot_fire_is_found_out(carried_out, monkeypatch):
    monkeypatch.setitem(globals(), "TRIES", 30)
    never, draw = Condition("orbs", at_least=99), (Effect("draw"),)
    card = Entry(
        name="Dud",
        costs=(1, 1),
        statistics=(1, 1, 1),
        reactions=(Reaction("join", draw), Reaction("join", draw, test=never)),
        passives=(Passive("defender", test=never), Passive("gigantic")),
    )
    assert idle_abilities(card.definition(), carried_out) == ["reactions[1]", "passives[0]"]


@pytest.mark.parametrize("faction", FACTIONS)
def test_every_ability_fires(shared, carried_out, faction):
    idle, tried = set(), {}
    for key, card in booster_cards(shared).items():
        if key.startswith(faction) and not ENGINE.caveats(card):
            subject = definition(card)
            alike = (card.type, subject.abilities)
            if alike not in tried:
                tried[alike] = idle_abilities(subject, carried_out)
            idle |= {f"{key} {name}" for name in tried[alike]}
    assert tried
    assert idle == {name for name in NEVER_FIRE if name.startswith(faction)}
