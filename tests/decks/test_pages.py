import html
import json
import re
from datetime import date
from urllib.parse import unquote

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cardsite.accounts.models import User
from decks import charts, drawing, editing, statistics
from decks.contents import Contents
from decks.models import Deck
from games import registry
from tests.decks.building import HERO, KELON, add_cards, as_list, starter

PAGES = (
    "",
    "build/",
    "statistics/",
    "share/",
    "history/",
    "compare/?from=altered-muna",
    "lacking/",
)
PAGES += ("repair/", "details/", "paste/", "print/list/", "print/cards/")
HTMX = {"HX-Request": "true"}


def text_of(response):
    return html.unescape(response.text)


def test_a_newcomer_picks_a_hero_and_the_pool_narrows_to_what_can_go_in(stranger):
    builder = stranger.post("/decks/new/?game=altered", {"leader": HERO}).url
    pool = set(re.findall(r'data-count="(\w+)"', stranger.get(builder).text))
    assert pool == starter().keys() - {HERO}
    assert Deck.objects.get(owner__is_guest=True).name == "Sierra & Oddball"


@pytest.mark.parametrize(
    ("game", "given", "total", "verdict"),
    [
        ("shards", {"leader": ""}, 10, "Legal as a Starting deck"),
        ("shards", {"leader": "", "format": "nemesis"}, 10, "Not legal as a Nemesis starting deck"),
        ("shards", {"leader": "", "format": "center"}, 0, "Not legal as a Custom Center Deck"),
        ("shards", {"decklist": "2 Crystal", "format": "standard"}, 2, "as a Deck from a game."),
        ("troopers", {"leader": "", "format": "campaign-1-1"}, 30, "Also legal as a Trooper Deck"),
    ],
)
def test_only_a_deck_begun_in_the_builder_starts_with_its_formats_fixed_cards(
    stranger, game, given, total, verdict
):
    page = stranger.post(f"/decks/new/?game={game}", given, follow=True)
    assert sum(Deck.objects.get(owner__is_guest=True).quantities.values()) == total
    assert verdict in page.text


@pytest.mark.parametrize(
    ("format_slug", "shown"), [("in-game", "<b>1</b></dd>"), ("center", "<b>1</b>/20+</dd>")]
)
def test_a_counter_shows_a_minimum_only_until_it_is_met(stranger, format_slug, shown):
    given = {"decklist": "1 Fungal Hermit", "format": format_slug}
    assert shown in stranger.post("/decks/new/?game=shards", given, follow=True).text


def test_a_pasted_list_keeps_its_good_lines_and_its_bad_ones_for_correcting(stranger):
    pasted = {"decklist": "Robots\nSierra & Oddball\n3 Kelon Elementl"}
    page = stranger.post("/decks/new/?game=altered", pasted, follow=True)
    assert "was taken as the title" in text_of(page)
    assert "Did you mean Kelon Elemental?" in text_of(page)
    deck = Deck.objects.get(name="Robots")
    stranger.post(f"/decks/{deck.pk}/paste/", {"decklist": "3 Kelon Elemental", "action": "add"})
    deck.refresh_from_db()
    assert (deck.quantities, deck.unread) == ({HERO: 1, KELON: 3}, "")


def test_a_refused_list_comes_back_in_the_form(stranger):
    page = stranger.post("/decks/new/?game=altered", {"decklist": "1000 Kelon Elemental"})
    assert page.status_code == 400
    assert "1000 Kelon Elemental</textarea>" in page.text


def test_a_tap_answers_with_the_new_verdict_marks_the_card_and_links_the_rule(as_owner, deck):
    side = as_owner.post(f"/decks/{deck.pk}/tap/", {"add": KELON}, headers=HTMX).text
    assert "4 cards named Kelon Elemental; the limit is 3" in side
    assert 'href="/altered/rules/deck.copies/"' in side
    assert side.count("line flagged") == 1


def test_a_tap_finds_the_printing_that_the_deck_holds(altered, owner, as_owner):
    deck = editing.create(altered, owner, {"ALT_COREKS_B_AX_04_C": 2}, name="Old")
    as_owner.post(f"/decks/{deck.pk}/tap/", {"add": KELON})
    deck.refresh_from_db()
    assert deck.quantities == {"ALT_COREKS_B_AX_04_C": 3}


def test_uniques_are_added_by_hand_with_or_without_a_number(as_owner, deck):
    for serial in ("2", "", ""):
        as_owner.post(f"/decks/{deck.pk}/tap/", {"one_off": KELON, "serial": serial})
    deck.refresh_from_db()
    assert deck.quantities.keys() - starter().keys() == {
        f"ALT_CORE_B_AX_04_U_{n}" for n in (1, 2, 3)
    }


def test_after_an_import_the_list_the_page_the_api_and_the_command_agree(
    altered, as_owner, deck, tmp_path, capsys
):
    assert "problem" not in as_owner.get("/decks/").text
    add_cards([altered.catalogue.find(KELON)], date(2025, 11, 3), status="banned")
    verdict = as_owner.api("GET", f"decks/{deck.pk}/").json()["verdict"]
    assert [problem["code"] for problem in verdict["problems"]] == ["banned"]
    assert as_owner.get("/decks/").text.count("1 problem<") == 2  # with the ready deck
    assert verdict["problems"][0]["message"] in text_of(as_owner.get(f"/decks/{deck.pk}/"))
    (tmp_path / "deck.txt").write_text(as_list(starter()))
    with pytest.raises(SystemExit, match="1"):
        call_command("validate_deck", "altered", tmp_path / "deck.txt", "--json")
    assert json.loads(capsys.readouterr().out) == verdict


def test_the_command_passes_a_legal_deck_and_exits_2_for_an_unreadable_one(db, tmp_path, capsys):
    file = tmp_path / "deck.txt"
    file.write_text(as_list(starter()), encoding="utf-16")
    call_command("validate_deck", "altered", file)
    assert capsys.readouterr().out.startswith("Legal in Standard (40 cards).")
    file.write_text("3 Nonesuch")
    for arguments in (("altered", file), ("altered", tmp_path / "absent"), ("chess", file)):
        with pytest.raises(CommandError) as caught:
            call_command("validate_deck", *arguments)
        assert caught.value.returncode == 2


def test_deleting_offers_an_undo(as_owner, deck):
    assert "Deleted “Mine”." in as_owner.post(f"/decks/{deck.pk}/delete/", follow=True).text
    assert as_owner.get(f"/decks/{deck.pk}/").status_code == 404
    assert as_owner.post(f"/decks/{deck.pk}/undelete/", follow=True).status_code == 200


def test_a_repair_is_accepted_only_as_it_was_shown(altered, as_owner, deck):
    def accept(page):
        proposal = re.search(r'name="proposal" value="(\w+)"', page.text)[1]
        return as_owner.post(f"/decks/{deck.pk}/repair/", {"proposal": proposal}, follow=True)

    editing.add_copies(altered, deck, KELON, 1)
    shown = as_owner.get(f"/decks/{deck.pk}/repair/")
    editing.add_copies(altered, deck, KELON, 1)
    shown = accept(shown)
    assert "this is a new proposal" in shown.text
    assert "Legal in Standard" in accept(shown).text


def test_users_text_stays_text_and_a_shared_link_has_a_preview_and_a_qr_code(
    as_owner, stranger, deck
):
    hostile = '"><script>alert(1)</script>'
    details = {"name": hostile, "format": "standard", "tags": "<img>", "version": 1}
    as_owner.post(f"/decks/{deck.pk}/details/", {**details, "notes": f"**Bold** {hostile}"})
    as_owner.post(f"/decks/{deck.pk}/history/", {"name": hostile})
    as_owner.post(f"/decks/{deck.pk}/sharing/", {"sharing": "public"})
    for path in (*(f"{deck.pk}/{page}" for page in PAGES), "", "gallery/"):
        page = as_owner.get(f"/decks/{path}").text
        assert "&lt;script&gt;" in page
        assert "<script>alert" not in page
        assert "<img>" not in page
    page = stranger.get(f"/decks/{deck.pk}/").text
    assert "<strong>Bold</strong>" in page
    assert 'content="Altered deck with Sierra &amp; Oddball: 40 cards, legal in Standard."' in page
    assert 'class="qr"' in stranger.get(f"/decks/{deck.pk}/share/").text


@pytest.mark.parametrize("slug", registry.slugs())
def test_every_page_opens_for_each_games_ready_decks_and_for_an_empty_one(as_owner, slug):
    ready = Deck.objects.ready().filter(game=slug).order_by("pk")
    urls = [
        as_owner.post(f"/decks/{d.pk}/copy/").url for d in {d.format: d for d in ready}.values()
    ]
    urls.append(
        as_owner.post(f"/decks/new/?game={slug}", {"leader": ""}).url.removesuffix("build/")
    )
    for url in urls:
        assert [page for page in PAGES if as_owner.get(url + page).status_code != 200] == []


def test_no_pages_query_count_grows_with_its_cards_or_decks(altered, owner, as_owner):
    def queries(deck):
        paths = [
            "/decks/",
            "/decks/gallery/",
            "/api/v1/decks/",
            "/altered/cards/",
            "/decks/collection/altered/",
        ]
        counts = []
        for path in (*paths, *(f"/decks/{deck.pk}/{page}" for page in PAGES)):
            with CaptureQueriesContext(connection) as captured:
                assert as_owner.get(path).status_code == 200
            counts.append(len(captured))
        return counts

    def make(cards):
        return editing.create(altered, owner, cards, name="A deck", sharing="public")

    queries(make({KELON: 1}))  # fills the worker's memory
    few = queries(make({KELON: 1}))
    many = [make({card.code: 1 for card in altered.catalogue.cards}) for _ in range(30)]
    for code in starter():
        editing.add_copies(altered, many[0], code, 1)
    assert all(more <= fewer for more, fewer in zip(queries(many[0]), few, strict=True))


def test_a_deck_published_as_a_guest_is_by_its_owner_after_sign_up(altered, stranger):
    guest = User.create_guest()
    editing.create(altered, guest, starter(), name="Robots", sharing="public")
    assert "by a guest" in stranger.get("/decks/gallery/").text
    User.objects.filter(pk=guest.pk).update(is_guest=False, username="maria")
    assert "by maria" in stranger.get("/decks/gallery/").text


@pytest.mark.parametrize("form", ["text", "names", "code", "reunion", "csv", "json"])
def test_an_export_keeps_the_decks_name_in_any_script(altered, owner, as_owner, form):
    deck = editing.create(altered, owner, starter(), name="Колода 火")
    answer = as_owner.api("GET", f"decks/{deck.pk}/export/?as={form}")
    assert re.search("(?i)колода.火", unquote(answer["Content-Disposition"]))


def test_share_offers_the_communitys_code_by_name_and_pickers_name_its_standard(as_owner, deck):
    code = as_owner.api("GET", f"decks/{deck.pk}/export/?as=reunion").text.strip()
    share = text_of(as_owner.get(f"/decks/{deck.pk}/share/"))
    assert "Re:Union deck code" in share
    assert f'id="deck-reunion" readonly value="{code}"' in share
    for path in ("new/", "gallery/?game=altered", f"{deck.pk}/details/"):
        assert "Tournament (the community's Standard)" in text_of(as_owner.get(f"/decks/{path}"))


def test_a_long_list_of_tags_is_refused_by_its_length_alone(as_owner, deck):
    answer = as_owner.api("PATCH", f"decks/{deck.pk}/", {"tags": [""] * 300_000})
    assert answer.status_code == 400
    assert len(answer.content) < 200
    details = {"name": "Mine", "format": "standard", "version": 1, "tags": "," * 300_000}
    assert as_owner.post(f"/decks/{deck.pk}/details/", details).status_code == 400


def test_the_helpers_that_draw_outside_a_template_give_what_pages_show(altered, deck):
    contents = Contents(altered, deck.cards)
    kelon = next(line for line in contents.lines if line.code == KELON)
    line = drawing.line_html(altered, kelon, flagged=True, editable=True)
    assert line in drawing.deck_lines(contents, [KELON], editable=True)
    assert f'data-count="{KELON}"' in drawing.pool(altered, [kelon.card], {KELON: 2}, "step")
    rows = Deck.objects.filter(pk=deck.pk).values_list(*drawing.TILE_KEY)
    assert "Standard · 40 cards" in drawing.tiles({"altered": altered}, rows)
    assert "<rect" in charts.draw(statistics.cost_curve(contents))
