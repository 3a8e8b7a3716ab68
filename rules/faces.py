"""Draws cards: their faces, and the symbols and keywords in their text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
from django.template.loader import render_to_string
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from cardsite.templatetags.ui import icon
from games.cards import CardFacts
from rules.languages import ENGLISH, Name, Wording, language_of, wording_of
from rules.languages.keywords import keyword_term as keyword_term
from rules.library import GameContent
from rules.models import Term
from rules.one_offs.finding import is_one_off
from rules.serials import is_stand_in
from rules.services.art import art_url

_TEMPLATE = "components/card_face.html"
_MARKUP = re.compile(
    r"\{(\w{1,3})\}(\d{0,3}(?:\s?[:;,.)])?)"  # a symbol, and what must stay on its line
    r"|\[\[([^\[\]]+)\]\]|\[([^\[\]]+)\]|#([^#]+)#|(\([^()]{25,}\))"
)


@dataclass(frozen=True)
class Number:
    """A cost or a stat, as the face shows it."""

    name: str
    value: int
    icon: str = ""
    is_stand_in: bool = False
    is_changed: bool = False


@dataclass(frozen=True)
class _Art:
    url: str
    layout: str  # "pictured": of the whole card. "illustrated": with no numbers or text.


def tone(game: GameContent, card: CardFacts) -> str:
    faction = game.factions.get(card.faction)
    return faction.colour if faction else "slate" if game.factions else game.spec.colour


def face(
    game: GameContent, card: CardFacts, art: bool = True, found_as: Name | None = None
) -> SafeString:
    """The whole card, in the reader's language. With `art`, its picture too, if the site shows any.

    `found_as` is a name in another language, by which a search found it.
    """
    said = None if language_of(game) == ENGLISH else wording_of(game, card)
    picture = _art(game, card, said.text_language if said else ENGLISH) if art else None
    # Drawing each face anew adds 12 ms to a card search page.
    # A match's or a player's own copy of a card may differ from today's, so the code is no key.
    key = ("face", msgspec.msgpack.encode(card), picture, said, found_as)
    return game.memo(key, lambda: _draw(game, card, wording_of(game, card), picture, found_as))


def _art(game: GameContent, card: CardFacts, language: str) -> _Art | None:
    if not (url := art_url(game, card, language)):
        return None
    # A picture of the English card must not hide the reader's own language.
    is_english = language != ENGLISH and url == art_url(game, card)
    return _Art(url, "illustrated" if is_english or is_one_off(game, card) else "pictured")


def is_covered(game: GameContent, card: CardFacts) -> bool:
    """Whether a picture of the whole card lies over its drawn text."""
    art = _art(game, card, wording_of(game, card).text_language)
    return art is not None and art.layout == "pictured"


def _draw(
    game: GameContent, card: CardFacts, said: Wording, art: _Art | None, found_as: Name | None
) -> SafeString:
    kind = game.types.get(card.type)
    subtypes = [each for each in said.subtypes if each != said.type_name]
    serial = game.plugin.serial_number(card.code)
    context = {
        "card": card,
        "said": said,
        "found_as": found_as,
        "url": game.card_url(card.code),
        "art": art,
        "tone": tone(game, card),
        "costs": cost_numbers(game, card),
        "stats": stat_numbers(game, card),
        "icon": (kind and kind.icon) or game.spec.icon,
        "kind": " · ".join(filter(None, (said.type_name, ", ".join(subtypes)))),
        "faction": "Faction unknown" if card.other_factions else game.faction_name(card),
        "rarity": _gem(game, card),
        "serial": None if is_stand_in(serial) else serial,
        "text": text_lines(game, said.text),
        "footer": text_lines(game, said.footer),
    }
    return render_to_string(_TEMPLATE, context)


def _part(name: str, value: object) -> SafeString:
    return SafeString(render_to_string(f"{_TEMPLATE}#{name}", {name: value}).strip())


def rarity(game: GameContent, card: CardFacts) -> SafeString:
    """A gem and a word."""
    return _part("rarity", _gem(game, card))


def costs(game: GameContent, card: CardFacts) -> SafeString:
    return _part("costs", cost_numbers(game, card))


def stats(
    game: GameContent, card: CardFacts, current: Mapping[str, int] | None = None
) -> SafeString:
    return _part("stats", stat_numbers(game, card, current))


def _gem(game: GameContent, card: CardFacts) -> dict[str, object]:
    """The gem's colour follows the rarity's place in the game's list."""
    if card.rarity not in game.rarities:
        return {}
    return {"name": game.rarity_name(card), "place": min([*game.rarities].index(card.rarity), 3)}


def cost_numbers(game: GameContent, card: CardFacts) -> list[Number]:
    named = [("cost", game.spec.cost_name, card.cost)]
    named += [(s.key, s.name, card.stats.get(s.key)) for s in game.spec.stats if s.is_cost]
    return [
        Number(name, value, is_stand_in=key in card.stand_ins)
        for key, name, value in named
        if value is not None
    ]


def stat_numbers(
    game: GameContent, card: CardFacts, current: Mapping[str, int] | None = None
) -> list[Number]:
    """The numbers on a card's face. Those in `current` have changed in play, and stand out."""
    values = {**card.stats, **(current or {})}
    return [
        Number(
            stat.name,
            values[stat.key],
            stat.icon,
            is_stand_in=stat.key in card.stand_ins,
            is_changed=values[stat.key] != card.stats.get(stat.key),
        )
        for stat in game.spec.stats
        if stat.key in values and stat.on_face and not stat.is_cost
    ]


def text_lines(game: GameContent, text: str) -> list[SafeString]:
    return [inline_text(game, line) for line in text.splitlines() if line.strip()]


def card_text(game: GameContent, text: str) -> SafeString:
    return format_html_join("", "<p>{}</p>", zip(text_lines(game, text)))


def inline_text(game: GameContent, text: str) -> SafeString:
    """Card markup as symbols and keywords. Everything else stays text."""
    parts, place, text = [], 0, game.plugin.spelt_out(text)
    for found in _MARKUP.finditer(text):
        parts.append(escape(text[place : found.start()]))
        place = found.end()
        symbol, ending, status, keyword, changed, reminder = found.groups()
        if ending:
            drawn = _symbol(game, symbol.upper())
            parts.append(format_html('<span class="unbroken">{}{}</span>', drawn, ending))
        elif symbol:
            parts.append(_symbol(game, symbol.upper()))
        elif changed:
            parts.append(format_html('<span class="changed">{}</span>', inline_text(game, changed)))
        elif reminder:
            parts.append(format_html("<i>({})</i>", inline_text(game, reminder[1:-1])))
        else:
            parts.append(_keyword(game, status or keyword))
    return mark_safe("".join(parts) + escape(text[place:]))


def term_link(game: GameContent, term: Term, text: str) -> SafeString:
    """Leads to the term's rule. A script shows the definition in place instead."""
    return format_html(
        '<a class="term" href="{}" data-term="{}" data-definition="{}">{}</a>',
        game.rule_url(term.rule.slug),
        term.name,
        term.definition,
        text,
    )


def _keyword(game: GameContent, word: str) -> SafeString:
    term = keyword_term(game, word)
    return format_html("<b>{}</b>", term_link(game, term, word) if term else word)


def _symbol(game: GameContent, letter: str) -> SafeString:
    symbol = game.spec.symbols.get(letter)
    if symbol is None:
        return format_html('<b class="symbol">{}</b>', letter)
    return format_html(
        '<b class="symbol" role="img" title="{0}" aria-label="{0}">{1}</b>',
        symbol.name,
        icon(symbol.icon) if symbol.icon else letter,
    )
