import hashlib
import json
import pickle
import random
import shutil
import stat
import threading
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from cardsite.backups import archive
from cardsite.backups.archive import BackupError
from cardsite.backups.restoring import restore
from cardsite.backups.tables import Table
from decks.models import Deck
from tests.serving import POSTGRES, ROOT, Site
from tests.things import PASSWORD, advance, call, look_at, make_things, submit

pytestmark = pytest.mark.slow

# Through the ORM, so that it shares no code with a backup.
DUMP = """
import pickle, sys
from django.apps import apps
plain = lambda row: {k: bytes(v) if isinstance(v, memoryview) else v for k, v in row.items()}
tables = {
    m._meta.label: {row[m._meta.pk.attname]: plain(row) for row in m._base_manager.values()}
    for m in apps.get_models(include_auto_created=True)
}
print(pickle.dumps(tables).hex())
"""
LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, editor):
    loud = models.functions.Concat("name", models.Value("!"))
    apps.get_model("decks", "Deck").objects.update(name=loud)

class Migration(migrations.Migration):
    dependencies = [("decks", "{last}")]
    operations = [
        migrations.AddField("deck", "sleeve", models.TextField(null=True)),
        migrations.RunPython(shout),
    ]
"""


def run(site, *arguments):
    done = site.command(*arguments)
    assert done.returncode == 0, done.stderr
    return done


def rows(site):
    """All but the two columns that a restore renews."""
    tables = pickle.loads(bytes.fromhex(run(site, "shell", "-v0", "-c", DUMP).stdout))
    for label, column in (("rules.Game", "revision"), ("sessions.Session", "session_data")):
        for row in tables[label].values():
            del row[column]
    return tables


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A running site with a guest, a member and a program, and a backup of it."""
    with Site(tmp_path_factory.mktemp("saved"), 1) as site:
        guest, member, program, signed_out = (
            site.client(),
            site.client(),
            site.guest(),
            site.client(),
        )
        submit(guest, "/account/", name="A guest's first write")
        submit(
            signed_out,
            "/account/sign-up/",
            username="al",
            password1="old phrase",
            password2="old phrase",
        )
        submit(member, "/account/sign-in/", username="al", password="old phrase")
        new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
        submit(member, "/account/password/", old_password="old phrase", **new)
        people = [(each, make_things(each, 3)) for each in (guest, member)]
        people.append((program, make_things(program, 70)))
        file = site.folder / "backup.zip"
        run(site, "backup", file)
        yield SimpleNamespace(
            site=site,
            file=file,
            rows=rows(site),
            people=[(each, things, look_at(each, things)) for each, things in people],
            signed_out=signed_out,
        )
        for client in (guest, member, program, signed_out):
            client.close()


def on(site, client):
    moved = site.client()
    moved.cookies, moved.headers = client.cookies, client.headers
    return moved


def rewritten(file, target, part=None, edit=None, checksum=True, **manifest_changes):
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(target, "w") as copy:
        files = {name: source.read(name) for name in source.namelist()}
        manifest = json.loads(files["manifest.json"]) | manifest_changes
        if part:
            files[f"{part}.jsonl"] = edited = edit(files[f"{part}.jsonl"])
            if checksum:
                manifest["parts"][part]["sha256"] = hashlib.sha256(edited).hexdigest()
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            copy.writestr(name, content)
    return target


def test_a_backup_is_private_and_lacks_the_secret_key(saved):
    assert stat.S_IMODE(saved.file.stat().st_mode) == 0o600
    key = (saved.site.folder / "secret_key").read_bytes()
    with zipfile.ZipFile(saved.file) as backup:
        assert not any(key in backup.read(name) for name in backup.namelist())


def test_everything_comes_back_on_a_new_site_with_another_key(saved, tmp_path):
    """With PostgreSQL, the data goes from it to SQLite and back."""
    for label in ("decks.Snapshot", "play.StoredChunk", "campaigns.Record", "companions.Receipt"):
        assert saved.rows[label]
    site = Site(tmp_path / "sqlite", 1, DATABASE_URL="")
    run(site, "restore", saved.file)
    assert rows(site) == saved.rows
    if POSTGRES:
        run(site, "backup", tmp_path / "again.zip")
        site = Site(tmp_path / "postgres", 1)
        run(site, "restore", tmp_path / "again.zip")
        assert rows(site) == saved.rows

    with site:
        for client, things, seen in saved.people:
            with on(site, client) as moved:
                assert look_at(moved, things) == seen
                advance(moved, seen["match"], 2)
        with on(site, saved.signed_out) as moved:
            assert moved.get("/api/v1/account/").status_code == 401
            assert submit(moved, "/account/sign-in/", username="al", password=PASSWORD).is_redirect
        with site.guest() as newcomer:
            make_things(newcomer)  # takes the next number of each sequence


def test_users_data_is_replaced_only_when_asked_and_is_kept_aside(saved):
    site, (client, things, seen) = saved.site, saved.people[0]
    later = call(client, "POST", "decks/altered-axiom/copy/")["id"]
    run(
        site, "shell", "-c", "Card.objects.filter(pk=Card.objects.first().pk).update(name='Quokka')"
    )
    run(site, "backup", site.folder / "quokka.zip")  # with the revision that the worker knows
    assert call(client, "GET", "games/altered/cards/?q=quokka")["count"] == 0

    refusal = site.command("restore", saved.file)
    assert (refusal.returncode, "--replace" in refusal.stderr) == (1, True)
    call(client, "GET", f"decks/{later}/")

    run(site, "restore", site.folder / "quokka.zip", "--replace")
    assert call(client, "GET", "games/altered/cards/?q=quokka")["count"] == 1
    kept = run(site, "restore", saved.file, "--replace").stderr.split()[-1].rstrip(".")
    assert client.get(f"/api/v1/decks/{later}/").status_code == 404
    assert look_at(client, things) == seen
    with zipfile.ZipFile(kept) as before:
        assert later.encode() in before.read("decks_deck.jsonl")


def test_a_backup_during_writes_is_of_one_moment(saved, tmp_path):
    done = threading.Event()

    def write(client, deck):
        version = 1
        while not done.is_set():
            version = call(client, "PATCH", f"decks/{deck}/", {"notes": str(version)})["version"]
        return version

    with saved.site.guest() as client, ThreadPoolExecutor(1) as pool:
        deck = call(client, "POST", "decks/altered-axiom/copy/")["id"]
        writing = pool.submit(write, client, deck)
        try:
            run(saved.site, "backup", tmp_path / "busy.zip")
        finally:
            done.set()
    with archive.reading(tmp_path / "busy.zip") as backup:
        decks, edits = (
            [
                dict(zip(backup.manifest.parts[name].columns, row, strict=True))
                for row in backup.rows(name, list)
            ]
            for name in ("decks_deck", "decks_change")
        )
    [version] = [row["version"] for row in decks if row["id"] == deck]
    assert 1 < version < writing.result()
    assert sum(row["deck_id"] == deck for row in edits) == version - 1


def test_rows_that_fail_half_way_change_nothing(saved, tmp_path):
    before = rows(saved.site)
    orphans = rewritten(saved.file, tmp_path / "orphans.zip", "accounts_user", lambda _: b"")
    failure = saved.site.command("restore", orphans, "--replace")
    assert (failure.returncode, "nothing was changed" in failure.stderr) == (1, True)
    after = rows(saved.site)
    for tables in (before, after):
        del tables["accounts.RateWindow"]  # the server notes its daily pruning there
    assert after == before


def test_a_damaged_file_is_refused_before_the_database_is_touched(saved, tmp_path):
    """This test may not use the database, so reaching it would fail."""
    whole, dice, file = saved.file.read_bytes(), random.Random(1), tmp_path / "damaged.zip"
    damaged = [b"", b"not a zip", whole[:-1], whole[: len(whole) // 2]]
    with zipfile.ZipFile(saved.file) as backup:
        for part in (each for each in backup.infolist() if each.compress_size > 100):
            place = part.header_offset + 100 + dice.randrange(part.compress_size - 100)
            damaged.append(whole[:place] + bytes([whole[place] ^ 255]) + whole[place + 1 :])
    edited = rewritten(saved.file, file, "decks_deck", bytes.upper, checksum=False)
    for content in (edited.read_bytes(), *damaged):
        file.write_bytes(content)
        with pytest.raises(BackupError, match="is damaged"):
            restore(file, replace=True)
    with pytest.raises(BackupError, match="No such file"):
        restore(tmp_path / "absent.zip")
    with pytest.raises(BackupError, match="newer Cardsite"):
        restore(rewritten(saved.file, file, format_version=2))


def test_a_later_release_migrates_a_backup_and_an_earlier_one_refuses_it(saved, tmp_path):
    migrations = shutil.copytree(ROOT / "decks/migrations", tmp_path / "later_migrations")
    last = max(path.stem for path in migrations.glob("0*.py"))
    (migrations / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))
    (tmp_path / "later_settings.py").write_text(
        "from cardsite.settings import *\nMIGRATION_MODULES = {'decks': 'later_migrations'}"
    )
    later = Site(
        tmp_path / "site", DJANGO_SETTINGS_MODULE="later_settings", PYTHONPATH=str(tmp_path)
    )
    run(later, "restore", saved.file)
    decks = {
        key: row | {"name": row["name"] + "!"} for key, row in saved.rows["decks.Deck"].items()
    }
    assert rows(later) == saved.rows | {"decks.Deck": decks}
    assert not list(later.folder.glob("restoring-*"))

    run(later, "backup", tmp_path / "later.zip")
    for refusal in (
        saved.site.command("restore", tmp_path / "later.zip"),
        later.twin().command("prune"),
    ):
        assert refusal.returncode == 1
        assert "from a newer Cardsite: it has the migration decks.9999_later" in refusal.stderr


def test_a_failed_backup_leaves_the_last_one_and_none_replaces_another_file(saved, tmp_path):
    def full_disk():
        yield ["a row"]
        raise OSError(28, "No space left on device")

    file = shutil.copy(saved.file, tmp_path / "last.zip")
    with pytest.raises(BackupError, match="No space"), archive.writing(file) as writer:
        writer.add("part", ["column"], full_disk())
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == saved.file.read_bytes()

    file.write_text("My notes")
    with pytest.raises(BackupError, match="is not a backup"), archive.writing(file):
        pass
    assert file.read_text() == "My notes"


def test_rows_stream_in_and_out_without_piling_up_in_memory(owner):
    table = Table(Deck)
    deck = dict(zip(table.columns, next(table.read()), strict=True)) | {"owner_id": owner.pk}
    thirty_megabytes = (
        tuple((deck | {"id": str(n), "notes": f"{n:10000}"}).values()) for n in range(3000)
    )
    tracemalloc.start()
    try:
        table.write(thirty_megabytes)
        count = sum(1 for _ in table.read())
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert count == Deck.objects.count() > 3000
    assert peak < 10_000_000
