"""A game's rulebook, turn, glossary and cards as one HTML file that needs no other."""

import gzip
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from cardsite.static_files import static_url
from games.cards import CardFacts
from rules import faces
from rules.cards.conditions import without_markup
from rules.languages import by_name, language_of, translated
from rules.languages.keywords import terms_in_other_languages
from rules.library import GameContent
from rules.prose import rules_html
from rules.reference.outline import Outline

_STYLES = (
    *("cardsite/site.css", "rules/cards.css", "rules/rules.css"),
    *("rules/reference.css", "rules/offline/book.css"),
)
_SCRIPTS = ("cardsite/theme.js", "rules/terms.js", "rules/offline/book.js")
_ICONS = "cardsite/icons.svg"


def book(game: GameContent) -> bytes:
    """In the reader's card language. Altered's takes seconds to draw, so it is kept, packed."""
    key = ("offline book", language_of(game))
    return gzip.decompress(game.memo(key, lambda: gzip.compress(_draw(game).encode())))


def edition(game: GameContent) -> str:
    """A kept book is out of date when this differs."""
    return f"{game.revision}-{language_of(game)}"


@cache
def content_policy() -> str:
    """Allows the book's own style and script, and no request at all."""
    style, script = (_digest(_joined(names)) for names in (_STYLES, _SCRIPTS))
    return (
        f"default-src 'none'; style-src '{style}'; script-src '{script}'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


def _draw(game: GameContent) -> str:
    outline = game.keep(Outline)
    bodies = dict(rules_html(game, outline.rules))
    cards = by_name(game, game.catalogue.cards)
    other_words = terms_in_other_languages(game).items()
    context = {
        "game": game,
        "chapters": [(c, [(rule, bodies[rule]) for rule in c.rules]) for c in outline.chapters],
        "terms": [(term, [w for w, its in other_words if its == term]) for term in game.terms],
        "cards": [_card(game, card) for card in cards],
        "icons": SafeString(_joined((_ICONS,)).replace('<symbol id="', '<symbol id="icon-')),
        "style": _joined(_STYLES),
        "script": _joined(_SCRIPTS),
    }
    return _with_inner_links(game, render_to_string("rules/offline/book.html", context))


def _card(game: GameContent, card: CardFacts) -> dict[str, object]:
    kind = (game.type_name(card), game.faction_name(card), game.rarity_name(card), *card.subtypes)
    shown = translated(game, card)
    face = _with_inner_links(game, faces.face(game, card, art=False))
    return {
        "code": card.code,
        "names": [card.name, *game.catalogue.other_names.get(card.code, ())],
        "text": " ".join((*kind, without_markup(f"{shown.text} {shown.footer}"))),
        "face": " ".join(face.split()),
    }


def _with_inner_links(game: GameContent, html: str) -> str:
    """Links to rules, cards and icons stay inside the file. Others would lead nowhere."""
    html = html.replace(f'href="{static_url(_ICONS)}#', 'href="#icon-')
    html = re.sub(rf' href="{game.url}rules/([^/"]+)/[^"]*"', r' href="#\1"', html)
    html = re.sub(rf' href="{game.url}cards/([^/"]+)/"', r' href="#cards=\1"', html)
    return re.sub(r' href="/[^"]*"', "", html)


@cache
def _joined(names: tuple[str, ...]) -> SafeString:
    paths = (Path(str(finders.find(name))) for name in names)
    return SafeString("\n".join(path.read_text(encoding="utf-8") for path in paths))


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
