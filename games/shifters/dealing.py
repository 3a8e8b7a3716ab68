"""How a deck is dealt, once its three starting cards are in play."""

from msgspec.structs import replace

from games.cards import CardFacts, DeckList, DrawRules
from games.shifters.engine.setup import STARTING_CARDS
from games.shifters.engine.state import HAND_SIZE
from games.shifters.facts import definition
from games.words import listed

USUAL = DrawRules(
    opening=HAND_SIZE,
    by_turn=tuple(range(HAND_SIZE, HAND_SIZE + 10)),
    note="You must draw one card as each turn ends. "
    "A mulligan, markers and cards bought with Time Particles aren't counted.",
    rule="turn.draw",
)


def dealing(deck: DeckList) -> DrawRules:
    """The player chooses the starting cards. We take plain ones that the deck holds most of."""
    lines = sorted(deck.cards, key=lambda line: (_draws(line[0]), -line[1], line[0].name))
    firsts = (next((c for c, n in lines if n and c.type == kind), None) for kind in STARTING_CARDS)
    starting = list(filter(None, firsts))
    if not starting:
        return USUAL
    names, extra = listed([card.name for card in starting]), sum(map(_draws, starting))
    staying = f", and that you stay at that Location, which draws {extra} a turn" * bool(extra)
    return replace(
        USUAL,
        by_turn=tuple(seen + extra * turn for turn, seen in enumerate(USUAL.by_turn, 1)),
        set_aside={card.code: 1 for card in starting},
        note="The starting cards that you choose are in play, not in the deck. "
        f"We assume {names}{staying}. {USUAL.note}",
    )


def _draws(card: CardFacts) -> int:
    """What a Location draws for its player as each turn starts."""
    return sum(each.amount for each in definition(card).player.each_turn if each.do == "draw")
