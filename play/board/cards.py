"""A card as it lies on the table, and as a name in a list."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.cards import CardFacts
from rules import faces
from rules.languages import Wording, wording_of
from rules.library import GameContent
from rules.one_offs.finding import is_one_off
from rules.services.art import art_url

MOST_EMS = 11  # a name shrinks no further
_TEMPLATE = "play/board/card.html"
_EMS = dict.fromkeys("fijlrtI'.,", 0.42) | dict.fromkeys("mwMW", 1.05)
_INDENT = re.compile(r"\n[\n ]*")
_LINK_TAG = re.compile(r"</?a\b[^>]*>")


class SmallCard(NamedTuple):
    whole: SafeString
    named: SafeString


def widest_word(name: str) -> int:
    """In ems of a broad bold font. The stylesheet shrinks the name until that fits."""
    words = re.split(r"[\s-]", name)
    widest = max(sum(_EMS.get(letter, 0.71) for letter in word) for word in words)
    return min(math.ceil(widest), MOST_EMS)


def small_card(
    game: GameContent, card: CardFacts, current: Mapping[str, int], with_art: bool
) -> SmallCard:
    """`current` has the numbers that have changed in play."""
    said = wording_of(game, card)
    art = art_url(game, card, said.text_language) if with_art else ""
    # A match's own copy of a card may differ from today's, so the code is no key.
    key = ("small card", msgspec.msgpack.encode((card, current)), said, art)
    return game.memo(key, lambda: _draw(game, card, current, said, art))


def _draw(
    game: GameContent, card: CardFacts, current: Mapping[str, int], said: Wording, art: str
) -> SmallCard:
    kind = game.types.get(card.type)
    lines = faces.text_lines(game, f"{said.text}\n{said.footer}")
    context = {
        "code": card.code,
        "said": said,
        "ems": widest_word(said.name),
        "url": game.card_url(card.code) if game.catalogue.find(card.code) else "",
        "kind": " · ".join(dict.fromkeys((said.type_name, *said.subtypes))),
        "tone": faces.tone(game, card),
        "icon": (kind and kind.icon) or game.spec.icon,
        "art": art,
        "is_whole_card": not is_one_off(game, card),
        "costs": faces.costs(game, card),
        "stats": faces.stats(game, card, current),
        # The card is itself a link, so its keywords can't be.
        "text": [mark_safe(_LINK_TAG.sub("", line)) for line in lines],
    }
    drawn = (render_to_string(f"{_TEMPLATE}#{part}", context) for part in SmallCard._fields)
    # Indentation would be half of a board's bytes, to be compressed at every step.
    return SmallCard(*(mark_safe(_INDENT.sub(" ", html)) for html in drawn))
