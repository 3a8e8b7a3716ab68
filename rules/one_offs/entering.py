"""A player types in a one-off that the site doesn't know."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import transaction

from cardsite.text import listed, tidy
from games.cards import CardFacts
from games.spec import Stat
from rules.library import GameContent
from rules.one_offs.finding import find_card, find_cards, is_one_off
from rules.one_offs.models import EnteredCard

LARGEST_ENTERED_NUMBER = 99
ENTERED_TEXT_LENGTH = 1000
ENTERED_NAME_LENGTH = 100
ENTERED_CARDS = 2000  # a player, in one game


def enterable(game: GameContent, code: str) -> CardFacts:
    """What its code tells of a card that may be entered. Raises `ValidationError` for any other."""
    card = find_card(game, code)
    if card is None or not is_one_off(game, card):
        rarity = game.rarities.get(game.plugin.serial_rarity)
        kind = f"{rarity.name} card" if rarity else "card that can be entered"
        raise ValidationError(f"“{tidy(code)[:60]}” is not the code of a {kind}.")
    if card.origin != "unlisted":
        raise ValidationError(f"The site already has this {card.name}'s real numbers and text.")
    return card


def stats_to_enter(game: GameContent) -> list[Stat]:
    return [stat for stat in game.spec.stats if stat.on_face]


def enter(
    game: GameContent,
    owner: int,
    code: str,
    *,
    cost: int,
    stats: Mapping[str, int],
    faction: str = "",
    text: str = "",
    footer: str = "",
    name: str = "",
) -> CardFacts:
    """Saves or corrects the owner's card. `name` counts only if the catalogue lacks its family.

    Raises `ValidationError`, keyed by argument or by stat wherever one is at fault.
    """
    card = enterable(game, code)
    factions = (card.faction, *card.other_factions)
    faction = faction or ("" if card.other_factions else card.faction)
    words = {"name": tidy(name) or card.name, "text": _lines(text), "footer": _lines(footer)}
    numbers = {stat.key: stats.get(stat.key) for stat in stats_to_enter(game)}
    faults = _faults({"cost": cost, **numbers}, words)
    if faction not in factions:
        names = [game.factions[slug].name for slug in factions if slug in game.factions]
        faults["faction"] = f"By its code, this card is {listed(names, 'or')}."
    if faults:
        raise ValidationError(faults)
    key = game.plugin.card_key(card.code)
    values = {"code": card.code, "faction": faction, "cost": cost, "stats": numbers, **words}
    with transaction.atomic():
        own = EnteredCard.objects.filter(game=game.slug, owner=owner)
        if own.exclude(key=key).count() >= ENTERED_CARDS:
            raise ValidationError(f"You can enter at most {ENTERED_CARDS:,} cards.")
        own.update_or_create(game_id=game.slug, owner_id=owner, key=key, defaults=values)
    return find_cards(game, [card.code], owner)[card.code]


def forget(game: GameContent, owner: int, code: str) -> bool:
    """Gives whether the owner had entered it. It stays in their decks, unknown again."""
    key = game.plugin.card_key(tidy(code))
    return bool(EnteredCard.objects.filter(game=game.slug, owner=owner, key=key).delete()[0])


def _lines(text: str) -> str:
    return "\n".join(filter(None, map(tidy, text.splitlines())))


def _faults(numbers: Mapping[str, int | None], words: Mapping[str, str]) -> dict[str, str]:
    faults = {
        key: f"Enter a whole number from 0 to {LARGEST_ENTERED_NUMBER}."
        for key, number in numbers.items()
        if type(number) is not int or not 0 <= number <= LARGEST_ENTERED_NUMBER
    }
    for key, value in words.items():
        most = ENTERED_NAME_LENGTH if key == "name" else ENTERED_TEXT_LENGTH
        if len(value) > most:
            faults[key] = f"Use at most {most:,} characters."
    return faults
