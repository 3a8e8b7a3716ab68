"""What the expert needs of Altered."""

from collections.abc import Sequence
from pathlib import Path

from games.altered.engine.guide import guide_of
from games.altered.engine.kinds import Cards
from games.altered.engine.state import STEPS_TO_MEET, State
from games.engine.events import Choice
from games.engine.expertise import Expertise, Judge, deal_among
from games.engine.rng import Rng

_TUMULT = (1, 3, 5)  # the first region of each card


def redeal(state: State, cards: Cards, asked: Sequence[Choice], rng: Rng) -> None:
    choice = asked[0]
    deck = state.players[choice.seat].deck
    if choice.kind == "unseen":
        _shuffle_around(deck, choice, rng)
    else:
        deal_among([deck], rng)
    rival = state.players[1 - choice.seat]
    offered = {id(part) for option in choice.options for part in option}
    hidden = [card for card in rival.hand + rival.mana if id(card) not in offered]
    kinds = [card.kind for card in hidden]
    deal_among([rival.deck, kinds], rng)
    for card, kind in zip(hidden, kinds, strict=True):
        card.kind = kind
    _redeal_tumult(state, rng)


def _shuffle_around(deck: list[int], choice: Choice, rng: Rng) -> None:
    """The player is looking at the top of the deck, which stays, or searching all of it."""
    shown = {option[1] for option in choice.options if option[0] == "unseen"}
    seen = 0
    if len(shown) == len(choice.options):  # a search can be declined
        count = choice.args[1].effect.n  # type: ignore[attr-defined]
        seen = count if isinstance(count, int) else 0
        while set(deck[len(deck) - seen :]) != shown and seen < len(deck):
            seen += 1
    below = deck[: max(0, len(deck) - seen)]
    deal_among([below], rng)
    deck[: len(below)] = below


def _redeal_tumult(state: State, rng: Rng) -> None:
    places = [first for first in _TUMULT if not state.revealed[first]]
    cards = sorted(sorted(state.regions[first : first + 2]) for first in places)
    rng.shuffle(cards)
    for first, card in zip(places, cards, strict=True):
        state.regions[first : first + 2] = card[::-1] if rng.below(2) else card


def _measures(state: State, cards: Cards, seat: int) -> dict[str, float]:
    """At the end of a Morning."""
    player, kinds, steps = state.players[seat], cards.library.kinds, state.distance(seat)
    hand, reserve = ([kinds[card.kind] for card in zone] for zone in (player.hand, player.reserve))
    mana, staying = len(player.mana), [card for card in player.expedition if not card.asleep]
    costs = sum(kind.cost for kind in hand) + sum(kind.reserve_cost for kind in reserve)
    guide = guide_of(cards.library, player)
    days, _ = guide.time_left[max(state.distance(0), state.distance(1))]
    return {
        "is_first": seat == state.first,
        "steps": steps,
        "two_steps_left": steps >= STEPS_TO_MEET - 2,
        "one_step_left": steps >= STEPS_TO_MEET - 1,
        "mana": mana,
        "usable_mana": min(mana, costs),
        "hand": len(hand),
        "hand_cost": sum(kind.cost for kind in hand),
        "hand_characters": sum(kind.is_character for kind in hand),
        "hand_statistics": sum(sum(kind.statistics) for kind in hand),
        "hand_worth": sum(guide.held(card, "hand", mana, days) for card in player.hand),
        "reserve": len(reserve),
        "reserve_worth": sum(guide.held(card, "reserve", mana, days) for card in player.reserve),
        "reserve_cost": sum(kind.reserve_cost for kind in reserve),
        "reserve_characters": sum(kind.is_character for kind in reserve),
        "reserve_statistics": sum(sum(kind.statistics) for kind in reserve),
        "staying": len(staying),
        "staying_statistics": sum(sum(kinds[c.kind].statistics) + 3 * c.boosts for c in staying),
        "landmarks": len(player.landmarks),
        "landmark_cost": sum(kinds[card.kind].cost for card in player.landmarks),
        "daily_worth": sum(guide.cards[c.kind].daily for c in player.landmarks + player.expedition),
        "counters": sum(min(card.counters, 5) for card in player.hero + player.landmarks),
    }


def _lateness(state: State) -> float:
    return min(1, max(state.distance(0), state.distance(1)) / (STEPS_TO_MEET - 1))


_JUDGE = Judge(_measures, _lateness, Path(__file__).with_suffix(".toml"), clock="round")
EXPERTISE = Expertise(redeal, playouts=256, judge=_JUDGE, trifle=0.005, review_playouts=128)
