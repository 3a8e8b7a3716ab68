"""Checks on an Altered state that must pass after every step."""

from collections import Counter

from games import registry
from games.engine.run import Run
from tests.games.playing import pauses

ZONES = ("hero", "hand", "mana", "expedition", "landmarks", "reserve", "discard", "limbo")


def owned_cards(state, cards):
    owned = [Counter(player.deck) for player in state.players]
    for player in state.players:
        for zone in ZONES:
            for card in getattr(player, zone):
                kind = cards.library.kinds[card.kind]
                if not kind.is_token:
                    owned[card.owner][
                        card.kind if kind.reverts_to is None else kind.reverts_to
                    ] += 1
    return owned


def check_state(state, cards, dealt):
    assert owned_cards(state, cards) == dealt
    assert all(0 <= expedition.steps <= 7 for expedition in state.expeditions)
    assert (
        all(state.revealed[state.region_of(place)] for place in range(4))
        or state.phase != "Morning"
    )
    for marker in state.markers:
        assert 0 < marker.terrains <= 7
        assert marker.seat in (0, 1) if marker.region == -1 else state.revealed[marker.region]
    ids = []
    for seat, player in enumerate(state.players):
        assert 0 <= player.ready <= len(player.mana)
        for zone in ZONES:
            for card in getattr(player, zone):
                ids.append(card.id)
                kind = cards.library.kinds[card.kind]
                assert (card.zone, card.seat, card.gone) == (zone, seat, False)
                assert card.place in ((2 * seat, 2 * seat + 1) if zone == "expedition" else (-1,))
                assert card.boosts >= 0
                assert card.counters >= 0
                if kind.is_token:
                    assert zone == kind.home or (zone == "reserve" and kind.is_character)
                elif kind.reverts_to is not None or zone in ("hero", "expedition", "landmarks"):
                    assert zone == kind.home
                if card.completed or card.scouted:
                    assert zone in ("hero", "expedition", "landmarks")
                if zone in ("hand", "mana", "discard"):
                    assert not any((card.boosts, card.counters, card.fleeting, card.exhausted))
                if zone in ("reserve", "landmarks"):
                    assert not any((card.fleeting, card.anchored, card.asleep))
    assert len(ids) == len(set(ids))


def played_soundly(decks, seed):
    """The result of a game whose every step and choice cites a real rule, in a sound state."""
    engine, rules = registry.engine("altered"), registry.rulebook("altered").rules
    setup = engine.mode().setup(seed, decks=decks)
    start = Run.begin(engine, setup)
    dealt = owned_cards(start.state, start.cards)
    for run, frame in pauses(engine, setup, "bot" if seed % 2 else "random"):
        assert (frame or run.question(run.open_choices[0])).rule in rules
        check_state(run.state, run.cards, dealt)
    return run.result
