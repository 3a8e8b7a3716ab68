"""Steps 1 and 5, and the start of step 6: marking time, and completing what it was marked for."""

from games.engine.base import Result
from games.engine.events import Flow, Many, Option, Step
from games.shifters.definitions import Task
from games.shifters.engine.effects import apply, settle, show
from games.shifters.engine.ongoing import Game, TurnOverError, may
from games.shifters.engine.state import Markers, Play, Shift, Unit
from games.shifters.wording import objective_text
from games.words import listed


def _object(game: Game, seat: int, task_id: int) -> Unit | None:
    return next((unit for unit in game.sides[seat].support if unit.id == task_id), None)


def _sites(game: Game, seat: int, task_id: int, task: Task) -> list[str]:
    """Where a task's condition holds now. Once it has markers, only their Location counts."""
    if unit := _object(game, seat, task_id):
        sites = [unit.at]
    elif markers := game.secrets[seat].markers.get(task_id):
        sites = [markers.at]
    else:
        sites = list(dict.fromkeys(unit.at for unit in game.sides[seat].units))
    return [site for site in sites if game.satisfied(seat, site, task)]


def place_markers(game: Game, seat: int) -> Flow:
    tasks = game.tasks(seat)
    options: list[Option] = [
        ("mark", task_id, site)
        for task_id, (_, task) in tasks.items()
        if task.turns
        for site in _sites(game, seat, task_id, task)
    ]
    deck, prompt = game.secrets[seat].deck, "Place a marker? Your Time Deck holds {0}."
    unmarked = {shift.id for shift in game.secrets[seat].shifts}
    while option := (
        yield from game.may_from(
            unmarked, "turn.markers", seat, "mark", prompt, options, Many(len(deck), "card")
        )
    ):
        _, task_id, site = option
        unmarked.discard(task_id)
        options = [other for other in options if other[1] != task_id]
        yield from _mark(game, seat, task_id, site, *tasks[task_id])
    if not game.state.acted:
        yield Step("turn.markers", seat, "{who} places no marker.")


def _mark(game: Game, seat: int, task_id: int, site: str, code: str, task: Task) -> Flow:
    secrets = game.secrets[seat]
    taken = game.take(seat, game.markers_placed(seat, site))
    markers = secrets.markers.setdefault(task_id, Markers(site))
    markers.cards += taken
    game.state.acted = True
    text = "{who} puts {0} beside {1}, leaving {2} in the Time Deck."
    secret = text + " {3} has {4} of {5}."
    beside = game.top(site).name
    if _object(game, seat, task_id):
        text, beside = secret, game.name(code)
    args = (Many(len(taken), "marker"), beside, len(secrets.deck), game.name(code))
    yield Step("turn.markers", seat, text, (*args, len(markers.cards), task.turns), secret)
    yield from game.check_time(seat)


def resolve(game: Game, seat: int) -> Flow:
    shifts = game.secrets[seat].shifts
    while option := (
        yield from game.may_from(
            shifts,
            "resolve.complete",
            seat,
            "reveal",
            "Reveal a Shift?",
            _ready(game, seat, "reveal"),
        )
    ):
        yield from _complete(game, seat, next(each for each in shifts if each.id == option[1]))
    prompt = "Resolve a timed card?"
    while option := (
        yield from may("turn.resolve", seat, "resolve", prompt, _ready(game, seat, "resolve"))
    ):
        yield from _use_up(game, seat, game.find(option[1])[1])
    if not game.state.acted:
        yield Step("turn.resolve", seat, "{who} reveals no Shift.")


def _ready(game: Game, seat: int, verb: str) -> list[Option]:
    """The finished Shifts to "reveal", or the finished objects to "resolve"."""
    return [
        (verb, task_id)
        for task_id, (code, task) in game.tasks(seat).items()
        if (game.cards[code].type == "shift") == (verb == "reveal")
        and (
            game.marker_count(seat, task_id) >= task.turns
            if task.turns
            else _sites(game, seat, task_id, task)
        )
    ]


def _complete(game: Game, seat: int, shift: Shift) -> Flow:
    card = game.cards[shift.code]
    game.secrets[seat].shifts.remove(shift)
    game.state.acted = True
    play = Play(seat, card.code)
    step = Step("resolve.complete", seat, "{who} reveals {0}.", (card.name,))
    yield from show(game, play, "completion", step)
    if not (yield from settle(game, play)):
        return
    game.sides[seat].completed.append(card.code)
    parts = game.objective(seat)
    progress = listed([str(part) for part in parts])
    text = "{who} puts {0} in the Completion Area. The Objective stands at {1}."
    yield Step("zone.completion-area", seat, text, (card.name, progress))
    yield from _spend_markers(game, seat, shift.id, card.task)
    shifter = game.cards[game.shifter(seat).code]
    if shifter.objective and all(part.have >= part.need for part in parts):
        game.state.result = Result((seat,), "A Shifter's Objective was met.")
        text = "{who} wins by meeting the Objective of {0}: {1}."
        yield Step("win.objective", seat, text, (shifter.name, objective_text(shifter.objective)))
        raise TurnOverError
    yield from apply(game, seat, card.on_complete, card.name, "resolve.complete")


def _use_up(game: Game, seat: int, unit: Unit) -> Flow:
    card = game.cards[unit.code]
    game.sides[seat].support.remove(unit)
    game.discard(seat, card.code)
    game.state.acted = True
    yield Step("turn.resolve", seat, "{who} resolves {0}, and discards it.", (card.name,))
    yield from _spend_markers(game, seat, unit.id, card.task)
    yield from apply(game, seat, card.on_complete, card.name, "turn.resolve")


def _spend_markers(game: Game, seat: int, task_id: int, task: Task | None) -> Flow:
    secrets = game.secrets[seat]
    if task is None or not task.turns:
        return
    markers = secrets.markers[task_id]
    game.state.rng.shuffle(markers.cards)
    game.put_under(seat, markers.cards[: task.turns])
    del markers.cards[: task.turns]
    text = "{who} puts {0} under the Time Deck, which now holds {1}."
    if markers.cards:
        text += " The pick was random, and leaves {2} spare."
    else:
        del secrets.markers[task_id]
    args = (Many(task.turns, "marker"), len(secrets.deck), len(markers.cards))
    yield Step("resolve.markers", seat, text, args)


def return_markers(game: Game, seat: int) -> Flow:
    """Markers on an unfinished task stay while its condition holds. The rest go to the hand."""
    markers, tasks = game.secrets[seat].markers, game.tasks(seat)

    def stays(task_id: int) -> bool:
        if task_id not in tasks:
            return False
        _, task = tasks[task_id]
        unfinished = len(markers[task_id].cards) < task.turns
        return unfinished and bool(_sites(game, seat, task_id, task))

    if codes := game.collect_markers(seat, [key for key in markers if not stays(key)]):
        args = (Many(len(codes), "marker"), game.names(codes), game.warnings(*codes))
        secret = "{who} takes {0} into hand: {1}.{2}"
        yield Step("draw.markers", seat, "{who} takes {0} into hand.", args, secret)
    if kept := sum(len(each.cards) for each in markers.values()):
        text = "{who} leaves {0} on the table, for unfinished work."
        yield Step("markers.stay", seat, text, (Many(kept, "marker"),))
