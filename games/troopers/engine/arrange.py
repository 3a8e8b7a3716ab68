"""Builds the position that a scenario describes. Cards go by name, and piles start at the top."""

from typing import Any

from msgspec.structs import replace

from games.data import DataError, read_position
from games.engine.modes import Setup
from games.engine.rng import Rng
from games.spec import Data
from games.troopers.definitions import definitions
from games.troopers.engine.box import Kit, unpack
from games.troopers.engine.phases import STAGES
from games.troopers.engine.state import Row, Stage, State, Table, Unit
from games.troopers.facts import bundled_facts


class Placed(Data, frozen=True):
    card: str
    damage: int = 0
    exhausted: bool = False
    attached: tuple[str, ...] = ()


class Position(Data, frozen=True):
    stage: Stage = "play"
    round: int = 1
    tokens: int = 0
    stealth_tokens: int = 0
    hand: tuple[str, ...] = ()
    deck: tuple[str, ...] = ()
    discard: tuple[str, ...] = ()
    home: tuple[str, ...] = ()
    deploy: tuple[str | Placed, ...] = ()
    troopers: tuple[str | Placed, ...] = ()  # "" is a gap
    locals: tuple[str | Placed, ...] = ()
    events: tuple[str, ...] = ()
    timeline: tuple[str, ...] = ()
    local_deck: tuple[str, ...] = ()
    local_discard: tuple[str, ...] = ()
    locations: tuple[str, ...] = ()


def arrange(setup: Setup, position: dict[str, Any]) -> tuple[State, Kit]:
    given = read_position(position, Position)
    kit = replace(unpack(setup), cards=dict(definitions()), faces=dict(bundled_facts()))
    table = Table(
        tokens=given.tokens,
        stealth_tokens=given.stealth_tokens,
        hand=_codes(given.hand),
        discard=_codes(given.discard[::-1]),
        home=_codes(given.home),
        timeline=_codes(given.timeline),
        local_discard=_codes(given.local_discard[::-1]),
        locations=_codes(given.locations),
        missions=[kit.mission.goal.card],
    )
    state = State(
        rng=Rng.seeded(setup.seed),
        round=given.round,
        turn=given.round,
        phase=STAGES[given.stage][0],
        stage=given.stage,
        table=table,
        deck=_codes(given.deck[::-1]),
        local_deck=_codes(given.local_deck[::-1]),
    )
    table.troopers, table.locals = _row(state, given.troopers), _row(state, given.locals)
    table.deployed = [_unit(state, each) for each in given.deploy]
    table.events = [_unit(state, each) for each in given.events]
    return state, kit


def _row(state: State, row: tuple[str | Placed, ...]) -> Row:
    return [_unit(state, each) if each else None for each in row]


def _unit(state: State, given: str | Placed) -> Unit:
    placed = Placed(given) if isinstance(given, str) else given
    [code] = _codes((placed.card,))
    unit = state.new_unit(code, local=bundled_facts()[code].faction == "locals")
    unit.damage, unit.exhausted = placed.damage, placed.exhausted
    unit.attached = [_unit(state, name) for name in placed.attached]
    return unit


def _codes(names: tuple[str, ...]) -> list[str]:
    known = {card.name: code for code, card in definitions().items()}
    for name in names:
        if name not in known:
            raise DataError(f"position: there is no card named {name}")
    return [known[name] for name in names]
