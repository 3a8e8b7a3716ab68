"""How a player's deck and a Center Deck are dealt."""

from games.cards import DeckList, DrawRules
from games.shards.definitions import HAND_SIZE
from games.shards.engine.state import ROW_SIZE

USUAL = DrawRules(
    opening=HAND_SIZE,
    by_turn=tuple(HAND_SIZE * turn for turn in range(1, 7)),
    note="One pass through a freshly shuffled deck, with no extra draws.",
    rule="end.draw",
)


def dealing(deck: DeckList) -> DrawRules:
    if deck.format != "center":
        return USUAL
    monsters = {card.code: n for card, n in deck.cards if card.type == "ingeminex"}
    return DrawRules(
        opening=ROW_SIZE,
        by_turn=tuple(range(ROW_SIZE + 1, ROW_SIZE + 6)),
        turn_name="Refill",
        note="Six cards in the Center Row, then one for each that leaves it."
        + " An Ingeminex never takes a place in the row." * bool(monsters),
        rule="setup.center-row",
        set_aside=monsters,
        hand_name="Center Row",
    )
