"""Uniques that were imported as cards leave the catalogue, with all that was kept of them."""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations

from cardsite.text import fold

_OWNERS_PRECEDENCE = 2**40
_WORDING = ("name", "text", "footer")
_SAME = (
    *("game_id", "key", "code", "name", "type", "cost", "stats", "subtypes", "text", "footer"),
    *("set", "family", "note", "status"),
)


def _move(apps: Any, schema_editor: Any) -> None:
    cards = apps.get_model("rules", "Card").objects.filter(game="altered")
    one_off, ruling = apps.get_model("one_offs", "OneOff"), apps.get_model("rules", "CardRuling")
    uniques = cards.filter(rarity="unique", key__regex=r"^[A-Z0-9]+_[A-Z]{2}_[0-9]+_U_[0-9]+$")
    # A ban of a whole family passes to its listed cards; if it has none, to each Unique.
    banned = set(uniques.filter(uniques_banned=True).values_list("family", flat=True))
    listed = cards.filter(family__in=banned).exclude(rarity="unique")
    listed.update(uniques_banned=True)
    banned -= set(listed.values_list("family", flat=True))
    while batch := list(uniques.select_related("faction").order_by("pk")[:500]):
        rulings = defaultdict(list)
        for each in ruling.objects.filter(card__in=batch).order_by("pk"):
            rulings[each.card_id].append([each.question, each.answer])
        one_off.objects.bulk_create(
            one_off(
                **_values(card),
                rulings=rulings[card.pk],
                banned=card.banned or card.family in banned,
            )
            for card in batch
        )
        cards.filter(pk__in=[card.pk for card in batch]).delete()


def _values(card: Any) -> dict[str, Any]:
    """The old `status_date` was the day of the import, not of the data, so it is left behind."""
    language = "en" if "en" in card.wordings else min(card.wordings, default="en")
    others = {
        other: {field: wording[field] for field in _WORDING}
        for other, wording in card.wordings.items()
        if other != language
    }
    texts = [card.text, card.footer]
    texts += [each[part] for each in others.values() for part in ("text", "footer")]
    return {field: getattr(card, field) for field in _SAME} | {
        "faction": card.faction.slug if card.faction else "",
        "language": language,
        "wordings": others,
        "words": fold(re.sub(r"[\[\]#]", "", " ".join(texts))),
        "is_edited": card.wordings.get("en", {}).get("rank", [0])[0] == _OWNERS_PRECEDENCE,
    }


class Migration(migrations.Migration):
    dependencies = [("one_offs", "0001_initial"), ("rules", "0002_bans_originals_and_uploads")]
    operations = [migrations.RunPython(_move, migrations.RunPython.noop)]
