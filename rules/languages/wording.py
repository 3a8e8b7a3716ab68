"""What a card says to this reader. Each part that has no translation stays English."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from msgspec.structs import replace

from cardsite.text import fold
from games.cards import CardFacts
from rules.languages.one_offs import expect_keys, wordings_of
from rules.languages.reader import ENGLISH
from rules.languages.translations import Kind, Printed, Translation, language_of, translation_of
from rules.library import GameContent


class Name(NamedTuple):
    text: str
    language: str


class Wording(NamedTuple):
    """Each `_language` is that of the parts before it."""

    name: str
    name_language: str
    type_name: str
    subtypes: tuple[str, ...]
    kind_language: str
    text: str
    footer: str
    text_language: str


def wording_of(game: GameContent, card: CardFacts) -> Wording:
    kind = game.type_name(card), card.subtypes
    said = Wording(card.name, ENGLISH, *kind, ENGLISH, card.text, card.footer, ENGLISH)
    if translation := translation_of(game):
        language = translation.language
        if printed := _printed(game, translation, card):
            said = said._replace(text=printed.text, footer=printed.footer, text_language=language)
        if name := _name(game, translation, card):
            said = said._replace(name=name, name_language=language)
        if name and (known := translation.kinds.get(Kind(card.type, card.subtypes))):
            said = said._replace(
                type_name=known.type, subtypes=known.subtypes, kind_language=language
            )
    return said


def translated(game: GameContent, card: CardFacts) -> CardFacts:
    """A copy to show. Never give it to an engine or a validator, and never store it."""
    if translation_of(game) is None:
        return card
    said = wording_of(game, card)
    return replace(card, name=said.name, subtypes=said.subtypes, text=said.text, footer=said.footer)


def name_of(game: GameContent, card: CardFacts) -> str:
    translation = translation_of(game)
    return (translation and _name(game, translation, card)) or card.name


def name_html(game: GameContent, card: CardFacts) -> SafeString:
    """`name_of`, marked with its language."""
    if (translation := translation_of(game)) and (name := _name(game, translation, card)):
        return format_html('<span lang="{}">{}</span>', translation.language, name)
    return escape(card.name)


def by_name(game: GameContent, cards: Iterable[CardFacts]) -> list[CardFacts]:
    """In the order of the names shown. Versions of one name keep their order."""
    # Folding each name anew adds 3 ms to a search that finds a thousand cards.
    keys = game.memo(
        ("sort keys", language_of(game)),
        lambda: {card.name: fold(name_of(game, card)) for card in game.catalogue.cards},
    )
    return sorted(cards, key=lambda card: keys.get(card.name) or fold(name_of(game, card)))


def with_names(game: GameContent, sentence: str, cards: Iterable[CardFacts]) -> str:
    """An English sentence, such as a deck's problem, with these cards under their shown names."""
    if translation_of(game) is None:
        return sentence
    names = {c.name: name_of(game, c) for c in cards if c.name and c.name in sentence}
    if not names:
        return sentence
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda found: names[found[0]], sentence)


def found_as(game: GameContent, card: CardFacts, words: Iterable[str]) -> Name | None:
    """Its name in another language, if that has more of a search's words than the name shown."""
    wanted = [*map(fold, words)]

    def matches(name: str) -> int:
        return sum(map(fold(name).__contains__, wanted))

    others = game.catalogue.translated_names.get(card.name)
    if not others or (shown := matches(name_of(game, card))) == len(wanted):
        return None
    names = [Name(card.name, ENGLISH), *(Name(name, language) for name, language in others.items())]
    best = max(names, key=lambda name: matches(name.text))
    return best if matches(best.text) > shown else None


def expect(game: GameContent, cards: Iterable[CardFacts]) -> None:
    """Saves a query for each one-off among cards that `rules.one_offs.finding` didn't just give."""
    expect_keys(game, (game.plugin.card_key(c.code) for c in cards if _is_real_one_off(game, c)))


def _is_real_one_off(game: GameContent, card: CardFacts) -> bool:
    return card.origin == "imported" and card.rarity == game.plugin.serial_rarity != ""


def _name(game: GameContent, translation: Translation, card: CardFacts) -> str | None:
    """All cards of one English name share one translation, so that they still stand together."""
    if name := translation.names.get(card.name):
        return name
    printed = _printed(game, translation, card) if _is_real_one_off(game, card) else None
    return printed.name if printed else None


def _printed(game: GameContent, translation: Translation, card: CardFacts) -> Printed | None:
    """Only of the same English: a match may hold a card as it was before an erratum."""
    key, spelt_out = game.plugin.card_key(card.code), game.plugin.spelt_out
    if _is_real_one_off(game, card):
        printed = _one_off(game, key, translation.language)
    else:
        printed = translation.cards.get(key)
    source = hash((card.name, spelt_out(card.text), spelt_out(card.footer)))
    return printed if printed and printed.source == source else None


def _one_off(game: GameContent, key: str, language: str) -> Printed | None:
    wordings, spelt_out = wordings_of(game, key), game.plugin.spelt_out
    if language not in wordings:
        return None
    said, english = wordings[language], wordings["leading"]
    source = english["name"], spelt_out(english["text"]), spelt_out(english["footer"])
    text, footer = (spelt_out(said[part], language) for part in ("text", "footer"))
    return Printed(said["name"], text, footer, hash(source))
