"""Which decks can sit down, and what is said of cards that won't run in full."""

import pytest
from msgspec.structs import replace

from games import registry
from games.cards import CardFacts, DeckList
from games.engine.modes import SetupError
from games.engine.playout import play_out
from tests.games.playing import pauses

ENGINE = registry.engine("altered")
DUEL = ENGINE.mode()
ORDIS = registry.ready_lists("altered")["ordis"]
CARDS = {card.name: card for card, _ in ORDIS.cards}
HERO = CARDS["Sigismar & Wingspan"]


def sentences(deck, seed=1):
    return [frame for _, frame in pauses(ENGINE, DUEL.setup(seed, decks=[deck]), "bot") if frame]


def test_a_seat_takes_a_deck_of_any_format():
    assert set(DUEL.deck_formats) == set(registry.formats("altered"))


def test_a_limited_deck_plays_without_a_hero():
    deck = DeckList("Sealed", tuple(line for line in ORDIS.cards if line[0] != HERO), "limited")
    frames = sentences(deck)
    assert "Player 1 has no Hero, and a deck of 39 cards." in [frame.text for frame in frames]
    reserve = next(z for z in frames[-1].board.zones if (z.key, z.seat) == ("reserve", 0))
    assert reserve.note == "Keeps 2 overnight"


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (((HERO, 2), (CARDS["Ordis Spy"], 38)), "Odd has 2 Heroes"),
        (((HERO, 1), (CARDS["Ordis Spy"], 5)), "Odd needs at least 6 cards"),
        (((CardFacts("T", "Booda", "token"), 9),), "Odd holds Booda, a token"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_with_the_reason(cards, message):
    with pytest.raises(SetupError, match=message):
        ENGINE.compile(DUEL.setup(1, decks=[DeckList("Odd", cards)]))


def test_two_players_who_can_never_move_draw_on_the_last_day():
    deck = DeckList("Idle", ((CARDS["Charge!"], 6),), "limited")
    setup = DUEL.setup(1, options={"last_day": 12}, decks=[deck, deck])
    outcome = play_out(ENGINE, setup, ["random", "bot"])
    assert (outcome.result.winners, outcome.rounds) == ((), 12)


def test_an_ability_that_will_not_run_is_announced_when_its_card_is_played():
    text = "{J} I gain 1 boost.\n{H} Juggle three moons."
    odd = replace(CARDS["Ordis Trooper"], code="ODD", name="Juggler", text=text, origin="imported")
    [caveat] = ENGINE.caveats(odd)
    assert "Juggle three moons" in caveat
    frames = sentences(DeckList("Circus", ((HERO, 1), (odd, 39))))
    played = next(n for n, frame in enumerate(frames) if "plays Juggler" in frame.text)
    assert (frames[played + 1].rule, frames[played + 1].text) == (
        "game.unread",
        f"Juggler: {caveat}",
    )
    assert frames[played + 2].text == "Juggler gains 1 boost."


def test_an_unlisted_unique_plays_as_its_familys_rare_and_says_so():
    rare = next(c for c, _ in ORDIS.cards if (c.name, c.rarity) == ("Ordis Trooper", "rare"))
    unique = registry.plugin("altered").infer("ALT_CORE_B_OR_05_U_77", lambda family: [rare])
    frames = sentences(DeckList("Proud", ((HERO, 1), (unique, 39)), related=(rare,)))
    assert any("plays as the Rare Ordis Trooper" in frame.text for frame in frames)
    played = next(frame for frame in frames if "Player 1 plays" in frame.text)
    assert played.text.endswith("for 1 mana.")
