"""Every card of the practice set does what it says, and other cards say what they don't do."""

import pytest
from msgspec.structs import replace

from games import registry
from games.cards import CardFacts, DeckList
from games.engine.modes import SetupError
from games.engine.playout import play_out
from games.engine.rng import Rng
from games.shifters.definitions import ATTRIBUTES, practice_set
from games.shifters.engine.ongoing import Game
from games.shifters.facts import facts
from games.shifters.measures import deck_measures
from tests.games.playing import pauses

CARDS = practice_set()
LOCATIONS = [code for code, card in CARDS.items() if card.type == "location"]
RIVAL = {"shifter": "REFORMER", "locations": ["GENEVA"]}
VERBS = {
    "draw": "draws {}",
    "gain": "gains {}",
    "recover": "under the Time Deck",
    "lose_time": "from the top of the Time Deck",
    "drain": "Player 1 discards",
    "restore": "restores",
    "find": "searches",
    "cancel": "cancels",
    "defend": "adds {}",
}


def every(*types):
    cards = [card for card in CARDS.values() if card.type in types]
    return pytest.mark.parametrize("card", cards, ids=lambda card: card.code)


def sentences(playback):
    return [frame.text for frame in playback.frames]


def assert_ran(playback, source, effects):
    steps = [text for text in sentences(playback) if text.startswith(source)]
    for effect in effects:
        assert any(VERBS[effect.do].format(effect.amount) in text for text in steps), steps


def zone(playback, key, seat):
    return next(z for z in playback.closing.zones if (z.key, z.seat) == (key, seat))


def arranged(engine, *seats):
    return Game(*engine.arrange(engine.mode().setup(1), {"seats": list(seats)}))


def totals(game, seat):
    site = game.shifter(seat).at
    return [game.total(seat, site, name, game.crew(seat, site)) for name in ATTRIBUTES]


def assert_boosts(game, plain, boost):
    """`game` differs from `plain` by this boost, for seat 0."""
    gained = [new - old for new, old in zip(totals(game, 0), totals(plain, 0), strict=True)]
    assert gained == [getattr(boost, name) for name in ATTRIBUTES]
    assert game.shifting_ability(0) - plain.shifting_ability(0) == boost.shifting
    assert game.markers_placed(0, game.shifter(0).at) == 1 + boost.markers


@pytest.mark.parametrize("facing", ["player", "opposition"])
@every("location", "altered")
def test_both_texts_of_a_location_apply(engine, play, card, facing):
    site, text = card.alters or card.code, getattr(card, facing)
    owner = {"locations": [site], "altered": [card.code] if card.alters else []}
    visitor = {"locations": [], "at": site}
    me, rival = (owner, visitor) if facing == "player" else (visitor, owner)
    me = {**me, "support": ["TIMELINE-WARDEN"], "discard": ["DUEL"]}
    assert_ran(play("Markers", me, rival, until="Deploy"), card.name, text.each_turn)
    plain = arranged(engine, {"support": ["TIMELINE-WARDEN"]})
    assert_boosts(arranged(engine, me, rival), plain, text.boost)


@every("personnel", "object")
def test_support_is_deployed_and_does_what_it_says(engine, play, card):
    me = {"locations": LOCATIONS, "hand": [card.code], "particles": card.cost, "discard": ["DUEL"]}
    choices = [f"Deploy {card.name}", *("*" for effect in card.on_play if effect.do == "find")]
    playback = play("Deploy", me, RIVAL, choices=choices, until="Move")
    assert [piece.card for piece in zone(playback, "support", 0).pieces] == [card.code]
    assert_ran(playback, card.name, card.on_play)
    if card.type == "object":
        assert_boosts(arranged(engine, {"support": [card.code]}), arranged(engine, {}), card.boost)


@every("shift")
def test_a_shift_is_earned_at_its_location_and_rewards_its_player(engine, play, card):
    task = card.task
    altered = ["CLOCKWORK-FLORENCE"] if task.at.version in ("altered", "yours") else []
    site = "FLORENCE" if altered else next(c for c in LOCATIONS if task.at.covers(CARDS[c]))
    crew = ["TIMELINE-WARDEN"] * 4 + ["POCKET-ALMANAC"]
    me = {"locations": [site], "altered": altered, "support": crew, "discard": ["DUEL"]}
    game = arranged(engine, me)
    assert game.satisfied(0, site, task)
    game.sides[0].support, game.shifter(0).at = [], "RESEARCH-LAB"
    assert not game.satisfied(0, site, task)

    def resolve(markers, **script):
        shifts = [{"card": card.code, "markers": markers}]
        return play("Resolve", {**me, "shifts": shifts}, RIVAL, until="Draw", **script)

    if task.turns:
        assert sentences(resolve(task.turns - 1)) == ["Player 1 reveals no Shift."]
    asks = ["*" for effect in card.on_complete if effect.do == "find"]
    playback = resolve(task.turns, choices=["Reveal", *asks])
    assert [piece.card for piece in zone(playback, "completed", 0).pieces] == [card.code]
    assert_ran(playback, card.name, card.on_complete)
    assert_boosts(arranged(engine, {"completed": [card.code]}), arranged(engine, {}), card.boost)


@every("confrontation")
def test_a_confrontation_that_wins_has_its_outcome(play, card):
    me = {"support": ["TIMELINE-WARDEN"] * 3, "hand": [card.code], "particles": card.cost}
    rival = {"locations": ["RESEARCH-LAB", "CAIRO"], "support": ["LAB-ASSISTANT", "ROYAL-SEAL"]}
    rival["shifts"] = [{"card": "FIRST-EXPERIMENT", "markers": 1}]
    playback = play("Confront", me, rival, choices=["Play", "Player 2"], until="Resolve")
    outcome = {"eliminate": "is eliminated", "send": "to Mamluk Cairo", "unmark": "1 marker at"}
    assert outcome[card.contest.outcome] in sentences(playback)[-2]


@pytest.mark.parametrize(
    ("card", "site", "reaches"),
    [
        ("DUEL", "FLORENCE", True),
        ("DUEL", "TIMBUKTU", False),
        ("AMBUSH", "TIMBUKTU", True),
        ("AMBUSH", "RUNNYMEDE", False),
        ("TEMPORAL-RIFT", "RUNNYMEDE", True),
        ("TEMPORAL-RIFT", "TIMBUKTU", False),
    ],
)
def test_a_confrontation_reaches_only_as_far_as_it_says(engine, card, site, reaches):
    game = arranged(
        engine, {"locations": ["FLORENCE"]}, {"locations": [site], "support": ["SMUGGLER"]}
    )
    assert bool(game.targets(0, CARDS[card].contest)) == reaches


@every("reaction")
def test_a_reaction_answers_what_it_names(play, card):
    me = {"locations": ["RESEARCH-LAB", "FLORENCE"], "particles": 2}
    rival = {"support": ["LAB-ASSISTANT"], "hand": [card.code]}
    phase, choices = "Confront", ["Play Ambush", "Lab Assistant"]
    me["hand"] = ["AMBUSH"]
    if card.answers == "alteration":
        phase, choices, me["hand"] = "Deploy", ["Alter"], ["CLOCKWORK-FLORENCE"]
    elif card.answers == "completion":
        phase, choices = "Resolve", ["Reveal"]
        me["shifts"] = [{"card": "GOLD-RUSH", "markers": 2}]
    elif card.answers == "reaction":
        me["hand"], rival["hand"] = ["AMBUSH", card.code], ["STAND-FIRM"]
        choices.append("Play Stand Firm")
    playback = play(phase, me, rival, choices=[*choices, f"Play {card.name}"], until="Draw")
    assert_ran(playback, card.name, card.on_play)


def test_only_the_player_confronted_may_react_and_running_out_ends_the_confrontation(play):
    me = {"hand": ["AMBUSH"], "particles": 2}
    bystander = {"hand": ["NARROW-ESCAPE"]}
    target = {"support": ["LAB-ASSISTANT"], "hand": ["NARROW-ESCAPE"], "deck": 1}
    choices = ["Play Ambush", "Lab Assistant", "Play Narrow Escape"]
    playback = play("Confront", me, bystander, target, choices=choices, until="Resolve")
    assert any(text.startswith("Player 3 has no cards left") for text in sentences(playback))
    assert [zone(playback, "hand", seat).size for seat in range(3)] == [0, 1, 0]
    assert [zone(playback, "discard", seat).size for seat in range(3)] == [1, 0, 0]


@pytest.mark.parametrize(
    ("shifter", "completed", "wins"),
    [
        ("PROSPECTOR", ["MEDICI-BANK", "SEALED-TOMB", "LEONARDO", "ENIGMA"], True),
        ("PROSPECTOR", ["MEDICI-BANK", "LOST-COLONY", "LEONARDO", "ENIGMA"], False),
        ("PROSPECTOR", ["MEDICI-BANK", "SEALED-TOMB", "LEONARDO", "LEONARDO"], False),
        ("REFORMER", ["LOST-COLONY", "GREAT-CHARTER", "FAIR-WAGES", "ENIGMA"], True),
        ("ARCHIVIST", ["FIRST-PAINTERS", "LEONARDO", "ENIGMA", "LAST-LAUNCH"], True),
        ("ARCHIVIST", ["FIRST-PAINTERS", "LEONARDO", "ENIGMA", "FAIR-WAGES"], False),
        ("DRIFTER", ["SEALED-TOMB", "ENIGMA", "LAST-LAUNCH"], True),
        ("DRIFTER", ["SEALED-TOMB", "ENIGMA", "LEONARDO"], False),
    ],
)
def test_each_objective_at_its_limit_and_just_short(play, shifter, completed, wins):
    me = {"shifter": shifter, "completed": completed}
    me["shifts"] = [{"card": "GOLD-RUSH", "markers": 2}]
    assert bool(play("Resolve", me, choices=["Reveal"], until="Draw").result) == wins


def deck_of(**copies):
    cards = tuple((facts(CARDS[code.replace("_", "-")]), n) for code, n in copies.items())
    return DeckList("My deck", cards)


@pytest.mark.parametrize("seed", range(8))
def test_bots_finish_games_with_any_cards(engine, seed):
    rng, codes = Rng.seeded(seed), list(CARDS)
    shifters = [code for code in codes if CARDS[code].type == "shifter"]
    decks = []
    for _ in range(2):
        rng.shuffle(codes)
        picked = [*codes[:45], rng.pick(shifters), "SPACEPORT", "LAST-LAUNCH"]
        decks.append(deck_of(**dict.fromkeys(picked, 1)))
    assert play_out(engine, engine.mode().setup(seed, decks=decks), ["bot"] * 2).result.winners


@pytest.mark.parametrize(
    ("copies", "message"),
    [
        ({"CAIRO": 10, "GOLD_RUSH": 10}, "My deck has no Shifter"),
        ({"DRIFTER": 10, "COMPANY_TOWN": 3, "GOLD_RUSH": 10}, "no unaltered Location"),
        ({"DRIFTER": 10, "CAIRO": 10}, "no Shift to start"),
        ({"DRIFTER": 1, "CAIRO": 5, "GOLD_RUSH": 5}, "has 11 cards; set-up needs 12"),
    ],
)
def test_a_deck_that_cannot_be_set_up_is_refused(engine, copies, message):
    with pytest.raises(SetupError, match=message):
        engine.compile(engine.mode().setup(1, decks=[deck_of(**copies)]))


def users_card(kind, **fields):
    return CardFacts(f"MY-{kind}", f"My {{{kind}}}", kind, origin="imported", **fields)


def test_a_users_cards_play_by_their_numbers_and_are_announced(engine):
    cards = [
        users_card("shifter"),
        users_card("location", subtypes=("Future", "Asia")),
        users_card("shift", stats={"particles": 2}),
        *(users_card(kind) for kind in ("personnel", "object", "altered", "reaction")),
    ]
    deck = DeckList("Mine", tuple((card, 3) for card in cards))
    setup = engine.mode().setup(3, decks=[deck, deck], options={"round_limit": 5})
    frames = [frame for _, frame in pauses(engine, setup, "bot") if frame]
    public = " ".join(frame.text for frame in frames)
    private = " ".join(frame.secret for frame in frames)
    for card in cards:
        [caveat] = engine.caveats(card)
        assert card.name in caveat
        hidden = card.type in ("shift", "altered", "reaction")
        assert caveat in (private if hidden else public)
        assert not hidden or caveat not in public
    assert "After 12 tied cuts" in public
    assert "conceals a Shift worth 2 Time Particles" in public
    assert ("Future", "Asia") in [zone.place for zone in frames[-1].board.zones]


def test_a_practice_card_has_a_caveat_only_when_an_import_has_changed_it(engine):
    cards = registry.plugin("shifters").cards()
    assert not any(engine.caveats(card) for card in cards)
    assert "plays as the practice card" in engine.caveats(replace(cards[0], text="Win."))[0]


def test_a_decks_measures_say_whether_it_can_win():
    shifts = {"GOLD_RUSH": 3, "SEALED_TOMB": 1, "ENIGMA": 1, "LAST_LAUNCH": 1}
    found = deck_measures(deck_of(PROSPECTOR=1, DRIFTER=1, SUTTERS_MILL=1, **shifts))
    assert [measure.value for measure in found] == ["Out of reach", "Within reach", "1 of 4"]
    assert "4 of 5 different Shifts and 2 of 3 Take Advantage Shifts" in found[0].note
    assert {measure.rule for measure in found} <= registry.rulebook("shifters").rules.keys()
