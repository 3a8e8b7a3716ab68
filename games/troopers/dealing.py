"""How a Trooper Deck and a Local Deck are dealt, by their mission's set-up."""

from collections import Counter
from collections.abc import Iterable

from games.cards import CardFacts, DeckList, DrawRules
from games.troopers.definitions import definitions
from games.troopers.dice import TIMELINE_FACES
from games.troopers.missions import Mission, mission_book
from games.words import tallied

_ROUNDS = range(6)
_LAID_OUT = ("location", "mission")  # never shuffled into the Local Deck


def dealing(deck: DeckList) -> DrawRules:
    """A deck that fits any mission is dealt as in the first."""
    missions = mission_book().missions
    for mission in missions:
        if deck.format == mission.local_format:
            return _local(deck, mission)
    if {card.faction for card, _ in deck.cards} == {"locals"}:
        return _local(deck, missions[0])
    mission = next((each for each in missions if each.trooper_format == deck.format), missions[0])
    starting = _held(deck, mission.start.troopers)
    draw, size = mission.start.draw, mission.rules.hand_size
    return DrawRules(
        opening=draw,
        by_turn=tuple(draw + size * number for number in _ROUNDS),
        turn_name="Round",
        note=f"As in Mission {mission.number}: {_in_play(starting)}you draw {draw} cards, and then "
        f"{size} a round if you empty your hand.",
        rule="turn.draw",
        set_aside=Counter(card.code for card in starting),
    )


def _local(deck: DeckList, mission: Mission) -> DrawRules:
    starting, slots = _held(deck, mission.start.locals), len(TIMELINE_FACES)
    laid_out = Counter({card.code: n for card, n in deck.cards if card.type in _LAID_OUT})
    return DrawRules(
        opening=slots,
        by_turn=tuple(slots * (number + 1) for number in _ROUNDS),
        turn_name="Round",
        note=f"As in Mission {mission.number}: {_in_play(starting)}Locations and the Mission card "
        f"are laid out. The Timeline shows {slots} new cards a round, and its die picks one.",
        rule="timeline.slots",
        set_aside=laid_out + Counter(card.code for card in starting),
        hand_name="Timeline",
    )


def _held(deck: DeckList, codes: Iterable[str]) -> list[CardFacts]:
    """The deck's own copy of each card that it holds. Another printing will do."""
    left, found = Counter({card.code: n for card, n in deck.cards}), []
    for code in codes:
        ours = definitions()[code]
        for card, _ in deck.cards:
            is_same = card.type == ours.type and (card.code == code or card.name == ours.name)
            if is_same and left[card.code] > 0:
                left[card.code] -= 1
                found.append(card)
                break
    return found


def _in_play(cards: list[CardFacts]) -> str:
    verb = "starts" if len(cards) == 1 else "start"
    return f"{tallied(card.name for card in cards)} {verb} in play, and " if cards else ""
