"""Takes a match's cards out of the box: its definitions, and the piles before set-up."""

from functools import lru_cache

from games.cards import DeckList
from games.engine.decks import codes_of
from games.engine.modes import Setup, SetupError
from games.engine.rng import Rng
from games.shards.definitions import RECRUITABLE, STARTING_DECK, Card, bundled, of_type
from games.shards.engine.modes import rules_of
from games.shards.engine.state import ROW_SIZE, Cards, Player, Rules, State
from games.shards.facts import definition

MAX_DECK, MAX_CENTER_DECK = 200, 600
_IN_A_DECK = ("starter", *RECRUITABLE, "relic")
_IN_THE_CENTER = (*RECRUITABLE, "ingeminex")


def compile_cards(setup: Setup) -> Cards:
    rules, brought, added = rules_of(setup), {}, {}
    for deck in filter(None, (*setup.decks, setup.table_deck)):
        for facts, _ in deck.cards:
            card = brought[facts.code] = definition(facts)
            if card is not bundled().get(card.code):
                added[card.code] = facts
    cards = _cards_of(rules, tuple(brought.values()))
    if added:
        cards = Cards(rules, cards.defs, added)
    for deck in filter(None, setup.decks):
        _check(cards, deck, _IN_A_DECK, MAX_DECK, "a player's deck")
    if center := setup.table_deck:
        _check(cards, center, _IN_THE_CENTER, MAX_CENTER_DECK, "a Center Deck")
        if sum(cards.defs[code].type in RECRUITABLE for code in codes_of(center)) < ROW_SIZE:
            raise SetupError(f"{center.name} has too few cards to fill the Center Row of 6.")
    return cards


@lru_cache(maxsize=32)
def _cards_of(rules: Rules, brought: tuple[Card, ...]) -> Cards:
    """Matches with the same rules and decks share these, and so the lookups that they build up."""
    defs = {code: card for code, card in bundled().items() if _may_appear(card, rules)}
    return Cards(rules, defs | {card.code: card for card in brought})


def _may_appear(card: Card, rules: Rules) -> bool:
    """With fewer definitions, the engine has fewer abilities and options to watch for."""
    if card.type in _IN_THE_CENTER:
        return card.set in rules.sets or rules.solo  # the 11th card may be from any set
    switched_on = {
        "relic": rules.relics,
        "destiny": rules.destinies,
        "shadow": rules.shadow_champions or rules.boss,
        "attack": rules.boss,
        "boss": rules.boss,
    }
    return bool(switched_on.get(card.type, True))


def unshuffled(setup: Setup, cards: Cards) -> State:
    rules = cards.rules
    starting = [code for code, copies in STARTING_DECK.items() for _ in range(copies)]
    players = [
        Player(seat=seat, rivals=_rivals(rules, seat), deck=codes_of(deck) if deck else starting[:])
        for seat, deck in enumerate(setup.decks)
    ]
    state = State(rng=Rng.seeded(setup.seed), players=players, center=_center(setup, cards))
    if rules.destinies:
        state.destiny_deck = [card.code for card in of_type("destiny")]
    if rules.solo:
        players.append(Player(seat=1, title="Nemesis", rivals=[0]))
        if setup.decks[0] and setup.decks[0].format == "nemesis":
            for eleventh in set(players[0].deck).intersection(state.center):
                state.center.remove(eleventh)
    if rules.boss:
        boss = cards.defs[rules.boss]
        health = boss.health * rules.seats
        players.append(
            Player(
                seat=rules.seats,
                title=boss.name,
                rivals=list(range(rules.seats)),
                master=boss.code,
                health=health,
                max_health=health,
            )
        )
        fate = [card for card in of_type("attack", "shadow") if card.groups[0] in boss.groups]
        state.fate = [card.code for card in fate for _ in range(card.copies)]
    return state


def _check(cards: Cards, deck: DeckList, types: tuple[str, ...], most: int, place: str) -> None:
    size = sum(max(copies, 0) for _, copies in deck.cards)
    if not 0 < size <= most:
        raise SetupError(f"{deck.name} has {size} cards; {place} here takes 1 to {most}.")
    for facts, copies in deck.cards:
        if copies > 0 and cards.defs[facts.code].type not in types:
            raise SetupError(f"{deck.name} holds {facts.name}, which can't be in {place}.")


def _center(setup: Setup, cards: Cards) -> list[str]:
    if not setup.table_deck:
        return list(_usual_center(cards.rules))
    codes = [code for code in codes_of(setup.table_deck) if code not in _left_out(cards.rules)]
    if setup.options["ingeminex"] == "off":
        return [code for code in codes if cards.defs[code].type != "ingeminex"]
    return codes


@lru_cache(maxsize=32)
def _usual_center(rules: Rules) -> tuple[str, ...]:
    return tuple(
        card.code
        for card in of_type(*_IN_THE_CENTER)
        if card.set in rules.sets and card.code not in _left_out(rules)
        for _ in range(card.copies)
    )


@lru_cache(maxsize=32)
def _left_out(rules: Rules) -> frozenset[str]:
    """The Ingeminex whose Rewards need cards that this match is without."""
    available = {"relic": rules.relics, "destiny": rules.destinies}
    return frozenset(
        card.code
        for card in of_type("ingeminex")
        if not all(available.get(effect.do, True) for effect in card.reward)
    )


def _rivals(rules: Rules, seat: int) -> list[int]:
    if rules.solo or rules.boss:
        return [rules.seats]
    distances = range(1, rules.seats, 2 if rules.teams else 1)
    if rules.mode == "alliance":
        distances = range(2, 4)
    return [(seat + distance) % rules.seats for distance in distances]
