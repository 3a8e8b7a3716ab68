"""Shared ways to drive an engine in tests."""

import msgspec

from games import registry
from games.engine.board import board_for
from games.engine.run import Run


def games_with_engines():
    return [slug for slug in registry.slugs() if registry.engine(slug)]


def pauses(engine, setup, player="random"):
    """Plays a game, yielding (run, frame) after each step and (run, None) before each answer."""
    run = Run.begin(engine, setup)
    while run.result is None:
        if choices := run.open_choices:
            yield run, None
            run.answer(choices[0].seat, run.decide(choices[0], player, setup.seed))
        else:
            yield run, run.step()


def moments(engine, setup, player="random"):
    """Yields the run before each step and answer, and at the end. It makes no frames."""
    run = Run.begin(engine, setup)
    while run.result is None:
        yield run
        if choices := run.open_choices:
            run.answer(choices[0].seat, run.decide(choices[0], player, setup.seed))
        else:
            run.skip()
    yield run


def stored(value):
    """A copy that has been through the database's encoding."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=type(value))


def known_to(seat, engine, state, cards):
    """All that a seat learns from a state: its bot's view, its board and a spectator's board."""
    board = engine.board(state, cards)
    return engine.observe(state, seat), board_for(board, [seat]), board_for(board, [])


def pieces_on(board):
    """Every piece, the attached ones included."""

    def within(pieces):
        for piece in pieces:
            yield piece
            yield from within(piece.attached)

    return within(piece for zone in board.zones for piece in zone.pieces)


def refs_seen(run, seat):
    """The pieces that a seat can tap."""
    return {piece.ref for piece in pieces_on(board_for(run.board(), [seat])) if piece.ref}
