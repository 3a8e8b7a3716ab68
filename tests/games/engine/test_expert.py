"""The expert knows what its seat knows, and no more."""

from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace

from games import registry
from games.engine.advice import hints, proven_cost
from games.engine.board import board_for
from games.engine.events import option_id
from games.engine.playout import play_out
from games.engine.rng import Rng
from games.engine.run import NotOfferedError, Run
from games.engine.scenarios import scenarios
from games.engine.search import Gap, Search
from games.engine.worlds import Worlds
from tests.games.altered.engine.word_cases import CASES
from tests.games.playing import games_with_engines, moments

GAMES = games_with_engines()
VARIANTS = {"relics": "on", "destinies": "on", "relic_deal": "mystery"}
every_game = pytest.mark.parametrize("game", GAMES)
every_mode = pytest.mark.parametrize(
    ("game", "slug"), [(game, mode.slug) for game in GAMES for mode in registry.engine(game).modes]
)


def setup_of(game, slug=None, seed=3):
    mode = registry.engine(game).mode(slug)
    options = {each.key: VARIANTS[each.key] for each in mode.settings if each.key in VARIANTS}
    return mode.setup(seed, options=options)


def choices(game, slug=None, seed=3, player="bot"):
    for run in moments(registry.engine(game), setup_of(game, slug, seed), player):
        if run.open_choices and len(run.open_choices[0].options) > 1:
            yield run, run.open_choices[0]


def swap_tops(one, other):
    if one and other:
        one[-1], other[-1] = other[-1], one[-1]


def hide_otherwise(game, state, cards, seat):
    """Changes the secrets by hand, without the game's own dealing, which is under test."""
    state.rng = Rng.seeded(state.rng.state)
    if game == "troopers":
        piles = [state.deck, state.local_deck]
    else:
        holders = state.secrets if game == "shifters" else state.players
        piles = [holder.deck for holder in holders]
        for holder in (each for number, each in enumerate(holders) if number != seat):
            holder.deck.reverse()
            if game == "altered":
                for place, card in enumerate((holder.hand + holder.mana)[: len(holder.deck)]):
                    card.kind, holder.deck[place] = holder.deck[place], card.kind
            else:
                swap_tops(holder.hand, holder.deck)
            if game == "shifters":
                swap_shifts(holder, cards.definitions)
            if game == "shards":
                swap_tops(holder.offer, state.destiny_deck)
    if game == "shards":
        piles += [state.center, state.fate, state.destiny_deck]
    if game == "shifters":
        for holder in holders:
            for markers in holder.markers.values():
                swap_tops(markers.cards, holder.deck)
    if game == "altered" and not state.revealed[3]:
        state.regions[3:5] = state.regions[4:2:-1]
    for pile in piles:
        pile[:-2] = reversed(pile[:-2])  # what the seat has drawn since then must stay


def swap_shifts(secrets, cards):
    for number, shift in enumerate(secrets.shifts):
        for place, code in enumerate(secrets.deck):
            if cards[code].type == "shift" and cards[code].particles == cards[shift.code].particles:
                secrets.shifts[number], secrets.deck[place] = replace(shift, code=code), shift.code
                break


def seen(run, seat):
    asked = [run.question(choice) for choice in run.open_choices if choice.seat == seat]
    return board_for(run.board(), [seat]), asked


def twin_of(game, run, seat):
    """The same position with other secrets, or None if the seat could tell the two apart."""
    state = msgspec.msgpack.decode(run.position.checkpoint, type=run.engine.state_type)
    hide_otherwise(game, state, run.cards, seat)
    position = replace(run.position, checkpoint=msgspec.msgpack.encode(state))
    try:
        twin = Run(run.engine, run.cards, run.names, position)
    except NotOfferedError:
        return None
    return twin if seen(twin, seat) == seen(run, seat) else None


def twins(game, slug=None):
    for run, choice in choices(game, slug):
        if twin := twin_of(game, run, choice.seat):
            assert twin.state != run.state
            yield (run, choice), (twin, twin.open_choices[0])


@every_game
def test_it_chooses_alike_in_two_positions_that_differ_only_in_secrets(game):
    pair = next(islice(twins(game), 12, None))
    one, other = (Search(*each) for each in pair)
    assert one.race(16) == other.race(16)
    assert one.scores == other.scores != {}


@pytest.mark.slow
@every_mode
def test_secrets_change_no_estimate_at_any_choice(game, slug):
    compared = 0
    for pair in twins(game, slug):
        one, other = (Worlds(*each) for each in pair)
        assert one.enter(1)[0] == other.enter(1)[0]
        if compared % 8 == 0:
            assert one.play(0, 2) == other.play(0, 2)
        compared += 1
    assert compared > 15


@pytest.mark.slow
@every_game
def test_secrets_change_no_hint(game):
    for one, other in islice(twins(game), 4, 25, 10):
        assert hints(*one) == hints(*other)


def test_a_sealed_answer_is_not_seen():
    run, first = next(each for each in choices("shards") if len(each[0].open_choices) == 2)
    scores = []
    for option in first.options[:2]:
        sealed = Run(run.engine, run.cards, run.names, run.position)
        sealed.answer(first.seat, option_id(option))
        search = Search(sealed, sealed.open_choices[0])
        scores.append(search.try_out(0, 4))
    assert scores[0] == scores[1]


@pytest.mark.slow
@every_mode
def test_every_world_looks_like_the_real_table_and_can_be_played_on(game, slug):
    for number, (run, choice) in enumerate(islice(choices(game, slug, 4, "random"), 150)):
        worlds = Worlds(run, choice)
        imagined = run.engine.board(worlds.enter(number)[0], run.cards)
        assert board_for(imagined, [choice.seat]) == board_for(run.board(), [choice.seat])
        if worlds.is_judged or number % 5 == 0:
            assert 0 <= worlds.play(number % len(choice.options), number) <= 1 + 1e-9


@every_game
def test_worlds_differ_and_leave_the_real_game_alone(game):
    run, choice = next(islice(choices(game), 10, None))
    before, worlds = msgspec.msgpack.encode(run.state), Worlds(run, choice)
    one, other = (replace(worlds.enter(world)[0], rng=Rng(0)) for world in (0, 1))
    assert one != other
    worlds.play(0, 0)
    assert msgspec.msgpack.encode(run.state) == before


def test_it_keeps_to_its_budget_of_playouts():
    for run, choice in islice(choices("shards"), 20, 40):
        search = Search(run, choice)
        search.race(12)
        assert 0 < search.spent <= 12


def test_ending_a_turn_unplayed_is_a_mistake_but_the_order_of_crystals_is_not():
    run, choice = next(
        (run, choice)
        for run, choice in choices("shards")
        if run.state.round == 1 and ("play-all",) in choice.options
    )
    everything, one_card, end = 0, 1, len(choice.options) - 1
    cost = proven_cost(run, choice, end, everything)
    assert cost.better > cost.taken + 0.02
    assert proven_cost(run, choice, one_card, everything) is None


def test_it_does_not_pick_a_card_and_put_it_back_for_ever(monkeypatch):
    def dither(search, playouts):
        wanted = {"confront": "confront", "target": "pass"}[search.choice.kind]
        return [option[0] for option in search.choice.options].index(wanted)

    monkeypatch.setattr(Search, "race", dither)
    run, _ = next(
        (run, choice)
        for run, choice in choices("shifters")
        if choice.kind == "confront" and len(choice.options) > 1
    )
    given = []
    while run.open_choices and len(given) < 20:
        choice = run.open_choices[0]
        given.append(Search(run, choice).best())
        run.answer(choice.seat, option_id(given[-1]))
    assert [option[0] for option in given[:2]] == ["confront", "pass"]
    assert len(given) <= 4


def test_a_gap_is_paired_by_world():
    assert Gap.between([0.75, 0.5, 0.9], [0.5, 0.25]) == Gap(0.25, 0)
    assert Gap.between([1, 0], [0, 0]) == Gap(0.5, 0.5)


@pytest.mark.slow
def test_a_seed_fixes_an_experts_game():
    engine, setup = registry.engine("shards"), setup_of("shards")
    assert play_out(engine, setup, ["expert", "bot"]) == play_out(engine, setup, ["expert", "bot"])


@pytest.mark.slow
@every_game
def test_worlds_fit_the_rare_choices_that_scenarios_set_up(game):
    engine, kinds = registry.engine(game), set()
    for scenario in (*scenarios(game).values(), *(CASES if game == "altered" else ())):
        if not scenario.position:
            continue
        setup = engine.mode(scenario.mode).setup(1, scenario.seats, scenario.options)
        state, cards = engine.arrange(setup, scenario.position)
        run = Run.at(engine, cards, setup.names, state)
        while run.result is None and run.steps < 10:
            if not run.open_choices:
                run.skip()
                continue
            choice = run.open_choices[0]
            worlds, seats = Worlds(run, choice), [choice.seat]
            imagined = engine.board(worlds.enter(0)[0], cards)
            assert board_for(imagined, seats) == board_for(run.board(), seats), scenario.id
            assert 0 <= worlds.play(0, 1) <= 1 + 1e-9
            kinds.add(choice.kind)
            run.answer(choice.seat, option_id(choice.options[0]))
            if len(run.position.answers) > 10:
                break
    assert len(kinds) > 3


def test_cards_that_the_seat_is_looking_at_stay_on_top_of_its_deck():
    engine, scenario = registry.engine("altered"), next(c for c in CASES if c.id == "keep-one")
    setup = engine.mode().setup(1)
    state, cards = engine.arrange(setup, scenario.position)
    run = Run.at(engine, cards, setup.names, state)
    while not run.open_choices:
        run.skip()
    worlds = Worlds(run, run.open_choices[0])
    tops = {tuple(worlds.enter(world)[0].players[0].deck[-2:]) for world in range(8)}
    assert tops == {tuple(run.state.players[0].deck[-2:])}


@pytest.mark.slow
def test_it_never_puts_off_completing_a_shift_and_neither_does_a_hint():
    run, choice = next(each for each in choices("shifters") if each[1].kind == "reveal")
    search = Search(run, choice)
    assert (search.best()[0], search.spent) == ("reveal", 0)
    assert [choice.options[hint.option][0] for hint in hints(run, choice)] == ["reveal", "pass"]
