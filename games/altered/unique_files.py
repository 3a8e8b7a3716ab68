"""The community's files about Uniques: factions by serial, and Frontier's lists."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from games.altered.codes import FACTIONS, parse_code
from games.catalogue import Extra, Fetch, SeasonList, SerialRanges, decode_json
from games.data import DataError

_RANGES_URL = (
    "https://raw.githubusercontent.com/Altered-Re-Union/altered-draft/HEAD/"
    "src/lib/data/factionRanges/"
)
_FORMATS_URL = "https://altered-reunion-formats-prod.s3.fr-par.scw.cloud/"
_MANIFEST = "manifest.json"
_SETS_WITH_RANGES = ("COREKS", "CORE", "ALIZE", "BISE", "CYCLONE", "DUSTER", "EOLE")
_FAMILY = re.compile(r"[A-Z]{2}_[0-9]{1,3}")
_SEASON = re.compile(r"frontier[._ -]?s([0-9]{1,4})", re.IGNORECASE)
_Serial = Annotated[int, Meta(ge=0, lt=10**7)]


class _Listed(Struct):
    path: str = ""


class _Frontier(Struct):
    included_refs: Annotated[list[str], Meta(min_length=1)]
    id: str = ""


def read(name: str, data: Any) -> SerialRanges | SeasonList | None:
    if not isinstance(data, dict) or not data:
        return None
    try:
        if "included_refs" in data:
            return _frontier(name, msgspec.convert(data, _Frontier))
        if any(map(_FAMILY.fullmatch, data)):
            shape = dict[str, dict[str, list[tuple[_Serial, _Serial]]]]
            return _ranges(name, msgspec.convert(data, shape))
    except msgspec.ValidationError as error:
        raise DataError(f"{name}: {error}") from error
    return None


def _frontier(name: str, listed: _Frontier) -> SeasonList:
    if "frontier" not in f"{name} {listed.id}".lower():
        raise DataError(
            f"{name} lists Uniques, but doesn't say that it is Frontier's. "
            "If it is, name it after its season, as in frontier.s04.json."
        )
    for text in listed.included_refs:
        if not (code := parse_code(text)) or code.serial is None:
            raise DataError(f"{name}: {text[:100]!r} is not the code of a Unique.")
    # The file's name comes first: season 2 calls itself "next_frontier".
    found = _SEASON.search(PurePosixPath(name).name) or _SEASON.search(listed.id)
    season = f"Season {int(found[1])}" if found else "an unnamed season"
    return SeasonList("frontier", season, listed.included_refs)


def _ranges(name: str, given: dict[str, dict[str, list[tuple[int, int]]]]) -> SerialRanges:
    """Only the file's name says which set it is of."""
    words = re.findall(r"[A-Za-z0-9]+", PurePosixPath(name).name)
    known = [word.upper() for word in words if word.upper() in _SETS_WITH_RANGES]
    set_code = (known or words or [""])[0]
    if not re.fullmatch(r"[A-Z][A-Z0-9]{1,19}", set_code):
        raise DataError(f"{name} holds faction ranges. Name it after its set, as in CORE.json.")
    families = {}
    for family, factions in given.items():
        code = parse_code(f"ALT_{set_code}_B_{family}_C")
        if code is None or not factions.keys() <= FACTIONS.keys():
            raise DataError(f"{name}: {family[:100]!r} names a faction that we don't know.")
        families[code.family] = {FACTIONS[key]: ranges for key, ranges in factions.items()}
    return SerialRanges(set_code, families)


def extras(mirror: str = "") -> list[Extra]:
    ranges = f"{mirror}factionRanges/" if mirror else _RANGES_URL
    formats = f"{mirror}formats/" if mirror else _FORMATS_URL
    return [
        Extra("the Uniques' faction ranges", ranges, _range_paths),
        Extra("the Frontier list", formats, _frontier_path),
    ]


def _range_paths(fetch: Fetch, catalogue: list[str]) -> Iterator[tuple[str, bool]]:
    """Most of the other sets are promos, but a new one may have Uniques."""
    sets = [PurePosixPath(path).parent.name for path in catalogue]
    for code in dict.fromkeys([*_SETS_WITH_RANGES, *sets]):
        yield f"{code}.json", code in _SETS_WITH_RANGES


def _frontier_path(fetch: Fetch, catalogue: list[str]) -> Iterator[tuple[str, bool]]:
    """The manifest has no dates, so the highest season is taken to be the current one."""
    if (manifest := fetch(_MANIFEST)) is None:
        raise DataError(f"There is no {_MANIFEST}.")
    data = decode_json(_MANIFEST, manifest.decode(errors="replace"))
    try:
        paths = [each.path for each in msgspec.convert(data, list[_Listed])]
    except msgspec.ValidationError as error:
        raise DataError(f"{_MANIFEST}: {error}") from error
    pattern = re.compile(rf"{_SEASON.pattern}\.json")
    seasons = {int(found[1]): path for path in paths if (found := pattern.fullmatch(path))}
    if not seasons:
        raise DataError(f"{_MANIFEST} lists no season.")
    yield seasons[max(seasons)], True
