import pytest

from games.services import LinkedDeck
from rules.services.decks import LinkError, fetch_deck, is_deck_link
from tests.rules.one_offs.cast import KELON, code

ID = "00000000-0000-0000-0000-000000000dec"
CARDS = {KELON: 3, code(7): 1}


@pytest.mark.parametrize(
    "link",
    [
        f"https://altered.re/pages/deck?id={ID}",
        f" www.altered.re/pages/deck?lang=fr&id={ID.upper()}#cards\n",
        f"http://deckbuilder.alteredcore.org/decks/{ID}/",
        f"https://deckbuilder.alteredcore.org/fr/decks/{ID}?from=chat",
    ],
)
def test_only_the_id_is_taken_from_a_link(altered, services, link):
    services.add_deck(CARDS, name=" Bright\x00  sparks ", format="nuc")
    assert fetch_deck(altered, link) == LinkedDeck("Bright sparks", tuple(CARDS.items()), "nuc")
    assert services.requests == [("GET", f"/api/decks/{ID}?locale=en", None)]


@pytest.mark.parametrize(
    "text",
    [
        f"https://example.invalid/pages/deck?id={ID}",
        f"https://altered.re.invalid/pages/deck?id={ID}",
        f"https://altered.re/pages/deck?id={ID}/../other",
        "https://altered.re/pages/deck",
        "https://[",
        f"3 {KELON}",
    ],
)
def test_anything_else_is_no_link(altered, services, text):
    assert not is_deck_link(altered, text)
    assert fetch_deck(altered, text) is None
    assert services.requests == []


def test_the_lines_may_have_their_other_name_and_the_rest_be_missing(altered, services):
    link = services.add_deck(CARDS, key="deckCards", name=None, format=None)
    assert fetch_deck(altered, link) == LinkedDeck("", tuple(CARDS.items()))


@pytest.mark.parametrize(("status", "words"), [(401, "is private"), (404, "no deck at that link")])
def test_a_private_or_missing_deck_says_so_and_is_no_failure(altered, services, status, words):
    with pytest.raises(LinkError, match=words):
        fetch_deck(altered, services.add_deck(CARDS, status))
    assert fetch_deck(altered, services.add_deck(CARDS)).cards


def test_an_empty_deck_says_so_and_is_no_failure(altered, services):
    with pytest.raises(LinkError, match="has no cards"):
        fetch_deck(altered, services.add_deck({}))
    assert fetch_deck(altered, services.add_deck(CARDS)).cards


@pytest.mark.parametrize("fault", ["refuse", "nonsense", "wrong shape"])
def test_a_failure_offers_another_way(altered, services, fault):
    services.fail(fault)
    with pytest.raises(LinkError, match="or paste the deck's list or code"):
        fetch_deck(altered, services.add_deck(CARDS))


def test_a_link_says_when_the_service_is_off(altered):
    with pytest.raises(LinkError, match="hasn't turned on deck links"):
        fetch_deck(altered, f"https://altered.re/pages/deck?id={ID}")
