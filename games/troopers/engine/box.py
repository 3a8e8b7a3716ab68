"""What one match takes out of the box: its mission, its die and both decks."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from games.cards import CardFacts, DeckList
from games.engine.decks import codes_of
from games.engine.modes import Setup, SetupError
from games.troopers.definitions import OPPONENTS, Definition, definitions
from games.troopers.facts import bundled_facts, playable
from games.troopers.missions import Die, Mission, local_deck, mission_book, trooper_deck

MAX_DECK = 200
_TROOPER_TYPES = ("trooper", "time-token")
_LOCAL_TYPES = (*OPPONENTS, "location", "mission")


class Kit(Struct, frozen=True):
    mission: Mission  # with the match's options, and the codes that its decks use
    die: Die
    cards: dict[str, Definition]
    faces: dict[str, CardFacts]
    deck_name: str
    deck: tuple[str, ...]
    local_deck: tuple[str, ...]

    def name(self, code: str) -> str:
        return self.cards[code].name


def unpack(setup: Setup) -> Kit:
    book = mission_book()
    mission = book.by_mode(setup.mode)
    squad = setup.decks[0] or _bundled("Trooper Deck", trooper_deck(mission))
    era = setup.table_deck or _bundled("Local Deck", local_deck(mission))
    deck = _codes(squad, "Trooper Deck", "locals", _LOCAL_TYPES)
    locals_ = _codes(era, "Local Deck", "troopers", _TROOPER_TYPES)
    faces = {card.code: card for card, copies in (*squad.cards, *era.cards) if copies > 0}

    start, goal = mission.start, mission.goal
    troopers = _find(start.troopers, deck, faces, "Trooper Deck", mission)
    card, *guards = _find((goal.card, *start.locals), locals_, faces, "Local Deck", mission)
    quarry = _find((goal.local,), locals_, faces, "Local Deck", mission)[0] if goal.local else ""
    return Kit(
        mission=replace(
            mission,
            start=replace(start, troopers=troopers, locals=tuple(guards)),
            goal=replace(goal, card=card, local=quarry),
            rules=replace(
                mission.rules,
                round_limit=int(setup.options["round_limit"]),
                defeats=int(setup.options["defeats"]),
            ),
        ),
        die=book.die(mission),
        cards={code: playable(card) for code, card in faces.items()},
        faces=faces,
        deck_name=f"{setup.names[0]}'s deck" if setup.hides_decks else squad.name,
        deck=deck,
        local_deck=locals_,
    )


def _bundled(name: str, copies: Mapping[str, int]) -> DeckList:
    return DeckList(name, tuple((bundled_facts()[code], n) for code, n in copies.items()))


def _codes(deck: DeckList, title: str, side: str, types: tuple[str, ...]) -> tuple[str, ...]:
    """The deck's cards, which must be of neither this side nor these types."""
    lines = [(card, copies) for card, copies in deck.cards if copies > 0]
    size = sum(copies for _, copies in lines)
    if size > MAX_DECK:
        raise SetupError(f"The {title} has {size} cards; a match takes at most {MAX_DECK}.")
    for card, _ in lines:
        if card.faction == side or card.type in types:
            raise SetupError(f"{card.name} belongs to the other side, and can't be in the {title}.")
    return tuple(codes_of(deck))


def _find(
    wanted: tuple[str, ...],
    deck: tuple[str, ...],
    faces: Mapping[str, CardFacts],
    title: str,
    mission: Mission,
) -> tuple[str, ...]:
    """The deck's own code for each card that set-up needs. Another printing of it will do."""
    left, found = list(deck), list[str]()
    for code in wanted:
        ours = definitions()[code]
        same = [
            each
            for each in left
            if faces[each].type == ours.type and (each == code or faces[each].name == ours.name)
        ]
        if not same:
            raise SetupError(
                f"Mission {mission.number} starts with {ours.name} ×{wanted.count(code)} in play, "
                f"but the {title} has {wanted[: len(found)].count(code)}."
            )
        found.append(same[0])
        left.remove(same[0])
    return tuple(found)
