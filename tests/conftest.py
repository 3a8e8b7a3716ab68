from pathlib import Path

import pytest
from django.db import connection

from cardsite.accounts.models import User
from play.playtests import queue
from rules.library import get_game
from rules.loading import load_bundled_games
from tests.prepared import copy_prepared_database
from tests.serving import POSTGRES, Site
from tests.stand_ins import no_real_host, services  # noqa: F401
from tests.visitors import Visitor, signed_in

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the real card data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def django_db_setup(request, django_db_blocker):
    """Every test that uses the database finds the bundled content in it."""
    if not POSTGRES:
        copy_prepared_database(connection.settings_dict["NAME"])
        return
    request.getfixturevalue("django_db_setup")  # pytest-django's own
    with django_db_blocker.unblock():
        load_bundled_games()


@pytest.fixture(autouse=True)
def _no_flushing(request):
    marker = request.node.get_closest_marker("django_db")
    if "transactional_db" in request.fixturenames or (marker and marker.kwargs.get("transaction")):
        pytest.fail("That would flush the bundled content. Use the `site` fixture instead.")


@pytest.fixture(autouse=True)
def wakings(monkeypatch):
    """A real runner couldn't see a test's transaction, so this counts the calls for one."""
    calls = []
    monkeypatch.setattr(queue, "wake_runner", lambda: calls.append(1))
    return calls


@pytest.fixture
def altered(db):
    return get_game("altered")


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner", password="a long phrase")


@pytest.fixture
def other(db):
    """Another member, who has no business with the owner's things."""
    return User.objects.create_user("other", password="another long phrase")


@pytest.fixture
def as_owner(owner):
    return signed_in(owner)


@pytest.fixture
def as_other(other):
    return signed_in(other)


@pytest.fixture
def stranger(db):
    return Visitor()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real server with two workers, for browsers and for simultaneous requests."""
    folder = tmp_path_factory.mktemp("site")
    if not POSTGRES:
        copy_prepared_database(folder / "cardsite.sqlite3")
    with Site(folder) as running:
        yield running
