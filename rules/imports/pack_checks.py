"""What a pack's files must agree on, with each other and with the site."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.urls import URLResolver, get_resolver

from cardsite import limits
from cardsite.sheets import heading_key
from cardsite.text import listed
from games import registry
from games.campaigns import parse_campaigns
from games.cards import ReadyDeck
from games.formats import Copies, Fixed, Where
from games.rulebook import Rulebook
from games.spec import COLOURS, GameSpec
from rules.imports.card_sheets import AFTER_STATS, BEFORE_STATS
from rules.loading import GameSource, cited_rules
from rules.models import Rule, Term
from rules.reference.figures import figure_html

Faults = Iterator[str]
_SLUG = re.compile(r"[a-z0-9][a-z0-9-]{0,49}")
_SLUG_RULE = "should be up to 50 small letters, digits and hyphens"
_MOST_CHOICES = 70


def spec_faults(slug: str, spec: GameSpec) -> Faults:
    other = 'Choose another, with a line such as slug = "my-game"'
    if not _SLUG.fullmatch(slug):
        yield f"game.toml: the slug {slug[:60]!r} {_SLUG_RULE}. {other}."
    elif slug in registry.slugs():
        yield f"game.toml: the slug {slug!r} belongs to a bundled game. {other}."
    elif slug in site_paths():
        yield f"game.toml: the site itself uses /{slug}/. {other}."
    for key in ("phases", "types"):
        if not getattr(spec, key):
            yield f"game.toml: give at least one [[{key}]] table."
    for key in ("factions", "types", "rarities"):
        for repeated in _repeated(each.slug for each in getattr(spec, key)):
            yield f"game.toml, {key}: the slug {repeated} is given twice."
    if sum(kind.leader for kind in spec.types) > 1:
        yield "game.toml, types: only one type may be the leader."
    keys = (*BEFORE_STATS, *AFTER_STATS, *(stat.key for stat in spec.stats))
    for repeated in _repeated(map(heading_key, keys)):
        yield f"game.toml, stats: the key {repeated} is already a column of cards.csv."
    yield from _looks("game.toml", spec)


def rulebook_size_faults(text: str) -> Faults:
    lines = text.splitlines()
    for number, line in enumerate(lines, 1):
        if len(line) > limits.PACK_TEXT_LENGTH:
            most = limits.PACK_TEXT_LENGTH
            yield f"rulebook.md, line {number}: it is longer than {most:,} characters."
    if sum(line.startswith("### ") for line in lines) > limits.PACK_RULES:
        yield f"rulebook.md has more than {limits.PACK_RULES:,} rules."
    glossary = re.split(r"(?mi)^## +glossary\s*?$", text, maxsplit=1)[1:]
    if glossary and len(re.findall(r"(?m)^[-*] ", glossary[0])) > limits.PACK_RULES:
        yield f"rulebook.md has more than {limits.PACK_RULES:,} glossary terms."


def rulebook_faults(book: Rulebook, text: str) -> Faults:
    stored: list[tuple[Any, str, str]] = [(Term, "name", term.name) for term in book.terms]
    for rule in book.rules.values():
        stored.append((Rule, "slug", rule.id))
        stored += ((Rule, key, getattr(rule, key)) for key in ("title", "chapter", "source"))
    for model, key, value in stored:
        field = model._meta.get_field(key)
        if len(value) > field.max_length:
            line = text.count("\n", 0, text.find(value)) + 1
            problem = f"the {field.verbose_name} is longer than {field.max_length} characters"
            yield f"rulebook.md, line {line}: {problem}."
    for name, svg in book.figures.items():
        if "<svg" not in figure_html(svg, ""):
            yield f"{name} is not well-formed SVG, or it declares entities."


def reference_faults(source: GameSource) -> Faults:
    """Formats, decks and campaigns may name only what the pack has."""
    cards, spec = source.cards, source.spec
    codes = dict.fromkeys(card.code for card in cards)
    known: dict[str, Collection[str]] = {
        "type": [each.slug for each in spec.types],
        "rarity": [each.slug for each in spec.rarities],
        "faction": [each.slug for each in spec.factions],
        "subtype": dict.fromkeys(each for card in cards for each in card.subtypes),
        "set": dict.fromkeys(card.set for card in cards if card.set),
        "name": dict.fromkeys(card.name for card in cards),
    }
    for place, rule_id in cited_rules(source):
        if rule_id and rule_id not in source.rulebook.rules:
            yield f"{place} cites {rule_id[:100]}, which the rulebook lacks."
    if not source.formats:
        yield "formats.toml: give at least one format, such as [standard]."
    for slug, each in source.formats.items():
        for constraint in each.constraints:
            place = f"formats.toml, [{slug}], the constraint {constraint.problem_code}"
            where: Where | None = constraint.where
            while where:
                for key, values in known.items():
                    yield from _unknown(place, key, getattr(where, key), values)
                where = where.unless
            if isinstance(constraint, Fixed):
                yield from _unknown(place, "card code", constraint.cards, codes)
            if isinstance(constraint, Copies) and constraint.at_most_stat:
                stats = [stat.key for stat in spec.stats]
                yield from _unknown(place, "stat", [constraint.at_most_stat], stats)
    for repeated in _repeated(deck.slug for deck in source.ready_decks):
        yield f"decks.toml: the slug {repeated} is given twice."
    for deck in source.ready_decks:
        yield from _deck_faults(deck, source.formats, codes)
    for slug, campaign in parse_campaigns(source.campaigns, source.slug).items():
        name = f"campaigns/{slug}.toml"
        yield from _looks(name, campaign)
        for place, key, value in _entries(msgspec.to_builtins(campaign)):
            if key in ("starting_deck", "add", "remove") and isinstance(value, dict):
                yield from _unknown(f"{name}, {place}", "card code", value, codes)
            elif key == "play" and value:
                yield f"{name}, {place}: a pack has no engine to play matches. Remove this key."


def _deck_faults(deck: ReadyDeck, formats: Collection[str], codes: Collection[str]) -> Faults:
    place = f"decks.toml, the deck {deck.slug[:60]!r}"
    if not _SLUG.fullmatch(deck.slug):
        yield f"{place}: its slug {_SLUG_RULE}."
    if not 0 < len(deck.name.strip()) <= len(deck.name) <= limits.NAME_LENGTH:
        yield f"{place}: its name should have 1 to {limits.NAME_LENGTH} characters."
    if len(deck.cards) > limits.DECK_CARDS:
        yield f"{place}: it holds more than {limits.DECK_CARDS:,} different cards."
    yield from _unknown(place, "format", [deck.format], formats)
    yield from _unknown(place, "card code", deck.cards, codes)
    for code, quantity in deck.cards.items():
        if not 1 <= quantity <= limits.QUANTITY:
            yield f"{place}: the quantity of {code} should be from 1 to {limits.QUANTITY}."


def _looks(name: str, record: object) -> Faults:
    for place, key, value in _entries(msgspec.to_builtins(record)):
        if key in ("colour", "icon") and isinstance(value, str) and place != f"synonyms.{key}":
            choices = COLOURS if key == "colour" else icons()
            if value or key == "colour":
                yield from _unknown(f"{name}, {place}", key, [value], choices)


def _entries(value: object, place: str = "") -> Iterator[tuple[str, str, Any]]:
    """Every key in nested data, with its place and its value."""
    if isinstance(value, dict):
        for key, inner in value.items():
            path = f"{place}.{key}".lstrip(".")
            yield path, key, inner
            yield from _entries(inner, path)
    elif isinstance(value, list | tuple):
        for index, inner in enumerate(value):
            yield from _entries(inner, f"{place}[{index}]")


def _unknown(place: str, what: str, values: Iterable[str], known: Collection[str]) -> Faults:
    for value in values:
        if value not in known:
            few = 0 < len(known) <= _MOST_CHOICES
            choices = f" Choose from {listed(list(known), 'or')}." if few else ""
            yield f"{place}: there is no {what} {value[:60]!r}.{choices}"


def _repeated(values: Iterable[str]) -> list[str]:
    return [value for value, times in Counter(values).items() if times > 1]


@cache
def icons() -> tuple[str, ...]:
    sprite = Path(settings.PACKAGE_DIR, "static/cardsite/icons.svg").read_text(encoding="utf-8")
    return tuple(re.findall(r' id="([^"]+)"', sprite))


@cache
def site_paths() -> frozenset[str]:
    """The first segment of every address that is not a game's."""

    def segments(resolver: URLResolver) -> Iterator[str]:
        for each in resolver.url_patterns:
            if route := str(each.pattern):
                yield route.partition("/")[0]
            elif isinstance(each, URLResolver):
                yield from segments(each)

    return frozenset({*segments(get_resolver()), str(settings.STATIC_URL).strip("/")})
