from dataclasses import replace

import pytest

from games import registry
from games.campaigns import parse_campaigns
from games.data import DataError
from games.troopers.missions import mission_book, trooper_deck
from rules.loading import bundled_source, load_game

LADDER = 'kind = "chapters"\nname = "Ladder"\n[[chapters]]\nname = "Low"\n'


def campaigns(slug):
    return parse_campaigns(bundled_source(slug).campaigns, slug)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kind = ", "Invalid value"),
        ('kind = "quest"\nname = "Q"', "Invalid value 'quest'"),
        (LADDER + "nmae = 1", "unknown field `nmae`"),
        (LADDER + 'side_quest = "gone"', "the side quest gone is no campaign"),
        (
            LADDER + 'objectives = [{id="a", text="A"}, {id="a", text="B"}]',
            "objective a is given twice",
        ),
        (
            'kind = "story"\nname = "S"\nscenes = [{id="a", name="A", boss="B", lost="b"}]',
            "a leads to b",
        ),
    ],
)
def test_a_faulty_definition_names_its_file_and_its_fault(text, message):
    with pytest.raises(DataError, match=f"pack/campaigns/ladder.toml: .*{message}"):
        parse_campaigns({"ladder": text}, "pack")


@pytest.mark.slow
def test_a_campaign_may_cite_only_rules_that_exist(db):
    source = replace(bundled_source("tbdtcg"), campaigns={"ladder": LADDER + 'rule = "no.such"'})
    with pytest.raises(DataError, match=r"campaigns/ladder\.toml cites no\.such"):
        load_game(source)


def test_a_pack_brings_a_campaign_as_data_and_its_log_outlives_it(start):
    pack = replace(bundled_source("tbdtcg"), slug="pack", cards=(), ready_decks=())
    load_game(replace(pack, campaigns={"ladder": LADDER + '[[chapters]]\nname = "High"'}))
    ladder = start("pack", "ladder")
    ladder.add("game", winner="Ana")
    assert "Chapter 2: High" in ladder.visitor.get(ladder.url).text
    ladder.add("game", winner="Bo")
    assert ladder.progress["winner"] == "Bo"
    league = start("pack", "league")
    assert "Play on this device" not in league.visitor.get(league.url).text

    load_game(pack)
    assert ladder.visitor.get(ladder.url).status_code == 200
    assert len(ladder.export()["log"]) == 2


def test_the_missions_say_what_the_engines_mission_book_says():
    defined, book = campaigns("troopers")["missions"], mission_book()
    assert defined.starting_deck == trooper_deck(book.missions[0])
    same = ("number", "name", "objective", "failure", "checklist", "rule")
    for ours, theirs in zip(defined.missions, book.missions, strict=True):
        assert [getattr(ours, name) for name in same] == [getattr(theirs, name) for name in same]
        assert (ours.add, ours.remove) == (theirs.reward.add, theirs.reward.remove)
        assert (ours.era, ours.ours) == (book.eras[theirs.era].name, theirs.practice)
        assert ours.play.mode == theirs.mode


def test_the_shards_campaigns_ask_for_matches_and_feats_that_the_engine_has():
    saga, story, _ = campaigns("shards").values()
    plays = [play for chapter in saga.chapters for play in chapter.play]
    for play in (*plays, *story.unlock.play, *(scene.play for scene in story.scenes)):
        registry.engine("shards").mode(play.mode).setup(1, options=play.options)
    feats = (registry.ROOT.parent / "docs/games/shards.md").read_text(encoding="utf-8")
    goals = [goal for chapter in saga.chapters for goal in chapter.objectives]
    assert [goal.feat for goal in goals if f"`{goal.feat}`" not in feats] == []
    assert [goal.id for goal in goals if not goal.ours] == ["three-champions", "defeat-ingeminex"]
    assert story.starting_deck == registry.ready_decks("shards")[0].cards
