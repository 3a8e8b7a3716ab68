"""Reads one card from named fields: a table's row, or an object in JSON."""

from collections.abc import Mapping

from cardsite import sheets
from cardsite.text import fold, tidy
from decks.lists.entries import LineError, Mention, quoted
from decks.lists.lines import unescaped, without_foil_mark
from decks.lists.mentions import Matcher
from decks.lists.text import MOST_SUGGESTED, TextReader


def read_row(
    reader: TextReader, line: int, text: str, cells: Mapping[str, str]
) -> LineError | None:
    """`text` is what the user gets back to correct."""
    matcher = reader.matcher
    code, name, rarity, faction = (
        tidy(cells.get(key, "")) for key in ("code", "name", "rarity", "faction")
    )
    number, name = tidy(cells.get("collector number", "")), unescaped(name)
    code = code or matcher.code(number) or ("" if name else number)
    mention: Mention | None
    if known := matcher.code(code):
        # A name that we don't know may be a translation; only another card's is a conflict.
        mention = matcher.code_with_name(known, name if matcher.exact(name) else "")
    else:
        mention = _by_name(matcher, name, rarity) or (None if name else matcher.exact(code))
        if mention and faction and len({card.faction for card in mention.versions}) > 1:
            if not (slug := matcher.faction(faction.rstrip("."))):
                return LineError(line, text, f"{quoted(faction)} is not a faction.")
            mention = Mention(versions=mention.versions, tags=(*mention.tags, slug))
        if mention and code and name and not code.isdecimal():
            message = f"Line {line}: no card has the code {quoted(code)}, so its name was used."
            reader.scan.notes.append(("assumed", message))
    if mention is None:
        return _unmatched(reader, LineError(line, text, ""), code, name, rarity)
    quantity = sheets.whole_number(fold(cells["quantity"]).strip("x× "))
    if quantity is None or quantity < 0:
        given = tidy(cells["quantity"])
        fault = f"{quoted(given)} is not a whole number in plain digits" if given else "is missing"
        return LineError(line, text, f"the quantity {fault}.")
    reader.add(line, text, quantity, mention)
    return None


def _by_name(matcher: Matcher, name: str, rarity: str) -> Mention | None:
    tag = f" ({rarity.rstrip('.')})" if rarity and matcher.rarities else ""
    return matcher.exact(name + tag) or matcher.exact(without_foil_mark(name) + tag)


def _unmatched(
    reader: TextReader, row: LineError, code: str, name: str, rarity: str
) -> LineError | None:
    line, text, matcher = row.line, row.text, reader.matcher
    if not (code or name):
        is_a_sum = sheets.heading_key(text).removeprefix("total").isdecimal()
        return (
            None if is_a_sum else LineError(line, text, "the row gives neither a code nor a name.")
        )
    if reader.is_heading(code or name):
        return None
    if matcher.exact(name):
        return LineError(line, text, f"{quoted(rarity)} is not a rarity.")
    near = matcher.near(name or code) if len(reader.scan.errors) < MOST_SUGGESTED else []
    return LineError(line, text, matcher.why_unknown(code or name), near)
