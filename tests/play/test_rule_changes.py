"""A change to the rules stops no match. Here Altered changes in each of the ways that it can."""

import zlib

import msgspec
import pytest

from games import registry
from games.altered.definitions import Definition
from games.altered.engine.game import AlteredEngine
from games.altered.engine.kinds import Cards
from games.altered.engine.state import State
from games.engine.changes import Change
from games.engine.events import Choice, Step
from games.engine.playout import play_out
from play.kits import kit_of
from play.models import Match, StoredKit
from play.playing import Play
from tests.play.matches import advance, play_on, start


def count_the_decks(state, cards):
    state["deck_sizes"] = [len(player["deck"]) for player in state["players"]]
    state["kinds"] = len(cards.definitions)


def total_the_decks(state, cards):
    state["in_decks"] = sum(state.pop("deck_sizes"))


def list_the_heroes(cards):
    facts = (each["facts"] for each in cards["definitions"])
    cards["heroes"] = [each["name"] for each in facts if each["type"] == "hero"]


BOW = Change(2, "The first player bows before each action.")
DECK_SIZES = Change(3, "The state counts each deck.", upgrade_state=count_the_decks)
TOTAL = Change(4, "It keeps a total instead.", total_the_decks, upgrade_cards=list_the_heroes)


class Bowing(AlteredEngine):
    changes = (BOW,)

    def flow(self, state, cards):
        if state.follows(BOW):
            yield Choice("day.noon", 0, "bow", "Bow.", [("done",)])
            yield Step("day.noon", 0, "{who} bows.")
        yield from super().flow(state, cards)

    def bot(self, view, cards, choice, rng):
        assert view.known.follows(BOW) == self.is_new
        return super().bot(view, cards, choice, rng)


class CountingState(State, kw_only=True):
    in_decks: int
    kinds: int


class CardsWithHeroes(Cards, frozen=True, dict=True):
    definitions: tuple[Definition, ...]
    heroes: list[str]


class Counting(AlteredEngine):
    changes = (BOW, DECK_SIZES, TOTAL)
    state_type, cards_type = CountingState, CardsWithHeroes


class Released(AlteredEngine):
    changes, version = (), 1


class Careless(Released):
    def flow(self, state, cards):
        yield {}["a slip"]


@pytest.fixture
def install(monkeypatch):
    def install(kind, **attributes):
        engine = kind()
        vars(engine).update(attributes)
        monkeypatch.setattr(registry, "engine", lambda slug: engine)
        kit_of.cache_clear()
        return engine

    install(Released)
    return install


@pytest.fixture
def match(install, as_owner):
    return play_on(as_owner, start(as_owner, "altered", seed=1), choices=5)


def reloaded(match):
    return Play.of(Match.objects.get(pk=match["id"]))


def sentences(match):
    return [entry.text for entry in reloaded(match).history.entries(0, match["last_step"])]


def look(visitor, match):
    return visitor.api("GET", f"matches/{match['id']}/").json()


def answer(visitor, match):
    return advance(visitor, match, option=match["choice"]["options"][0]["id"])


def test_a_match_and_its_branches_keep_the_rules_that_it_began_under(as_owner, install, match):
    unchanged = play_on(as_owner, start(as_owner, "altered", seed=1), choices=15)
    install(Bowing, is_new=False)
    assert sentences(play_on(as_owner, match, choices=10)) == sentences(unchanged)
    branch = as_owner.api("POST", f"matches/{match['id']}/branch/", {"step": 0}).json()
    assert sentences(play_on(as_owner, branch, choices=15)) == sentences(unchanged)


def test_a_new_match_and_a_simulation_follow_the_change(as_owner, install):
    engine = install(Bowing, is_new=True)
    match = play_on(as_owner, start(as_owner, "altered", seed=1), choices=3)
    assert "Player 1 bows." in sentences(match)
    assert reloaded(match).run.state.rules_version == engine.version == 2
    outcome = play_out(engine, engine.mode().setup(1), ["random"] * 2, keep_answers=True)
    assert outcome.answers[0] == (0, ("done",))


def test_upgrades_run_in_order_and_once(as_owner, install, match):
    install(Counting)
    play = reloaded(match)
    upgraded = play.run.state.in_decks
    assert 0 < upgraded < 78
    assert play.run.state.kinds == len(play.kit.cards.definitions)
    assert len(play.kit.cards.heroes) == 2
    later = reloaded(play_on(as_owner, match, choices=15))
    assert sum(len(player.deck) for player in later.run.state.players) < upgraded
    assert later.run.state.in_decks == upgraded
    assert later.run_at(0).state.in_decks == 78  # an old chunk is upgraded as it is read


def assert_it_says_newer(visitor, match):
    now = look(visitor, match)
    assert (now["outdated"], now["choice"]) == (True, None)
    assert "newer version of Cardsite" in now["stopped"]
    assert answer(visitor, match).json()["detail"] == now["stopped"]
    assert now["stopped"] in visitor.get(match["url"]).text


def test_a_match_begun_on_a_newer_version_says_so_and_waits(as_owner, install):
    install(Bowing, is_new=True)
    match = play_on(as_owner, start(as_owner, "altered", seed=1), choices=3)
    install(Released)
    assert_it_says_newer(as_owner, match)
    install(Bowing, is_new=True)
    assert answer(as_owner, match).status_code == 200


def test_so_does_an_old_match_whose_state_a_newer_version_has_reshaped(as_owner, install, match):
    install(Counting)
    match = play_on(as_owner, match, choices=5)
    install(Released)
    assert_it_says_newer(as_owner, match)


def test_so_does_one_whose_kit_cannot_even_be_read(as_owner, match):
    kit = msgspec.msgpack.encode({"game": "altered", "engine_version": 99, "layout": "new"})
    StoredKit.objects.filter(pk=match["id"]).update(data=zlib.compress(kit))
    kit_of.cache_clear()
    assert "newer version of Cardsite" in look(as_owner, match)["detail"]


def test_a_bug_in_resuming_is_logged_and_called_a_bug(as_owner, install, match, caplog):
    install(Careless)
    page = as_owner.get(match["url"]).text
    assert "A bug in Cardsite" in page
    assert "engine has changed" not in page
    [record] = caplog.records
    assert match["id"] in record.getMessage()
    assert record.exc_info[1].args == ("a slip",)
    assert look(as_owner, match)["outdated"] is False
    refused = answer(as_owner, match)
    assert (refused.status_code, refused.json()["detail"][:17]) == (500, "A bug in Cardsite")
    for step in range(match["last_step"]):
        assert as_owner.get(match["url"], {"step": step}).status_code == 200
    install(Released)
    assert answer(as_owner, match).status_code == 200


def test_changes_must_be_numbered_in_order():
    with pytest.raises(ValueError, match=r"not \[2, 4\]"):
        type("Skipping", (AlteredEngine,), {"changes": (BOW, TOTAL)})


@pytest.mark.parametrize("game", registry.slugs())
def test_every_engine_can_go_on_from_the_first_release(game):
    assert registry.engine(game).oldest_version == 1
