"""Draws cards in HTML. The results are remembered for each revision of a game."""

import re
from collections.abc import Mapping

from django.template.loader import render_to_string
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from cardsite.templatetags.ui import icon
from cardsite.text import fold
from games.cards import CardFacts
from rules.library import GameContent
from rules.models import Term

_MARKUP = re.compile(
    r"\{(\w{1,3})\}(\d{0,3}(?:\s?[:;,.)])?)"  # a symbol, and what must stay on its line
    r"|\[\[([^\[\]]+)\]\]|\[([^\[\]]+)\]|#([^#]+)#|(\([^()]{25,}\))"
)


def tone(game: GameContent, card: CardFacts) -> str:
    faction = game.factions.get(card.faction)
    return faction.colour if faction else "slate" if game.factions else game.spec.colour


def face(game: GameContent, card: CardFacts) -> SafeString:
    """The whole card, with its text. A match's own copy of a card may differ from today's."""
    look = (card.code, card.name, card.text, card.footer, card.cost, card.ban, *card.stats.values())
    return game.memo(("face", look), lambda: _draw(game, card))


def _draw(game: GameContent, card: CardFacts) -> SafeString:
    kind = game.types.get(card.type)
    subtypes = [each for each in card.subtypes if each != game.type_name(card)]
    context = {
        "card": card,
        "url": game.card_url(card.code),
        "tone": tone(game, card),
        "costs": costs(game, card),
        "stats": stats(game, card),
        "icon": (kind and kind.icon) or game.spec.icon,
        "kind": " · ".join(filter(None, (game.type_name(card), ", ".join(subtypes)))),
        "faction": game.faction_name(card),
        "rarity": rarity(game, card),
        "text": card_text(game, card.text),
        "footer": card_text(game, card.footer),
    }
    return render_to_string("rules/card_face.html", context)


def rarity(game: GameContent, card: CardFacts) -> SafeString:
    """A gem and a word. The gem's colour follows the rarity's place in the game's list."""
    if card.rarity not in game.rarities:
        return SafeString()
    place = min(list(game.rarities).index(card.rarity), 3)
    return format_html('<span class="rarity r{}">{}</span>', place, game.rarities[card.rarity].name)


def costs(game: GameContent, card: CardFacts) -> SafeString:
    named = [("cost", game.spec.cost_name, card.cost)]
    named += [(s.key, s.name, card.stats.get(s.key)) for s in game.spec.stats if s.is_cost]
    return format_html_join(
        "",
        '<b class="cost" title="{0}"><span class="visually-hidden">{0} </span>{1}</b>',
        ((name, _number(card, key, value)) for key, name, value in named if value is not None),
    )


def stats(
    game: GameContent, card: CardFacts, current: Mapping[str, int] | None = None
) -> SafeString:
    """The numbers on a card's face. Those in `current` have changed in play, and stand out."""
    values = {**card.stats, **(current or {})}
    return format_html_join(
        "",
        '<span class="stat{}" data-icon="{}" title="{}">{}<span{}>{} </span><b>{}</b></span>',
        (
            (
                " changed" if values[stat.key] != card.stats.get(stat.key) else "",
                stat.icon,
                stat.name,
                icon(stat.icon) if stat.icon else "",
                mark_safe(' class="visually-hidden"') if stat.icon else "",
                stat.name,
                _number(card, stat.key, values[stat.key]),
            )
            for stat in game.spec.stats
            if stat.key in values and stat.on_face and not stat.is_cost
        ),
    )


def _number(card: CardFacts, key: str, value: int) -> str:
    if key in card.stand_ins:
        return format_html('{}<sup title="A stand-in value of ours">*</sup>', value)
    return str(value)


def card_text(game: GameContent, text: str) -> SafeString:
    lines = (line for line in text.splitlines() if line.strip())
    return format_html_join("", "<p>{}</p>", ((inline_text(game, line),) for line in lines))


def inline_text(game: GameContent, text: str) -> SafeString:
    """Card markup as symbols and keywords. Everything else stays text."""
    parts, place = [], 0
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


def keyword_term(game: GameContent, keyword: str) -> Term | None:
    """The glossary's entry for a keyword, whatever number follows it: `Tough 2`."""
    word = fold(keyword)
    return game.terms_by_form.get(word) or game.terms_by_form.get(re.sub(r" [\dx/]+$", "", word))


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
