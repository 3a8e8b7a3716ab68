"""A game's cards in memory, found by code or name without a query."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from sys import intern
from typing import Any

from django.db.models import Q
from msgspec.structs import force_setattr, replace

from cardsite.sheets import heading_key
from cardsite.text import fold
from games import registry
from games.cards import CardFacts
from games.plugin import Plugin
from games.spec import GameSpec
from rules.models import Card, OwnersPart, Printing, owners_part

_FIELDS = (
    *("pk", "key", "code", "name", "faction__slug", "type", "rarity", "cost", "stats", "subtypes"),
    *("text", "footer", "set", "family", "origin", "note", "stand_ins", "wordings"),
    *("original", *Card.BAN_FIELDS),
)
LONGEST_CODE = 120
BANNED_HERE = "banned on this site"


def name_key(name: str) -> str:
    """A name's letters and digits alone, so that punctuation and spacing can't hide a match."""
    return heading_key(name.replace("&", "and"))


class Catalogue:
    def __init__(self, slug: str, spec: GameSpec, plugin: Plugin) -> None:
        self.slug, self.plugin = slug, plugin
        self.by_key: dict[str, CardFacts] = {}
        self.ids: dict[str, int] = {}  # a card's row, by its code
        # The folded names and texts of other languages, by a card's code.
        self.other_names: dict[str, list[str]] = {}
        self.other_texts: dict[str, str] = {}
        # By an English name, its others as they are printed, each with its language.
        self.translated_names: dict[str, dict[str, str]] = {}
        # The slug of a type, or an English subtype, by its folded name in another language.
        self.translated_types: dict[str, str] = {}
        self.banned_families: set[str] = set()
        self.by_owner: dict[str, OwnersPart] = {}  # the cards that the site's owner had a hand in
        self._banned: list[CardFacts] = []
        codes, bans = {}, []
        for row in Card.objects.filter(game=slug).order_by().values(*_FIELDS).iterator(200):
            card = self.by_key[row["key"]] = _facts(row, plugin)
            codes[row["pk"]], self.ids[card.code] = card.code, row["pk"]
            if others := {key: each for key, each in row["wordings"].items() if key != "en"}:
                self._add_languages(card, others)
            if part := owners_part(row["wordings"], row["original"]):
                self.by_owner[card.code] = part
            if card.ban or row["uniques_banned"]:
                bans.append(row)
        self.cards = _in_display_order(list(self.by_key.values()), spec)
        self._by_code = {card.code: card for card in self.cards}
        self.printings: dict[str, list[str]] = defaultdict(list)  # codes, by a card's code
        # For each card's code, its sets and its printing in each.
        self.sets = {card.code: {card.set: card.code} for card in self.cards}
        self.set_names = {card.set: card.set for card in self.cards if card.set}
        printed = Printing.objects.filter(game=slug).values_list("card", "code", "set", "set_name")
        for card_id, code, set_code, set_name in printed.iterator():
            if usual := codes.get(card_id):
                code = usual if code == usual else code
                self._by_code[code] = self._by_code[usual]
                self.printings[usual].append(code)
                self.sets[usual].setdefault(intern(set_code), code)
                if set_code:
                    self.set_names[set_code] = set_name or self.set_names.get(set_code, set_code)
        # Only the publisher's catalogue names the sets.
        is_named = any(code != name for code, name in self.set_names.items())
        self.can_import = plugin.reader is not None and not is_named
        self.set_names |= {c: each.name for c, each in spec.sets.items() if c in self.set_names}
        self._set_bans(bans)

    def _add_languages(self, card: CardFacts, wordings: Mapping[str, Any]) -> None:
        names, texts = self.translated_names.setdefault(card.name, {}), []
        for language, each in sorted(wordings.items()):
            names.setdefault(each["name"], intern(language))
            texts.append(self.plugin.spelt_out(f"{each['text']} {each['footer']}", language))
            if each.get("type"):
                self.translated_types[fold(each["type"])] = card.type
            if len(each.get("subtypes", ())) == len(card.subtypes) == 1:  # their order may differ
                self.translated_types[fold(each["subtypes"][0])] = card.subtypes[0]
        self.other_names[card.code] = [intern(fold(each["name"])) for each in wordings.values()]
        self.other_texts[card.code] = " ".join(texts)

    def read_bans(self) -> None:
        """Brings the bans up to date, at a cost that follows their number and not the cards'."""
        rows = Card.objects.filter(Q(banned=True) | Q(uniques_banned=True) | ~Q(status=""))
        self._set_bans(list(rows.filter(game=self.slug).order_by().values("key", *Card.BAN_FIELDS)))

    def _set_bans(self, rows: Sequence[Mapping[str, Any]]) -> None:
        listed = [(card, row) for row in rows if (card := self.by_key.get(row["key"]))]
        self.banned_families = {card.family for card, row in listed if row["uniques_banned"]}
        bans = {card.code: ban for card, row in listed if (ban := _ban(row))}
        for card in (card for family in self.banned_families for card in self.family(family)):
            if card.rarity and card.rarity == self.plugin.serial_rarity:
                bans[card.code] = BANNED_HERE
        banned = [self._by_code[code] for code in bans]
        # In place, because every index holds these same objects: new ones would mean new indexes.
        for card in (*self._banned, *banned):
            force_setattr(card, "ban", bans.get(card.code, ""))
        self._banned = banned
        self._work_out = lru_cache(maxsize=4096)(self._unknown_code)

    def find(self, code: str) -> CardFacts | None:
        """The card of any printing's code; for a well-formed code of no listed card, a guess."""
        return self._by_code.get(code) or self._work_out(code[:LONGEST_CODE])

    def _unknown_code(self, code: str) -> CardFacts | None:
        card = self.by_key.get(self.plugin.card_key(code))
        if card is None:
            card = self.plugin.infer(code, self.family)
            if card and card.rarity == self.plugin.serial_rarity:
                banned = card.family in self.banned_families
                card = replace(card, ban=BANNED_HERE) if banned else card
        return card

    def family(self, family: str) -> Sequence[CardFacts]:
        return self._families.get(family, ())

    def versions(self, card: CardFacts) -> Sequence[CardFacts]:
        return self.family(card.family) or (card,)

    def named(self, name: str) -> Sequence[CardFacts]:
        """The cards with this name in any language."""
        return self.by_name.get(name_key(name), ())

    def codes_of(self, code: str) -> Sequence[str]:
        """The codes of all printings of this printing's card, the usual one first."""
        card = self.find(code)
        return self.printings.get(card.code, ()) if card else ()

    def sets_of(self, card: CardFacts) -> Collection[str]:
        """The codes of the sets that print this card."""
        return self.sets.get(card.code) or (card.set,)

    @cached_property
    def by_name(self) -> dict[str, list[CardFacts]]:
        english, others = defaultdict(list), defaultdict(list)
        for card in self.cards:
            english[name_key(card.name)].append(card)
            for key in {name_key(name) for name in self.other_names.get(card.code, ())}:
                others[key].append(card)
        # A translation covers only the sets imported in its language, but names a whole family.
        for key, cards in others.items():
            others[key] = list({v.code: v for c in cards for v in self.versions(c)}.values())
        return {**others, **english}

    @cached_property
    def _families(self) -> dict[str, list[CardFacts]]:
        families = defaultdict(list)
        for card in self.cards:
            if card.family:
                families[card.family].append(card)
        return dict(families)


def first_cards(slug: str, most: int = 60) -> list[CardFacts]:
    """A few of a game's cards, without loading its catalogue."""
    rows = Card.objects.filter(game=slug).order_by("pk").values(*_FIELDS)[:most]
    return [_facts(row, registry.plugin(slug)) for row in rows]


def _ban(row: Mapping[str, Any]) -> str:
    if row["banned"]:
        return BANNED_HERE
    status: str = row["status"]
    dated = row["status_date"]
    return f"{status} in the catalogue of {dated:%Y-%m-%d}" if status and dated else status


def _facts(row: dict[str, Any], plugin: Plugin) -> CardFacts:
    """Words that many cards repeat are kept once."""
    return CardFacts(
        code=row["code"],
        name=intern(row["name"]),
        type=intern(row["type"]),
        faction=intern(row["faction__slug"] or ""),
        rarity=intern(row["rarity"]),
        cost=row["cost"],
        stats={intern(key): value for key, value in row["stats"].items()},
        subtypes=tuple(map(intern, row["subtypes"])),
        text=plugin.spelt_out(row["text"]),
        footer=plugin.spelt_out(row["footer"]),
        set=intern(row["set"]),
        family=intern(row["family"]),
        origin=row["origin"],
        note=row["note"],
        stand_ins=tuple(row["stand_ins"]),
        ban=_ban(row),
    )


def _in_display_order(cards: list[CardFacts], spec: GameSpec) -> list[CardFacts]:
    rarities = {each.slug: place for place, each in enumerate(spec.rarities)}
    return sorted(cards, key=lambda c: (fold(c.name), rarities.get(c.rarity, 0), c.code))
