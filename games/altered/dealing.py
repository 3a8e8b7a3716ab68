"""How a deck is dealt, which its Hero may change."""

from msgspec.structs import replace

from games.altered.engine.phases import MORNING_DRAW, OPENING_HAND
from games.altered.reading import definition
from games.altered.vocabulary import Abilities, Condition, Effect
from games.cards import DeckList, DrawRules

_DAYS = range(1, 9)
_COUNTED = "Cards that you turn from your hand into Mana Orbs count as drawn;"
USUAL = DrawRules(
    opening=OPENING_HAND,
    by_turn=tuple(OPENING_HAND + MORNING_DRAW * (day - 1) for day in _DAYS),
    turn_name="Day",
    note=f"Six cards at set-up, then two each Morning from Day 2. {_COUNTED} "
    "extra draws and Resupplies don't.",
    rule="morning.draw",
)


def dealing(deck: DeckList) -> DrawRules:
    hero = next((card for card, n in deck.cards if n > 0 and card.type == "hero"), None)
    if hero is None:
        return USUAL
    abilities = definition(hero).abilities
    if any(passive.rule == "blind_morning" for passive in abilities.passives):
        return replace(
            USUAL,
            by_turn=tuple(OPENING_HAND + day - 1 for day in _DAYS),
            note=f"Six cards at set-up. With {hero.name}, you then draw only one each Morning. "
            "Cards that go from your deck straight to Mana or Reserve don't count as drawn.",
        )
    if _draws_as_first_player(abilities):
        usual = list(zip(_DAYS, USUAL.by_turn, strict=True))
        return replace(
            USUAL,
            by_turn=tuple(seen + (day + 1) // 2 for day, seen in usual),
            by_turn_if_second=tuple(seen + day // 2 for day, seen in usual),
            note=f"Six cards at set-up, then two each Morning from Day 2. {hero.name} draws one "
            "more at Noon when you are first player, which you are on Day 1 in half your games. "
            f"{_COUNTED} other draws and Resupplies don't.",
        )
    return USUAL


def _draws_as_first_player(abilities: Abilities) -> bool:
    return any(
        effect.test == Condition("first_player") and Effect("draw") in effect.then
        for reaction in abilities.reactions
        if reaction.on == "noon"
        for effect in reaction.effects
    )
