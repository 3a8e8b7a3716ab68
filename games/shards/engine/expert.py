"""What the expert needs of Shards."""

from collections.abc import Sequence
from functools import lru_cache
from math import log
from pathlib import Path

from games.engine.events import Choice
from games.engine.expertise import Expertise, Judge, deal_among
from games.engine.rng import Rng
from games.shards.definitions import HAND_SIZE, MAX_HEALTH, MAX_MASTERY, Card, Effect, of_type
from games.shards.engine.state import Cards, State
from games.shards.engine.worth import odds, worth

_GAINS = ("gems", "power", "mastery", "health", "draw", "banish")
_SOON = 4  # Mastery that a player will have gained by the time that their cards come round
_MOST_POWER = 10  # counted for one effect, as the Shard's is unlimited


def redeal(state: State, cards: Cards, asked: Sequence[Choice], rng: Rng) -> None:
    seat = asked[0].seat
    others = [player for player in state.players if player.seat != seat]
    deal_among([state.players[seat].deck], rng)
    for player in others:
        deal_among([player.deck, player.hand], rng)
    deal_among([state.center], rng)
    deal_among([state.fate], rng)
    deal_among([state.destiny_deck, *(player.offer for player in others)], rng)
    for sealed in asked[1:]:
        sealed.options = [("destiny", code) for code in state.players[sealed.seat].offer]
    if cards.rules.relics and cards.rules.relic_deal == "mystery":
        _redeal_relics(state, seat, rng)


def _redeal_relics(state: State, seat: int, rng: Rng) -> None:
    """Most Relics were never dealt, so the others' may be any that this seat hasn't seen."""
    seen = set(state.players[seat].relics)
    for each in state.players:
        seen.update(each.deck, each.hand, each.discard, each.allies, each.champions, each.banished)
    relics = [card.code for card in of_type("relic")]
    rng.shuffle(relics)
    relics.sort(key=lambda code: code not in seen)  # six players share out second copies too
    for player in state.players:
        if player.seat != seat:
            player.relics[:] = [relics.pop() for _ in player.relics]


def _gains(effects: Sequence[Effect], mastery: int) -> list[float]:
    """Of each of `_GAINS`, and last the number of other effects."""
    gains = [0.0] * (len(_GAINS) + 1)
    for effect in effects:
        amount, likely = min(_MOST_POWER, effect.amount(mastery)), odds(effect.when, mastery)
        if effect.do not in _GAINS:
            gains[-1] += likely
        elif effect.instead:
            gains[_GAINS.index(effect.do)] += amount + (effect.instead - amount) * likely
        else:
            gains[_GAINS.index(effect.do)] += amount * likely
    return gains


@lru_cache(maxsize=8192)
def _profile(card: Card, mastery: int) -> tuple[float, ...]:
    """What playing it gives, what Exhausting it gives, its Shield, its Health and its worth."""
    lasting = [gain * odds(card.needs, mastery) for gain in _gains(card.exhaust, mastery)]
    lasting[0] -= card.price
    once = _gains(card.play + card.always, mastery)
    return (*once, *lasting, card.shield, card.health, min(_MOST_POWER, worth(card, mastery)))


def _totals(cards: Cards, codes: Sequence[str], mastery: int) -> list[float]:
    profiles = [_profile(cards.defs[code], mastery) for code in codes]
    return [sum(column) for column in zip(*profiles, strict=True)] or [0.0] * len(_PARTS)


_PARTS = (
    *(f"{when}_{gain}" for when in ("play", "exhaust") for gain in (*_GAINS, "other")),
    *("shield", "champion_health", "worth"),
)
_DRAW = _PARTS.index("play_draw")
_IN_PLAY = [_PARTS.index(f"exhaust_{gain}") for gain in ("gems", "power", "mastery", "draw")]


def _measures(state: State, cards: Cards, seat: int) -> dict[str, float]:
    """A hand counts only as part of the deck, which keeps the luck of a draw out of the score."""
    player = state.players[seat]
    if player.out:
        return {}
    mastery, is_next = player.mastery, seat == state.active
    soon = min(MAX_MASTERY - 1, mastery + _SOON)
    owned = sorted(player.deck + player.hand + player.discard + player.champions)
    totals, standing = _totals(cards, owned, soon), _totals(cards, player.champions, soon)
    cycles = HAND_SIZE / max(HAND_SIZE, len(owned) - totals[_DRAW])  # of the deck, in a turn
    measures = {name: total * cycles for name, total in zip(_PARTS, totals, strict=True)}
    factions = [faction for code in owned if (faction := cards.defs[code].faction)]
    weakest = min((rival.health for rival in state.opponents(player)), default=MAX_HEALTH)
    power = measures["play_power"] + measures["exhaust_power"] + standing[_IN_PLAY[1]]
    threat = min(1.5, power / max(1, weakest))
    return measures | {
        **{f"standing_{_PARTS[part]}": standing[part] for part in _IN_PLAY},
        "standing_health": standing[-2],
        "standing_worth": standing[-1],
        "is_next": is_next,
        "health": player.health,
        "health_log": log(3 + player.health),
        "mastery": mastery,
        "mastery_squared": mastery * mastery / MAX_MASTERY,
        "shard_ready": cycles * (mastery >= MAX_MASTERY - 1),
        "cycles": cycles,
        "cost": cycles * sum(cards.defs[code].cost or 0 for code in owned),
        "one_faction": cycles * max(map(factions.count, set(factions)), default=0),
        "threat": threat,
        "threat_next": threat * is_next,
    }


def _lateness(state: State) -> float:
    living = state.living()
    mastery = max(player.mastery for player in living) / MAX_MASTERY
    wounds = 1 - min(player.health for player in living) / MAX_HEALTH
    return max(mastery, wounds)


def _teams(cards: Cards) -> Sequence[int]:
    """The judge has seen only duels. The Nemesis, bosses and alliances are too unlike them."""
    rules = cards.rules
    if rules.solo or rules.boss or rules.mode == "alliance":
        return ()
    return [seat % 2 if rules.teams else seat for seat in range(rules.seats)]


_JUDGE = Judge(_measures, _lateness, Path(__file__).with_suffix(".toml"), teams=_teams)
EXPERTISE = Expertise(redeal, playouts=48, judge=_JUDGE)
