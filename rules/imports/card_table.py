"""A game's Card rows in memory, for changing many and saving only those that changed."""

from collections.abc import Sequence
from typing import Any

from games import registry
from games.cards import CardFacts
from rules.models import Card, Faction, Game

_FACTS = ("type", "rarity", "cost", "stats", "family", "note")
WORDING = ("name", "text", "footer")
_STATUS = ("status", "status_date")
_CARD_FIELDS = (
    *_FACTS,
    *WORDING,
    *("code", "set", "faction_id", "subtypes", "stand_ins", "origin", "wordings"),
    "original",
    *_STATUS,
)


def set_wording(card: Card, facts: CardFacts) -> None:
    card.name, card.text, card.footer = facts.name, facts.text, facts.footer


def values_of(row: object, fields: Sequence[str]) -> list[Any]:
    return [getattr(row, field) for field in fields]


def save_all(model: Any, rows: list[Any], fields: Sequence[str]) -> None:
    """An upsert: `bulk_update` builds a CASE for every field, and is twenty times slower."""
    old, new = [row for row in rows if row.pk], [row for row in rows if not row.pk]
    model.objects.bulk_create(
        old, batch_size=500, update_conflicts=True, update_fields=fields, unique_fields=["pk"]
    )
    model.objects.bulk_create(new, batch_size=500)


class CardTable:
    """A game's Card rows by key, saving those that changed."""

    def __init__(self, game: Game) -> None:
        self.game, self.plugin = game, registry.plugin(game.slug)
        rows = Card.objects.filter(game=game).select_related("faction")
        self.cards = {card.key: card for card in rows}
        self.before = {key: values_of(card, _CARD_FIELDS) for key, card in self.cards.items()}
        self.factions = {each.slug: each for each in Faction.objects.filter(game=game)}

    def card(self, code: str) -> Card:
        key = self.plugin.card_key(code)
        if key not in self.cards:
            self.cards[key] = Card(game=self.game, key=key, code=code)
        return self.cards[key]

    def set_facts(self, card: Card, facts: CardFacts) -> None:
        for field in _FACTS:
            setattr(card, field, getattr(facts, field))
        card.subtypes, card.stand_ins = list(facts.subtypes), list(facts.stand_ins)
        card.faction = self.faction(facts.faction) if facts.faction else None

    def faction(self, slug: str) -> Faction:
        """A newer catalogue may bring a faction that we have never heard of."""
        if slug not in self.factions:
            self.factions[slug] = Faction.objects.create(
                game=self.game, slug=slug, name=slug.title(), position=len(self.factions)
            )
        return self.factions[slug]

    def has_changed_beyond_statuses(self) -> bool:
        fields = _CARD_FIELDS[: -len(_STATUS)]
        return any(
            values_of(card, fields) != self.before.get(key, [])[: len(fields)]
            for key, card in self.cards.items()
        )

    def save(self) -> tuple[int, int]:
        """Gives the numbers of new and of changed cards."""
        rows = [
            c for k, c in self.cards.items() if values_of(c, _CARD_FIELDS) != self.before.get(k)
        ]
        new = sum(card.pk is None for card in rows)
        save_all(Card, rows, _CARD_FIELDS)
        return new, len(rows) - new
