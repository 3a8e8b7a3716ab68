"""The verdicts on the decks that a league's players have attached."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from campaigns.sharing import Access
from decks.contents import Contents
from decks.models import Deck
from decks.validation import Verdict, format_of, validate


class Judged(NamedTuple):
    verdict: Verdict
    format: str  # its name
    can_open: bool  # if not, nothing of its cards may be shown


def standings(access: Access) -> list[dict[str, Any]]:
    """A league's rows, each with its deck `judged` as that stands today."""
    rows: Sequence[dict[str, Any]] = access.log.progress.get("standings", ())
    judged = _judge(access, {row["deck_id"] for row in rows} - {None})
    return [row | {"judged": judged.get(row["deck_id"])} for row in rows]


def _judge(access: Access, deck_ids: set[str]) -> dict[str, Judged]:
    if not deck_ids:
        return {}
    game, campaign = access.game, access.campaign
    attached = Deck.objects.live().filter(pk__in=deck_ids, game=game.slug)
    visible = set(attached.visible_to(access.user).values_list("pk", flat=True))
    group = {campaign.owner_id, *campaign.members.values_list("user", flat=True)}
    # An entry can name any id, and an outsider's private deck is none of the league's business.
    decks = [deck for deck in attached if deck.pk in visible or deck.owner_id in group]
    contents = Contents.of_each(game, [(deck.cards, deck.owner_id) for deck in decks])
    return {
        deck.pk: Judged(
            validate(cards, deck.format), format_of(game, deck.format).name, deck.pk in visible
        )
        for deck, cards in zip(decks, contents, strict=True)
    }
