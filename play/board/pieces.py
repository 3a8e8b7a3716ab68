"""Cards, markers and spaces, as the templates take them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from django.template.loader import render_to_string
from msgspec import Struct
from msgspec.structs import replace

from games.cards import CardFacts
from games.engine.board import Board, Piece
from play.board.cards import MOST_EMS as MOST_EMS
from play.board.cards import small_card, widest_word
from play.board.changes import SAME, compare
from rules import languages
from rules.library import GameContent
from rules.services.art import has_art

SEAT_TONES = ("blue", "orange", "green", "purple", "pink", "teal")
ENTERED = "Entered by a player"


class View(Struct, frozen=True, gc=False, cache_hash=True):
    """All that a partial shows. It is hashable, so it is also the key of the partial's HTML."""


class Badge(View, frozen=True):
    """A seat's number on its colour."""

    number: str
    tone: str
    name: str = ""  # where it doesn't stand beside the badge


class PieceView(View, frozen=True):
    card: str = ""  # its HTML
    ref: str = ""
    label: str = ""
    icons: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    owner: Badge | None = None
    change: str = SAME
    is_offered: bool = False
    is_turned: bool = False
    is_face_down: bool = False
    is_near: bool = False  # its owner sits at the reader's side of the table
    copies: int = 1
    parts: tuple["PieceView", ...] = ()


def seat_tone(seat: int) -> str:
    return SEAT_TONES[seat % len(SEAT_TONES)]


def badge(seat: int, name: str = "") -> Badge:
    return Badge(str(seat + 1), seat_tone(seat), name)


def with_attached(pieces: Sequence[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        yield from with_attached(piece.attached)


class Pieces:
    def __init__(
        self,
        game: GameContent,
        cards: Mapping[str, CardFacts],
        names: Sequence[str],
        offered: Collection[str] = (),
        near: int = 0,
    ) -> None:
        self.game, self.cards, self.names, self.offered = game, cards, names, offered
        self.near = near
        self._with_art = has_art(game)

    def expect(self, board: Board) -> None:
        """Fetches the translations of all the board's one-off cards together."""
        if languages.language_of(self.game) != languages.ENGLISH:
            codes = {piece.card for zone in board.zones for piece in with_attached(zone.pieces)}
            languages.expect(self.game, [self.cards[code] for code in codes if code in self.cards])

    def views(
        self, pieces: Sequence[Piece], before: Sequence[Piece], by_name: bool = False
    ) -> tuple[PieceView, ...]:
        changes = zip(pieces, compare(pieces, before), strict=True)
        return tuple([self._view(piece, *was, by_name) for piece, was in changes])

    def contents(self, pieces: Sequence[Piece]) -> tuple[PieceView, ...]:
        """A pile's cards by name, the top one first."""
        kinds = Counter(piece.card for piece in reversed(pieces))
        return tuple(
            replace(self._view(Piece(code, face_down=not code), SAME, (), True), copies=copies)
            for code, copies in kinds.items()
        )

    def any_offered(self, pieces: Sequence[Piece]) -> bool:
        return bool(self.offered) and any(p.ref in self.offered for p in with_attached(pieces))

    def _view(
        self, piece: Piece, change: str, parts_before: Sequence[Piece], by_name: bool
    ) -> PieceView:
        html, marks, owner = "", piece.marks, piece.owner
        if code := piece.card:
            card = self.cards.get(code) or CardFacts(code, code, "")
            drawn = small_card(self.game, card, piece.stats, self._with_art)
            html = drawn.named if by_name else drawn.whole
            marks += (piece.label,) if piece.label else ()
            marks += (ENTERED,) if card.origin == "entered" else ()
        return PieceView(
            card=html,
            ref=piece.ref,
            label=piece.label or ("Face down" if piece.face_down else ""),
            icons=piece.icons,
            marks=marks,
            owner=None if owner is None else badge(owner, self.names[owner]),
            change=change,
            is_offered=piece.ref in self.offered,
            is_turned=piece.turned,
            is_face_down=piece.face_down,
            is_near=owner == self.near,
            parts=self._parts(piece, parts_before) if piece.attached else (),
        )

    def _parts(self, piece: Piece, before: Sequence[Piece]) -> tuple[PieceView, ...]:
        """Another player's copy of the card, under it, adds only whose it is."""
        views = zip(piece.attached, self.views(piece.attached, before, True), strict=True)
        return tuple(
            replace(view, card="") if part.card == piece.card and not part.ref else view
            for part, view in views
        )

    # Released names, kept for other programs.

    def row(self, pieces: Sequence[Piece], before: Sequence[Piece], is_part: bool = False) -> str:
        kind = "parts" if is_part else "pieces"
        return render_to_string(
            f"play/board/{kind}.html", {kind: self.views(pieces, before, is_part)}
        )

    def listing(self, pieces: Sequence[Piece]) -> str:
        return render_to_string("play/board/parts.html", {"parts": self.contents(pieces)})


GIST = 140


def seat_badge(seat: int, name: str = "") -> str:
    return render_to_string("play/board/badge.html", {"badge": badge(seat, name)})


def fitted_name(name: str) -> str:
    context = {"said": {"name": name, "name_language": "en"}, "ems": widest_word(name)}
    return render_to_string("play/board/card.html#name", context)
