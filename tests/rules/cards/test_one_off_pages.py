import random
import re
from datetime import date

import pytest
from django.http import QueryDict
from msgspec.structs import replace

from games.catalogue import PrintingFacts, Ruling
from rules.cards.browsing import browse, with_one_offs
from rules.cards.finding import Search, matching
from rules.faces import face
from rules.imports.storing import import_printings
from rules.library import get_game
from rules.one_offs.entering import enter
from rules.one_offs.finding import find_card, find_cards
from rules.one_offs.pools import store_pool
from rules.one_offs.ranges import store_ranges
from rules.one_offs.storing import store_cards
from tests.stand_ins import unique

KELON, MINE = "ALT_CORE_B_AX_04_C", "ALT_CORE_B_AX_04_U_777"
PAGE = f"/altered/cards/{MINE}/"
FORM = f"{PAGE}enter/"
STATS = {"reserve": 2, "forest": 1, "mountain": 4, "water": 0}
ENTRY = {"faction": "axiom", "cost": 7, **STATS, "text": "{J} Draw a card."}


@pytest.fixture
def known(altered):
    """Sixty Uniques of three families, whose codes and names sort differently."""
    dice, printings = random.Random(3), []
    for family in ("AX_04", "AX_07", "BR_05"):
        for serial in range(1, 21):
            card = replace(
                altered.catalogue.find(f"ALT_CORE_B_{family}_U_{serial}"),
                faction=dice.choice(("axiom", "bravos")),
                cost=dice.randint(1, 8),
                stats={key: dice.randint(0, 4) for key in STATS},
                text=dice.choice(("", "{J} #Draw# a card.", "{H} [Sabotage] 100%.")),
            )
            status = "banned" if serial == 3 else ""
            printings.append(PrintingFacts(card, status=status, rulings=(Ruling("Twice?", "No."),)))
    store_cards(altered, printings)
    return list(find_cards(altered, [each.card.code for each in printings]).values())


def codes_on(page):
    return re.findall(r'<a href="/altered/cards/(ALT_\w+)/"\s*>', page.text)


def test_the_browser_lists_uniques_only_when_asked_and_a_page_at_a_time(stranger, known):
    assert not [c for c in codes_on(stranger.get("/altered/cards/?q=kelon")) if "_U_" in c]
    for query in ("-r:unique", "r!=unique", "t:character"):
        assert not [c for c in codes_on(stranger.get(f"/altered/cards/?q={query}")) if "_U_" in c]
    pages = [codes_on(stranger.get(f"/altered/cards/?rarity=unique&page={n}")) for n in (1, 2, 3)]
    assert [len(page) for page in pages] == [24, 24, 12]
    by_name = sorted(known, key=lambda card: (card.name, card.code))
    assert [code for page in pages for code in page] == [card.code for card in by_name]


@pytest.mark.parametrize(
    "query",
    [
        "kelon",
        'name="KELON elemental"',
        "-elemental",
        "f:bravos cost<=3",
        "forest>water or reserve!=2",
        "-(cost=2 or mountain>=3)",
        'o:"draw a card"',
        "o:%",
        "o!=sabotage",
        "t:engineer set:core",
        "u_1",
        "is:banned",
        "is:vanilla",
    ],
)
def test_the_table_answers_a_query_as_cards_in_memory_do(altered, known, query):
    search = Search(f"r:unique ({query})", sort="cost")
    found, expected = with_one_offs(altered, search, [])[:], matching(altered, search, known)
    assert 0 < len(expected) < len(known)
    assert sorted(card.code for card in found) == sorted(card.code for card in expected)
    assert [card.cost for card in found] == sorted(card.cost for card in found)


@pytest.mark.parametrize(
    "word", ["a%00b", "o:%00", "code:%5C", "%ED%A0%80", "cost>999999", "set:zz"]
)
def test_an_odd_search_of_uniques_is_answered(stranger, word):
    assert stranger.get(f"/altered/cards/?q=r:unique+{word}").status_code == 200


def test_a_page_of_uniques_takes_two_queries(altered, known, django_assert_num_queries):
    with django_assert_num_queries(2):
        assert len(list(browse(altered, QueryDict("q=r:unique&page=2")).page)) == 24


def test_a_builder_narrows_uniques_and_lists_its_own_once(altered, known):
    asked, bravos = QueryDict("q=r:unique"), [card for card in known if card.faction == "bravos"]
    store_pool(altered, "frontier", "s1", [card.code for card in known[:9]])
    game = get_game("altered")

    def count(**options):
        return browse(game, asked, **options).page.paginator.count

    assert count(factions={"bravos"}) == len(bravos)
    assert count(pool="frontier") == 9
    assert (count(extra=known[:2]), count(extra=known[:2], one_offs=False)) == (60, 2)


def test_a_search_of_uniques_with_too_many_conditions_is_explained(stranger):
    assert "at most 16 conditions" in stranger.get("/altered/cards/?q=r:unique" + "+o:a" * 16).text


def test_collector_numbers_and_whole_codes_find_their_card(stranger, altered, known):
    printing = PrintingFacts(altered.catalogue.find(KELON), number="BTG-010-C-EN")
    import_printings(altered.row, [printing], date(2025, 1, 1))
    first = "ALT_CORE_B_AX_04_U_1"
    for query, code in [("btg-10-c", KELON), ("BTG-010-U-1", first), (MINE.lower(), MINE)]:
        assert codes_on(stranger.get(f"/altered/cards/?q={query}")) == [code]
        for path in ("/search/", "/search/suggestions/"):
            assert f'href="/altered/cards/{code}/"' in stranger.get(f"{path}?q={query}").text


def test_a_familys_page_leads_to_its_uniques_and_shows_none(stranger, known):
    page = stranger.get(f"/altered/cards/{KELON}/")
    assert not [code for code in codes_on(page) if "_U_" in code]
    [link] = re.findall(r'href="(/altered/cards/\?q=r[^"]+)"', page.text)
    assert len(codes_on(stranger.get(link))) == 20
    assert stranger.get(f"/altered/cards/{KELON}/?serial=777")["Location"] == PAGE


def test_the_api_gives_a_known_uniques_own_facts_and_caveats(stranger, altered, known):
    store_cards(altered, [PrintingFacts(replace(known[0], code=MINE, text="{J} Juggle."))])
    card = stranger.api("GET", f"games/altered/cards/{known[5].code}/").json()
    for field in ("cost", "stats", "text", "faction"):
        assert card[field] == getattr(known[5], field)
    assert (card["caveats"], card["rulings"]) == ([], [{"question": "Twice?", "answer": "No."}])
    [caveat] = stranger.api("GET", f"games/altered/cards/{MINE}/").json()["caveats"]
    assert "Juggle" in caveat
    listed = stranger.api("GET", "games/altered/cards/?q=r:unique&page_size=50&page=2").json()
    assert (listed["count"], len(listed["results"])) == (61, 11)


def test_a_player_enters_corrects_and_removes_a_card_that_only_they_see(as_owner, as_other):
    assert FORM in as_owner.get(PAGE).text
    assert as_owner.post(f"{FORM}?next=/decks/", ENTRY)["Location"] == "/decks/"
    assert "Entered by a player" in as_owner.get(PAGE).text
    assert codes_on(as_owner.get("/altered/cards/?q=r:unique+cost=7")) == [MINE]
    assert "Entered by a player" not in as_other.get(PAGE).text
    assert codes_on(as_other.get("/altered/cards/?q=r:unique")) == []
    assert re.search(r'name="cost" value="7"', as_owner.get(FORM).text)
    as_owner.post(FORM, ENTRY | {"cost": 6})
    assert codes_on(as_owner.get("/altered/cards/?q=r:unique+cost=6")) == [MINE]
    as_owner.post(FORM, {"remove": "1"})
    assert "Enter this card" in as_owner.get(PAGE).text


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org/", "decks", "js:go()"])
def test_the_form_leads_back_only_within_the_site(as_owner, target):
    assert as_owner.post(f"{FORM}?next={target}", ENTRY)["Location"] == PAGE


def test_a_faulty_entry_keeps_what_was_typed_and_saves_nothing(as_owner):
    page = as_owner.post(FORM, ENTRY | {"forest": "100", "text": "<b>Mine</b>"}).text
    assert "less than or equal to 99" in page
    assert "&lt;b&gt;Mine&lt;/b&gt;</textarea>" in page
    assert "Enter this card" in as_owner.get(PAGE).text


def test_the_ranges_fix_the_faction(as_owner, altered):
    assert 'name="faction"' in as_owner.get(FORM).text
    store_ranges(altered, "CORE", {"AX_04": {"bravos": [(700, 800)]}})
    assert 'name="faction"' not in as_owner.get(FORM).text
    as_owner.post(FORM, ENTRY)
    assert codes_on(as_owner.get("/altered/cards/?q=r:unique+f:bravos")) == [MINE]
    assert "outside every known range" in as_owner.get("/altered/cards/ALT_CORE_B_AX_04_U_9/").text


def test_a_card_of_a_family_that_the_site_lacks_is_entered_with_its_name(stranger):
    page = "/altered/cards/ALT_BISE_B_AX_99_U_5/"
    stranger.post(f"{page}enter/", ENTRY | {"name": "Brass Owl"})
    assert "<h1>Brass Owl</h1>" in stranger.get(page).text


def test_only_an_unknown_unique_can_be_entered(as_owner, known):
    assert as_owner.get(f"/altered/cards/{KELON}/enter/").status_code == 404
    answer = as_owner.post(f"/altered/cards/{known[0].code}/enter/", ENTRY, follow=True)
    assert "already has this" in answer.text


def test_two_players_copies_of_one_code_have_their_own_faces(altered, owner, other):
    axiom = enter(altered, owner.pk, MINE, cost=1, stats=STATS, faction="axiom")
    bravos = enter(altered, other.pk, MINE, cost=1, stats=STATS, faction="bravos")
    assert ("Axiom" in face(altered, axiom), "Axiom" in face(altered, bravos)) == (True, False)


def test_an_unknown_unique_is_looked_up_by_a_post_alone(stranger, altered, services):
    services.add_card(unique(MINE, cost=7))
    assert f"{PAGE}look-up/" in stranger.get(PAGE).text
    assert services.asked == []
    assert stranger.post(f"{PAGE}look-up/")["Location"] == PAGE
    assert find_card(altered, MINE).cost == 7
    missed = stranger.post("/altered/cards/ALT_CORE_B_AX_04_U_5/look-up/", follow=True)
    assert "sent this card" in missed.text


def test_art_lies_over_the_face_and_a_unique_gets_its_illustration(altered, request):
    common, one_off = altered.catalogue.find(KELON), find_card(altered, MINE)
    assert "<img" not in face(altered, common)
    art = request.getfixturevalue("services").url
    assert f'src="{art}/cards/en/CORE/{KELON}.webp" alt="" loading="lazy"' in face(altered, common)
    assert "Kelon Elemental</a>" in face(altered, common)
    assert 'class="card illustrated"' in face(altered, one_off)
    assert "<img" not in face(altered, common, art=False)
