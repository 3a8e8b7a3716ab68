"""Reads a list line by line: counts, headings, comments, titles and deck codes."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from cardsite import sheets
from cardsite.text import fold, tidy
from decks.lists import words
from decks.lists.deck_codes import decoded
from decks.lists.entries import Entry, LineError, ListError, Mention, Scan, quoted
from decks.lists.lines import counts_and_cards, has_count, undecorated, without_foil_mark
from decks.lists.mentions import LONGEST, Matcher
from games.deck_code import DeckCodeError
from rules.catalogue import name_key
from rules.collector_numbers import is_set_prefix

MOST_SUGGESTED = 25  # near names are costly, and a list with more faults has a deeper one

# Nearly every line is of this form, so it is tried before the costlier ones.
_USUAL_LINE = re.compile(r"(?P<n>[0-9]{1,3})x? (?P<card>\w[^#/]{0,99})(?: # .*)?")
_NUMBERED = re.compile(r"([0-9]+)[.)] +(.+)")
_COMMENT = re.compile(r"(?:^| )(?:#(?![0-9])|//).*")
_DETAIL = re.compile(r"(?:#|//)? *(deck name|deck|name|title|format) *: *(.+)", re.IGNORECASE)
_CODE_SHAPE = re.compile(r"[A-Za-z0-9+/_-]+=*")
# After a label, in quotes or brackets, or escaped for an address. A short word may decode by luck.
_WRAPPED_CODE = re.compile(
    r"(?:[^:]{1,60}: *)?[\"'“‘«<(\[ ]*([A-Za-z0-9+/_%-]{16,}=*)[\"'”’»>)\].! ]*"
)
_SET_AND_NUMBER = re.compile(r"([0-9]+x? .+) [(\[]([^()\[\]]+)[)\]] #?[0-9]+", re.IGNORECASE)
_SEPARATOR_HINT = re.compile(r'\s*"?sep=.?"?[\s,;]*', re.IGNORECASE)  # Excel's


class TextReader:
    def __init__(self, matcher: Matcher, scan: Scan) -> None:
        self.matcher, self.scan, self.game = matcher, scan, matcher.game
        self.title: LineError | None = None
        self.aside = ""
        self._deck_codes = 0
        self._naming = ""  # the label, such as "name", that starts each deck

    def read(self, lines: Sequence[str], above_a_table: bool = False) -> None:
        # Beside a list, a labelled deck code may be the same deck again, so it isn't read there.
        is_short = not above_a_table and sum(bool(raw.strip()) for raw in lines) <= 2
        for number, raw in enumerate(lines, 1):
            code = is_short and not self.scan.entries and self._wrapped_code(undecorated(raw))
            error = self.read_deck_code(number, code) if code else self.read_line(number, raw)
            if error is None:
                continue
            if not (self.title or self.scan.entries or self.scan.errors or has_count(error.text)):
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
        line = undecorated(raw)
        if not has_count(line) and (mention := self.matcher.exact(line)):
            self.add(number, line, 1, mention)
            return None
        detail = _DETAIL.fullmatch(line)
        in_comment = line.startswith(("#", "//"))
        if detail and (in_comment or not (self.is_heading(line) or self.card_in(detail[2]))):
            self._read_detail(detail[1].lower(), detail[2])
            return None
        whole, line = line, _COMMENT.sub("", line).strip()
        if not name_key(line) or _SEPARATOR_HINT.fullmatch(raw):
            return None
        if len(line) > LONGEST or self._is_deck_code(line):
            return self.read_deck_code(number, line)
        numbered = _NUMBERED.fullmatch(line)
        label, colon, rest = line.partition(":")
        found = (
            self.card_in(whole, loosely=False)
            or self.card_in(without_foil_mark(line), loosely=False)
            or self.card_in(without_foil_mark(line))
            or self.cells_in(raw)
        )
        if not found and colon and self.is_heading(label):
            found = self.card_in(rest.strip())
        if not found and numbered and has_count(numbered[2]):
            found = self.card_in(numbered[2])
        found = found or self._numbered_in_set(without_foil_mark(line))
        if found:
            self.add(number, line, *found)
            return None
        if self.is_heading(line) or (colon and self.is_heading(label) and self.is_heading(rest)):
            return None
        return self.unmatched(number, line)

    def _wrapped_code(self, line: str) -> str:
        found = None if line.startswith(("#", "//")) else _WRAPPED_CODE.fullmatch(line)
        code = unquote(found[1]) if found else ""
        return code if code and self._is_deck_code(code) else ""

    def _read_detail(self, label: str, value: str) -> None:
        scan = self.scan
        if label == "format":
            scan.details.setdefault("format", value)
            return
        self._naming = self._naming or label
        if not scan.decks or (scan.entries and label == self._naming and value not in scan.decks):
            scan.decks.append(value)
        scan.details.setdefault("name", value)

    def _numbered_in_set(self, line: str) -> tuple[int, Mention] | None:
        """As in `3 Kelon Elemental (CORE) 10`, where the last number is no count."""
        found = _SET_AND_NUMBER.fullmatch(line)
        if found and fold(found[2]) in self.matcher.sets:
            return self.card_in(f"{found[1]} ({found[2]})", loosely=False)
        if found and is_set_prefix(self.game, found[2]):
            return self.card_in(found[1], loosely=False)
        return None

    def card_in(self, text: str, loosely: bool = True) -> tuple[int, Mention] | None:
        """A whole name wins over a count, so that "Agent 47" is one card."""
        for match in (self.matcher.exact, self.matcher.code_among_words)[: 1 + loosely]:
            for quantity, card in counts_and_cards(text, bare_first=match == self.matcher.exact):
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
            if mention and len(counts) == 1 and counts[0] >= 0 and not has_count(rest):
                return counts[0], mention
        return None

    def is_heading(self, line: str) -> bool:
        """Such as `Characters (24)`, `Deck: 39 cards` or `Sideboard`."""
        key = re.sub("[0-9]+x?", "", name_key(line))
        if key.removesuffix("cards") in words.SET_ASIDE:
            self.aside = key
            return True
        known = key.removesuffix("cards") in self.matcher.headings or words.HEADING.fullmatch(key)
        is_labelled = (
            len(line) < 40
            and line.endswith(":")
            and not has_count(line[:-1])
            and not self.matcher.near(line)
        )
        if key and known:
            self.aside = ""
        return bool((key and known) or is_labelled)

    def add(self, number: int, text: str, quantity: int, mention: Mention) -> None:
        if quantity > self.scan.most_copies:
            raise self._too_many(number)
        if self.aside:
            message = f"Line {number}: left out {quoted(text)}, which is not in the main deck."
            self.scan.notes.append(("passed_over", message))
        else:
            self.scan.entries.append(Entry(number, text, quantity, mention))

    def add_leader(self, number: int, text: str, mention: Mention) -> None:
        """A leader that is named apart from the cards, and may be among them too."""
        name = self.matcher.card(mention).name
        if self.scan.has_leader:
            message = f"Line {number}: passed over {name}, as the deck has its own already."
            self.scan.notes.append(("passed_over", message))
        elif all(self.matcher.card(entry.mention).name != name for entry in self.scan.entries):
            self.scan.entries.insert(0, Entry(number, text, 1, mention))

    def _too_many(self, number: int) -> ListError:
        return ListError(f"Line {number}: a quantity may be at most {self.scan.most_copies:,}.")

    def _is_deck_code(self, line: str) -> bool:
        try:
            self.game.plugin.codec.decode(line)
        except DeckCodeError:
            return False
        return True

    def read_deck_code(self, number: int, line: str) -> LineError | None:
        try:
            cards, doubt = decoded(self.game, line)
        except DeckCodeError:
            return self.unmatched(number, line)
        if doubt:
            self.scan.notes.append(("assumed", f"Line {number}: {doubt}"))
        self._deck_codes += 1
        if self._deck_codes > len(self.scan.decks):
            self.scan.decks.append("")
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
        quantity, card = next(counts_and_cards(line[: LONGEST + 1], bare_first=False))
        is_a_count = re.match("[0-9]+[x× ]", line) and self.scan.entries
        if quantity > self.scan.most_copies and is_a_count:
            raise self._too_many(number)
        reason = self.matcher.why_unknown(card)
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
