"""Reads the card catalogue in the shape of the publisher's API."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from games.altered import unique_files
from games.altered.codes import BOOSTER, FACTIONS, RARITIES, Code, parse_code
from games.cards import CardFacts
from games.catalogue import (
    Extra,
    Fetch,
    PrintingFacts,
    Ruling,
    SeasonList,
    SerialRanges,
    decode_json,
    records,
)
from games.data import DataError

_USUAL_URL = "https://raw.githubusercontent.com/PolluxTroy0/Altered-TCG-Card-Database/main/"
_SET_LIST = "META/card_sets_en.json"
_UNLISTED_SETS = ("EOLETOP",)  # they have files, but the list of sets leaves them out
# Oldest first. A set that isn't here is newer than all of them.
_RELEASES = ("COREKS", "CORE", "ALIZE", "BISE", "CYCLONE", "MUSUBI", "DUSTEROP", "DUSTER")
_SECOND_EDITIONS = ("COREKS", "MUSUBI", "DUSTEROP")  # they never give a card its usual code
_VARIANTS = {BOOSTER: "", "A": "Alternate art", "P": "Promo"}
_TYPES = {
    "PERMANENT": "landmark",
    "LANDMARK_PERMANENT": "landmark",
    "EXPEDITION_PERMANENT": "gear",
    "TOKEN_MANA": "mana",
    "FOILER": "token",
}
_TERRAINS = {"forest": "FOREST_POWER", "mountain": "MOUNTAIN_POWER", "water": "OCEAN_POWER"}
_HERO_LIMITS = {"reserve_limit": "RESERVE", "landmark_limit": "PERMANENT"}
_WITHOUT_COST = ("hero", "token", "mana")


_Label = Annotated[str, Meta(max_length=100)]


class _Named(Struct):
    reference: Annotated[str, Meta(pattern=r"^[\w &'.-]+\Z", max_length=50)]
    name: _Label | None = None
    id: str | None = None


class _ListedSet(Struct):
    reference: str = ""


class _Card(Struct, rename="camel"):
    reference: str
    name: Annotated[str, Meta(max_length=200)]
    card_type: _Named
    main_faction: _Named | None = None
    card_set: _Named | None = None
    card_sub_types: list[_Named] | None = None
    card_rulings: list[Ruling] | None = None
    # PHP writes an empty mapping as [].
    elements: dict[str, str | int | None] | tuple[()] | None = None
    collector_number: _Label | None = None
    image_path: str | None = None
    is_banned: bool | None = None
    is_suspended: bool | None = None


class Reader:
    url = _USUAL_URL
    credit = "Cards and text by Equinox, collected by PolluxTroy0/Altered-TCG-Card-Database."
    languages: tuple[str, ...] = ("en", "fr", "de", "es", "it")
    list_key = "hydra:member"

    def read(self, name: str, text: str) -> list[PrintingFacts]:
        printings = []
        for place, item in enumerate(records(name, decode_json(name, text), self.list_key), 1):
            try:
                printings.append(self.record(name, item))
            except ValueError as error:
                raise DataError(f"{name}, card {place}: {error}") from error
        return [each for each in printings if each]

    def record(self, name: str, item: Any) -> PrintingFacts | None:
        # The catalogue's folders also hold lists of sets and factions.
        is_other = isinstance(item, dict) and item.get("@type", "Card") != "Card"
        if is_other and not str(item.get("reference")).startswith("ALT_"):
            return None
        try:
            card = msgspec.convert(item, _Card)
        except msgspec.ValidationError as error:
            raise ValueError(error) from error
        if not (code := parse_code(card.reference)):
            if "FOILER" in card.reference + card.card_type.reference:  # packaging, and no card
                return None
            raise ValueError(f"{card.reference[:100]!r} is not a card code")
        printing = _printing(card, code, self._language(name, card))
        if b"\\u0000" in msgspec.json.encode(printing):
            raise ValueError(f"{code} holds a NUL character, which can't be stored")
        return printing

    def document(self, name: str, data: Any) -> SerialRanges | SeasonList | None:
        return unique_files.read(name, data)

    def extras(self, url: str) -> list[Extra]:
        return unique_files.extras(mirror="" if url == _USUAL_URL else url)

    def paths(self, fetch: Fetch, languages: list[str]) -> Iterator[str]:
        listing = fetch(_SET_LIST)
        if listing is None:
            raise DataError(f"The catalogue has no list of sets at {_SET_LIST}.")
        try:
            data = decode_json(_SET_LIST, listing.decode(errors="replace"))
            sets = msgspec.convert(records(_SET_LIST, data, self.list_key), list[_ListedSet])
        except msgspec.ValidationError as error:
            raise DataError(f"{_SET_LIST}: {error}") from error
        for code in dict.fromkeys([*(each.reference for each in sets), *_UNLISTED_SETS]):
            if re.fullmatch(r"\w{1,50}", code):
                for language in languages:
                    yield f"SETS/{code}/{code}_{language.upper()}.json"

    def _language(self, name: str, card: _Card) -> str:
        """The card's own marks come first, since files get renamed."""
        pictured = re.search(r"/([a-z]{2})_[A-Z]{2}/", card.image_path or "")
        clues = (
            (card.collector_number or "").rpartition("-")[2],
            pictured[1] if pictured else "",
            name.removesuffix(".gz").rpartition(".")[0].rpartition("_")[2],
        )
        return next((clue.lower() for clue in clues if clue.lower() in self.languages), "en")


def _type(card: _Card) -> str:
    reference = card.card_type.reference
    return _TYPES.get(reference, "token" if reference.startswith("TOKEN") else _slug(reference))


def _slug(reference: str) -> str:
    return re.sub(r"[^a-z0-9_]", "-", reference.lower())[:50]


def _printing(card: _Card, code: Code, language: str) -> PrintingFacts:
    if not card.name.strip():
        raise ValueError(f"{code} has no name")
    elements = {key: str(v) for key, v in dict(card.elements or ()).items() if v is not None}
    kind = _type(card)
    keys = {} if kind in _WITHOUT_COST else {"cost": "MAIN_COST", "reserve": "RECALL_COST"}
    keys |= {"hero": _HERO_LIMITS, "character": _TERRAINS, "token": _TERRAINS}.get(kind, {})
    # Other tokens are listed with both costs at 0, though they print neither.
    costs = [elements.get(key, "").strip("# ") for key in ("MAIN_COST", "RECALL_COST")]
    if kind == "token" and costs != ["0", "0"]:
        keys["reserve"] = "RECALL_COST"
    stats = {
        stat: _number(value, f"{code}'s {key}")
        for stat, key in keys.items()
        if (value := elements.get(key, "").strip("# "))
    }
    faction = card.main_faction.reference if card.main_faction else code.faction
    facts = CardFacts(
        code=str(code),
        name=" ".join(card.name.split()),
        type=kind,
        faction=FACTIONS.get(faction, _slug(faction)),
        rarity=RARITIES[code.rarity],
        cost=stats.pop("cost", None),
        stats=stats,
        subtypes=tuple(each.name or each.reference.title() for each in card.card_sub_types or ()),
        text=_abilities(elements.get("MAIN_EFFECT", "")),
        footer=_abilities(elements.get("ECHO_EFFECT", "")),
        set=code.set,
        family=code.family,
        origin="imported",
    )
    release = _RELEASES.index(code.set) if code.set in _RELEASES else _late_release(card)
    is_booster = code.product == BOOSTER
    is_usual = is_booster and code.set not in _SECOND_EDITIONS
    return PrintingFacts(
        card=facts,
        language=language,
        set_name=" ".join(((card.card_set and card.card_set.name) or code.set).split()),
        variant=_VARIANTS[code.product],
        number=card.collector_number or "",
        precedence=release + 10**7 * is_booster,
        preference=release + 10**7 * (2 - is_booster - is_usual),
        status="banned" if card.is_banned else "suspended" if card.is_suspended else "",
        rulings=tuple(
            Ruling(each.question.strip(), each.answer.strip()) for each in card.card_rulings or ()
        ),
        # A Spanish Hero's type is listed as "Héroe de", for its faction to follow.
        type_name=" ".join((card.card_type.name or "").split()).removesuffix(" de"),
    )


def _late_release(card: _Card) -> int:
    """A set's id is a ULID, which starts with the time at which it was made."""
    start = ((card.card_set and card.card_set.id) or "")[:4]
    return len(_RELEASES) + (int(start, 36) if start.isascii() and start.isalnum() else 0)


def _number(value: str, what: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", value):
        raise ValueError(f"{what} is {value!r}, which is not a number")
    return int(value)


def _abilities(text: str) -> str:
    """One ability a line. A #changed# run that spans two abilities is marked in each."""
    lines, inside = [], False
    for part in re.split(r" {2,}|\n", text.replace("[]", "")):
        line = "#" * inside + " ".join(part.split())
        inside = line.count("#") % 2 == 1
        lines.append(line + "#" * inside)
    return "\n".join(line for line in lines if line.strip("#"))
