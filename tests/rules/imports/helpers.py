import io
import json
import zipfile
from datetime import date

from decks.models import Deck
from rules.imports.cards import CARD_FILES, import_cards
from rules.imports.files import files_in
from rules.imports.pack_files import PACK_FILES
from rules.imports.packs import example_folder, import_pack
from rules.library import get_game
from rules.models import Card, CardRuling, Printing

DATED = date(2025, 11, 20)


def printing(code, name="Brass Heron", text="Draw a card.", faction=None, **more):
    """A made-up card in the publisher's shape."""
    numbers = {"MAIN_COST": "2", "RECALL_COST": "#1#", "FOREST_POWER": "3", "OCEAN_POWER": ""}
    return {
        "@type": "Card",
        "reference": code,
        "name": name,
        "cardType": {"reference": "CHARACTER"},
        "mainFaction": {"reference": faction or code.split("_")[3]},
        "cardSet": {"reference": code.split("_")[1], "name": code.split("_")[1].title()},
        "elements": {**numbers, "MAIN_EFFECT": text},
        **more,
    }


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def bring(slug, files, dated=DATED):
    """Imports cards from {name: text, bytes or JSON data}, and gives the report."""
    found = [f for name, data in files.items() for f in files_in(name, as_bytes(data), CARD_FILES)]
    return import_cards(get_game(slug), found, dated)


def find(code, slug="altered"):
    return get_game(slug).catalogue.find(code)


def stored(slug="altered"):
    """All that the database says of a game's cards, without the ids of rows."""

    def rows(model, *joined):
        fields = [f.name for f in model._meta.fields if not f.is_relation and not f.primary_key]
        values = model.objects.filter(game=slug).values(*fields, *joined)
        return sorted(json.dumps(row, sort_keys=True, default=str) for row in values)

    return rows(Card, "faction__slug"), rows(Printing, "card__key"), rows(CardRuling, "card__key")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def example(*edits):
    """The example pack as {name: text}, with each (file, old, new) replaced."""
    folder = example_folder()
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = {p.relative_to(folder).as_posix(): p.read_text(encoding="utf-8") for p in paths}
    for name, old, new in edits:
        assert old in files[name]
        files[name] = files[name].replace(old, new, 1)
    return files


def bring_pack(files, replace=False):
    return import_pack(files_in("pack.zip", zipped(files), PACK_FILES), replace)[1]


def pages(visitor, slug):
    """Yields the address and the answer of each kind of page that a game has."""
    game = get_game(slug)
    tails = ["", "rules/", "glossary/", "reference/", "turn/", "turn/?phase=2", "cards/"]
    urls = [game.url + tail for tail in (*tails, "cards/help/", "cards/?q=cost>1")]
    urls += [game.rule_url(rule) for rule in list(game.rules)[:2]]
    urls += [game.card_url(card.code) for card in game.catalogue.cards[:2]]
    urls += ["/", "/campaigns/", "/tables/", "/play/", f"/search/?q=ship+raid&game={slug}"]
    urls += [f"/decks/new/?game={slug}", f"/decks/collection/{slug}/", "/api/v1/games/"]
    urls += [f"/api/v1/games/{slug}/{tail}/" for tail in ("cards", "rules", "glossary")]
    urls += [f"/decks/{deck.pk}/" for deck in Deck.objects.ready().filter(game=slug)]
    decklist = "\n".join(f"2 {card.code}" for card in game.catalogue.cards[:20])
    for format_slug in game.formats:
        body = {"game": slug, "name": "Mine", "format": format_slug, "decklist": decklist}
        made = visitor.api("POST", "decks/", body)
        assert made.status_code == 201, made.text
        tails = ("", "build/", "statistics/", "repair/", "print/cards/", "print/list/")
        urls += [f"/decks/{made.json()['id']}/{tail}" for tail in tails]
    for campaign in game.campaigns:
        made = visitor.api("POST", "campaigns/", {"game": slug, "campaign": campaign})
        assert made.status_code == 201, made.text
        urls += [f"/campaigns/new/{slug}/{campaign}/", f"/campaigns/{made.json()['id']}/"]
    for url in urls:
        yield url, visitor.get(url, follow=True)
