"""What a search's term asks of a card in one game, wherever the cards are kept."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rapidfuzz import process

from cardsite.text import fold, listed
from games.cards import CardFacts
from rules.cards.query import QueryError, Term
from rules.collector_numbers import numbered_code
from rules.library import GameContent

KEYS = {
    "name": ("n",),
    "text": ("o", "oracle"),
    "faction": ("f",),
    "type": ("t",),
    "rarity": ("r",),
    "set": ("s", "e"),
    "cost": ("c", "mv"),
    "code": (),
    "is": (),
}
STATES: dict[str, Callable[[CardFacts], bool]] = {
    "banned": lambda card: bool(card.ban),
    "bundled": lambda card: card.origin == "bundled",
    "imported": lambda card: card.origin == "imported",
    "vanilla": lambda card: not card.text and not card.footer,
}
_LONG_KEYS = {alias: key for key, aliases in KEYS.items() for alias in (key, *aliases)}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ":": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Compared:
    key: str  # "cost", or a stat's
    operator: str
    other: int | str  # a number, or another of the card's numbers


@dataclass(frozen=True)
class Contains:
    key: str  # "name", "text" or "code"
    words: str
    is_whole: bool = False
    is_negated: bool = False


@dataclass(frozen=True)
class Among:
    key: str  # "faction", "type" (which takes subtypes too), "rarity", "set" or "is"
    slugs: frozenset[str]
    is_negated: bool = False


Condition = Compared | Contains | Among


def condition(game: GameContent, term: Term) -> Condition:
    """Raises `QueryError`."""
    stats = {stat.key for stat in game.spec.stats}
    key = term.key if term.key in stats else _LONG_KEYS.get(term.key or "name")
    if key is None:
        near = process.extractOne(term.key, [*KEYS, *stats], score_cutoff=70)
        hint = f"Did you mean “{near[0]}”?" if near else f"Try {listed([*KEYS, *stats], 'or')}."
        raise QueryError(f"“{term.key}” is not something to search by. {hint}")
    if key == "cost" or key in stats:
        return Compared(key, term.operator, _other_side(term, stats))
    if term.operator not in (":", "=", "!="):
        raise QueryError(f"“{term.operator}” compares numbers. Write {term.key}:{term.value}.")
    is_negated = term.operator == "!="
    if (key == "code" or not term.key) and (card := card_numbered(game, term.value)):
        return Contains("code", card.code.lower(), is_whole=True, is_negated=is_negated)
    if key in ("name", "text", "code"):
        words = without_markup(term.value) if key == "text" else term.value
        return Contains(key, words, key == "name" and term.operator == "=", is_negated)
    return Among(key, frozenset(_slugs(game, key, term)), is_negated)


def card_numbered(game: GameContent, text: str) -> CardFacts | None:
    """The card of a collector number, or of a one-off's whole code."""
    is_serial = game.plugin.serial_number(text) is not None
    code = game.plugin.normal_code(text) if is_serial else numbered_code(game, text)
    return game.catalogue.find(code) if code else None


def card_coded(game: GameContent, text: str) -> CardFacts | None:
    """The card of any printing's code, or of a collector number."""
    card = game.catalogue.find(game.plugin.normal_code(text))
    return card if card and card.origin != "unlisted" else card_numbered(game, text)


def without_markup(text: str) -> str:
    return re.sub(r"[\[\]#]", "", text)


def _other_side(term: Term, stats: set[str]) -> int | str:
    if term.value == "cost" or term.value in stats:
        return term.value
    if re.fullmatch(r"-?[0-9]{1,6}", term.value):
        return int(term.value)
    raise QueryError(f"“{term.key}” takes a number, as in {term.key}<=3, not “{term.value}”.")


def _slugs(game: GameContent, key: str, term: Term) -> set[str]:
    if key == "is":
        return {min(_pick(term, {name: name for name in STATES}))}
    if key == "set":
        # Until the catalogue is imported, a set that we don't know may well be real.
        return _pick(term, game.catalogue.set_names, may_miss=game.catalogue.can_import)
    if key == "type":
        translated = game.catalogue.translated_types.get(term.value, "")
        kinds = game.keep(_types_and_subtypes)
        return _pick(term, kinds, may_miss=bool(translated)) or {translated}
    known = game.factions if key == "faction" else game.rarities
    return _pick(term, {slug: each.name for slug, each in known.items()})


def _types_and_subtypes(game: GameContent) -> dict[str, str]:
    subtypes = {kind: kind for card in game.catalogue.cards for kind in card.subtypes}
    return subtypes | {slug: each.name for slug, each in game.types.items()}


def _pick(term: Term, names: Mapping[str, str], may_miss: bool = False) -> set[str]:
    """The slugs that the value names in full or, failing that, starts."""
    folded = {slug: (fold(slug), fold(name)) for slug, name in names.items()}
    value = term.value
    picked = {slug for slug, forms in folded.items() if value in forms} or {
        slug for slug, forms in folded.items() if any(f" {value}" in f" {form}" for form in forms)
    }
    if not picked and not may_miss:
        known = sorted({forms[0] for forms in folded.values()})
        near = process.extractOne(value, known, score_cutoff=70)
        hint = f"Did you mean “{near[0]}”?" if near else f"Try {listed(known[:12], 'or')}."
        what = "state" if term.key == "is" else _LONG_KEYS[term.key]
        raise QueryError(f"No {what} is called “{value}”. {hint if known else ''}".strip())
    return picked
