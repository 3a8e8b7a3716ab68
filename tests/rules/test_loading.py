import io
import shutil
from dataclasses import replace

import pytest
from django.core.management import call_command

from games import registry
from games.data import DataError
from games.rulebook import parse_rulebook
from rules import loading
from rules.library import get_game
from rules.models import Card, Game
from tests.rules.imports.helpers import bring, printing, stored

pytestmark = pytest.mark.django_db


def test_unchanged_content_is_not_loaded_again(django_assert_num_queries):
    with django_assert_num_queries(1):
        assert loading.load_bundled_games() == []


def test_only_the_game_whose_files_changed_is_loaded_again(tmp_path, monkeypatch):
    real = registry.folder
    shutil.copytree(real("shifters"), tmp_path / "shifters")
    monkeypatch.setattr(registry, "folder", lambda s: tmp_path / s if s == "shifters" else real(s))
    assert loading.load_bundled_games() == []
    with (tmp_path / "shifters/game.toml").open("a") as file:
        file.write("# changed\n")
    assert loading.load_bundled_games() == [registry.spec("shifters").name]
    assert loading.load_bundled_games() == []


def test_loading_again_keeps_the_cards_and_the_sites_bans():
    Card.objects.filter(game="shards", code="BLASTER").update(banned=True)
    before, revision = stored("shards"), get_game("shards").revision
    loading.load_game(loading.bundled_source("shards"))
    assert stored("shards") == before
    assert get_game("shards").revision != revision


def test_citing_a_missing_rule_loads_nothing():
    book = parse_rulebook("## One\n### Two {#two}\nThree.", "rulebook.md")
    with pytest.raises(DataError, match=r"game\.toml cites .*, which the rulebook lacks"):
        loading.load_game(replace(loading.bundled_source("shards"), slug="new", rulebook=book))
    assert not Game.objects.filter(slug="new").exists()


def test_hints_say_how_to_get_the_catalogue_until_it_is_imported(stranger):
    def hinted():
        out = io.StringIO()
        call_command("load_content", hints=True, stderr=out)
        texts = (out.getvalue(), stranger.get("/altered/cards/").text)
        return ["cardsite import_cards altered --download" in text for text in texts]

    assert hinted() == [True, True]
    assert "--download" not in stranger.get("/shards/cards/").text
    bring("altered", {"a.json": [printing("ALT_CORE_B_AX_90_C")]})
    assert hinted() == [False, False]


def test_serve_prints_the_hint(site):
    assert "cardsite import_cards altered --download" in site.log.read_text()
