"""Writes cards to the database. An import is idempotent, all-or-nothing, and deletes no card."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F

from games.cards import CardFacts
from games.catalogue import PrintingFacts
from rules.imports.card_table import CardTable, save_all, set_wording, values_of
from rules.imports.changes import Change, change_of, facts_of
from rules.imports.originals import keep_edit as keep_edit
from rules.imports.originals import keep_original, note_original
from rules.models import OWNERS_PRECEDENCE as OWNERS_PRECEDENCE
from rules.models import Card, CardRuling, Game, Printing

_PRINTING_FIELDS = ("card_id", "set", "set_name", "variant", "number", "preference")
_Groups = list[tuple[Card, list[PrintingFacts]]]


@dataclass(frozen=True)
class Imported:
    printings: int
    cards: int
    new: int
    changed: int
    rulings: int
    changes: Sequence[Change] = ()  # of the new cards, and those that players will see differ


def store_bundled(game: Game, cards: Sequence[CardFacts]) -> None:
    """Our definitions never overwrite what an import has said of a card."""
    table = CardTable(game)
    for facts in cards:
        card = table.card(facts.code)
        if card.pk is None or card.origin == Card.Origin.BUNDLED:
            table.set_facts(card, facts)
            card.code, card.set, card.origin = facts.code, facts.set, Card.Origin.BUNDLED
        if "en" not in card.wordings:
            set_wording(card, facts)
        elif card.owners_part:
            note_original(card, facts, [])
    table.save()
    Printing.objects.bulk_create(
        (Printing(game=game, card=table.card(c.code), code=c.code, set=c.set) for c in cards),
        ignore_conflicts=True,
    )


@transaction.atomic
def import_printings(
    game: Game, printings: Iterable[PrintingFacts], dated: date | None = None
) -> Imported:
    """`dated` is the day on which the printings' bans held, if that is known."""
    # This locks the game's row, so that imports take turns.
    Game.objects.filter(slug=game.slug).update(revision=F("revision"))
    table = CardTable(game)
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
    changes = []
    for card, group in cards:
        asked, before = _questions(card), facts_of(card) if card.pk else None
        was_owners = card.owners_part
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
        replaces_original = bool(before and card.owners_part and was_owners != "added")
        if change := change_of(before, facts_of(card), replaces_original):
            changes.append(change)
    new, changed = table.save()
    stored, reprinted = _store_printings(game, cards)
    rulings, answered = _store_rulings(game, cards)
    if reprinted or answered or table.has_changed_beyond_statuses():
        Game.touch(game.slug)
    elif changed:
        Game.touch_bans(game.slug)
    return Imported(stored, len(cards), new, changed, rulings, changes)


def _rank(printing: PrintingFacts) -> list[Any]:
    """The code settles a tie between printings; of the owner's tables, the latest wins."""
    is_owners = printing.precedence == OWNERS_PRECEDENCE
    return [printing.precedence, "" if is_owners else printing.card.code]


def _read_printing(table: CardTable, card: Card, printing: PrintingFacts) -> None:
    """The result doesn't depend on the order of files: each part comes from its best source."""
    language, rank, facts = printing.language, _rank(printing), printing.card
    if printing.precedence == OWNERS_PRECEDENCE:
        if (card.pk or card.wordings) and not card.owners_part:
            keep_original(card, card)
    elif language == "en" and card.owners_part:
        note_original(card, facts, rank)
    if language in card.wordings and rank < card.wordings[language]["rank"]:
        return
    wording = {"name": facts.name, "text": facts.text, "footer": facts.footer, "rank": rank}
    if language != "en" and printing.type_name:
        wording |= {"type": printing.type_name, "subtypes": list(facts.subtypes)}
    card.wordings = {**card.wordings, language: card.wordings.get(language, {}) | wording}
    is_bundled = card.pk is not None and card.origin == Card.Origin.BUNDLED
    if language == "en" or (not is_bundled and language == _main_language(card)):
        table.set_facts(card, facts)
        set_wording(card, facts)
        card.origin = Card.Origin.IMPORTED


def _main_language(card: Card) -> str:
    return "en" if "en" in card.wordings else str(min(card.wordings))


def _questions(card: Card) -> dict[str, list[Any]]:
    """The imported rulings that a card shows, each with the rank of the printing that answers."""
    return card.wordings[_main_language(card)].get("questions", {}) if card.wordings else {}


def _note_questions(card: Card, printing: PrintingFacts) -> None:
    wording, rank = card.wordings[printing.language], _rank(printing)
    ranks, answers = dict(wording.get("questions", {})), dict(wording.get("answers", {}))
    for ruling in printing.rulings:
        ranks[ruling.question] = max(rank, ranks.get(ruling.question, rank))
        if ranks[ruling.question] == rank:
            answers[ruling.question] = ruling.answer
    if printing.language != "en":  # the English answers are rows of their own
        wording = wording | {"answers": answers}
    card.wordings = {**card.wordings, printing.language: wording | {"questions": ranks}}


def _read_status(card: Card, group: list[PrintingFacts], dated: date | None) -> None:
    """Bans change, so the latest import decides. A ban on any printing bans the card."""
    leading = [each for each in group if each.language == _main_language(card)]
    if listed := [each.status for each in leading if each.status is not None]:
        card.status = min(filter(None, listed), default="")
        card.status_date = dated if card.status else None


def _store_printings(game: Game, cards: _Groups) -> tuple[int, bool]:
    """Gives their number, and whether any changed."""
    stored = {row.code: row for row in Printing.objects.filter(game=game)}
    before = {code: values_of(row, _PRINTING_FIELDS) for code, row in stored.items()}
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
    changed = [
        row for c, row in listed.items() if values_of(row, _PRINTING_FIELDS) != before.get(c)
    ]
    save_all(Printing, changed, _PRINTING_FIELDS)
    return len(listed), bool(changed)


def _store_rulings(game: Game, cards: _Groups) -> tuple[int, bool]:
    """Gives their number, and whether any changed."""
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
    save_all(CardRuling, changed, ("answer",))
    return len({(question, answer) for (_, question), answer in answers.items()}), bool(changed)
