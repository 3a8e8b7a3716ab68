"""Writes cards to the database. An import is idempotent, all-or-nothing, and deletes no card."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db import transaction

from games import registry
from games.cards import CardFacts
from games.catalogue import PrintingFacts
from rules.models import Card, CardRuling, Faction, Game, Printing

OWNERS_PRECEDENCE = 2**40  # the owner's own tables and edits outrank any catalogue
_FACTS = ("type", "rarity", "cost", "stats", "family", "note")
_WORDING = ("name", "text", "footer")
_CARD_FIELDS = (
    *_FACTS,
    *_WORDING,
    *("code", "set", "faction_id", "subtypes", "stand_ins", "origin", "wordings"),
    *("status", "status_date"),
)
_PRINTING_FIELDS = ("card_id", "set", "set_name", "variant", "number", "preference")


@dataclass(frozen=True)
class Imported:
    printings: int
    cards: int
    new: int
    changed: int
    rulings: int


def store_bundled(game: Game, cards: Sequence[CardFacts]) -> None:
    """Our definitions never overwrite what an import has said of a card."""
    table = _CardTable(game)
    for facts in cards:
        card = table.card(facts.code)
        if card.pk is None or card.origin == Card.Origin.BUNDLED:
            table.set_facts(card, facts)
            card.code, card.set, card.origin = facts.code, facts.set, Card.Origin.BUNDLED
        if "en" not in card.wordings:
            _set_wording(card, facts)
    table.save()
    Printing.objects.bulk_create(
        (Printing(game=game, card=table.card(c.code), code=c.code, set=c.set) for c in cards),
        ignore_conflicts=True,
    )


def keep_edit(card: Card) -> None:
    """Marks an edited card as the owner's, so that no later load or catalogue undoes the edit."""
    wording = {field: getattr(card, field) for field in _WORDING}
    wording["rank"] = [OWNERS_PRECEDENCE, ""]
    card.wordings = {**card.wordings, "en": card.wordings.get("en", {}) | wording}
    card.origin = Card.Origin.IMPORTED


@transaction.atomic
def import_printings(game: Game, printings: Iterable[PrintingFacts], dated: date) -> Imported:
    Game.touch(game.slug)  # also locks the game's row, so that imports take turns
    table = _CardTable(game)
    groups: dict[str, list[PrintingFacts]] = defaultdict(list)
    for printing in sorted(printings, key=_rank):
        groups[table.plugin.card_key(printing.card.code)].append(printing)
    cards = [(table.card(group[0].card.code), group) for group in groups.values()]
    usual = {
        card_id: (preference, code)
        for card_id, preference, code in Printing.objects.filter(game=game)
        .order_by("-preference", "-code")
        .values_list("card", "preference", "code")
    }
    for card, group in cards:
        asked = _questions(card)
        for printing in group:
            _read_printing(table, card, printing)
            if printing.rulings:
                _note_questions(card, printing)
        if outdated := asked.keys() - _questions(card):  # their language no longer leads
            CardRuling.objects.filter(card=card, question__in=outdated).delete()
        first = min(group, key=lambda each: (each.preference, each.card.code))
        if card.pk not in usual or (first.preference, first.card.code) <= usual[card.pk]:
            card.code, card.set = first.card.code, first.card.set
        _read_status(card, group, dated)
    new, changed = table.save()
    stored = _store_printings(game, cards)
    return Imported(stored, len(cards), new, changed, _store_rulings(game, cards))


def _rank(printing: PrintingFacts) -> list[Any]:
    """The code settles a tie between printings; of the owner's tables, the latest wins."""
    is_owners = printing.precedence == OWNERS_PRECEDENCE
    return [printing.precedence, "" if is_owners else printing.card.code]


def _read_printing(table: "_CardTable", card: Card, printing: PrintingFacts) -> None:
    """The result doesn't depend on the order of files: each part comes from its best source."""
    language, rank, facts = printing.language, _rank(printing), printing.card
    if language in card.wordings and rank < card.wordings[language]["rank"]:
        return
    wording = {"name": facts.name, "text": facts.text, "footer": facts.footer, "rank": rank}
    card.wordings = {**card.wordings, language: card.wordings.get(language, {}) | wording}
    is_bundled = card.pk is not None and card.origin == Card.Origin.BUNDLED
    if language == "en" or (not is_bundled and language == _main_language(card)):
        table.set_facts(card, facts)
        _set_wording(card, facts)
        card.origin = Card.Origin.IMPORTED


def _main_language(card: Card) -> str:
    return "en" if "en" in card.wordings else str(min(card.wordings))


def _questions(card: Card) -> dict[str, list[Any]]:
    """The imported rulings that a card shows, each with the rank of the printing that answers."""
    return card.wordings[_main_language(card)].get("questions", {}) if card.wordings else {}


def _note_questions(card: Card, printing: PrintingFacts) -> None:
    wording, rank = card.wordings[printing.language], _rank(printing)
    ranks = dict(wording.get("questions", {}))
    for ruling in printing.rulings:
        ranks[ruling.question] = max(rank, ranks.get(ruling.question, rank))
    card.wordings = {**card.wordings, printing.language: wording | {"questions": ranks}}


def _read_status(card: Card, group: list[PrintingFacts], dated: date) -> None:
    """Bans change, so the latest import decides. A ban on any printing bans the card."""
    leading = [each for each in group if each.language == _main_language(card)]
    if listed := [each.status for each in leading if each.status is not None]:
        card.status = min(filter(None, listed), default="")
        card.status_date = dated if card.status else None


def _set_wording(card: Card, facts: CardFacts) -> None:
    card.name, card.text, card.footer = facts.name, facts.text, facts.footer


def _store_printings(game: Game, cards: list[tuple[Card, list[PrintingFacts]]]) -> int:
    stored = {row.code: row for row in Printing.objects.filter(game=game)}
    before = {code: _values(row, _PRINTING_FIELDS) for code, row in stored.items()}
    listed = {}
    for card, group in cards:
        for each in group:
            code = each.card.code
            row = listed[code] = stored.get(code) or Printing(game=game, code=code)
            stored[code] = row
            row.card_id, row.set = card.pk, each.card.set
            if each.precedence == OWNERS_PRECEDENCE:  # a table says no more of a printing
                continue
            if each.language == "en" or not row.set_name:
                row.set_name, row.number = each.set_name, each.number
            row.variant, row.preference = each.variant, each.preference
    changed = [row for c, row in listed.items() if _values(row, _PRINTING_FIELDS) != before.get(c)]
    _save_all(Printing, changed, _PRINTING_FIELDS)
    return len(listed)


def _store_rulings(game: Game, cards: list[tuple[Card, list[PrintingFacts]]]) -> int:
    stored = {(row.card_id, row.question): row for row in CardRuling.objects.filter(game=game)}
    answers = {
        (card.pk, ruling.question): ruling.answer
        for card, group in cards
        for printing in group
        if printing.language == _main_language(card)
        for ruling in printing.rulings
        if _questions(card)[ruling.question] == _rank(printing)
    }
    changed = []
    for (card_id, question), answer in answers.items():
        row = stored.get((card_id, question))
        if row is None or row.answer != answer:
            row = row or CardRuling(game=game, card_id=card_id, question=question)
            row.answer = answer
            changed.append(row)
    _save_all(CardRuling, changed, ("answer",))
    return len({(question, answer) for (_, question), answer in answers.items()})


def _values(row: object, fields: Sequence[str]) -> list[Any]:
    return [getattr(row, field) for field in fields]


def _save_all(model: Any, rows: list[Any], fields: Sequence[str]) -> None:
    """An upsert: `bulk_update` builds a CASE for every field, and is twenty times slower."""
    old, new = [row for row in rows if row.pk], [row for row in rows if not row.pk]
    model.objects.bulk_create(
        old, batch_size=500, update_conflicts=True, update_fields=fields, unique_fields=["pk"]
    )
    model.objects.bulk_create(new, batch_size=500)


class _CardTable:
    """A game's Card rows by key, saving those that changed."""

    def __init__(self, game: Game) -> None:
        self.game, self.plugin = game, registry.plugin(game.slug)
        self.cards = {card.key: card for card in Card.objects.filter(game=game)}
        self.before = {key: _values(card, _CARD_FIELDS) for key, card in self.cards.items()}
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

    def save(self) -> tuple[int, int]:
        """Gives the numbers of new and of changed cards."""
        rows = [c for k, c in self.cards.items() if _values(c, _CARD_FIELDS) != self.before.get(k)]
        new = sum(card.pk is None for card in rows)
        _save_all(Card, rows, _CARD_FIELDS)
        return new, len(rows) - new
