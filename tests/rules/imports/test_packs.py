import io
import re
import zipfile

import pytest
from django.core.management import CommandError, call_command

from cardsite import limits
from decks.models import Deck
from games.data import DataError
from rules.imports.files import files_in
from rules.imports.pack_files import PACK_FILES
from rules.imports.packs import import_pack
from rules.library import all_games, get_game
from rules.models import Card, Game
from tests.rules.imports.helpers import bring, bring_pack, example, find, pages, stored, zipped
from tests.serving import Site

pytestmark = pytest.mark.django_db
SLUG = "harbour-run"
ADDED = (
    "Added Harbour Run at /harbour-run/: "
    "16 rules, 18 cards, 2 formats, 2 ready decks and 1 campaign."
)
SEASON = "campaigns/season.toml"


def run(*arguments):
    out = io.StringIO()
    call_command("import_pack", *map(str, arguments), stdout=out)
    return out.getvalue().strip()


def refusal(files):
    with pytest.raises(DataError) as caught:
        bring_pack(files)
    assert set(Game.objects.values_list("slug", flat=True)) == set(all_games()) - {SLUG}
    return str(caught.value)


def with_slug(slug):
    return ("game.toml", 'slug = "harbour-run"', f'slug = "{slug}"')


@pytest.mark.slow
def test_a_running_server_gets_the_whole_game(tmp_path):
    with Site(tmp_path / "site", workers=1) as site, site.guest() as guest:
        assert guest.get(f"/{SLUG}/").status_code == 404
        run("--example", tmp_path / "mine")
        assert site.command("import_pack", tmp_path / "mine").stdout.strip() == ADDED

        assert "Harbour Run" in guest.get("/").text
        assert "Dusk" in guest.get(f"/{SLUG}/turn/?phase=4").text
        assert 'class="fig-c"' in guest.get(f"/{SLUG}/rules/setup.steps/").text
        found = guest.get("/api/v1/rules/search/", params={"q": "hand limit", "game": SLUG})
        assert found.json()["results"][0]["id"] == "turn.dusk"
        cards = guest.get(f"/{SLUG}/cards/?q=f:corsair guns>=4").text
        assert "Grin" in cards
        assert "Reef Cutter" not in cards

        decklist = "1 Odile Marsh\n4 Salt Barge\n1 Reef Cutter"
        deck = guest.post("/api/v1/decks/", json={"game": SLUG, "name": "A", "decklist": decklist})
        assert [(p["message"], p["rule"]) for p in deck.json()["verdict"]["problems"]] == [
            ("5 cards; the deck needs exactly 20.", "deck.size"),
            ("1 card is not Guild, the Captain's faction: Reef Cutter.", "deck.captain"),
            ("4 cards named Salt Barge; the limit is 3.", "deck.copies"),
        ]
        repair = guest.post(f"/api/v1/games/{SLUG}/repair/", json={"decklist": decklist})
        assert repair.json()["verdict"]["legal"]
        assert "Cargo" in guest.get(f"/decks/{SLUG}-guild/statistics/").text

        log = guest.post("/api/v1/campaigns/", json={"game": SLUG, "campaign": "season"}).json()
        assert "Land two Ships in one turn." in guest.get(f"/api/v1/campaigns/{log['id']}/").text


def test_the_builder_offers_what_the_captain_allows(as_owner):
    bring_pack(example())
    body = {"game": SLUG, "name": "Mine", "decklist": "1 Odile Marsh"}
    page = as_owner.get(f"/decks/{as_owner.api('POST', 'decks/', body).json()['id']}/build/").text
    assert "Tea Clipper" in page
    assert "Reef Cutter" not in page


def test_the_examples_decks_are_legal(stranger):
    bring_pack(example())
    decks = [stranger.api("GET", f"decks/{SLUG}-{slug}/").json() for slug in ("guild", "corsair")]
    assert [deck["verdict"]["problems"] for deck in decks] == [[], []]


def test_a_packs_text_stays_text(as_owner):
    tag = "<i onclick=x>"
    files = example(("rulebook.md", "## Ships", f"## Ships {tag}"))
    for name, text in files.items():
        keys = "name|plural|tagline|about|summary|adds|text|one|many|counter|reason|credits"
        files[name] = re.sub(rf'\b((?:{keys}|cost_name|players|how_to_win) = ")', rf"\1{tag}", text)
    files["cards.csv"] = re.sub(
        r"(?m)^(HR-\d+,)(.*?),(\w+),([\w ]+),(\w+),",
        lambda m: f"{m[1]}{tag}{m[2]},{m[3]},{m[4].split()[0]},{m[5]},",
        files["cards.csv"],
    ).replace("Trader,", f"{tag},[{tag}] ")
    files["cards.csv"] = files["cards.csv"].replace('"When it lands, draw a card."', "")
    files["rulebook.md"] = re.sub(r"(### |\*\*: |Add the |!\[)", rf"\1{tag}", files["rulebook.md"])
    files["figures/table.svg"] = files["figures/table.svg"].replace(
        "</svg>", '<script>x</script><i onclick="x"/><rect onclick="x"/></svg>'
    )
    bring_pack(files)
    for url, page in pages(as_owner, SLUG):
        assert page.status_code == 200, url
        if not url.startswith("/api/"):
            assert not re.search('<i onclick|onclick="x"|<script>x', page.text), url


def test_a_zip_may_have_a_top_folder_and_litter(tmp_path):
    files = {f"My Game/{name}": text.replace("\n", "\r\n") for name, text in example().items()}
    files["My Game/game.toml"] = files["My Game/game.toml"].encode("utf-8-sig")
    files |= {"__MACOSX/My Game/._game.toml": "\0", "My Game/.DS_Store": "\0"}
    (tmp_path / "a.zip").write_bytes(zipped(files | {"My Game/README.md": "Hello"}))
    assert run(tmp_path / "a.zip") == ADDED


def test_four_files_are_enough_and_a_misnamed_one_is_reported(as_owner):
    files = example((*with_slug("")[:2], ""), ("rulebook.md", "![Your side of the table]", "[x]"))
    files["deck.toml"] = files.pop("decks.toml")
    del files[SEASON], files["figures/table.svg"]
    note, summary = bring_pack(files)
    assert note == "Passed over deck.toml: a pack has no such file."
    assert summary.endswith("0 ready decks and 0 campaigns.")
    assert {page.status_code for _, page in pages(as_owner, SLUG)} == {200}


def test_the_example_overwrites_nothing(tmp_path):
    (tmp_path / "game.toml").write_text("mine")
    with pytest.raises(CommandError, match="is not empty"):
        run("--example", tmp_path)
    assert (tmp_path / "game.toml").read_text() == "mine"


def test_importing_again_changes_nothing():
    bring_pack(example())
    before = stored(SLUG)
    assert bring_pack(example()) == [ADDED.replace("Added", "Updated")]
    assert stored(SLUG) == before


def test_an_update_keeps_decks_and_the_cards_that_they_use(as_owner):
    extra = "HR-90,Used,Ship,Guild,Common,1,,,,,\nHR-91,Unused,Ship,Guild,Common,1,,,,,\nHR-01,"
    bring_pack(example(("cards.csv", "HR-01,", extra)))
    bring(SLUG, {"more.csv": "code,name,type\nHR-92,Promo,Ship\nHR-03,Renamed,Ship"})
    body = {"game": SLUG, "name": "Mine", "decklist": "1 Used\n3 HR-03"}
    deck = as_owner.api("POST", "decks/", body).json()
    report = bring_pack(example(("formats.toml", "at_most = 3", "at_most = 2")))
    assert report[:2] == [
        "Deleted 1 card that left the pack.",
        "Kept 1 card that left the pack, as withdrawn: still in use.",
    ]
    assert (find("HR-91", SLUG), find("HR-92", SLUG).name) == (None, "Promo")
    updated = as_owner.api("GET", f"decks/{deck['id']}/").json()
    assert [card["code"] for card in updated["cards"]] == [card["code"] for card in deck["cards"]]
    messages = " ".join(problem["message"] for problem in updated["verdict"]["problems"])
    assert "3 cards named Salt Barge; the limit is 2." in messages
    assert "Used is withdrawn" in messages
    bring_pack(example(("cards.csv", "HR-01,", extra)))
    assert find("HR-90", SLUG).ban == ""


def test_a_pack_may_ban_its_cards_and_leaves_the_sites_bans():
    bring_pack(
        example(
            ("cards.csv", ",text", ",text,status"), ("cards.csv", "Trader,\n", "Trader,,banned\n")
        )
    )
    assert find("HR-03", SLUG).ban == "banned"
    Card.objects.filter(code="HR-04").update(banned=True)
    bring_pack(example())
    assert [find(code, SLUG).ban for code in ("HR-03", "HR-04")] == ["", "banned on this site"]


def test_a_bad_update_leaves_the_game_as_it_was():
    bring_pack(example())
    before = stored(SLUG), get_game(SLUG).revision
    edits = ("cards.csv", "Salt Barge", "Other"), ("game.toml", '"turn.dusk"', '"turn.none"')
    with pytest.raises(DataError, match=r"the phase Dusk cites turn\.none"):
        bring_pack(example(*edits))
    assert (stored(SLUG), get_game(SLUG).revision) == before


def test_a_campaign_that_players_have_logs_of_must_stay(as_owner):
    bring_pack(files := example())
    as_owner.api("POST", "campaigns/", {"game": SLUG, "campaign": "season"})
    del files[SEASON]
    with pytest.raises(DataError, match=r"season\.toml must stay"):
        bring_pack(files)


def test_a_pack_may_not_take_another_games_ready_deck():
    bring_pack(example())
    edits = with_slug("harbour"), ("decks.toml", '"guild"', '"run-guild"')
    with pytest.raises(DataError, match="/decks/harbour-run-guild/ is a deck of Harbour Run"):
        bring_pack(example(*edits))
    assert Deck.objects.get(pk="harbour-run-guild").game_id == SLUG


@pytest.mark.parametrize(
    "slug",
    [
        "api",
        "admin",
        "decks",
        "play",
        "tables",
        "campaigns",
        "account",
        "search",
        "static",
        "healthz",
    ],
)
def test_a_pack_may_not_take_a_path_of_the_site(slug):
    assert f"the site itself uses /{slug}/" in refusal(example(with_slug(slug)))


FAULTS = [
    (*with_slug("altered"), "belongs to a bundled game"),
    (*with_slug("My Game"), "should be up to 50 small letters"),
    ("game.toml", 'colour = "teal"', "colour = teal", "(at line 11"),
    ("game.toml", "tagline", "tagine", "unknown field `tagine`"),
    ("game.toml", '"blue"', '"navy"', "factions[0].colour: there is no colour 'navy'. Choose"),
    ("game.toml", '"crown"', '"hat"', "types[0].icon: there is no icon 'hat'"),
    ("game.toml", '"Guild"', f'"{"x" * 101}"', "length <= 100 - at `$.factions[0].name`"),
    ("game.toml", '"corsair"', '"a/b"', "at `$.factions[1].slug`"),
    ("game.toml", '"corsair"', '"guild"', "factions: the slug guild is given twice"),
    ("game.toml", '"guns"', '"text"', "the key text is already a column"),
    ("game.toml", "opening_hand = 4", "opening_hand = -4", "at `$.opening_hand`"),
    ("game.toml", "2 players", r"2\u0000", "control character - at `$.players`"),
    ("game.toml", 'icon = "wind"', "leader = true", "only one type may be the leader"),
    ("game.toml", '"win.cargo"', '"win"', "cites win, which the rulebook lacks"),
    ("rulebook.md", "(#ship.land)", "(#nowhere)", "line 8: the link to #nowhere"),
    ("rulebook.md", "Setting up", "x" * 301, "line 10: the title is longer than 300"),
    ("figures/table.svg", "</svg>", "", "is not well-formed SVG"),
    ("cards.csv", "Common,2,2", "Common,two,2", "row 4, column cost: 'two'"),
    ("formats.toml", '["captain"]', '["king"]', "the constraint captain: there is no type 'king'"),
    ("formats.toml", 'unless = { type = ["captain', 'unless = { type = ["x', "no type 'x'"),
    ("formats.toml", '["famous"]', '["rare"]', "no rarity 'rare'. Choose from common or famous"),
    ("formats.toml", 'rarity = ["famous"]', 'name = ["Nobody"]', "there is no name 'Nobody'"),
    ("formats.toml", '"banned"', '"fixed"\ncards = { X = 1 }', "there is no card code 'X'"),
    ("formats.toml", '"copies"', '"copies"\nat_most_stat = "x"', "there is no stat 'x'"),
    ("formats.toml", "at_least = 20", "at_least = 21", "`at_least` is more than `at_most`"),
    ("formats.toml", "at_most = 20", "at_most = 1000", "[standard]: Expected `int` <= 999"),
    ("formats.toml", '"excluded"', '"odd"', "[humble]: Invalid value 'odd'"),
    ("decks.toml", '"guild"', '"my deck"', "the deck 'my deck': its slug should be"),
    ("decks.toml", '"corsair"', '"guild"', "the slug guild is given twice"),
    ("decks.toml", "HR-03", "HR-99", "there is no card code 'HR-99'"),
    ("decks.toml", "HR-03 = 3", "HR-03 = 0", "the quantity of HR-03 should be from 1 to 999"),
    ("decks.toml", "about", 'format = "x"\nabout', "there is no format 'x'"),
    (SEASON, '"amber"', '"gold"', "chapters[1].colour: there is no colour 'gold'"),
    (SEASON, '"season.voyages"', '"x"', "cites x"),
    (SEASON, "adds", 'play = [{ mode = "duel" }]\nadds', "a pack has no engine"),
    ("game.toml", "name", f"a = {'[' * 5000}{']' * 5000}\nname", "nested more than 10 levels"),
    ("game.toml", "name", "a." * 50_000 + "a = 1\nname", "nested more than 10 levels"),
    ("game.toml", "name", "a." * 11 + "a = 1\nname", "nested more than 10 levels"),
    ("game.toml", "name", f"order = {'9' * 5000}\nname", "digits"),
    ("game.toml", "name", f"order = {2**70}\nname", "larger than 1,000,000 - at `$.order`"),
    ("game.toml", "name", "#" * limits.PACK_TOML_BYTES + "\nname", "larger than 256 KB"),
    ("rulebook.md", "Keep", "x" * limits.PACK_TEXT_LENGTH, "line 8: it is longer than 5,000"),
    ("rulebook.md", "## Ships", "### A {#a}\n" * limits.PACK_RULES, "more than 2,000 rules"),
    ("rulebook.md", "- **Cargo", "- a\n" * limits.PACK_RULES + "- ", "2,000 glossary terms"),
    ("rulebook.md", "Keep", "\n" * limits.PACK_FILE_BYTES, "larger than 2 MB"),
]


@pytest.mark.parametrize(("name", "old", "new", "message"), FAULTS, ids=[f[3] for f in FAULTS])
def test_a_fault_names_its_file_and_place(name, old, new, message):
    found = refusal(example((name, old, new)))
    assert name in found
    assert message in found


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({f"figures/{n}.svg": "" for n in range(limits.PACK_FILES)}, "more than 200 files"),
        ({f"figures/{n}.svg": " " * limits.MB for n in range(8)}, "more than 8 MB"),
        ({"cards.csv": "name,type\n"}, "cards.csv has 0 cards"),
        ({"formats.toml": ""}, "give at least one format"),
        ({"game.toml": 'name = "Bare"'}, "give at least one [[phases]] table"),
    ],
    ids=range(5),
)
def test_a_pack_that_is_too_large_or_too_empty_is_refused(more, message):
    assert message in refusal(example() | more)


def test_missing_files_are_named():
    assert "No game.toml was found" in refusal({"cards.csv": ""})
    assert "has no rulebook.md, cards.csv or formats.toml" in refusal({"game.toml": ""})
    assert "a and b are both packs" in refusal({"a/game.toml": "", "b/game.toml": ""})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda files: zipped(files)[:-30], "not a whole zip file"),
        (lambda files: zipped(files, zipfile.ZIP_BZIP2), "Zip it again with Deflate"),
        (lambda files: zipped(files, zipfile.ZIP_STORED).replace(b"Dusk", b"Dawn"), "Bad CRC"),
    ],
)
def test_a_damaged_zip_is_refused(spoil, message):
    with pytest.raises(DataError, match=message):
        import_pack(files_in("a.zip", spoil(example()), PACK_FILES))
