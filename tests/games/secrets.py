"""What a seat is shown, by the code that pages use, and states that differ only in secrets."""

from msgspec.structs import replace

from cardsite.accounts.models import User
from games.engine.board import Frame
from games.engine.chunks import Chunk
from games.engine.rng import Rng
from play.history import History
from play.models import HUMAN, Match
from play.playing import Play
from play.sight import Sight
from tests.games.playing import stored

OWNER = User(pk=1)
SEATS = 6


def as_shown(frame, seat):
    """A frame once it has been stored, and read from a seat, or with None by a spectator."""
    chunk = Chunk(b"")
    chunk.add(replace(frame, index=0))
    match = Match(owner=OWNER, players=[HUMAN] * SEATS)
    play = Play(match, None, History(match.pk, Chunk.unpack(chunk.pack(1))))
    sight = Sight(play, None if seat is None else OWNER, seat)
    line = sight.line(0)
    when = (frame.index, line.round, line.turn, line.phase)
    return Frame(*when, line.seat, line.text, line.rule, sight.board(0))


def with_other_secrets(state, seat, change_secrets, seed=99):
    """A copy with other dice, in which the game has changed all that the seat may not know."""
    twin = stored(state)
    twin.rng = Rng.seeded(seed)
    change_secrets(twin, seat)
    return twin


def redeal(rng, *piles):
    """Shuffles the piles together, and deals each as many cards as it had."""
    cards = [card for pile in piles for card in pile]
    rng.shuffle(cards)
    for pile in piles:
        pile[:] = [cards.pop() for _ in pile]
