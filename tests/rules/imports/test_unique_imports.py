import gzip
import io
import json
import tracemalloc

import pytest
from django.core.management import call_command

from games.data import DataError
from rules.imports import cards, reading, streaming
from rules.imports.files import files_at
from rules.library import get_game
from rules.models import Card
from rules.one_offs.finding import find_card
from rules.one_offs.models import OneOff
from rules.one_offs.pools import season
from tests.rules.imports.helpers import as_bytes, bring, printing

pytestmark = pytest.mark.django_db
UNIQUE = "ALT_CORE_B_AX_04_U_7"
RANGES = {"AX_04": {"AX": [[1, 5]], "BR": [[6, 9]]}}


def uniques(number, **more):
    return [printing(f"ALT_CORE_B_AX_04_U_{n}", **more) for n in range(1, number + 1)]


def known(code):
    return find_card(get_game("altered"), code)


def frontier(*codes):
    return {"id": "next_frontier", "version": 1, "included_refs": codes}


@pytest.fixture
def _streamed(monkeypatch):
    monkeypatch.setattr(streaming, "WHOLE_BYTES", 100)


def test_uniques_stay_out_of_the_catalogue_and_change_no_revision():
    before = Card.objects.count(), get_game("altered").revision
    files = {"u.json.gz": gzip.compress(as_bytes(uniques(7, faction="BR")))}
    assert bring("altered", files) == ["Imported 7 Uniques (7 new, 0 changed)."]
    assert (known(UNIQUE).faction, known(UNIQUE).cost) == ("bravos", 2)
    assert (Card.objects.count(), get_game("altered").revision) == before
    assert bring("altered", files) == ["Imported 7 Uniques (0 new, 0 changed)."]


@pytest.mark.usefixtures("_streamed")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("wrap", [list, lambda cards: {"hydra:member": cards}])
def test_a_long_file_is_read_as_a_short_one_is(wrap, encoding):
    text = json.dumps(wrap([*uniques(7, name="Héron"), {"name": "?"}]), ensure_ascii=False)
    skipped, summary = bring("altered", {"u.json": text.encode(encoding)})
    assert skipped.startswith("Skipped u.json, card 8: ")
    assert (summary, known(UNIQUE).name) == ("Imported 7 Uniques (7 new, 0 changed).", "Héron")


@pytest.mark.usefixtures("_streamed")
@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("u.json", as_bytes(uniques(600))[:-9], "u.json is not valid JSON after card 599"),
        ("u.json.gz", gzip.compress(as_bytes(uniques(600)))[:-9], "u.json.gz can't be read"),
        ("u.json.gz", as_bytes(uniques(1)), "Not a gzipped file"),
        ("u.json", as_bytes(uniques(1, text="x" * 5_000_000)), "card 1: it is larger than 4 MB"),
    ],
    ids=range(4),
)
def test_a_broken_file_stores_no_unique(name, data, message):
    with pytest.raises(DataError, match=message):
        bring("altered", {"a.json": uniques(1), name: data})
    assert not OneOff.objects.exists()


@pytest.mark.slow
def test_memory_does_not_grow_with_the_number_of_uniques(tmp_path, monkeypatch):
    def peak(number):
        (tmp_path / "u.json").write_text(json.dumps(uniques(number, text="Draw. " * 100)))
        tracemalloc.start()
        cards.import_cards(game, files_at(tmp_path, cards.CARD_FILES))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    monkeypatch.setattr(streaming, "WHOLE_BYTES", 100)
    game = get_game("altered")
    assert 1.5 * peak(1500) > peak(6000)


def test_the_command_shows_progress(tmp_path, monkeypatch):
    for module in (cards, reading):
        monkeypatch.setattr(module, "PROGRESS_EVERY", 500)
    (tmp_path / "u.json.gz").write_bytes(gzip.compress(as_bytes(uniques(600))))
    out, said = io.StringIO(), io.StringIO()
    call_command("import_cards", "altered", tmp_path, stdout=out, stderr=said)
    assert said.getvalue() == "Read 500 Uniques.\nStored 500 of 600 Uniques.\n"
    assert out.getvalue() == "Imported 600 Uniques (600 new, 0 changed).\n"


@pytest.mark.parametrize("name", ["factions/CORE.json", "core (1).json", "ranges-CORE.json"])
def test_ranges_are_of_the_set_that_their_file_names(name):
    assert bring("altered", {name: RANGES}) == ["Imported the faction ranges of CORE."]
    assert (known(UNIQUE).faction, known(UNIQUE).other_factions) == ("bravos", ())


def test_the_latest_frontier_season_counts():
    lists = {"frontier.s10.json": frontier(UNIQUE), "frontier.s02.json": frontier(UNIQUE + "1")}
    assert bring("altered", lists) == ["Imported the Frontier list of Season 10 (1 Unique)."]
    assert season(get_game("altered"), "frontier") == "Season 10"
    assert (known(UNIQUE).pools, known(UNIQUE + "1").pools) == (("frontier",), ())


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("ranges.json", RANGES, "Name it after its set"),
        ("CORE.json", {"AX_04": {"ZZ": [[1, 5]]}}, "names a faction that we don't know"),
        ("CORE.json", {"AX_04": {"AX": [[1]]}}, "CORE.json: Expected `array` of length 2"),
        ("frontier.json", frontier(), "length >= 1"),
        ("frontier.json", frontier("ALT_CORE_B_AX_04_C"), "is not the code of a Unique"),
        ("cube.json", {"included_refs": [UNIQUE]}, "doesn't say that it is Frontier's"),
    ],
)
def test_a_bad_list_is_refused(name, data, message):
    with pytest.raises(DataError, match=message):
        bring("altered", {name: data})


def test_a_tables_row_for_a_unique_keeps_what_it_leaves_blank_and_says_whose_it_is():
    bring("altered", {"u.json": uniques(7)})
    bring("altered", {"my.csv": f"code,name,type,cost,text\n{UNIQUE},Brass Heron,Character,5,"})
    assert (known(UNIQUE).cost, known(UNIQUE).text) == (5, "Draw a card.")
    assert "site's owner" in known(UNIQUE).note
    assert not Card.objects.filter(code=UNIQUE).exists()


@pytest.mark.slow
def test_the_real_uniques_ranges_and_frontier_list(shared):
    data, out = shared / "data/altered", io.StringIO()
    paths = data / "uniques", data / "community/frontier.s02.json"
    call_command("import_cards", "altered", *paths, stdout=out)
    for part in ("DUSTER and EOLE", "Frontier list of Season 2", "34,588 Uniques (34,588 new"):
        assert part in out.getvalue()
    assert known("ALT_BISE_B_AX_54_U_10659").faction == "ordis"
