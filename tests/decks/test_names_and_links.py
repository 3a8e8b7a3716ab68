"""What a deck is called, and how it is found again by a link."""

import html
import re
from datetime import timedelta

import pytest

from decks import editing, history
from decks.labels import deck_labels
from decks.models import Deck
from tests.decks.building import HERO, KELON, as_list, read, starter

KOJO = "ALT_CORE_B_BR_01_C"


@pytest.mark.parametrize(
    ("name", "afterwards"),
    [
        ("Sierra & Oddball", "Kojo & Booda"),
        ("Sierra & Oddball (copy)", "Kojo & Booda (copy)"),
        ("Robots", "Robots"),
        ("Sierra & Oddball, my way", "Sierra & Oddball, my way"),
    ],
)
def test_a_deck_named_after_its_hero_follows_a_change_of_hero_and_its_undo(
    altered, owner, name, afterwards
):
    deck = editing.create(altered, owner, {HERO: 1}, name=name)
    editing.choose_leader(altered, deck, KOJO)
    assert deck.name == afterwards
    history.undo(altered, deck, fields=history.BUILDER_FIELDS)
    assert deck.name == name


@pytest.mark.parametrize("taps", [[(HERO, -1), (KOJO, 1)], [(KOJO, 1), (HERO, -1)]])
def test_the_name_follows_a_hero_that_is_changed_in_two_taps(altered, owner, taps):
    deck = editing.create(altered, owner, {HERO: 1}, name="Sierra & Oddball")
    for code, copies in taps:
        editing.add_copies(altered, deck, code, copies)
    assert deck.name == "Kojo & Booda"


def test_an_empty_deck_takes_the_name_of_its_first_hero(as_owner):
    builder = as_owner.post("/decks/new/?game=altered", {"leader": ""}).url
    as_owner.post(builder.replace("build/", "tap/"), {"lead": KOJO})
    assert Deck.objects.get(owner__isnull=False).name == "Kojo & Booda"


def test_namesakes_are_told_apart_by_what_differs(altered, owner):
    def make(name="Burn", cards=None, **fields):
        return editing.create(altered, owner, cards or {HERO: 1}, name=name, **fields)

    decks = [make(), make(), make(), make("burn", {KOJO: 1}), make(format="sandbox"), make("Ice")]
    decks[2].updated -= timedelta(days=2, minutes=1)
    assert list(deck_labels({"altered": altered}, decks).values()) == [
        "Burn (Sierra & Oddball, Standard, edited just now, no. 1)",
        "Burn (Sierra & Oddball, Standard, edited just now, no. 2)",
        "Burn (Sierra & Oddball, Standard, edited 2\xa0days ago)",
        "burn (Kojo & Booda)",
        "Burn (Sierra & Oddball, Sandbox)",
        "Ice",
    ]


def test_twins_differ_in_the_list_and_in_compares_picker(altered, owner, as_owner, deck):
    for _ in range(2):
        editing.create(altered, owner, starter(), name="Twin")
    assert re.findall(r"· (no\. \d)", as_owner.get("/decks/").text) == ["no. 2", "no. 1"]
    picker = as_owner.get(f"/decks/{deck.pk}/compare/").text
    assert set(re.findall(r">(Twin.*?)<", picker)) == {"Twin (no. 1)", "Twin (no. 2)"}


def test_a_deck_has_four_tabs_and_its_other_pages_are_in_its_menu(as_owner, deck):
    page = as_owner.get(deck.get_absolute_url()).text
    tabs = re.search(r'aria-label="This deck">(.*?)</nav>', page, re.S)[1]
    assert re.findall(r">(\w+)</a>", tabs) == ["Deck", "Build", "Statistics", "Share"]
    for other in ("history", "compare", "lacking"):
        assert f'href="/decks/{deck.pk}/{other}/"' in page


def compared(visitor, deck, link):
    page = visitor.get(f"/decks/{deck.pk}/compare/", {"link": link})
    assert page.status_code == 200
    return html.unescape(page.text)


def test_compare_takes_any_form_of_a_link_and_a_code_or_list(altered, other, as_owner, deck):
    theirs = editing.create(altered, other, {**starter(), KELON: 1}, name="Theirs", sharing="link")
    path = theirs.get_absolute_url()
    for link in (
        theirs.pk,
        f"https://cards.example{path}",
        f"cards.example{path.rstrip('/')}",
        f" http://192.168.1.5:8000{path}statistics/?hand=4#hand ",
        f"{path}compare/?from=altered-muna",
        f"Look at this: <https://cards.example{path}print/list/>!",
        f"https://chat.example/out?to=https%3A%2F%2Fcards.example%2Fdecks%2F{theirs.pk}%2F",
        f"https://cards.example/api/v1{path}export/?as=text",
        as_owner.api("GET", f"decks/{theirs.pk}/export/?as=code").text,
        as_list(theirs.quantities),
    ):
        assert "1 → 3" in compared(as_owner, deck, link), link
    assert "From Muna starter" in compared(as_owner, deck, "x.example/decks/altered-muna/share/")
    assert "From Mine, edit 1" in compared(as_owner, deck, f"{deck.pk}@1")


def test_compare_reports_a_bad_link_beside_its_field(altered, other, as_owner, deck):
    private = editing.create(altered, other, starter(), name="Theirs")
    another_game = Deck.objects.ready().filter(game="shards").first()
    for link, says in {
        "what deck?": "This isn't a link to a deck.",
        private.get_absolute_url(): "no such deck, or its owner hasn't shared it",
        f"/decks/{'0' * 24}/": "no such deck, or its owner hasn't shared it",
        another_game.get_absolute_url(): "for different games",
        "https://elsewhere.example/d/12": "not a link to a deck that this site can read",
    }.items():
        page = compared(as_owner, deck, link)
        assert says in re.search(r'id="link-error" role="alert">(.*?)</p>', page)[1]
        assert f'name="link" value="{link}"' in page


def test_a_starter_decks_link_can_be_imported(altered, as_owner):
    as_owner.post("/decks/new/?game=altered", {"decklist": "x.example/decks/altered-axiom/"})
    assert Deck.objects.get(owner__isnull=False).quantities == read(altered, as_list(starter()))
