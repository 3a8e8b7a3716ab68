"""A Unique plays as what is known of it: the real card, what its owner entered, or its family."""

import html
import re

import pytest

from decks.models import Deck
from games import registry
from games.altered.vocabulary import Effect
from games.cards import DeckList
from play.models import Match, Playtest
from play.playing import Play
from play.playtests.plans import Plan
from play.playtests.runner import play_slice
from rules.one_offs.entering import enter, forget
from rules.services.cards import look_up
from tests import stand_ins
from tests.play.matches import play_on, start

services = stand_ins.services
CODE = "ALT_CORE_B_MU_06_U_123"
STATS = {"reserve": 1, "forest": 9, "mountain": 8, "water": 7}
TEXT = "{J} You may pay {1}. If you do: Draw a card.\n{H} Sing a song."


@pytest.fixture
def deck(deck):
    """Limited takes any number of copies, so that one is in the opening hand."""
    deck.format, deck.cards = "limited", [[CODE, 30]]
    deck.save()
    return deck


@pytest.fixture
def entered(altered, owner):
    return enter(altered, owner.pk, CODE, cost=1, stats=STATS, faction="muna", text=TEXT)


def played_as(match):
    library = Play.of(Match.objects.get(pk=match["id"])).kit.cards.library
    return library.kinds[library.by_code[CODE]]


def dealt(visitor, *decks):
    match = start(visitor, "altered", decks=[deck.pk for deck in decks], seed=1)
    return play_on(visitor, match, choices=0)


def test_an_entered_one_has_its_own_numbers_and_text_and_is_marked(as_owner, deck, entered):
    match = dealt(as_owner, deck)
    kind = played_as(match)
    assert (kind.cost, kind.reserve_cost, kind.statistics) == (1, 1, (9, 8, 7))
    [(_, reaction)] = kind.own_reactions["join"]
    assert reaction.effects == (Effect("pay", n=1, may=True, then=(Effect("draw"),)),)
    assert kind.caveats == ("This ability won't run: “{H} Sing a song.”",)
    assert as_owner.get(match["url"]).text.count("<i>Entered by a player</i>") == 6
    face = as_owner.get(f"{match['url']}card/", {"code": CODE}).text
    assert "Entered by a player" in face
    assert "won&#x27;t run: “{H} Sing a song.”" in face


def test_a_match_keeps_the_card_as_it_was_dealt(as_owner, altered, owner, deck, entered):
    match = dealt(as_owner, deck)
    forget(altered, owner.pk, CODE)
    assert played_as(match).statistics == (9, 8, 7)
    assert played_as(dealt(as_owner, deck)).statistics != (9, 8, 7)


def test_the_real_card_outranks_it_and_has_no_mark(as_owner, altered, deck, entered, services):
    services.add_card(stand_ins.unique(CODE, name="Spindle Harvesters", cost=7))
    assert look_up(altered, [CODE])
    match = dealt(as_owner, deck)
    kind = played_as(match)
    assert (kind.cost, kind.statistics, kind.caveats) == (7, (1, 4, 0), ())
    assert kind.own_reactions.keys() == {"join", "hand"}
    assert "Entered by a player" not in as_owner.get(match["url"]).text


def test_another_players_entry_does_not_count(as_other, other, deck, entered):
    theirs = Deck.objects.create(
        owner=other, game_id="altered", name="Theirs", format="limited", cards=deck.cards
    )
    kind = played_as(dealt(as_other, theirs))
    assert kind.caveats[0].endswith("so it plays as the Common Spindle Harvesters.")
    assert kind.statistics != (9, 8, 7)


@pytest.mark.parametrize("order", [1, -1])
def test_a_card_in_both_decks_plays_as_the_one_that_is_known(altered, entered, order):
    engine = registry.engine("altered")
    decks = [DeckList("", ((card, 30),)) for card in (entered, altered.catalogue.find(CODE))]
    assert engine.faces(engine.compile(engine.mode().setup(1, decks=decks[::order]))) == {
        CODE: entered
    }


def test_a_playtest_plays_it_and_names_what_it_leaves_out(as_owner, deck, entered):
    report = as_owner.api("POST", "playtests/", {"deck": deck.pk, "games": 2}).json()
    [caveat] = [each for each in report["caveats"] if each["code"] == CODE]
    assert caveat["notes"] == ["This ability won't run: “{H} Sing a song.”"]
    test = Playtest.objects.get()
    assert Plan.of(test).deck.cards == ((entered, 30),)
    play_slice(test, seconds=60)
    assert (test.state, test.played) == ("done", 2)


def test_a_caveats_link_shows_the_card_as_the_decks_owner_entered_it(
    as_other, altered, other, deck, entered
):
    deck.sharing = "link"
    deck.save()
    enter(altered, other.pk, CODE, cost=1, stats=STATS, faction="muna", text="{H} Hum a tune.")
    test = as_other.api("POST", "playtests/", {"deck": "altered-muna", "opponents": [deck.pk]})
    for url in (test.json()["url"], f"/play/deck/{deck.pk}/"):
        [link] = re.findall(f'href="([^"]*{CODE}[^"]*)"', as_other.get(url).text)
        page = as_other.get(html.unescape(link)).text
        assert ("Sing a song" in page, "Hum a tune" in page) == (True, False)
