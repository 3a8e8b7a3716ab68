"""A verdict's warnings: what it couldn't check, or took on trust."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardsite.text import listed
from decks import wording
from decks.contents import Contents, Line
from games.formats import Format, Pool
from rules.one_offs.pools import season
from rules.serials import is_stand_in

_FIRST_STAND_INS = 3  # a deck seldom has more one-offs of one name


class Caveat(NamedTuple):
    code: str
    message: str
    rule: str
    lines: Sequence[Line]


def caveats(deck: Contents, rules: Format) -> Iterator[Caveat]:
    game, rule = deck.game, rules.unlisted_rule or rules.rule
    by_doubts: dict[tuple[str, ...], list[Line]] = {}
    for line in deck.lines:
        if line.card.origin == "unlisted":
            by_doubts.setdefault(wording.unchecked(game, line.card), []).append(line)
    for doubts, lines in by_doubts.items():
        yield Caveat("unlisted", wording.word_unlisted(game, lines, doubts), rule, lines)
    if entered := [line for line in deck.lines if line.card.origin == "entered"]:
        yield Caveat("entered", wording.word_entered(game, entered), rule, entered)
    strays = [line for line in deck.lines if line.card.out_of_range]
    blank = [line for line in strays if is_stand_in(game.plugin.serial_number(line.code))]
    if blank:
        yield Caveat("serial", wording.word_no_serial(blank), rule, blank)
    if strays := [line for line in strays if line not in blank]:
        yield Caveat("serial", wording.word_out_of_range(game, strays), rule, strays)
    for pool in (each for each in rules.constraints if isinstance(each, Pool)):
        unchecked = [] if season(game, pool.pool) else deck.matching(pool.where)
        message = wording.word_season(game, rules, pool, unchecked)
        yield Caveat("season", message, pool.rule, unchecked)


def low_serials(deck: Contents) -> list[Line]:
    """A site that knows no serials numbers its stand-ins from 1 up, so these may be stand-ins."""
    plugin = deck.game.plugin
    one_offs = (line for line in deck.lines if line.card.rarity == plugin.serial_rarity)
    numbered = [(n, line) for line in one_offs if (n := plugin.serial_number(line.code))]
    held = {(line.card.family, n) for n, line in numbered}
    return [
        line
        for n, line in numbered
        if all((line.card.family, lower) in held for lower in range(_FIRST_STAND_INS, n))
    ]


def possible_stand_ins(deck: Contents, rules: Format) -> Iterator[Caveat]:
    """A saved deck may have got stand-in serials before the site knew the cards that bear them."""
    doubtful = [
        line
        for line in low_serials(deck)
        if line.card.origin != "entered" and not line.card.other_factions
    ]
    if doubtful:
        names = listed(list(dict.fromkeys(line.card.name for line in doubtful)))
        message = (
            f"Check the serial number of {names}. A card added without one may have been given a "
            "low stand-in number, which belongs to another real card."
        )
        yield Caveat("serial", message, rules.unlisted_rule or rules.rule, doubtful)


def lacks_a_list(deck: Contents, rules: Format) -> bool:
    """Whether the deck's legality hangs on a season's list that the site doesn't have."""
    pools = (each for each in rules.constraints if isinstance(each, Pool))
    return any(deck.matching(each.where) and not season(deck.game, each.pool) for each in pools)
