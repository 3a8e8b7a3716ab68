"""Drawing, dealing and reshuffling."""

from collections.abc import Iterable

from games.engine.events import Flow, Many, Step
from games.troopers.dice import TIMELINE_FACES
from games.troopers.engine.box import Kit
from games.troopers.engine.state import PLAYER, State, Table, Unit
from games.words import listed, tallied

SLOT_NAMES = ("I", "II", "III")


def names(kit: Kit, codes: Iterable[str]) -> str:
    return tallied(map(kit.name, codes))


def discard_pile(table: Table, unit: Unit) -> list[str]:
    return table.local_discard if unit.local else table.discard


def announce(kit: Kit, *codes: str) -> Flow:
    """Says so when a card that comes into play won't run as printed."""
    for code in dict.fromkeys(codes):
        if caveat := kit.cards[code].caveat:
            yield Step("deck.added", None, "{0}", (caveat,))


def draw(state: State, kit: Kit, count: int, rule: str) -> Flow:
    table = state.table
    while count:
        if not state.deck:
            if not table.discard:
                yield Step("turn.empty-deck", PLAYER, "No cards are left for {who} to draw.")
                return
            state.deck, table.discard = table.discard, []
            state.rng.shuffle(state.deck)
            text = (
                "The Trooper Deck is empty, so its discard pile of {0} is shuffled into a new one."
            )
            yield Step("turn.empty-deck", PLAYER, text, (Many(len(state.deck), "card"),))
        drawn = [state.deck.pop() for _ in range(min(count, len(state.deck)))]
        table.hand += drawn
        count -= len(drawn)
        yield Step(
            rule,
            PLAYER,
            "{who} draws {0}, and holds {1}.",
            (Many(len(drawn), "card"), len(table.hand), names(kit, drawn)),
            secret="{who} draws {0}, and holds {1}. New: {2}.",
        )


def clear_timeline(state: State, kit: Kit) -> Flow:
    table = state.table
    unused, table.timeline, table.slot = [code for code in table.timeline if code], [], 0
    if unused:
        table.local_discard += unused
        text = "The Timeline is cleared: the Local Discard pile takes {0}."
        yield Step("timeline.refill", None, text, (names(kit, unused),))


def deal_timeline(state: State, kit: Kit, rule: str) -> Flow:
    table = state.table
    while len(table.timeline) < len(TIMELINE_FACES) and (state.local_deck or table.local_discard):
        if not state.local_deck:
            state.local_deck, table.local_discard = table.local_discard, []
            state.rng.shuffle(state.local_deck)
            text = "The Local Deck is empty, so its discard pile of {0} is shuffled into a new one."
            size = Many(len(state.local_deck), "card")
            yield Step("timeline.reshuffle", None, text, (size,))
        table.timeline.append(state.local_deck.pop())
    if not table.timeline:
        yield Step("timeline.reshuffle", None, "No Local cards are left, so the slots stay empty.")
        return
    slots = [f"{kit.name(code)} in slot {SLOT_NAMES[i]}" for i, code in enumerate(table.timeline)]
    yield Step(rule, None, "The Timeline now shows {0}.", (listed(slots),))
