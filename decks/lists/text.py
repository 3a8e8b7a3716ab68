"""Reads a list line by line: counts, headings, comments, titles and deck codes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from cardsite import limits, sheets
from cardsite.text import tidy
from decks.lists.entries import Entry, LineError, ListError, Mention, Scan, quoted
from decks.lists.mentions import LONGEST, Matcher
from games.deck_code import DeckCodeError
from rules.catalogue import name_key

MOST_SUGGESTED = 25  # near names are costly, and a list with more faults has a deeper one

# Nearly every line is of this form, so it is tried before the costlier ones.
_USUAL_LINE = re.compile(r"(?P<n>[0-9]{1,3})x? (?P<card>\w[^#/]{0,99})(?: # .*)?")
_BULLET = re.compile(r"(?:(?:[-*+>–—]|\[[ xX]\]) +|[•·◦▪‣●○■►▸] *)+")
_NUMBERED = re.compile(r"([0-9]+)[.)] +(.+)")
_COMMENT = re.compile(r"(?:^| )(?:#(?![0-9])|//).*")
_DETAIL = re.compile(r"(?:#|//)? *(deck name|deck|name|title|format) *: *(.+)", re.IGNORECASE)
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<n>[0-9]+)(?:[.,]0+)?(?: ?[,;:|]| [-–—] | ) ?(?P<card>.+)",
        r"(?P<n>[0-9]+) ?[x×*✕] ?(?P<card>.+)",
        r"[x×(\[](?P<n>[0-9]+)x?[)\]]? (?P<card>.+)",
        r"(?P<card>.+?) ?[x×*✕] ?(?P<n>[0-9]+)",
        r"(?P<card>.+?) ?[(\[][x×]?(?P<n>[0-9]+)[x×]?[)\]]",
        r"(?P<card>.+?)(?: ?[,;:|] ?| [-–—] | )(?P<n>[0-9]+)(?:[.,]0+)?[x×]?",
    )
]
_CODE_SHAPE = re.compile(r"[A-Za-z0-9+/_-]+=*")
_HEADING_WORDS = re.compile(
    "(?:main|deck|list|board|total|cards?|count|permanents?|expedition|others?|champions?"
    "|cartes?|heros|personnages?|sorts?|reperes?|karten|charaktere|zauber|held){0,5}"
)
_SET_ASIDE = ("sideboard", "maybeboard", "side", "sidedeck", "considering")


class TextReader:
    def __init__(self, matcher: Matcher, scan: Scan) -> None:
        self.matcher, self.scan, self.game = matcher, scan, matcher.game
        self.title: LineError | None = None
        self.aside = ""

    def read(self, lines: Sequence[str], above_a_table: bool = False) -> None:
        for number, raw in enumerate(lines, 1):
            error = self.read_line(number, raw)
            if error is None:
                continue
            if not (self.title or self.scan.entries or self.scan.errors or _has_count(error.text)):
                self.title = error
            elif above_a_table:
                message = f"Line {number}: passed over {quoted(error.text)}, above the header."
                self.scan.notes.append(("passed_over", message))
            else:
                self.scan.fail(error)
        if self.title and not (above_a_table or self.scan.entries or self.scan.errors):
            self.scan.fail(self.title)
        elif self.title:
            title = self.title.text.strip('",;|')
            self.scan.details.setdefault("name", title)
            hint = f" Did you mean {self.title.near[0]}?" if self.title.near else ""
            message = f"{quoted(title)} matches no card, so it was taken as the title.{hint}"
            self.scan.notes.append(("title", f"Line {self.title.line}: {message}"))

    def read_line(self, number: int, raw: str) -> LineError | None:
        usual = _USUAL_LINE.fullmatch(raw)
        mention = self.matcher.exact(usual["card"]) if usual else None
        if usual and mention and not self.matcher.starts_a_name(usual["n"]):
            self.add(number, tidy(raw), int(usual["n"]), mention)
            return None
        line = _undecorated(raw)
        if not _has_count(line) and (mention := self.matcher.exact(line)):
            self.add(number, line, 1, mention)
            return None
        detail = _DETAIL.fullmatch(line)
        in_comment = line.startswith(("#", "//"))
        if detail and (in_comment or not (self.is_heading(line) or self.card_in(detail[2]))):
            self.scan.details.setdefault(
                "format" if "f" in detail[1].lower() else "name", detail[2]
            )
            return None
        whole, line = line, _COMMENT.sub("", line).strip()
        if not name_key(line) or re.fullmatch(r"sep=.", line):
            return None
        if len(line) > LONGEST or self._is_deck_code(line):
            return self.read_deck_code(number, line)
        numbered = _NUMBERED.fullmatch(line)
        label, colon, rest = line.partition(":")
        found = self.card_in(whole, loosely=False) or self.card_in(line) or self.cells_in(raw)
        if not found and colon and self.is_heading(label):
            found = self.card_in(rest.strip())
        if not found and numbered and _has_count(numbered[2]):
            found = self.card_in(numbered[2])
        if found:
            self.add(number, line, *found)
            return None
        if self.is_heading(line) or (colon and self.is_heading(label) and self.is_heading(rest)):
            return None
        return self.unmatched(number, line)

    def card_in(self, text: str, loosely: bool = True) -> tuple[int, Mention] | None:
        """A whole name wins over a count, so that "Agent 47" is one card."""
        for match in (self.matcher.exact, self.matcher.code_among_words)[: 1 + loosely]:
            for quantity, card in _readings(text, bare_first=match == self.matcher.exact):
                mention = match(card)
                # Beside a code, a stray number may be a count that we would otherwise drop.
                if mention and not re.search(r"(?<![\w.])x?[0-9]+x?(?![\w.])", mention.passed_over):
                    return quantity, mention
        return None

    def cells_in(self, raw: str) -> tuple[int, Mention] | None:
        """A table's row with no header: one count, and a card in the other cells."""
        for delimiter in (each for each in sheets.DELIMITERS if each in raw):
            cells = [cell for cell in map(tidy, sheets.split_cells(raw, delimiter)) if cell]
            counts = [n for n in map(sheets.whole_number, cells) if n is not None]
            rest = " ".join(cell for cell in cells if sheets.whole_number(cell) is None)
            mention = self.matcher.exact(rest) or self.matcher.code_among_words(rest)
            if mention and len(counts) == 1 and counts[0] >= 0 and not _has_count(rest):
                return counts[0], mention
        return None

    def is_heading(self, line: str) -> bool:
        """Such as `Characters (24)`, `Deck: 39 cards` or `Sideboard`."""
        key = re.sub("[0-9]+x?", "", name_key(line))
        if key.removesuffix("cards") in _SET_ASIDE:
            self.aside = key
            return True
        known = key.removesuffix("cards") in self.matcher.headings or _HEADING_WORDS.fullmatch(key)
        is_labelled = (
            len(line) < 40
            and line.endswith(":")
            and not _has_count(line[:-1])
            and not self.matcher.near(line)
        )
        if key and known:
            self.aside = ""
        return bool((key and known) or is_labelled)

    def add(self, number: int, text: str, quantity: int, mention: Mention) -> None:
        if quantity > limits.QUANTITY:
            raise ListError(f"Line {number}: a quantity may be at most {limits.QUANTITY}.")
        if self.aside:
            message = f"Line {number}: left out {quoted(text)}, which is not in the main deck."
            self.scan.notes.append(("passed_over", message))
        else:
            self.scan.entries.append(Entry(number, text, quantity, mention))

    def _is_deck_code(self, line: str) -> bool:
        try:
            self.game.plugin.codec.decode(line)
        except DeckCodeError:
            return False
        return True

    def read_deck_code(self, number: int, line: str) -> LineError | None:
        try:
            cards = self.game.plugin.codec.decode(line)
        except DeckCodeError:
            return self.unmatched(number, line)
        for code, quantity in cards:
            if known := self.matcher.code(code):
                self.add(number, f"{quantity} {known}", quantity, Mention(known))
            else:
                reason = (
                    f"the deck code holds {quoted(code)}, which is no card of {self.game.name}."
                )
                self.scan.fail(LineError(number, f"{quantity} {code}", reason))
        return None

    def unmatched(self, number: int, line: str) -> LineError:
        quantity, card = next(_readings(line[: LONGEST + 1], bare_first=False))
        if quantity > limits.QUANTITY and re.match("[0-9]+[x× ]", line) and self.scan.entries:
            raise ListError(f"Line {number}: a quantity may be at most {limits.QUANTITY}.")
        reason = f"no card is called {quoted(card)}."
        if re.match(r"-[0-9]|[0-9]+[.,][0-9]", line):
            reason = f"in {quoted(line)}, the count must be a whole number from 0 up."
        elif (numbered := _NUMBERED.fullmatch(line)) and self.card_in(numbered[2]):
            written = quoted(f"{numbered[1]} {numbered[2]}")
            return LineError(number, line, f"is {numbered[1]} a count? If so, write {written}.")
        elif sum(bool(self.matcher.code(word)) for word in card.split()) > 1:
            return LineError(number, line, "it holds several cards. Give each its own line.")
        elif len(line) > 15 and _CODE_SHAPE.fullmatch(line):
            try:
                self.game.plugin.codec.decode(line)
            except DeckCodeError as error:
                reason = f"{quoted(line)} is no card, and as a deck code, {error}."
        near = self.matcher.near(card) if len(self.scan.errors) < MOST_SUGGESTED else []
        return LineError(number, line, reason, near)


def _undecorated(raw: str) -> str:
    """Without odd spaces, a chat's bullets, emphasis and code fences, or a table's edges."""
    line = tidy(unicodedata.normalize("NFKC", raw))
    line = re.sub(r"^(?:```|~~~)[a-z]*$|`+|\*\*", "", line).replace("\\_", "_").strip()
    bullet = _BULLET.match(line)
    return line[bullet.end() if bullet else 0 :].strip(" ,;|")


def _has_count(line: str) -> bool:
    return bool(re.match(r"-?[x×]?[0-9]+(?:[.,][0-9]+)?(?:[ x×*,;:.)]|$)|.* [x×] ?[0-9]+$", line))


def _readings(text: str, bare_first: bool) -> Iterator[tuple[int, str]]:
    """Each way to split the text into a count and a card."""
    if bare_first:
        yield 1, text
    for pattern in _COUNTS:
        if found := pattern.fullmatch(text):
            yield int(found["n"]), found["card"]
    if not bare_first:
        yield 1, text
