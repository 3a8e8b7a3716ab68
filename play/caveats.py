"""The cards that aren't fully simulated, grouped so that each sentence is said once."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from decks.lines import full_title
from play.decklists import Caveat
from rules.library import GameContent


class NotedCard(NamedTuple):
    title: str
    url: str
    decks: list[str]


class CaveatGroup(NamedTuple):
    notes: tuple[str, ...]
    cards: list[NotedCard]


def title_of(game: GameContent, code: str, name: str) -> str:
    """In the reader's language. `name` is for a card that has left the site."""
    card = game.catalogue.find(code)
    is_known = card and (card.origin != "unlisted" or game.catalogue.family(card.family))
    return full_title(game, card) if card and is_known else name


def _nameless(caveat: Caveat) -> tuple[str, ...]:
    """So that "plays as the Rare Tanuki." is one sentence for all such cards."""
    own = f" {caveat.name}."
    return tuple(
        f"{note.removesuffix(own)} of that name." if note.endswith(own) else note
        for note in caveat.notes
    )


def grouped(
    game: GameContent, caveats: Iterable[Caveat], url: Callable[[Caveat], str]
) -> list[CaveatGroup]:
    groups: dict[tuple[str, ...], dict[str, NotedCard]] = {}
    for caveat in caveats:
        cards = groups.setdefault(_nameless(caveat), {})
        if caveat.code not in cards:
            title = title_of(game, caveat.code, caveat.name)
            cards[caveat.code] = NotedCard(title, url(caveat), [])
        cards[caveat.code].decks.append(caveat.deck)
    return [CaveatGroup(notes, list(cards.values())) for notes, cards in groups.items()]
