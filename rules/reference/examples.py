"""Which scenarios a site can show."""

from games import registry
from games.data import DataError
from games.engine.scenarios import Scenario, mismatches, play_scenario
from rules.library import GameContent


def is_offered(game: GameContent, scenario: Scenario) -> bool:
    """Imported cards may be missing, translated or edited, and would then teach the wrong thing."""
    if not scenario.imported:
        return True
    return game.memo(("offered", scenario.id), lambda: _ends_as_expected(game, scenario))


def _ends_as_expected(game: GameContent, scenario: Scenario) -> bool:
    engine = registry.engine(game.slug)
    if engine is None:
        return False
    try:
        playback = play_scenario(engine, scenario, game.catalogue.find)
    except DataError:
        return False
    return not any(mismatches(scenario.expect, playback))
