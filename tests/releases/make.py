"""Keeps what users could store with this release: `python -m tests.releases.make VERSION`."""

import gzip
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.serving import Site
from tests.things import advance, call, look_at, make_things

# The parts of each thing that are the user's data, and so must never change.
KEPT = {
    "deck": ("name", "format", "cards", "notes", "tags", "sharing", "credit"),
    "collection": ("results",),
    "match": ("version", "step"),
    "campaign": ("name", "version", "progress"),
    "table": ("code", "status", "version"),
}


def kept_parts(client, things):
    seen = look_at(client, things)
    return {name: {key: seen[name][key] for key in KEPT[name.split()[0]]} for name in things}


def keep(site, folder):
    with site.guest() as client:
        things = make_things(client)
        for game in call(client, "GET", "games/")["results"]:
            match = call(client, "POST", "matches/", {"game": game["slug"], "seed": 1})
            things[f"match {game['slug']}"] = f"matches/{advance(client, match, 70)['id']}/"
        shards = call(client, "GET", "decks/?shelf=ready&game=shards")["results"][0]
        forms = {"text": "txt", "names": "txt", "code": "txt", "csv": "csv", "json": "json"}
        downloads = {
            **{
                f"deck-{f}.{end}": f"/api/v1/{things['deck']}export/?as={f}"
                for f, end in forms.items()
            },
            "shards-code.txt": f"/api/v1/decks/{shards['id']}/export/?as=code",
            "collection.csv": "/api/v1/games/altered/collection/export/",
            "campaign.json": f"/api/v1/{things['campaign']}export/",
            "my-data.zip": "/api/v1/account/download/",
            "openapi.json": "/api/v1/schema/",
        }
        for name, path in downloads.items():
            (folder / name).write_bytes(client.get(path).raise_for_status().content)
        token = client.headers["Authorization"].split()[1]
        expected = {"token": token, "things": things, "parts": kept_parts(client, things)}
        expected["shards deck"] = shards["cards"]
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    site.command("backup", folder / "backup.zip", check=True)
    with closing(sqlite3.connect(site.folder / "cardsite.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(site.folder / "copy")])
    (folder / "cardsite.sqlite3.gz").write_bytes(gzip.compress((site.folder / "copy").read_bytes()))


if __name__ == "__main__":
    target = Path(__file__).resolve().parent / sys.argv[1]
    target.mkdir()
    with TemporaryDirectory() as scratch, Site(scratch, 1, DATABASE_URL="") as running:
        keep(running, target)
    with (target / "surface.txt").open("w") as names:
        subprocess.run([sys.executable, "-m", "tests.releases.surface"], stdout=names, check=True)
