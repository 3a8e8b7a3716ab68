"""The order of a game: set-up, then turns of six steps."""

from games.engine.base import SET_UP, Result
from games.engine.events import Asking, Choice, Flow, Many, Step, Who, ask
from games.shifters.engine.confront import confront
from games.shifters.engine.deploy import deploy, particles
from games.shifters.engine.effects import apply
from games.shifters.engine.move import move
from games.shifters.engine.ongoing import Game, TurnOverError
from games.shifters.engine.setup import set_up
from games.shifters.engine.state import CONFRONT, DEPLOY, DRAW, HAND_SIZE, MARKERS, MOVE, PHASES
from games.shifters.engine.tasks import place_markers, resolve, return_markers
from games.words import listed


def flow(game: Game) -> Flow:
    """Set-up, one step of a turn, or one action of the Move or Confront step."""
    state = game.state
    if state.phase == SET_UP:
        yield from set_up(game)
        for side in game.sides:
            side.particles = 0
        state.round, state.turn, state.phase = 1, 1, MARKERS
        return
    try:
        if (yield from _act(game, game.world.active)):
            return
    except TurnOverError:
        while game.world.plays:
            play = game.world.plays.pop()
            game.discard(play.seat, play.code)
    if state.result is not None:
        return
    state.acted = False
    if state.phase == DRAW or game.sides[game.world.active].out:
        yield from _pass_turn(game)
    else:
        state.phase = PHASES[PHASES.index(state.phase) + 1]


def _act(game: Game, seat: int) -> Asking[bool]:
    """Says whether this step of the turn goes on."""
    phase = game.state.phase
    if phase == MOVE:
        return (yield from move(game, seat))
    if phase == CONFRONT:
        return (yield from confront(game, seat))
    yield from {MARKERS: _markers, DEPLOY: deploy, DRAW: _draw}.get(phase, resolve)(game, seat)
    return False


def _markers(game: Game, seat: int) -> Flow:
    side = game.sides[seat]
    side.particles = game.income(seat)
    shifts = Many(len(game.secrets[seat].shifts) + len(side.completed), "Shift")
    text = "{who} starts the turn with {0} from {1}."
    yield Step("particles.total", seat, text, (particles(side.particles), shifts))
    site = game.shifter(seat).at
    facing = "Player" if game.holds(seat, site) else "Opposition"
    source = f"{game.top(site).name}, {facing} Text"
    yield from apply(game, seat, game.text(seat, site).each_turn, source, "location.text")
    yield from place_markers(game, seat)


def _draw(game: Game, seat: int) -> Flow:
    side, secrets = game.sides[seat], game.secrets[seat]
    yield from return_markers(game, seat)
    most = min(side.particles, len(secrets.deck) - 1)
    prompt = "How many cards do you draw? You have {0} left, and {1} in hand."
    args = (particles(side.particles), Many(len(secrets.hand), "card"))
    options = [("draw", paid) for paid in range(most + 1)]
    _, paid = yield from ask(Choice("turn.draw", seat, "draw", prompt, options, args))
    side.particles -= paid
    lead = f"Paying {particles(paid)} to draw more, " if paid else ""
    yield from game.draw(seat, paid + 1, "turn.draw", lead)
    while len(secrets.hand) > HAND_SIZE:
        prompt = "You hold {0} cards, and may keep {1}. Put one under your Time Deck."
        cards = [("bury", code) for code in dict.fromkeys(secrets.hand)]
        held = len(secrets.hand)
        choice = Choice("draw.hand-limit", seat, "bury", prompt, cards, (held, HAND_SIZE))
        _, code = yield from ask(choice, game.state.discreet)
        secrets.hand.remove(code)
        game.put_under(seat, [code])
        yield Step(
            "draw.hand-limit",
            seat,
            "{who} holds {0} cards, and puts one under the Time Deck.",
            (held, game.name(code)),
            "{who} holds {0} cards, and puts {1} under the Time Deck.",
        )
    if unspent := side.particles:
        side.particles = 0
        text = "{who} lets {0} vanish."
        yield Step("particles.vanish", seat, text, (Many(unspent, "unspent Time Particle"),))


def _pass_turn(game: Game) -> Flow:
    state, world = game.state, game.world
    for unit in game.sides[world.active].units:
        unit.walked, unit.jumps = False, 0
    following = game.opponents(world.active)[0]
    if world.order.index(following) < world.order.index(world.active):
        if state.round >= state.round_limit:
            yield from _call_time(game)
            return
        state.round += 1
    world.active, state.phase = following, MARKERS
    state.turn += 1


def _call_time(game: Game) -> Flow:
    done = {seat: len(set(side.completed)) for seat, side in enumerate(game.sides) if not side.out}
    most = max(done.values())
    winners = tuple(seat for seat in done if done[seat] == most)
    game.state.result = Result(winners, "The round limit was reached.")
    names = listed([f"{{{place + 2}}}" for place in range(len(winners))])
    verb = "wins" if len(winners) == 1 else "share the win"
    args = (game.state.round, Many(most, "different Shift"), *map(Who, winners))
    yield Step(
        "win.round-limit", None, f"Round {{0}} was the last. {names} {verb} with {{1}}.", args
    )
