"""Builds the position that a scenario describes. Cards go by name, and piles from the top down."""

from typing import Any

from msgspec.structs import replace

from games.data import DataError, read_position
from games.engine.modes import Setup
from games.shards.definitions import bundled, of_type
from games.shards.engine import box
from games.shards.engine.state import PLAY, ROW_SIZE, Cards, Player, State
from games.spec import Data

_PLAYER_PILES = (
    *("hand", "discard", "champions", "relics", "dormant", "destinies", "offer", "summons"),
    *("shadows", "ongoing"),
)
# What a position gets unless it says otherwise: no Ingeminex, and no choices when they are played.
_ROW = ("Reactor Drone", "Command Seer", "Spore Cleric", "Nil Assassin", "Kiln Drone", "Evokatus")
_CENTER = ("Mining Drones", "Data Heretic", "Aetherbreaker", "Cryptofist Monk", "Optio Crusher")


class Side(Data, frozen=True):
    master: str = ""
    health: int | None = None
    mastery: int = 0
    gems: int = 0
    power: int = 0
    deck: tuple[str, ...] = ("Crystal",) * 7
    hand: tuple[str, ...] = ()
    discard: tuple[str, ...] = ()
    played: tuple[str, ...] = ()  # Allies
    champions: tuple[str, ...] = ()
    relics: tuple[str, ...] = ()
    dormant: tuple[str, ...] = ()
    destinies: tuple[str, ...] = ()
    offer: tuple[str, ...] = ()
    summons: tuple[str, ...] = ()
    shadows: tuple[str, ...] = ()
    ongoing: tuple[str, ...] = ()


class Position(Data, frozen=True):
    """Seat 0 is the first player."""

    seats: tuple[Side, ...] = ()
    foe: Side = Side()
    phase: str = PLAY
    active: int = 0
    round: int = 2
    row: tuple[str, ...] = _ROW
    center: tuple[str, ...] = _CENTER
    ingeminex: tuple[str, ...] = ()
    destiny_row: tuple[str, ...] = ()
    fate: tuple[str, ...] | None = None


def arrange(setup: Setup, table: dict[str, Any]) -> tuple[State, Cards]:
    position = read_position(table, Position)
    cards = box.compile_cards(setup)
    cards = replace(cards, defs=bundled() | cards.defs)  # a position may name any card
    state = box.unshuffled(setup, cards)
    state.phase, state.active = position.phase, position.active
    state.round = state.turn = position.round
    row = (*position.row, *(name for name in _ROW if name not in position.row))
    state.row = _codes(cards, row[:ROW_SIZE])
    state.center = _codes(cards, position.center[::-1])
    state.ingeminex = _codes(cards, position.ingeminex)
    state.destiny_row = _codes(cards, position.destiny_row)
    if position.fate is not None:
        state.fate = _codes(cards, position.fate[::-1])
    sides = [*position.seats, *[Side()] * (setup.seats - len(position.seats)), position.foe]
    for player, side in zip(state.players, sides, strict=False):
        _seat(cards, player, side)
    if cards.rules.boss and state.phase == PLAY:
        state.team = [player.seat for player in state.in_turn_order()]
    in_use = {c for each in state.players for c in each.dormant + each.destinies + each.offer}
    state.destiny_deck = [c for c in state.destiny_deck if c not in {*in_use, *state.destiny_row}]
    return state, cards


def _seat(cards: Cards, player: Player, side: Side) -> None:
    masters = of_type("master")
    if side.master:
        [player.master] = _codes(cards, (side.master,))
    player.master = player.master or masters[player.seat % len(masters)].code
    if cards.rules.solo and player.title:
        player.title = f"Nemesis {cards.defs[player.master].name}"
    if side.health is not None:
        player.health, player.out = side.health, side.health == 0
    player.mastery, player.gems, player.power = side.mastery, side.gems, side.power
    player.deck = [] if player.title or player.out else _codes(cards, side.deck[::-1])
    for pile in _PLAYER_PILES:
        setattr(player, pile, _codes(cards, getattr(side, pile)))
    player.allies, player.played = _codes(cards, side.played), _codes(cards, side.played)
    player.ready = player.champions + player.destinies
    player.destiny_taken = bool(player.destinies)


def _codes(cards: Cards, names: tuple[str, ...]) -> list[str]:
    by_name = {card.name.partition(",")[0]: code for code, card in cards.defs.items()}
    try:
        return [by_name[name.partition(",")[0]] for name in names]
    except KeyError as error:
        raise DataError(f"position: no card is named {error}") from error
