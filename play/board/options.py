"""The list of options: equal ones merged, and those that the table offers too folded away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from games.engine.board import Board, Piece
from games.engine.run import Offer
from play.board.pieces import with_attached

LONG_LABEL = 44  # characters: more would be a column of words in half of a phone
_PHONE_ROOM = 5  # half-lines, besides the button that unfolds the rest
_LAPTOP_ROOM = 17  # lines of words, in a narrow column
_LINE = 30  # characters
_FEW = 2


@dataclass
class Choosable:
    offer: Offer
    label: str
    copies: int = 1
    is_twin: bool = False  # it equals an earlier one, and only its own card takes it
    is_taken: bool = False
    key: str = ""
    folded: str = ""  # "spare" on a phone, "spare extra" on a laptop too

    @property
    def is_long(self) -> bool:
        return len(self.label) > LONG_LABEL

    @property
    def is_on_table(self) -> bool:
        return bool(self.offer.ref or self.offer.to)


@dataclass
class Options:
    all: list[Choosable]
    count: int  # without twins
    folded: str  # as that of the most folded option

    @property
    def are_few_shown(self) -> bool:
        return sum(not (each.folded or each.is_twin) for each in self.all) <= _FEW

    @property
    def are_all_on_table(self) -> bool:
        return all(each.folded and each.is_on_table for each in self.all if not each.is_twin)


def options_of(
    offers: Sequence[Offer],
    board: Board,
    taken: str = "",
    worded: Callable[[str], str] = str,
) -> Options:
    """`taken` is the id of the option that was chosen, if the choice is in the past."""
    every = [Choosable(offer, worded(offer.label), is_taken=offer.id == taken) for offer in offers]
    groups = _equals(every, board)
    for first, *twins in groups:
        first.copies += len(twins)
        for twin in twins:
            twin.is_twin, first.is_taken = True, first.is_taken or twin.is_taken
    listed = [group[0] for group in groups]
    _fold(listed)
    for number, option in enumerate(listed[:9], 1):
        option.key = str(number)
    return Options(every, len(listed), max((each.folded for each in listed), default=""))


def with_cards_laid_out(offers: Sequence[Offer]) -> tuple[list[Offer], list[Piece]]:
    """Makes a piece of each card on offer that lies in no zone, and gives its offers the ref."""
    laid = [replace(o, ref=f"on-offer-{o.card}") if o.card and not o.ref else o for o in offers]
    return laid, [*{o.ref: Piece(o.card, o.ref) for o in laid if o.card}.values()]


def are_equal(offers: Sequence[Offer], board: Board, one: str, other: str) -> bool:
    groups = _equals([Choosable(offer, offer.label) for offer in offers], board)
    return any({one, other} <= {each.offer.id for each in group} for group in groups)


def _equals(options: list[Choosable], board: Board) -> list[list[Choosable]]:
    """Groups those that read the same and are about cards alike. The others are told apart."""
    labels = [option.label for option in options]
    if len(set(labels)) == len(labels):
        return [[option] for option in options]
    pieces = {
        piece.ref: (zone, piece) for zone in board.zones for piece in with_attached(zone.pieces)
    }
    groups: dict[object, list[Choosable]] = {}
    marks: dict[str, set[tuple[str, ...]]] = {}
    for option in options:
        offer = option.offer
        state: object = offer.id
        if offer.ref and offer.ref in pieces:
            zone, piece = pieces[offer.ref]
            looks = (
                piece.marks,
                piece.turned,
                *piece.stats.items(),
                *(p.card for p in piece.attached),
            )
            # Two options on one card are two things that it can do, however they read.
            siblings = [o for o in options if (o.label, o.offer.ref) == (option.label, offer.ref)]
            state = (zone.key, zone.seat, piece.card, looks, offer.to, siblings.index(option))
            marks.setdefault(option.label, set()).add(piece.marks)
        groups.setdefault((option.label, state), []).append(option)
    for option in options:
        if len(marks.get(option.label, ())) > 1 and (own := pieces[option.offer.ref][1].marks):
            option.label += f" · {', '.join(own)}"
    return list(groups.values())


def _fold(listed: list[Choosable]) -> None:
    """What was chosen and the way on, which comes last, stay in sight before the others."""
    off_table = [each for each in listed if not each.is_on_table]
    first = [*(each for each in listed if each.is_taken), *off_table[-1:], *off_table]
    ranked = list({id(each): each for each in (*first, *listed)}.values())
    room = _PHONE_ROOM + (sum(1 + each.is_long for each in listed) == _PHONE_ROOM + 1)
    lines: float = _LAPTOP_ROOM
    for option in ranked:
        room -= 1 + option.is_long
        lines -= max(len(option.label) / _LINE + 0.7, 1.5)
        is_wanted = len(listed) <= _FEW or option.is_taken or not option.is_on_table
        if lines < 0 and option is not ranked[0]:
            option.folded = "spare extra"
        elif room < 0 or not is_wanted:
            option.folded = "spare"
