"""What users stored with a release opens in this one, and its API is all still here."""

import gzip
import json
import zipfile
from copy import deepcopy
from pathlib import Path

import pytest

from decks.lists.reading import read_list
from rules.library import get_game
from tests.releases.make import kept_parts
from tests.serving import Site
from tests.things import advance, call

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text())


def holds(now, then):
    """A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check_everything_is_there(site, expected):
    with site, site.client(expected["token"]) as client:
        for name, parts in kept_parts(client, expected["things"]).items():
            assert holds(parts, expected["parts"][name]), name
        match = call(client, "GET", expected["things"]["match altered"])
        assert advance(client, match, 5)["version"] == match["version"] + 5


def lines(reading):
    cards = reading.require_whole().cards
    return sorted(
        ({"code": c, "quantity": n} for c, n in cards.items()), key=lambda line: line["code"]
    )


def test_there_is_a_release_to_check():
    assert RELEASES


@pytest.mark.slow
def test_its_database_opens(release, expected, tmp_path):
    database = gzip.decompress((release / "cardsite.sqlite3.gz").read_bytes())
    (tmp_path / "cardsite.sqlite3").write_bytes(database)
    check_everything_is_there(Site(tmp_path, 1, DATABASE_URL=""), expected)


@pytest.mark.slow
def test_its_backup_restores(release, expected, tmp_path):
    site = Site(tmp_path, 1)
    site.command("restore", release / "backup.zip", check=True)
    check_everything_is_there(site, expected)


def test_its_lists_and_codes_are_read(release, expected, altered):
    files = dict.fromkeys(release.glob("deck-*"), (altered, expected["parts"]["deck"]["cards"]))
    files[release / "collection.csv"] = (altered, expected["parts"]["collection"]["results"])
    files[release / "shards-code.txt"] = (get_game("shards"), expected["shards deck"])
    assert len(files) >= 7
    for path, (game, cards) in files.items():
        assert lines(read_list(game, path.read_bytes())) == sorted(
            cards, key=lambda line: line["code"]
        )


def test_its_campaign_export_and_data_download_are_imported(release, expected, as_owner):
    with zipfile.ZipFile(release / "my-data.zip") as download:
        [deck] = [
            download.read(name) for name in download.namelist() if Path(name).parent.name == "decks"
        ]
    imported = call(as_owner, "POST", "decks/", {"game": "altered", "decklist": deck.decode()})
    assert imported["cards"] == expected["parts"]["deck"]["cards"]
    campaign = call(
        as_owner, "POST", "campaigns/import/", json.loads((release / "campaign.json").read_bytes())
    )
    assert holds(campaign["progress"], expected["parts"]["campaign"]["progress"])


def promises(schema):
    """Each route, parameter, field and allowed value, as a path of names."""

    def within(shape, trail, seen):
        if (name := shape.get("$ref")) and name not in seen:
            yield from within(
                schema["components"]["schemas"][name.split("/")[-1]], trail, {*seen, name}
            )
        for field, inner in shape.get("properties", {}).items():
            yield (*trail, field)
            yield from within(inner, (*trail, field), seen)
        for value in shape.get("enum", ()):
            yield (*trail, f"={value}")
        alternatives = [each for key in ("allOf", "oneOf", "anyOf") for each in shape.get(key, ())]
        for inner in (*alternatives, *filter(None, [shape.get("items")])):
            yield from within(inner, trail, seen)

    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield path, method
            for parameter in operation.get("parameters", ()):
                yield path, method, f"?{parameter['name']}"
                yield from within(parameter["schema"], (path, method, parameter["name"]), set())
            for part, body in {
                "request": operation.get("requestBody", {}),
                **operation["responses"],
            }.items():
                for content in body.get("content", {}).values():
                    yield from within(content["schema"], (path, method, part), set())


def test_no_route_or_field_of_its_api_has_gone(release, stranger):
    then = json.loads((release / "openapi.json").read_bytes())
    now = stranger.get("/api/v1/schema/").json()
    assert set(promises(then)) - set(promises(now)) == set()

    poorer = deepcopy(now)
    del poorer["components"]["schemas"]["Problem"]["properties"]["rule"]
    gone = set(promises(then)) - set(promises(poorer))
    assert ("/api/v1/games/{game}/validate/", "post", "200", "problems", "rule") in gone
