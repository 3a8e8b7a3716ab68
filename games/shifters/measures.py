"""What a deck's page says about whether the deck can win. A legal deck may be unable to."""

from games.cards import DeckList, Measure
from games.shifters.definitions import Card, Place, practice_set
from games.shifters.objectives import requirements, within_reach
from games.words import listed


def deck_measures(deck: DeckList) -> list[Measure]:
    known = practice_set()
    cards = [known[card.code] for card, copies in deck.cards if copies and card.code in known]
    found = [
        Measure(
            f"Objective of {card.name}",
            "Within reach" if within_reach(card, cards) else "Out of reach",
            f"The deck has {listed([str(part) for part in requirements(card, cards)])}.",
            "win.objective",
        )
        for card in cards
        if card.objective
    ]
    places = {card.name: card.task.at for card in cards if card.type == "shift" and card.task}
    if places:
        stranded = [name for name, place in places.items() if not _provided(place, cards)]
        note = f"Only an opponent can provide one for {listed(stranded)}." if stranded else ""
        value = f"{len(places) - len(stranded)} of {len(places)}"
        found.append(Measure("Shifts with a Location in the deck", value, note, "card.location"))
    return found


def _provided(place: Place, cards: list[Card]) -> bool:
    originals = {card.code for card in cards if card.type == "location" and place.covers(card)}
    if place.version in ("altered", "yours"):
        return any(card.alters in originals for card in cards)
    return bool(originals)
