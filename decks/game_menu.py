"""The deck pages' choice of a game: plain values for `decks/parts/game_menu.html`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.http import HttpRequest

from rules.library import GameContent
from rules.my_games import my_games


class Menu(NamedTuple):
    current: str
    choices: tuple[tuple[str, str, bool], ...]  # a name, its address, and whether it is current
    has_more: bool  # the visitor's choice of games leaves some out
    page: str


def game_menu(
    request: HttpRequest,
    games: Mapping[str, GameContent],
    current: GameContent | None,
    *also: str,
    offers_all: bool = False,
    address: Callable[[str], str] = "?game={}".format,
) -> Menu:
    """It offers the visitor's games, the current one, and those in `also`."""
    offered = my_games(request, games, current.slug if current else None, *also)
    has_more = len(offered) < len(games)
    everything = "My games" if has_more else "All games"
    choices = [(everything, request.path, current is None)] if offers_all else []
    choices += [(game.name, address(slug), game is current) for slug, game in offered.items()]
    return Menu(current.name if current else everything, tuple(choices), has_more, request.path)
