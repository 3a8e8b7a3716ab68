"""Finds where each deck begins in a text that holds several. `read_list` then reads each."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardsite import limits, sheets
from cardsite.text import tidy
from decks.contents import Contents
from decks.lists.entries import ListError
from decks.lists.lines import has_count, undecorated
from decks.lists.links import links_in
from decks.lists.reading import DECK, list_text, read_list
from decks.validation import is_legal
from games.deck_code import DeckCodeError
from rules.library import GameContent

_RULE = re.compile(r"[-=_*~—–]{3,}|```\w*")
_NAMING = re.compile(r"(?:#|//)? *(?:deck name|deck|name|title) *: *(\D.*)", re.IGNORECASE)
_CODE = re.compile(r"[A-Za-z0-9+/_-]{16,}=*")
_JSON_START = re.compile(r"\s*(?:\[\s*)?\{")
_BETWEEN_JSON = re.compile(r"[\s,\[\]]*")
_AROUND_A_NAME = " \t:,;|\"'“”‘’«»<>()[]-–—#"


class Piece(NamedTuple):
    line: int  # where it starts, from 1
    text: str
    name: str = ""  # written beside or above a deck code or a link
    is_link: bool = False

    @property
    def in_place(self) -> str:
        """A list after as many lines as came before it, so that its errors name the right one."""
        return self.text if self.is_link else "\n" * (self.line - 1) + self.text


class _Line(NamedTuple):
    number: int
    text: str
    cards: dict[str, int]
    is_card: bool  # or meant as one
    leads: bool


def split_decks(game: GameContent, text: str, formats: Sequence[str]) -> list[Piece]:
    """Each link and deck code is a deck. Raises `ListError`.

    A list ends at a line such as `---`, at another name, or by its leader's place. Failing those,
    it ends at an empty line once it is legal in one of the `formats`.
    """
    text = list_text(text, DECK)
    lines = sheets.split_lines(text)
    if len(lines) > limits.DECKLIST_LINES:
        raise ListError(f"This has {len(lines):,} lines; the limit is {limits.DECKLIST_LINES:,}.")
    if _JSON_START.match(text):
        return list(_json_documents(text))
    pieces: list[Piece] = []
    waiting: list[_Line] = []
    for number, raw in enumerate(lines, 1):
        if whole := _whole_decks(game, number, raw):
            above = waiting.pop().text if waiting and _is_caption(waiting[-1]) else ""
            if len(whole) == 1 and not whole[0].name:
                whole = [whole[0]._replace(name=_name_in(above))]
            pieces += [*_lists(game, waiting, formats), *whole]
            waiting = []
        elif _RULE.fullmatch(tidy(raw)) and any(line.is_card for line in waiting):
            pieces += _lists(game, waiting, formats)
            waiting = []
        else:
            waiting.append(_read_line(game, number, raw))
    pieces += _lists(game, waiting, formats)
    return pieces or ([Piece(1, text)] if tidy(text) else [])


def _json_documents(text: str) -> Iterator[Piece]:
    """Exports one after another, or in an array. An array of cards is one deck."""
    place, documents = 0, []
    while (start := _after_punctuation(text, place)) < len(text):
        try:
            document, place = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            document = None
        if not isinstance(document, dict) or all(map(_is_plain, document.values())):
            yield Piece(1, text)
            return
        documents.append((start, place))
    yield from (Piece(text.count("\n", 0, start) + 1, text[start:end]) for start, end in documents)


def _after_punctuation(text: str, place: int) -> int:
    found = _BETWEEN_JSON.match(text, place)
    return found.end() if found else place


def _is_plain(value: object) -> bool:
    return not isinstance(value, list | dict)


def _name_in(text: str) -> str:
    line = undecorated(text)
    naming = _NAMING.fullmatch(line)
    return re.sub(r"^[0-9]+[.)](?: |$)", "", naming[1] if naming else line).strip(_AROUND_A_NAME)


def _is_caption(line: _Line) -> bool:
    return not line.is_card and bool(tidy(line.text))


def _whole_decks(game: GameContent, number: int, raw: str) -> list[Piece]:
    """The links or deck codes on a line."""
    if tidy(raw).startswith(("#", "//")):
        return []
    links = links_in(raw)
    found = links or [code for code in _CODE.findall(raw) if _is_code(game, code)]
    name = _name_in(raw.partition(found[0])[0]) if len(found) == 1 else ""
    return [Piece(number, each, name, bool(links)) for each in found]


def _is_code(game: GameContent, word: str) -> bool:
    if game.catalogue.find(game.plugin.normal_code(word)):
        return False
    try:
        return bool(game.plugin.codec.decode(word))
    except DeckCodeError:
        return False


def _read_line(game: GameContent, number: int, raw: str) -> _Line:
    cards: dict[str, int] = {}
    if tidy(raw):
        with suppress(ListError):
            cards = read_list(game, raw).cards
    leads = any(map(game.is_leader, filter(None, map(game.catalogue.find, cards))))
    # A broken deck code must be reported, not taken for the next deck's name.
    is_meant = bool(re.match("[0-9]", tidy(raw)) and has_count(undecorated(raw)))
    is_broken = bool(_CODE.fullmatch(tidy(raw)) and re.search("[0-9A-Z]", tidy(raw)[1:]))
    return _Line(number, raw, cards, bool(cards) or is_meant or is_broken, leads)


def _lists(game: GameContent, lines: list[_Line], formats: Sequence[str]) -> Iterator[Piece]:
    places = [place for place, line in enumerate(lines) if line.is_card]
    start, first, held = 0, 0, Counter[str]()
    for count, (place, following) in enumerate(zip(places, [*places[1:], None], strict=False)):
        held.update(lines[place].cards)
        if following is None:
            yield _piece(lines[start:])
            return
        deck = [lines[each] for each in places[first : count + 1]]
        gap = lines[place + 1 : following]
        has_empty_line = any(not tidy(line.text) for line in gap)
        if _ends(deck, gap, lines[following], lines[start]) or (
            has_empty_line
            and _starts_afresh(deck, lines[following:], held)
            and any(is_legal(Contents(game, held.items()), slug) for slug in formats)
        ):
            yield _piece(lines[start : place + 1])
            start, first, held = place + 1, count + 1, Counter()


def _ends(deck: list[_Line], gap: list[_Line], following: _Line, top: _Line) -> bool:
    """Whether a name, a table's header or a leader shows that another deck begins."""
    if any(_NAMING.fullmatch(undecorated(line.text)) for line in gap):
        return True
    if "," in top.text and not top.is_card and any(line.text == top.text for line in gap):
        return True
    return len(deck) > 1 and (following.leads if deck[0].leads else deck[-1].leads and bool(gap))


def _starts_afresh(deck: list[_Line], rest: list[_Line], held: Counter[str]) -> bool:
    """A deck that is large enough may still go on, with a short paragraph of other cards."""
    paragraph = []
    for line in rest:
        if not tidy(line.text):
            break
        paragraph.append(line)
    if any(line.leads for line in paragraph):
        return True
    cards = sum((Counter(line.cards) for line in paragraph), Counter[str]())
    is_another = not held.keys().isdisjoint(cards) or 2 * cards.total() >= held.total()
    return is_another and not deck[0].leads


def _piece(lines: list[_Line]) -> Piece:
    top = next(place for place, line in enumerate(lines) if tidy(line.text))
    return Piece(lines[top].number, "\n".join(line.text for line in lines[top:]))
