import json
import re
from html import unescape
from urllib.parse import unquote

import pytest

from rules.library import get_game
from rules.models import Rule
from rules.reference.offline import HEADER
from tests.rules.in_french import FRENCH, bring_french

pytestmark = pytest.mark.django_db


def parts(client, slug):
    page = client.get(f"/{slug}/offline/").text
    [cards] = re.findall(r'id="book-cards"[^>]*>(.*?)</script>', page, re.S)
    return re.sub(r"<(script|style).*?</\1>", "", page, flags=re.S), json.loads(cards)


def test_the_book_has_every_rule_term_and_card_and_no_link_leaves_it(client):
    shards = get_game("shards")
    page, cards = parts(client, "shards")
    ids = set(re.findall(r' id="([^"]+)"', page))
    assert ids >= set(shards.rules)
    assert all(f"<dt>{term.name}</dt>" in unescape(page) for term in shards.terms)
    assert [card["code"] for card in cards] == [card.code for card in shards.catalogue.cards]

    html = page + "".join(card["face"] for card in cards)
    places = {*ids, "cards=", *(f"cards={card['code']}" for card in cards)}
    addresses = set(map(unquote, re.findall(r' (?:href|src)="([^"]+)"', html)))
    assert addresses - {f"#{place}" for place in places} == {"data:,"}


def test_the_book_follows_a_change_to_a_rule_and_keeps_a_packs_text_as_text(client, pack):
    before = client.get("/parlour/offline/")[HEADER]
    rule = Rule.objects.get(game="parlour", slug="zone.stock")
    rule.body, rule.also = "It lies </script><b>face up.", ['"><i>']
    rule.save()
    answer = client.get("/parlour/offline/")
    assert answer[HEADER] != before
    assert "It lies &lt;/script&gt;&lt;b&gt;face up." in answer.text
    assert 'data-also="&quot;&gt;&lt;i&gt;"' in answer.text


def test_the_book_has_cards_in_the_readers_language(client):
    bring_french()
    english, french = client.get("/altered/offline/"), client.get("/altered/offline/", **FRENCH)
    assert english[HEADER] != french[HEADER]
    assert ['lang=\\"fr\\"' in answer.text for answer in (english, french)] == [False, True]
    assert re.search(r'data-also="[^"]*fugace[^"]*">\s*<dt>Fleeting', english.text)


def test_the_download_is_the_same_book_as_a_file(client, pack):
    answer = client.get("/parlour/offline/download/")
    assert answer["Content-Disposition"] == 'attachment; filename="parlour-rulebook.html"'
    assert answer.content == client.get("/parlour/offline/").content


def test_each_icon_of_the_manifest_has_the_size_that_it_claims(client):
    for icon in client.get("/site.webmanifest").json()["icons"]:
        png = client.get(icon["src"]).getvalue()
        width, height = (int.from_bytes(png[start : start + 4]) for start in (16, 20))
        assert f"{width}x{height}" == icon["sizes"]
