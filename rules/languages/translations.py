"""A game's cards in one language. A worker reads them when it first meets a reader of it."""

from collections.abc import Callable
from functools import partial
from sys import intern
from typing import Any, NamedTuple

from django.db.models import Count, Q

from rules.languages.reader import ENGLISH, LANGUAGES, current
from rules.library import GameContent
from rules.models import Card


class Printed(NamedTuple):
    name: str
    text: str
    footer: str
    source: int  # the hash of the English name, text and footer that this translates


class Kind(NamedTuple):
    type: str
    subtypes: tuple[str, ...]


class Translation:
    def __init__(self, language: str, game: GameContent) -> None:
        self.language = language
        self.cards: dict[str, Printed] = {}  # by a card's key
        # By the English, so that these also serve one-offs, and versions that aren't translated.
        self.names: dict[str, str] = {}
        self.kinds: dict[Kind, Kind] = {}
        fields = ("key", "name", "text", "footer", "type", "subtypes", "original")
        rows = Card.objects.filter(game=game.slug, wordings__has_key=language).order_by("key")
        for row in rows.values(*fields, f"wordings__{language}").iterator(200):
            # What the owner has changed, the publisher has not translated.
            english = (row["original"] or {}).get("facts", row)
            self._add(game, row["key"], english, row[f"wordings__{language}"])

    def _add(
        self, game: GameContent, key: str, english: dict[str, Any], wording: dict[str, Any]
    ) -> None:
        spelt_out, name = game.plugin.spelt_out, intern(wording["name"])
        source = (english["name"], *(spelt_out(english.get(p, "")) for p in ("text", "footer")))
        text, footer = (spelt_out(wording[part], self.language) for part in ("text", "footer"))
        self.cards[key] = Printed(name, text, footer, hash(source))
        self.names.setdefault(intern(english["name"]), name)
        if wording.get("type"):
            kind = Kind(english["type"], tuple(english.get("subtypes", ())))
            self.kinds.setdefault(kind, Kind(wording["type"], tuple(wording["subtypes"])))


_READERS: dict[str, Callable[[GameContent], Translation]] = {
    language: partial(Translation, language) for language in LANGUAGES
}


def languages_of(game: GameContent) -> tuple[str, ...]:
    """English, and each other language in which a catalogue of this game was imported."""
    return game.keep(_imported_languages)


def _imported_languages(game: GameContent) -> tuple[str, ...]:
    if game.plugin.reader is None:
        return (ENGLISH,)
    # The card service, whose rank is 0, sends a stray card in every language.
    counts = {
        language: Count("pk", filter=Q(**{f"wordings__{language}__rank__0__gt": 0}))
        for language in LANGUAGES
        if language != ENGLISH
    }
    counted = Card.objects.filter(game=game.slug).aggregate(**counts)
    return ENGLISH, *(language for language in counts if counted[language])


def language_of(game: GameContent) -> str:
    """The language of this game's cards for this reader. Key by it whatever holds their words."""
    if reader := current.get():
        offered = languages_of(game)
        for language in reader.wishes:
            if language in offered:
                return language
    return ENGLISH


def translation_of(game: GameContent) -> Translation | None:
    """None for a reader of English."""
    language = language_of(game)
    return None if language == ENGLISH else game.keep(_READERS[language])
