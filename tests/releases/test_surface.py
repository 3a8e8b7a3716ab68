"""A program written against a release keeps working."""

from pathlib import Path

import pytest

from tests.releases import surface

SURFACES = sorted(Path(__file__).parent.glob("*/surface.txt"))


@pytest.fixture(params=SURFACES, ids=lambda path: path.parent.name)
def promised(request):
    lines = request.param.read_text().splitlines()
    return lambda kind: {line for line in lines if line.startswith(kind)}


def test_there_is_a_release_to_check():
    assert SURFACES


def test_no_public_name_or_parameter_has_gone(promised):
    faults = [f"{line} {why}" for line in promised("python") if (why := surface.broken(line))]
    assert len(promised("python")) > 5000
    assert not faults, "\n".join(sorted(faults))


def test_no_command_or_flag_has_gone(promised):
    assert "command serve --workers" in promised("command")
    assert promised("command") - set(surface.command_flags()) == set()


def test_no_page_has_gone(promised):
    assert "page /decks/*/" in promised("page")
    assert promised("page") - set(surface.page_routes()) == set()


@pytest.mark.parametrize(
    "line",
    [
        "python decks.nowhere Contents",
        "python decks.contents Nothing",
        "python decks.contents Contents.nothing",
        "python decks.contents count(rows)",
    ],
)
def test_a_lost_name_is_noticed(line):
    assert surface.broken(line)


@pytest.mark.parametrize(
    ("today", "is_kept"),
    [
        (lambda deck, name="": None, True),
        (lambda deck, name="", owner=None: None, True),
        (lambda deck=None, name="", *, owner=None: None, True),
        (lambda deck: None, False),
        (lambda deck, name: None, False),
        (lambda deck, title="": None, False),
        (lambda deck, *, name="": None, False),
        (lambda deck, owner=None, name="": None, False),
        (lambda deck, name="", *, owner: None, False),
    ],
)
def test_parameters_may_only_be_added_last_and_with_a_default(today, is_kept):
    assert surface.accepts(today, ["deck", "name="]) == is_kept
