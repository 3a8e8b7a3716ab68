"""The decks that the bot is fitted and measured on."""

import gzip
import json
from pathlib import Path

from games import registry
from games.altered.codes import card_key, parse_code
from games.cards import CardFacts, DeckList

_CATALOGUES = ("catalogue", "sets-2026")
_LISTS = ("real-decks.json", "community/decks.json")
_DECK_SIZE = 39


def starters() -> list[DeckList]:
    return list(registry.ready_lists("altered").values())


def faction_of(deck: DeckList) -> str:
    return next((card.faction for card, _ in deck.cards if card.type == "hero"), "")


def real_decks(data: Path) -> list[DeckList]:
    """Players' decks with a Hero and enough cards. An unknown Unique plays as its family's Rare."""
    reader = registry.plugin("altered").reader
    assert reader is not None
    lists = [
        [line.split() for line in deck["decklist"].splitlines()]
        for name in _LISTS
        for deck in json.loads((data / name).read_bytes())
    ]
    wanted = {code for lines in lists for _, code in lines}
    uniques = json.loads(gzip.decompress((data / "uniques/uniques.json.gz").read_bytes()))
    texts = [
        path.read_text("utf-8") for each in _CATALOGUES for path in sorted((data / each).iterdir())
    ]
    texts.append(json.dumps([each for each in uniques if each["reference"] in wanted]))
    printings = [each for text in texts for each in reader.read("cards.json", text)]
    printings.sort(key=lambda each: each.precedence)
    cards = {card_key(each.card.code): each.card for each in printings}
    decks = []
    for number, lines in enumerate(lists, 1):
        found = [(card, int(copies)) for copies, code in lines if (card := _card(cards, code))]
        heroes = sum(copies for card, copies in found if card.type == "hero")
        if heroes == 1 and sum(copies for _, copies in found) > _DECK_SIZE:
            decks.append(DeckList(f"Real deck {number}", tuple(found)))
    return decks


def _card(cards: dict[str, CardFacts], code: str) -> CardFacts | None:
    if card_key(code) not in cards and (parsed := parse_code(code)) and parsed.serial is not None:
        code = code.rpartition("_U_")[0] + "_R1"
    card = cards.get(card_key(code))
    return card if card and card.type != "token" else None
