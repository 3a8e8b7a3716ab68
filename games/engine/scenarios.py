"""Scenarios: a position, scripted dice and choices, and the expected result.

Each is both a test and the "watch it happen" example on its rules' pages.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from games import registry
from games.cards import CardFacts, DeckList
from games.data import DataError, read_toml
from games.engine.base import AnyEngine, Result
from games.engine.board import Board, Frame, Piece
from games.engine.modes import Setup, Value
from games.engine.run import Question, Run
from games.spec import Data

MAX_STEPS = 200
FindCard = Callable[[str], CardFacts | None]  # by code


class Expected(Data, frozen=True):
    """What holds when the script ends.

    In `board`, a key is a zone or counter, after its seat if it has one. `"0.hand" = 3` is a size
    or a value, and `"0.hand" = ["Name"]` the names in a zone, in any order. `"0.row/Name"` is one
    piece: `{ power = 3, marks = ["Asleep"], turned = true }`.
    """

    board: dict[str, int | list[str] | dict[str, Any]] = {}
    says: tuple[str, ...] = ()  # each is part of a step's sentence, in this order
    never_says: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()  # each is part of a label of the choice that is left open
    not_offered: tuple[str, ...] = ()
    winners: tuple[int, ...] | None = None


class Scenario(Data, frozen=True):
    """It runs until a choice finds the script empty, `until` is met, or the game ends."""

    id: str
    title: str
    rules: tuple[str, ...]  # the pages that show it
    expect: Expected
    about: str = ""
    mode: str = ""
    seats: int | None = None
    seed: int = 1
    options: dict[str, Value] = {}
    position: dict[str, Any] | None = None  # read by the game; without it, a normal set-up
    dice: tuple[int, ...] = ()
    choices: tuple[str, ...] = ()  # an option's label, or a part of it; "*" lets the bot choose
    until: str = ""  # a phase: stop before it next begins
    imported: tuple[str, ...] = ()  # the codes of catalogue cards that its position names
    refusal: str = ""  # what can't be done at the end, and why: it goes with `not_offered`


class Guide(Data, frozen=True):
    """`guide.toml`: the coaching that goes with a newcomer's first round against the bot."""

    intro: str
    outro: str
    notes: dict[str, str]  # by rule id or, failing that, by phase
    seed: int = 1
    mode: str = ""
    options: dict[str, Value] = {}


class Playback(Struct):
    names: tuple[str, ...]
    faces: Mapping[str, CardFacts]
    opening: Board
    frames: list[Frame]
    closing: Board
    question: Question | None
    result: Result | None


@cache
def scenarios(slug: str) -> dict[str, Scenario]:
    """Those that play on any site, since they need no imported card."""
    return {key: each for key, each in every_scenario(slug).items() if not each.imported}


@cache
def every_scenario(slug: str) -> dict[str, Scenario]:
    found: dict[str, Scenario] = {}
    for path in sorted(registry.folder(slug).glob("scenarios/*.toml")):
        for scenario in read_toml(path, dict[str, list[Scenario]])["scenario"]:
            if found.setdefault(scenario.id, scenario) is not scenario:
                raise DataError(f"{slug}/{path.name}: the id {scenario.id} is already used")
    return found


@cache
def guide(slug: str) -> Guide | None:
    path = registry.folder(slug) / "guide.toml"
    return read_toml(path, Guide) if path.exists() else None


def setup_of(engine: AnyEngine, scenario: Scenario, find: FindCard | None = None) -> Setup:
    """Its imported cards reach the game's `arrange` as the table's deck."""
    cards = []
    for code in scenario.imported:
        card = find(code) if find else None
        if card is None or card.origin == "unlisted":
            raise DataError(f"{scenario.id}: the card {code} isn't imported")
        cards.append((card, 1))
    return engine.mode(scenario.mode).setup(
        scenario.seed,
        scenario.seats,
        scenario.options,
        table_deck=DeckList("Imported", tuple(cards)) if cards else None,
    )


def play_scenario(engine: AnyEngine, scenario: Scenario, find: FindCard | None = None) -> Playback:
    setup = setup_of(engine, scenario, find)
    if scenario.position is None:
        cards = engine.compile(setup)
        state = engine.start(setup, cards)
    else:
        state, cards = engine.arrange(setup, scenario.position)
    state.rng.loaded = list(scenario.dice)
    opening = engine.board(state, cards)
    phase = state.phase
    run = Run.at(engine, cards, setup.names, state)
    script, frames = list(scenario.choices), list[Frame]()
    question = None
    while run.result is None:
        if not script and frames and run.state.phase == scenario.until != phase:
            break
        phase = run.state.phase
        if len(frames) > MAX_STEPS:
            raise DataError(f"{scenario.id}: over {MAX_STEPS} steps; give it an `until`")
        if not run.open_choices:
            frames.append(run.step())
            continue
        choice = run.open_choices[0]
        if not script:
            question = run.question(choice)
            break
        wanted = script.pop(0)
        if wanted == "*":
            run.answer(choice.seat, run.decide(choice, "bot", scenario.seed))
        else:
            run.answer(choice.seat, _find(scenario, run.question(choice), wanted))
    if script:
        raise DataError(f"{scenario.id}: the game ended before the choice {script[0]!r}")
    closing = run.board() if question or not frames else frames[-1].board
    return Playback(
        setup.names, engine.faces(cards), opening, frames, closing, question, run.result
    )


def _find(scenario: Scenario, question: Question, wanted: str) -> str:
    exact = [offer for offer in question.options if offer.label == wanted]
    for offer in exact or [offer for offer in question.options if wanted in offer.label]:
        return offer.id
    labels = [offer.label for offer in question.options]
    raise DataError(f"{scenario.id}: {question.prompt!r} offers {labels}, not {wanted!r}")


def mismatches(expect: Expected, playback: Playback) -> Iterator[str]:
    """Each way in which the playback differs from what the scenario expects."""
    for key, wanted in expect.board.items():
        found = _look_up(key, wanted, playback)
        if found != (sorted(wanted) if isinstance(wanted, list) else wanted):
            yield f"{key} is {found}, not {wanted}"
    sentences = [frame.secret or frame.text for frame in playback.frames]
    place = 0
    for part in expect.says:
        later = [index for index in range(place, len(sentences)) if part in sentences[index]]
        if not later:
            yield f"no step says {part!r} among {sentences[place:]}"
        place = later[0] if later else place
    for part in expect.never_says:
        if any(part in sentence for sentence in sentences):
            yield f"a step says {part!r}"
    labels = [offer.label for offer in playback.question.options] if playback.question else []
    if expect.not_offered and not labels:
        yield "no choice is left open"
    for part in (*expect.offered, *expect.not_offered):
        if any(part in label for label in labels) != (part in expect.offered):
            yield f"{part!r} is wrongly in or out of {labels}"
    winners = playback.result.winners if playback.result else None
    if expect.winners is not None and winners != expect.winners:
        yield f"the winners are {winners}, not {expect.winners}"


def _look_up(key: str, wanted: object, playback: Playback) -> object:
    place, _, piece_name = key.partition("/")
    seat_text, _, name = place.rpartition(".")
    seat = int(seat_text) if seat_text else None
    if isinstance(wanted, int):
        for counter in playback.closing.counters:
            if (counter.key, counter.seat) == (name, seat):
                return counter.value
    zones = [zone for zone in playback.closing.zones if (zone.key, zone.seat) == (name, seat)]
    if not zones:
        return "not on the board"
    if isinstance(wanted, int):
        return sum(zone.size for zone in zones)
    pieces = [piece for zone in zones for piece in zone.pieces]
    if not isinstance(wanted, dict):
        return sorted(_name(piece, playback) for piece in pieces)
    for piece in pieces:
        if _name(piece, playback) == piece_name:
            facts = {
                **(playback.faces[piece.card].stats if piece.card else {}),
                **piece.stats,
                "marks": list(piece.marks),
                "turned": piece.turned,
                "attached": [_name(part, playback) for part in piece.attached],
            }
            return {fact: facts.get(fact) for fact in wanted}
    return "not in that zone"


def _name(piece: Piece, playback: Playback) -> str:
    return playback.faces[piece.card].name if piece.card else piece.label
