import pytest

from rules.models import Card
from tests.decks.building import HERO, KELON, RARE_MECHANIC, as_list, starter


def quantities(deck):
    return {line["code"]: line["quantity"] for line in deck["cards"]}


def test_anyone_can_validate(stranger):
    body = {"decklist": as_list(starter()) + "\nKelon Elemental"}
    verdict = stranger.api("POST", "games/altered/validate/", body).json()
    assert (verdict["legal"], verdict["format"], verdict["total"]) == (False, "standard", 41)
    assert [(p["code"], p["rule"], p["cards"]) for p in verdict["problems"]] == [
        ("deck_size", "deck.size", []),
        ("copies", "deck.copies", [KELON]),
    ]
    assert stranger.api("POST", "games/altered/validate/", {**body, "format": "limited"}).json()[
        "legal"
    ]


@pytest.mark.parametrize(
    ("path", "body", "status", "says"),
    [
        (
            "altered",
            {"decklist": "Kelon Elemental\n2 Kelon Elementl"},
            400,
            "Line 2: no card is called",
        ),
        ("altered", {"decklist": "", "format": "modern"}, 400, "no format 'modern'"),
        ("altered", {"deck": ""}, 400, "required"),
        ("chess", {"decklist": ""}, 404, "The games are: altered"),
    ],
)
def test_bad_input_names_its_cause(stranger, path, body, status, says):
    answer = stranger.api("POST", f"games/{path}/validate/", body)
    assert (answer.status_code, says in answer.text) == (status, True)


def test_a_guests_deck_from_creation_to_deletion_and_back(stranger):
    assert stranger.api("POST", "decks/", {"game": "altered", "name": "No"}).status_code == 401
    stranger.defaults["HTTP_AUTHORIZATION"] = (
        f"Token {stranger.api('POST', 'guests/').json()['token']}"
    )
    made = stranger.api(
        "POST", "decks/", {"game": "altered", "name": "Bugs", "decklist": as_list(starter())}
    )
    deck, path = made.json(), f"decks/{made.json()['id']}/"
    assert (made.status_code, quantities(deck), deck["verdict"]["legal"]) == (201, starter(), True)

    deck = stranger.api("PUT", f"{path}cards/{KELON.lower()}/", {"quantity": 0}).json()
    assert (KELON in quantities(deck), deck["verdict"]["total"]) == (False, 37)
    deck = stranger.api("PATCH", path, {"name": "Fewer", "format": "limited"}).json()
    assert (deck["name"], deck["verdict"]["legal"]) == ("Fewer", True)
    assert stranger.api("GET", "decks/").json()["results"] == [deck]

    assert stranger.api("DELETE", path).status_code == 204
    assert stranger.api("GET", path).status_code == 404
    assert stranger.api("GET", "decks/").json()["count"] == 0
    assert stranger.api("POST", f"{path}undelete/").json() == deck


@pytest.mark.parametrize(
    ("code", "quantity"), [(KELON, 1000), (KELON, -1), (KELON, "x"), ("NOPE", 1)]
)
def test_a_bad_edit_changes_nothing(as_owner, deck, code, quantity):
    assert (
        as_owner.api("PUT", f"decks/{deck.pk}/cards/{code}/", {"quantity": quantity}).status_code
        == 400
    )
    assert quantities(as_owner.api("GET", f"decks/{deck.pk}/").json()) == starter()


def test_a_patch_from_a_stale_version_is_a_conflict(as_owner, deck):
    assert (
        as_owner.api("PATCH", f"decks/{deck.pk}/", {"name": "A", "version": 1}).status_code == 200
    )
    assert (
        as_owner.api("PATCH", f"decks/{deck.pk}/", {"name": "B", "version": 1}).status_code == 409
    )


@pytest.mark.parametrize("form", ["text", "code", "csv", "json"])
def test_an_export_can_be_given_back(as_owner, deck, form):
    file = as_owner.api("GET", f"decks/{deck.pk}/export/?as={form}")
    again = as_owner.api("POST", "decks/", {"game": "altered", "name": "2", "decklist": file.text})
    assert quantities(again.json()) == starter()


def test_users_text_never_becomes_a_formula_or_a_header(as_owner, deck):
    card = Card.objects.get(code=KELON)
    card.name = '=HYPERLINK("x");@SUM(1)'
    card.save()
    as_owner.api("PATCH", f"decks/{deck.pk}/", {"name": 'a"\r\nSet-Cookie: b'})
    file = as_owner.api("GET", f"decks/{deck.pk}/export/?as=csv")
    assert """"'=HYPERLINK(""x"");'@SUM(1)\"""" in file.text
    assert file["Content-Disposition"] == 'attachment; filename="a-set-cookie-b.csv"'


def test_a_shared_deck_can_be_read_and_copied_with_credit_but_not_changed(as_owner, as_other, deck):
    path = f"decks/{deck.pk}/"
    assert as_other.api("GET", path).status_code == 404
    as_owner.api("PATCH", path, {"sharing": "link"})
    assert as_other.api("PUT", f"{path}cards/{KELON}/", {"quantity": 1}).status_code == 403
    copy = as_other.api("POST", f"{path}copy/").json()
    assert (quantities(copy), copy["credit"], copy["sharing"]) == (
        starter(),
        "Mine by owner",
        "private",
    )


def test_the_gallery_finds_only_published_decks_and_follows_their_edits(as_owner, stranger, deck):
    def found(query=""):
        return stranger.api("GET", f"gallery/?{query}").json()["count"]

    as_owner.api("PATCH", f"decks/{deck.pk}/", {"sharing": "link"})
    assert found() == 0
    as_owner.api("PATCH", f"decks/{deck.pk}/", {"sharing": "public", "tags": ["Budget"]})
    hits = (
        "game=altered&format=standard",
        "leader=sierra and oddball",
        "card=Kelon Elemental",
        "q=mine",
        "tag=budget",
    )
    misses = (
        "game=shards",
        "format=limited",
        "leader=Teija %26 Nauraa",
        "card=nothing",
        "q=mine+too",
    )
    assert ([found(q) for q in hits], [found(q) for q in misses]) == ([1] * 5, [0] * 5)
    as_owner.api("PUT", f"decks/{deck.pk}/cards/{KELON}/", {"quantity": 0})
    assert found(f"card={KELON}") == 0
    as_owner.api("DELETE", f"decks/{deck.pk}/")
    assert found() == 0


def test_repair_gives_changes_and_a_list_that_validates(stranger):
    body = {"decklist": as_list(starter()) + f"\n{RARE_MECHANIC}"}
    mended = stranger.api("POST", "games/altered/repair/", body).json()
    [change] = mended["changes"]
    assert change["from"] - change["to"] == 1
    again = stranger.api("POST", "games/altered/validate/", {"decklist": mended["decklist"]}).json()
    assert again == mended["verdict"]
    assert again["legal"]


def test_a_saved_deck_is_mended_only_when_asked(as_owner, deck):
    path = f"decks/{deck.pk}/"
    as_owner.api("PUT", f"{path}cards/{HERO}/", {"quantity": 0})
    assert as_owner.api("POST", f"{path}repair/").json()["changes"] == [
        {"code": HERO, "from": 0, "to": 1}
    ]
    assert not as_owner.api("GET", path).json()["verdict"]["legal"]
    as_owner.api("POST", f"{path}repair/", {"apply": True})
    assert as_owner.api("GET", path).json()["verdict"]["legal"]
