"""Questions about a position. Nothing here changes it."""

from collections import Counter
from collections.abc import Iterable

from games.shards.definitions import ANY_CARD, UNLIMITED, Card, Effect, Kind, When
from games.shards.engine.state import Cards, Player, State

NEMESIS_KEYWORD_MASTERY = 15
_TWINS = ("undergrowth", "wraethe")
_DOMINION = ("homodeus", "undergrowth", "wraethe")
_UNIFY = Kind(faction="undergrowth", type="ally", other=True)
_DOMINION_KINDS = tuple(Kind(faction=faction) for faction in _DOMINION)
_ECHO = Kind(faction="wraethe", zone="discard")


def traits(cards: Cards, player: Player, verb: str) -> list[Effect]:
    """The working abilities with this verb among the cards in front of a player."""
    found = []
    holders = cards.with_trait[verb]
    for code in player.champions + player.destinies + player.ongoing:
        if code in holders:
            trait = cards.defs[code].traits[verb]
            if trait.when is None or is_master(cards, player, trait.when.master):
                found.append(trait)
    return found


def is_master(cards: Cards, player: Player, name: str) -> bool:
    return bool(player.master) and cards.defs[player.master].name == name


def factions(cards: Cards, player: Player, card: Card) -> tuple[str, ...]:
    if player.destinies and card.faction in _TWINS and traits(cards, player, "twin_factions"):
        return _TWINS
    return (card.faction,) if card.faction else ()


def fits(cards: Cards, player: Player, card: Card, kind: Kind) -> bool:
    return card.is_of(kind, factions(cards, player, card), shield_in_hand(cards, player, card))


def fitting(cards: Cards, player: Player, codes: Iterable[str], kind: Kind) -> list[str]:
    if kind is ANY_CARD:
        return list(codes)
    if player.destinies and (kind.shield or kind.faction in _TWINS):
        return [code for code in codes if fits(cards, player, cards.defs[code], kind)]
    found, fit = [], cards.of_kind[kind]
    for code in codes:  # twice as fast as a comprehension, on so few
        if code in fit:
            found.append(code)
    return found


def count(cards: Cards, player: Player, kind: Kind, source: Card) -> int:
    zone = getattr(player, kind.zone)
    if not zone:
        return 0
    found = fitting(cards, player, zone, kind)
    return len(found) - (kind.other and source.code in found)


def keyword_proof(cards: Cards, player: Player, keyword: str, source: Card) -> list[str] | None:
    """The cards to show from the hand to meet a keyword, or None if it can't be met."""
    if player.title:
        return [] if player.mastery >= NEMESIS_KEYWORD_MASTERY else None
    if keyword == "inspire":
        return [] if player.champions else None
    if keyword == "echo":
        if player.destinies:
            return [] if fitting(cards, player, player.discard, _ECHO) else None
        return None if cards.of_kind[_ECHO].isdisjoint(player.discard) else []
    if keyword == "unify":
        if count(cards, player, _UNIFY, source):
            return []
        return fitting(cards, player, player.hand, _UNIFY)[:1] or None
    return _dominion_proof(cards, player)


def proof(state: State, cards: Cards, player: Player, when: When, source: Card) -> list[str] | None:
    """The cards to show from the hand to meet a condition, or None if it can't be met."""
    if (
        (when.mastery and mastery_for(state, player, source) < when.mastery)
        or player.health < when.health
        or (when.master and not is_master(cards, player, when.master))
        or (when.test and not _passes(state, cards, player, when.test))
    ):
        return None
    shown = []
    for kind in when.has:
        if count(cards, player, kind, source) < kind.at_least:
            return None
        if kind.zone == "hand":
            shown += fitting(cards, player, player.hand, kind)[: kind.at_least]
    return keyword_proof(cards, player, when.keyword, source) if when.keyword else shown


def holds(state: State, cards: Cards, player: Player, when: When, source: Card) -> bool:
    return proof(state, cards, player, when, source) is not None


def mastery_for(state: State, player: Player, card: Card) -> int:
    """The Mastery that a card's thresholds look at: for a Fate card, the boss's."""
    return state.foe.mastery if card.type == "attack" else player.mastery


def price(cards: Cards, player: Player, card: Card) -> int:
    cost = card.cost or 0
    if card.always and (discount := card.traits.get("discount")) and discount.per:
        return max(cost - discount.n * count(cards, player, discount.per, card), 0)
    return cost


def can_exhaust(state: State, cards: Cards, player: Player, card: Card) -> bool:
    if not (card.exhaust or card.unread) or card.price > player.gems:
        return False
    return card.needs is None or proof(state, cards, player, card.needs, card) is not None


def shield_in_hand(cards: Cards, player: Player, card: Card) -> int:
    shield = player.mastery if card.always and "mastery_shield" in card.traits else card.shield
    if player.destinies and "standing_shield" not in card.traits:
        shield += _shield_bonus(cards, player, card)
    return shield


def shield_in_play(cards: Cards, player: Player, card: Card) -> int:
    standing = card.traits.get("standing_shield")
    return standing.amount(player.mastery) + _shield_bonus(cards, player, card) if standing else 0


def champion_health(cards: Cards, owner: Player, card: Card) -> int:
    health = card.health
    if cards.with_trait["tougher"] and (not cards.rules.boss or card.type != "shadow"):
        for trait in traits(cards, owner, "tougher"):
            health += trait.n
    return health


def guards(cards: Cards, owner: Player) -> list[str]:
    found = []
    for code in owner.champions:
        if (card := cards.defs[code]).always and "guard" in card.traits:
            found.append(code)
    return found


def open_to_attack(state: State, cards: Cards, owner: Player, mastery: int) -> list[str]:
    """The Champions of this owner that someone with so much Mastery may attack."""
    exposed = []
    for code in owner.champions:
        card = cards.defs[code]
        if card.always:
            if "guard" in card.traits:
                return guards(cards, owner)
            safe = card.traits.get("safe")
            if safe and (safe.when is None or holds(state, cards, owner, safe.when, card)):
                continue
            if "safe_from_lesser" in card.traits and mastery < owner.mastery:
                continue
        exposed.append(code)
    return exposed


def enemy_champions(state: State, cards: Cards, player: Player) -> list[tuple[str, int]]:
    """Each one's code, and the seat that it stands at."""
    if cards.rules.boss:
        return [(code, each.seat) for each in state.players for code in each.shadows]
    return [(code, rival.seat) for rival in state.opponents(player) for code in rival.champions]


def costliest(cards: Cards, codes: list[str]) -> list[str]:
    most = max((cards.defs[code].cost or 0 for code in codes), default=0)
    return [code for code in codes if (cards.defs[code].cost or 0) == most]


def power_at_hand(state: State, player: Player) -> int:
    """A player's Power, with their teammates' in a boss battle."""
    if not state.team:
        return player.power
    return min(sum(state.players[seat].power for seat in state.team), UNLIMITED)


def targets(state: State, cards: Cards, player: Player) -> list[Player]:
    """The opponents whom this player's damage can reach."""
    seats = player.rivals
    if cards.rules.teams:
        seats = [rival.seat for rival in state.opponents(player)][:1]
        opposite = (state.first + ((player.seat - state.first) % 4 ^ 1)) % 4
        if cards.rules.seats == 4 and not state.players[opposite].out:
            seats = [opposite]
    found = []
    for seat in seats:
        rival = state.players[seat]
        if not rival.out and not (rival.champions and guards(cards, rival)):
            found.append(rival)
    return found


def _shield_bonus(cards: Cards, player: Player, card: Card) -> int:
    if card.faction not in ("homodeus", "order"):
        return 0
    return sum(trait.n for trait in traits(cards, player, "shields_up"))


def _dominion_proof(cards: Cards, player: Player) -> list[str] | None:
    """Takes a different card for each faction, played ones first."""
    at_hand = player.played + player.hand
    for kind in _DOMINION_KINDS[:1] if player.destinies else _DOMINION_KINDS:
        if cards.of_kind[kind].isdisjoint(at_hand):  # the usual answer, found quickly
            return None
    missing, shown = list(_DOMINION), []
    for place, code in enumerate(at_hand):
        for faction in factions(cards, player, cards.defs[code]):
            if faction in missing:
                missing.remove(faction)
                if place >= len(player.played):
                    shown.append(code)
                break
    return None if missing else shown


def _passes(state: State, cards: Cards, player: Player, test: str) -> bool:
    if test == "most_mastery":
        return all(player.mastery > rival.mastery for rival in state.opponents(player))
    played = Counter(
        faction for code in player.played for faction in factions(cards, player, cards.defs[code])
    )
    return (len(played) if test == "three_factions" else max(played.values(), default=0)) >= 3
