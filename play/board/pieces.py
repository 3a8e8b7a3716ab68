"""Cards, markers and spaces. Built as strings: a template would take most of a step's time."""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from html import escape

from django.utils.html import strip_tags

from cardsite.templatetags.ui import icon
from games.cards import CardFacts
from games.engine.board import Piece
from play.board.changes import CHANGED, NEW, compare
from rules import faces
from rules.library import GameContent

SEAT_TONES = ("blue", "orange", "green", "purple", "pink", "teal")
MOST_EMS = 11  # a name shrinks no further
GIST = 140  # characters of text on a small card
ENTERED = "Entered by a player"
_SYMBOL = re.compile(r"\{(\w{1,3})\}")
_MASKED = re.compile(r"⦅(\w+)⦆(\d*(?: ?[:;,.)])?)")  # with what must stay on its line
_EMS = dict.fromkeys("fijlrtI'.,", 0.42) | dict.fromkeys("mwMW", 1.05)
_TAGS = {NEW: '<i class="tag">New</i>', CHANGED: '<i class="tag">Changed</i>'}


def seat_tone(seat: int) -> str:
    return SEAT_TONES[seat % len(SEAT_TONES)]


def seat_badge(seat: int, name: str = "") -> str:
    """A seat's number on its colour. Give the name where it doesn't stand beside the badge."""
    said = f'role="img" aria-label="{escape(name)}" title="{escape(name)}"' if name else ""
    said = said or 'aria-hidden="true"'
    return f'<b class="seat" data-tone="{seat_tone(seat)}" {said}>{seat + 1}</b>'


def fitted_name(name: str) -> str:
    """Tells the stylesheet the widest word, in ems of a broad bold font, so that it can fit."""
    words = re.split(r"[\s-]", name)
    widest = max(sum(_EMS.get(letter, 0.71) for letter in word) for word in words)
    return f'<strong data-ems="{min(math.ceil(widest), MOST_EMS)}">{escape(name)}</strong>'


class Pieces:
    def __init__(
        self,
        game: GameContent,
        cards: Mapping[str, CardFacts],
        names: Sequence[str],
        offered: Collection[str] = (),
    ) -> None:
        self.game, self.cards, self.names, self.offered = game, cards, names, offered

    def row(self, pieces: Sequence[Piece], before: Sequence[Piece], is_part: bool = False) -> str:
        changes = compare(pieces, before)
        drawn = (self._item(p, *was, is_part) for p, was in zip(pieces, changes, strict=True))
        return f'<ul class="{"parts" if is_part else "pieces"}">{"".join(drawn)}</ul>'

    def listing(self, pieces: Sequence[Piece]) -> str:
        """A pile's contents by name, the top card first."""
        kinds = Counter((p.card, p.ref if p.ref in self.offered else "") for p in reversed(pieces))
        items = []
        for (code, ref), copies in kinds.items():
            name = self._chip(code) if code else "Face-down card"
            if code and self._facts(code).origin == "entered":
                name += f" ({ENTERED.lower()})"
            opening = f'<li class="offered" data-ref="{escape(ref)}">' if ref else "<li>"
            items.append(f"{opening}{name}{f' ×{copies}' if copies > 1 else ''}</li>")
        return f'<ul class="parts">{"".join(items)}</ul>'

    def any_offered(self, pieces: Sequence[Piece]) -> bool:
        return any(p.ref in self.offered or self.any_offered(p.attached) for p in pieces)

    def _item(self, piece: Piece, change: str, parts_before: Sequence[Piece], is_part: bool) -> str:
        is_offered = piece.ref in self.offered
        classes, extra = [change], "" if is_part else _TAGS.get(change, "")
        if piece.card:
            body = self._chip(piece.card) if is_part else self._card(piece)
        else:
            body = self._marker(piece, is_offered, is_part)
        if piece.owner is not None:
            body = seat_badge(piece.owner, self.names[piece.owner]) + body
        marks = [*piece.marks, piece.label] if piece.card and piece.label else list(piece.marks)
        if piece.card and self._facts(piece.card).origin == "entered":
            marks.append(ENTERED)
        if piece.card and piece.face_down:
            classes.append("concealed")
            marks.insert(0, "Face down")
        if piece.turned:
            classes.append("turned")
            extra += f'<i class="turn" role="img" aria-label="Turned">{icon("exhaust")}</i>'
        if marks:
            extra += f'<p class="marks">{"".join(f"<i>{escape(m)}</i> " for m in marks)}</p>'
        if piece.attached:
            extra += self.row(piece.attached, parts_before, is_part=True)
        ref = ""
        if is_offered:
            classes.append("offered")
            ref = f' data-ref="{escape(piece.ref)}"'
            extra += f'<i class="pick" role="img" aria-label="Can be chosen">{icon("hand")}</i>'
        return f'<li class="{" ".join(classes)}"{ref}>{body}{extra}</li>'

    def _marker(self, piece: Piece, is_offered: bool, is_part: bool) -> str:
        tag = 'button type="button"' if is_offered else "span"
        kind = "pawn" if is_part else "back" if piece.face_down else "space"
        icons = "".join(f'<i data-icon="{escape(name)}">{icon(name)}</i>' for name in piece.icons)
        label = escape(piece.label or ("Face down" if piece.face_down else ""))
        return (
            f'<{tag} class="{kind}" title="{label}">{icons and f"<b>{icons}</b>"}'
            f"<span>{label}</span></{tag.partition(' ')[0]}>"
        )

    def _facts(self, code: str) -> CardFacts:
        return self.cards.get(code) or CardFacts(code, code, "")

    def _link(self, card: CardFacts, css_class: str, inner: str) -> str:
        """A script opens the full face in place. Without one, it leads to the card's page."""
        game = self.game
        facts = f'class="{css_class}" data-tone="{faces.tone(game, card)}"'
        facts += f' data-card="{escape(card.code)}"'
        if game.catalogue.find(card.code):
            return f'<a {facts} href="{game.card_url(card.code)}">{inner}</a>'
        return f'<button type="button" {facts}>{inner}</button>'

    def _chip(self, code: str) -> str:
        card = self._facts(code)
        return self.game.memo(
            ("chip", code, card.name, card.faction),
            lambda: self._link(card, "pawn", escape(card.name)),
        )

    def _card(self, piece: Piece) -> str:
        card = self._facts(piece.card)
        look = (card.code, card.name, card.faction, card.text, card.cost, *card.stats.items())
        key = ("compact", look, *piece.stats.items())
        return self.game.memo(key, lambda: self._draw(card, piece.stats))

    def _draw(self, card: CardFacts, current: Mapping[str, int]) -> str:
        costs, stats = faces.costs(self.game, card), faces.stats(self.game, card, current)
        text = self._gist(card.text)
        inner = '<span class="mini-head">'
        inner += f'<span class="costs">{costs}</span>' if costs else ""
        inner += f"{fitted_name(card.name)}</span>"
        inner += f'<span class="stats">{stats}</span>' if stats else ""
        inner += f"<small>{text or escape(self.game.type_name(card))}</small>"
        return self._link(card, "mini", inner)

    def _gist(self, text: str) -> str:
        """The start of a card's text, with its symbols but no links, as the card is one itself."""
        # Other brackets keep a symbol from `inline_text` until the rest has lost its tags.
        masked = _SYMBOL.sub(r"⦅\1⦆", " ".join(text.split()))
        plain = strip_tags(faces.inline_text(self.game, masked))
        return _MASKED.sub(self._symbol, textwrap.shorten(plain, GIST, placeholder="…"))

    def _symbol(self, found: re.Match[str]) -> str:
        letter, ending = found.groups()
        return f"<span>{faces.inline_text(self.game, f'{{{letter}}}')}{ending}</span>"
