"""What differs between two boards. Both are already one seat's view, so it reveals nothing."""

from collections.abc import Sequence

from django.template.loader import render_to_string

from games.engine.board import Piece

SAME, CHANGED, NEW = "", "changed", "new"


def compare(pieces: Sequence[Piece], before: Sequence[Piece]) -> list[tuple[str, Sequence[Piece]]]:
    """For each piece, how it has changed, and what was attached to it before."""
    if pieces == before:
        return [(SAME, piece.attached) for piece in pieces]
    unmatched, pending = list(before), []
    found: list[tuple[str, Sequence[Piece]]] = []
    for place, piece in enumerate(pieces):
        if piece in unmatched:
            unmatched.remove(piece)
        else:
            pending.append(place)
        found.append((SAME, piece.attached))
    for place in pending:
        piece = pieces[place]
        old = next((each for each in unmatched if _identity(each) == _identity(piece)), None)
        if old is None:
            found[place] = (NEW, ())
        else:
            unmatched.remove(old)
            found[place] = (SAME if _state(old) == _state(piece) else CHANGED, old.attached)
    return found


def _identity(piece: Piece) -> object:
    return piece.ref or (piece.card, piece.label, piece.owner)


def _state(piece: Piece) -> object:
    return piece.card, piece.label, piece.stats, piece.marks, piece.turned, piece.face_down


def delta(now: int, before: int | None) -> str:
    """Such as "+2". Nothing if the number is new, or the same."""
    if before is None or now == before:
        return ""
    return f"{'+' if now > before else '−'}{abs(now - before)}"


def difference(now: int, before: int | None) -> str:
    """A released name, kept for other programs."""
    return render_to_string("play/board/delta.html", {"delta": delta(now, before)}).strip()
