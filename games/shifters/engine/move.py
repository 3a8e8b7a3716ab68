"""Step 3: who moves, where to, and who goes along."""

from games.engine.events import Asking, Choice, Flow, Option, Step
from games.shifters.engine.ongoing import PASS, Game, may
from games.shifters.engine.state import Trip, Unit


def move(game: Game, seat: int) -> Asking[bool]:
    """One move. Says whether the player may want another."""
    options = [("mover", u.id) for u in game.sides[seat].units if game.destinations(seat, u)]
    while option := (yield from may("turn.move", seat, "mover", "Who moves?", options)):
        _, leader = game.find(option[1])
        sites = [("go", leader.id, site) for site in game.destinations(seat, leader)]
        prompt = "Where does {0} go from {1}?"
        args = (game.name(leader.code), game.top(leader.at).name)
        if option := (yield from may("turn.move", seat, "destination", prompt, sites, *args)):
            party = yield from _gather(game, seat, leader, option[2])
            yield from _travel(game, seat, party, option[2])
            return True
    if not game.state.acted:
        yield Step("turn.move", seat, "{who} makes no move.")
    return False


def _gather(game: Game, seat: int, leader: Unit, site: str) -> Asking[list[Unit]]:
    walk = game.same_era(leader.at, site)
    waiting = [
        unit
        for unit in game.sides[seat].support
        if unit is not leader and unit.at == leader.at and not (unit.walked if walk else unit.jumps)
    ]
    party = [leader]
    rule = "move.within-era" if walk else "move.escort"
    while waiting:
        game.world.trip = Trip(site, [unit.id for unit in party])
        options: list[Option] = [("everyone",)] if len(waiting) > 1 else []
        options += [*(("bring", unit.id) for unit in waiting), PASS]
        args = (game.name(leader.code), game.top(site).name)
        option = yield Choice(rule, seat, "party", "Who goes with {0} to {1}?", options, args)
        if option == PASS:
            break
        party += waiting if option == ("everyone",) else [game.find(option[1])[1]]
        waiting = [unit for unit in waiting if unit not in party]
    game.world.trip = None
    return party


def _travel(game: Game, seat: int, party: list[Unit], site: str) -> Flow:
    leader, *others = party
    origin, goal = game.top(leader.at), game.top(site)
    walk = origin.era == goal.era
    for unit in party:
        game.place(seat, unit, site)
        if walk:
            unit.walked = True
        else:
            unit.jumps += 1
    game.state.acted = True
    company = f" with {game.names(unit.code for unit in others)}" if others else ""
    args = (game.name(leader.code), company, origin.name, goal.name, origin.era, goal.era)
    if walk:
        text = "{who} moves {0}{1} from {2} to {3}, within the {4} Era."
        yield Step("move.within-era", seat, text, args)
        return
    text = "{who} shifts {0}{1} from {2} ({4}) to {3} ({5}): shift {6} of {7}."
    rule = "move.escort" if others else "move.between-eras"
    yield Step(rule, seat, text, (*args, leader.jumps, game.shifting_ability(seat)))
