"""The odds assume what the engines really deal."""

from collections import Counter

import pytest
from msgspec.structs import replace

from decks import statistics
from decks.contents import Contents
from games import registry
from games.cards import CardFacts, DeckList
from games.engine.events import option_id
from games.engine.run import Run
from games.troopers.missions import mission_book, trooper_deck
from rules.library import get_game
from tests.decks.building import HERO, KELON, MECHANIC
from tests.games.altered.whole_catalogue.printed import newest
from tests.games.playing import games_with_engines

ROUNDS = 3
# A player who plays nothing, and in Time Troopers empties the hand.
IDLE = ("cash", "discard", "keep", "pass", "end", "done", "no")
ACTIONS = ("turn", "play", "action", "draw")
EAGER = "At Noon — If you are first player, draw a card."


def dealt(game, deck, seed=1, mode=None):
    """The cards shuffled at set-up, and how many have been drawn when each round's play begins."""
    engine, plugin = registry.engine(game), registry.plugin(game)
    mode = mode or next(
        m for m in engine.modes if deck.format in (*m.deck_formats, *m.table_deck_formats)
    )
    is_shared = deck.format in mode.table_deck_formats
    setup = mode.setup(seed, table_deck=deck) if is_shared else mode.setup(seed, decks=[deck])
    run, where = Run.begin(engine, setup), plugin.tracker(0, is_shared)
    starting = [("start", code) for code in plugin.dealing(deck).set_aside]
    shuffled, drawn, by_round, held = None, 0, {}, 0
    while run.result is None and run.state.round <= ROUNDS:
        if run.open_choices:
            choice = run.open_choices[0]
            if choice.seat == 0 and choice.kind in ACTIONS:
                by_round.setdefault(run.state.round, drawn)
            idle = [o for verb in IDLE for o in choice.options if o[0] == verb]
            wanted = [o for o in choice.options if o in starting] + idle
            run.answer(choice.seat, option_id([*wanted, choice.options[0]][0]))
            continue
        rule = run.step().rule
        where.state, where.cards = run.state, run.cards
        hand = run.state.players[0].hand if game == "altered" else where.hand()
        if hand and shuffled is None:
            shuffled = Counter([*where.hand(), *where.pile()])
        drawn += max(len(hand) - held, 0) * (rule != "draw.markers")
        held = len(hand)
    return shuffled, tuple(by_round.values())


def ready_decks():
    return [(game, slug) for game in games_with_engines() for slug in registry.ready_lists(game)]


@pytest.mark.parametrize(("game", "slug"), ready_decks())
def test_odds_and_sample_hands_use_the_cards_that_the_engine_shuffles(db, game, slug):
    deck = registry.ready_lists(game)[slug]
    contents = Contents(get_game(game), [(card.code, n) for card, n in deck.cards])
    shuffled, by_round = dealt(game, deck)
    cards = {card.code: card for card, _ in deck.cards}
    shuffled = Counter({c: n for c, n in shuffled.items() if cards[c].type != "ingeminex"})
    rules = statistics.dealing(contents, deck.format)
    names = Counter(cards[code].name for code in shuffled.elements())
    rows = statistics.odds_of(contents, "", 1, deck.format)
    assert [row.copies for row in rows] == sorted(set(names.values()), reverse=True)
    for row in rows:
        assert all((name in row.name) >= (n == row.copies) for name, n in names.items())
        first = statistics.chance(shuffled.total(), row.copies, rules.opening)
        assert next(iter(row.chances.values())) == pytest.approx(first)
    hand = statistics.sample_hand(contents, 1, deck.format)
    assert Counter(card.code for card in hand) <= shuffled
    if deck.format == "center":
        assert by_round[0] == len(hand)
    elif deck.format.startswith("local"):  # the Timeline is dealt after the round's play
        assert by_round[1] == len(hand) * 2 == rules.by_turn[1]
    else:
        assert by_round[:2] == rules.by_turn[:2]


@pytest.mark.parametrize("mission", mission_book().missions, ids=lambda each: each.number)
def test_a_campaign_deck_is_dealt_as_its_mission_says(mission):
    plugin = registry.plugin("troopers")
    cards = {card.code: card for card in plugin.cards()}
    held = trooper_deck(mission)
    deck = DeckList("", tuple((cards[c], n) for c, n in held.items()), mission.trooper_format)
    shuffled, by_round = dealt("troopers", deck)
    rules = plugin.dealing(deck)
    assert shuffled == Counter(held) - Counter(rules.set_aside)
    assert by_round[:2] == rules.by_turn[:2]


def test_a_shifter_who_must_start_where_a_card_is_drawn_draws_it():
    deck = registry.ready_lists("shifters")["fortune-hunters"]
    cards = (ln for ln in deck.cards if ln[0].type != "location" or ln[0].code == "CRYSTAL-PALACE")
    deck = replace(deck, cards=tuple(cards))
    assert dealt("shifters", deck)[1] == registry.plugin("shifters").dealing(deck).by_turn[:ROUNDS]


def led_by(hero):
    deck = registry.ready_lists("altered")["lyra"]
    return replace(
        deck, cards=((hero, 1), *(line for line in deck.cards if line[0].type != "hero"))
    )


def check_hero(hero):
    rules = registry.plugin("altered").dealing(led_by(hero))
    expected = {rules.by_turn[:ROUNDS], (rules.by_turn_if_second or rules.by_turn)[:ROUNDS]}
    assert {dealt("altered", led_by(hero), seed)[1] for seed in range(4)} == expected, hero.name
    return expected


def test_a_hero_may_change_the_draw():
    hero = CardFacts("HERO", "A Hero", "hero", text=EAGER, origin="imported")
    assert check_hero(hero) == {(7, 9, 12), (6, 9, 11)}


@pytest.mark.slow
def test_every_printed_hero_is_dealt_as_the_odds_assume(shared):
    heroes = {e.card.name: e.card for e in newest(shared).values() if e.card.type == "hero"}
    changed = {name for name, hero in heroes.items() if check_hero(hero) != {(6, 8, 10)}}
    assert changed == {"Fen & Crowbar", "Kauri & Puff"}
    assert check_hero(heroes["Fen & Crowbar"]) == {(6, 7, 8)}


def test_going_first_or_second_counts_half_each(altered):
    hero = CardFacts("HERO", "A Hero", "hero", text=EAGER, origin="imported")
    deck = Contents(altered, [("HERO", 1), (KELON, 1), (MECHANIC, 19)], known={"HERO": hero})
    [odds] = statistics.odds_of(deck, "kelon elemental", 1)
    assert [*odds.chances.values()][:3] == pytest.approx([6 / 20, 6.5 / 20, 9 / 20])


def test_altered_has_a_curve_by_reserve_cost(altered):
    charts = statistics.charts(Contents(altered, [(HERO, 1), (KELON, 3)]))
    reserve = altered.catalogue.find(KELON).stats["reserve"]
    assert charts[1].title == "Cards by reserve cost"
    assert charts[1].series["Cards"] == [3 * (cost == reserve) for cost in range(8)]
