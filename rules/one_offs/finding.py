"""All that is known of any cards, one-offs included, by their codes."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from games.cards import CardFacts
from games.catalogue import Ruling
from rules.catalogue import BANNED_HERE
from rules.languages.one_offs import expect_keys
from rules.library import GameContent
from rules.one_offs.by_key import rows_by_key
from rules.one_offs.models import EnteredCard, OneOff
from rules.one_offs.pools import pools_of
from rules.one_offs.ranges import placed


class _Real(NamedTuple):
    """The columns of a `OneOff` that make a card."""

    key: str
    code: str
    name: str
    type: str
    faction: str
    cost: int | None
    stats: str
    subtypes: str
    text: str
    footer: str
    set: str
    family: str
    note: str
    status: str
    status_date: date | None
    banned: bool


class _Entered(NamedTuple):
    owner_id: int
    key: str
    name: str
    faction: str
    cost: int | None
    stats: str
    text: str
    footer: str


def is_one_off(game: GameContent, card: CardFacts) -> bool:
    return bool(card.rarity) and card.rarity == game.plugin.serial_rarity


def find_card(game: GameContent, code: str, owner: int | None = None) -> CardFacts | None:
    return find_cards(game, [code], owner).get(code)


def find_cards(
    game: GameContent, codes: Iterable[str], owner: int | None = None
) -> dict[str, CardFacts]:
    """By the codes as given, less those that name no card. `owner`'s entered cards count.

    It takes at most three queries, and none without one-offs.
    """
    return find_for_each(game, [(codes, owner)])[0]


def find_for_each(
    game: GameContent, wanted: Sequence[tuple[Iterable[str], int | None]]
) -> list[dict[str, CardFacts]]:
    """`find_cards` for several owners' codes, in the same few queries."""
    find, card_key = game.catalogue.find, game.plugin.card_key
    found = [{code: card for code in codes if (card := find(code))} for codes, _ in wanted]
    places = [
        (cards, code, card_key(card.code), owner)
        for cards, (_, owner) in zip(found, wanted, strict=True)
        for code, card in cards.items()
        if is_one_off(game, card)
    ]
    if not places:
        return found
    keys = {key for _, _, key, _ in places}
    rows = map(_Real._make, rows_by_key(OneOff, _Real._fields, keys, game_id=[game.slug]))
    real = {row.key: row for row in rows}
    expect_keys(game, real)
    entered = _entered(game, {(who, key) for _, _, key, who in places if who and key not in real})
    pools = pools_of(game, keys)
    for cards, code, key, owner in places:
        card = cards[code]
        if key in real:
            row = real[key]
            card = _real(
                game, row, msgspec.json.decode(row.stats), msgspec.json.decode(row.subtypes)
            )
        elif card.origin == "unlisted":
            card = placed(game, card)
            if owner and (entry := entered.get((owner, key))):
                card = _as_entered(game, card, entry)
        cards[code] = replace(card, pools=pools[key])
    return found


def facts_of(game: GameContent, rows: Iterable[OneOff]) -> list[CardFacts]:
    """A page of a search's rows, as cards."""
    rows = list(rows)
    pools = pools_of(game, [row.key for row in rows])
    expect_keys(game, (row.key for row in rows))
    return [
        replace(_real(game, row, row.stats, row.subtypes), pools=pools[row.key]) for row in rows
    ]


def entered_cards(game: GameContent, owner: int | None) -> list[CardFacts]:
    """The cards that a player entered, less those that are now known for real."""
    if owner is None or not game.plugin.serial_rarity:
        return []
    rows = EnteredCard.objects.filter(game=game.slug, owner=owner).order_by("name", "code")
    cards = find_cards(game, rows.values_list("code", flat=True), owner)
    return [card for card in cards.values() if card.origin == "entered"]


def stored(game: GameContent, code: str) -> OneOff | None:
    """The real card's row, which also has its other languages."""
    return OneOff.objects.filter(game=game.slug, key=game.plugin.card_key(code)).first()


def rulings_of(game: GameContent, code: str) -> list[Ruling]:
    row = stored(game, code)
    return [Ruling(*pair) for pair in row.rulings] if row else []


def _entered(game: GameContent, wanted: set[tuple[int, str]]) -> dict[tuple[int, str], _Entered]:
    if not wanted:
        return {}
    owners, keys = {owner for owner, _ in wanted}, {key for _, key in wanted}
    rows = rows_by_key(EnteredCard, _Entered._fields, keys, owner_id=owners, game_id=[game.slug])
    return {(row.owner_id, row.key): row for row in map(_Entered._make, rows)}


def _real(
    game: GameContent, row: OneOff | _Real, stats: dict[str, int], subtypes: list[str]
) -> CardFacts:
    ban = row.status + (f" as of {row.status_date:%Y-%m-%d}" if row.status_date else "")
    if row.banned or row.family in game.catalogue.banned_families:
        ban = BANNED_HERE
    return CardFacts(
        code=row.code,
        name=row.name,
        type=row.type,
        faction=row.faction,
        rarity=game.plugin.serial_rarity,
        cost=row.cost,
        stats=stats,
        subtypes=tuple(subtypes),
        text=row.text,
        footer=row.footer,
        set=row.set,
        family=row.family,
        origin="imported",
        note=row.note,
        ban=ban,
    )


def _as_entered(game: GameContent, card: CardFacts, row: _Entered) -> CardFacts:
    """What the code proves outranks what was typed: the catalogue or ranges may have come since."""
    is_possible = row.faction in (card.faction, *card.other_factions)
    return replace(
        card,
        name=card.name if game.catalogue.family(card.family) else row.name,
        faction=row.faction if is_possible else card.faction,
        other_factions=() if is_possible else card.other_factions,
        cost=row.cost,
        stats=msgspec.json.decode(row.stats),
        text=row.text,
        footer=row.footer,
        origin="entered",
    )
