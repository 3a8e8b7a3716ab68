"""Learns cards that the site lacks from the game's card service."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from msgspec.structs import replace

from games.cards import CardFacts
from games.catalogue import PrintingFacts
from games.services import CardService
from rules.imports.storing import import_printings
from rules.library import GameContent
from rules.one_offs.finding import find_cards, is_one_off
from rules.one_offs.storing import store_cards, store_statuses
from rules.services import switches
from rules.services.client import NoAnswerError, consult
from rules.services.models import LookUp

CODES_NOTED = 2000  # of one list; one batch of them is asked at once, and the rest later
MISS_REMEMBERED = timedelta(hours=6)
MISSES_KEPT = 4  # after so many, a code is asked again only if someone brings it again
RECHECKED_AFTER = timedelta(days=1)  # a known one-off, for its ban


def look_up(game: GameContent, codes: Iterable[str]) -> bool:
    """Asks about those that are unknown. It never fails, and is not for use in a transaction.

    Gives whether anything was learned; if so, call `get_game` again, for its catalogue may have
    grown. While the service is off it does nothing, without a query.
    """
    service = game.plugin.services.cards
    if service is None or not switches.address(game, "cards"):
        return False
    cards = [
        card
        for card in find_cards(game, codes).values()
        if card.origin == "unlisted" or is_one_off(game, card)
    ]
    cards = sorted(cards, key=lambda card: card.origin != "unlisted")[:CODES_NOTED]
    now, wanted = timezone.now(), {card.code: card for card in cards}
    noted = dict(LookUp.objects.filter(game=game.slug, code__in=wanted).values_list("code", "due"))
    LookUp.objects.bulk_create(
        [LookUp(game_id=game.slug, code=c, due=now) for c in sorted(wanted) if c not in noted],
        ignore_conflicts=True,
    )
    due = [c for c in wanted.values() if c.origin == "unlisted" and noted.get(c.code, now) <= now]
    with suppress(NoAnswerError):
        return bool(due) and _learn(game, service, {c.code: c for c in due[: service.batch]})
    return False


def ask_what_is_due(game: GameContent, service: CardService) -> bool:
    """One batch, the longest waiting first. Gives whether there was one. Raises `NoAnswerError`."""
    waiting = LookUp.objects.filter(game=game.slug, due__lte=timezone.now()).order_by("due")
    codes = list(waiting.values_list("code", flat=True)[: service.batch])
    wanted = {
        code: card
        for code, card in find_cards(game, codes).items()
        if card.origin == "unlisted" or is_one_off(game, card)
    }
    # An import has brought the others meanwhile.
    LookUp.objects.filter(game=game.slug, code__in=set(codes) - wanted.keys()).delete()
    if wanted:
        _learn(game, service, wanted)
    return bool(codes)


def _learn(game: GameContent, service: CardService, wanted: Mapping[str, CardFacts]) -> bool:
    answers = consult(game, "cards", lambda ask: service.cards(ask, list(wanted)))
    printings = [
        whole
        for each in answers
        if each.card.code in wanted and (whole := _filled_in(each, wanted[each.card.code]))
    ]
    now, today = timezone.now(), timezone.localdate()
    new = [each for each in printings if wanted[each.card.code].origin == "unlisted"]
    statuses = {each.card.code: each.status for each in printings if each.status is not None}
    store_cards(game, [each for each in new if is_one_off(game, each.card)], today)
    store_statuses(game, statuses, today)  # of a card that we had, only the ban is news
    if listed := [each for each in new if not is_one_off(game, each.card)]:
        import_printings(game.row, listed, today)
    asked = LookUp.objects.filter(game=game.slug, code__in=wanted)
    found = {each.card.code for each in printings}
    asked.filter(code__in=found).update(due=now + RECHECKED_AFTER, misses=0)
    asked.exclude(code__in=found).update(due=now + MISS_REMEMBERED, misses=F("misses") + 1)
    asked.filter(misses__gt=MISSES_KEPT).delete()
    return bool(printings)


def _filled_in(printing: PrintingFacts, known: CardFacts) -> PrintingFacts | None:
    """What the answer omits may follow from the code. A faction that doesn't is never guessed."""
    card = printing.card
    if not card.faction and known.other_factions:
        return None
    faction, subtypes = card.faction or known.faction, card.subtypes or known.subtypes
    return replace(printing, card=replace(card, faction=faction, subtypes=subtypes))
