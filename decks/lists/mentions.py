"""Matches a name or a code to a card. A name matches whole or not at all."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from cardsite.text import fold
from decks.lists import words
from decks.lists.entries import Mention, quoted
from games.cards import CardFacts
from rules.catalogue import name_key
from rules.collector_numbers import looks_like_a_number, numbered_code
from rules.library import GameContent

LONGEST = 300
_TAG = re.compile(r"(.+?)\s*(?:[(\[]([^()\[\]]*)[)\]]|\s(\S+))")
_SERIAL = re.compile(r"(\D+?)[\s_#:-]*([0-9]{1,7})")
_SERIAL_AFTER_TAG = re.compile(r"\) ?(#[0-9]{1,7})$")  # as pages write it: Name (Unique) #12
_PUNCTUATION = " ()[]-–—:;,|\"'"


class Matcher:
    def __init__(self, game: GameContent) -> None:
        self.game, self.catalogue, self.plugin = game, game.catalogue, game.plugin
        self._remembered = lru_cache(maxsize=4096)(self._match)
        rarities = game.spec.rarities
        self.rarities = {fold(r.name)[0]: r.slug for r in reversed(rarities)}
        self.rarities |= {fold(word): r.slug for r in rarities for word in (r.slug, r.name)}
        translated = {w: r.slug for r in rarities for w in words.RARITIES.get(r.slug, "").split()}
        self.rarities = translated | self.rarities
        self.factions = {fold(w): f.slug for f in game.spec.factions for w in (f.slug, f.name)}
        self.sets = {
            fold(w): code for code, n in self.catalogue.set_names.items() for w in (code, n)
        }
        self.version_tags = {self.version_tag(card) for card in self.catalogue.cards} - {""}
        names = [name for kind in game.spec.types for name in (kind.name, kind.plural)]
        names += [*(each.name for each in rarities), *(each.name for each in game.spec.factions)]
        self.headings = {name_key(name) + end for name in names for end in ("", "s")}
        self.headings.update(translated)
        self._numbered_names = [name for name in self.catalogue.by_name if name[:1].isdigit()]

    def starts_a_name(self, digits: str) -> bool:
        return any(name.startswith(digits) for name in self._numbered_names)

    def version_tag(self, card: CardFacts) -> str:
        return self.plugin.version_tag(card.code).lower()

    def exact(self, text: str) -> Mention | None:
        """The text is one card's code, or its name with any tags."""
        if not text or len(text) > LONGEST:
            return None
        return self._remembered(text)

    def _match(self, text: str) -> Mention | None:
        if code := self.code(text):
            return Mention(code)
        tags: tuple[str, ...] = ()
        text = _SERIAL_AFTER_TAG.sub(r" \1)", text)
        while not (versions := self.catalogue.named(text)):
            found = _TAG.fullmatch(text)
            tag = fold(found[2] or found[3] or "") if found else ""
            if not found or not self.is_tag(tag) or len(tags) > 2:
                return None
            text, tags = found[1], (*tags, tag)
        return Mention(versions=versions, tags=tags)

    def card(self, mention: Mention) -> CardFacts:
        """The card, or one of its versions."""
        return (mention.code and self.catalogue.find(mention.code)) or mention.versions[0]

    def code_among_words(self, text: str) -> Mention | None:
        """One code with words before or after it, which are usually the card's name."""
        parts = text.split() if len(text) <= LONGEST else []
        codes = {n: code for n, word in enumerate(parts) if (code := self.code(word))}
        if len(codes) > 1:  # a code may be a plain word, such as BULL in "Bull (BULL)"
            codes = {n: code for n, code in codes.items() if parts[n].strip(_PUNCTUATION) == code}
        for place, code in codes.items():
            rest = " ".join(parts[:place] + parts[place + 1 :]).strip(" -–—:;,|")
            mention = self.code_with_name(code, rest)
            looks_like_a_code = not code.isalpha() and not code.isdigit()
            if not mention.passed_over or (looks_like_a_code and len(codes) == 1):
                return mention
        return None

    def code_with_name(self, code: str, name: str) -> Mention:
        named, card = self.exact(name), self.catalogue.find(code)
        known = [self.catalogue.find(named.code), *named.versions] if named else []
        agrees = not name_key(name) or any(c and card and c.name == card.name for c in known)
        return Mention(code, passed_over="" if agrees else name)

    def code(self, text: str) -> str:
        """The printing with this code or collector number."""
        text = text.strip(_PUNCTUATION)
        code = self.plugin.normal_code(text)
        return code if self.catalogue.find(code) else numbered_code(self.game, text)

    def faction(self, text: str) -> str:
        """The faction with this name, or the only one that starts with these letters, as in AX."""
        key = fold(text)
        starting = {slug for name, slug in self.factions.items() if name.startswith(key)}
        return self.factions.get(key) or (starting.pop() if len(starting) == 1 else "")

    def why_unknown(self, text: str) -> str:
        numbers = [w for w in text[:LONGEST].split() if looks_like_a_number(w.strip(_PUNCTUATION))]
        if numbers and self.catalogue.can_import:
            return (
                f"{quoted(numbers[0].strip(_PUNCTUATION))} looks like a collector number. Those "
                "are known once the site's owner has imported the catalogue."
            )
        return f"no card is called {quoted(text)}."

    def is_tag(self, tag: str) -> bool:
        known = (self.rarities, self.version_tags, self.factions, self.sets)
        return any(tag in each for each in known) or self.serial(tag) is not None

    def serial(self, tag: str) -> int | None:
        """The number in a tag such as `U 1234`."""
        found = _SERIAL.fullmatch(tag)
        is_one_off = found and self.rarities.get(found[1]) == self.plugin.serial_rarity
        return int(found[2]) if found and is_one_off else None

    def near(self, text: str) -> list[str]:
        wanted = name_key(re.sub(r"[(\[].*", "", text[:LONGEST]))
        by_name = self.catalogue.by_name
        close = process.extract(wanted, by_name.keys(), scorer=fuzz.ratio, limit=3, score_cutoff=70)
        keys: Sequence[str] = [key for key, _, _ in close]
        if not keys and len(wanted) > 3:
            keys = [key for key in by_name if wanted in key or (len(key) > 3 and key in wanted)][:3]
        return list(dict.fromkeys(by_name[key][0].name for key in keys))


def matcher(game: GameContent) -> Matcher:
    return game.keep(Matcher)
