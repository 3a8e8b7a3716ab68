import re
import runpy
from pathlib import Path

import pytest

from cardsite import environment
from tests.serving import ROOT, Site, free_port

PUBLIC = {
    "CARDSITE_HTTPS": "1",
    "CARDSITE_ALLOWED_HOSTS": "cards.example.org",
    "CARDSITE_PROXIES": "1",
}


@pytest.mark.slow
def test_the_guides_settings_pass_djangos_deployment_check(tmp_path):
    check = Site(tmp_path, **PUBLIC).command("check", "--deploy", "--fail-level", "WARNING")
    assert check.stdout == "System check identified no issues (0 silenced).\n", check.stderr


@pytest.mark.slow
def test_behind_a_proxy_all_but_the_health_check_needs_https(site):
    proxied = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}
    trusted = {"CARDSITE_TRUSTED_ORIGINS": "https://www.example.org/"}
    with site.twin(**PUBLIC, **trusted) as public, public.client() as client:
        assert client.get("/healthz").json() == {"status": "ok"}
        plain = client.get("/decks/", headers={"Host": "cards.example.org"})
        assert plain.headers["Location"] == "https://cards.example.org/decks/"
        assert client.get("/", headers=proxied | {"Host": "other.example.org"}).status_code == 400

        page = client.get("/account/", headers=proxied)
        assert page.headers["Strict-Transport-Security"].startswith("max-age=31536000")
        token = page.cookies["csrftoken"]
        proxied |= {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        for name, status in (("other", 403), ("www", 302), ("cards", 302)):
            origin = {"Origin": f"https://{name}.example.org"}
            answer = client.post("/account/", data={"name": "Bot"}, headers=proxied | origin)
            assert answer.status_code == status
        cookies = {each.name.split("_")[-1]: each.secure for each in answer.cookies.jar}
        assert cookies == {"csrf": True, "csrftoken": True, "session": True}


def test_the_guide_lists_every_setting():
    source = "".join(path.read_text() for path in (ROOT / "cardsite").rglob("*.py"))
    table = re.findall(r"^\| `(CARDSITE_\w+)`", (ROOT / "docs/deployment.md").read_text(), re.M)
    assert set(table) == set(re.findall(r"CARDSITE_\w+", source))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "localhost/cards"),
        ("DATABASE_URL", "mysql://al:secret@localhost/cards"),
        ("DATABASE_URL", "postgres://al:secret#1@localhost/cards"),
        ("DATABASE_URL", "postgres://localhost"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("CARDSITE_EMAIL_URL", "localhost"),
        ("CARDSITE_EMAIL_URL", "imap://al:secret@localhost:143"),
        ("CARDSITE_EMAIL_URL", "smtp://al:secret@localhost:port"),
        ("CARDSITE_PROXIES", "yes"),
        ("CARDSITE_TRUSTED_ORIGINS", "cards.example.org"),
        ("CARDSITE_TIME_ZONE", "Mars/Olympus"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=name) as refusal:
        runpy.run_path(ROOT / "cardsite/settings.py")
    assert "secret" not in str(refusal.value)


def test_the_email_url_is_decoded(monkeypatch):
    monkeypatch.setenv("CARDSITE_EMAIL_URL", "smtps://al%40example.org:a%2Fb@localhost")
    assert environment.email() == ("smtps", "localhost", 465, "al@example.org", "a/b")


def test_postgresql_without_its_driver_says_what_to_install(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://localhost/cards")
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="`postgres` extra"):
        environment.database(Path())


def test_an_unreachable_database_is_said_so(tmp_path):
    pytest.importorskip("psycopg_pool")
    site = Site(tmp_path, DATABASE_URL=f"postgres://al:secret@127.0.0.1:{free_port()}/cards")
    failure = site.command("serve", "--port", site.port)
    assert failure.returncode == 1
    assert failure.stderr.startswith("Can't reach the PostgreSQL database 'cards'.")
    assert "secret" not in failure.stderr


def test_a_file_that_is_no_database_is_said_so_and_left_alone(tmp_path):
    file = tmp_path / "cardsite.sqlite3"
    file.write_text(notes := "My notes. " * 100)
    failure = Site(tmp_path, DATABASE_URL="").command("backup", tmp_path / "backup.zip")
    assert failure.stderr.endswith(f"Can't use the database {file}: file is not a database\n")
    assert file.read_text() == notes
