import pytest

from decks.contents import Contents
from decks.validation import validate
from games import registry
from games.shards.definitions import STARTING_DECK
from rules.library import get_game

CENTER = next(d.cards for d in registry.ready_decks("shards") if d.slug == "base-center-deck")


@pytest.mark.parametrize(
    ("format_slug", "cards", "rules"),
    [
        ("standard", STARTING_DECK, set()),
        ("standard", STARTING_DECK | {"CRYSTAL": 6, "BLASTER": 2}, {"deck.starting"}),
        ("standard", STARTING_DECK | {"DASH": 1}, {"deck.starting"}),
        ("nemesis", STARTING_DECK | {"ZETTA": 1}, set()),
        ("nemesis", STARTING_DECK, {"deck.nemesis"}),
        ("nemesis", STARTING_DECK | {"CRYSTAL": 8}, {"deck.nemesis"}),
        ("nemesis", STARTING_DECK | {"WARPQUARTZ": 1}, {"deck.nemesis"}),
        ("in-game", {"CRYSTAL": 7, "DASH": 2, "WARPQUARTZ": 1, "DATIC-ROBES": 1}, set()),
        ("in-game", {"DASH": 3}, {"deck.copies"}),
        ("in-game", {"WARPQUARTZ": 1, "DATIC-ROBES": 1, "PRAETORIAN-01": 1}, {"deck.relics"}),
        ("in-game", {"CRYSTAL": 1, "SYNTHESIS": 1}, {"deck.in-game"}),
        ("center", CENTER | {"CORRUPTION": 1}, set()),
        ("center", CENTER | {"ZETTA": 2}, {"deck.copies"}),
        ("center", CENTER | {"REZ": 1}, {"deck.center"}),
        ("center", {"KILN-DRONE": 3}, {"deck.center-size"}),
    ],
)
def test_a_deck_breaks_exactly_these_rules(db, format_slug, cards, rules):
    verdict = validate(Contents(get_game("shards"), cards.items()), format_slug)
    assert {problem.rule for problem in verdict.problems} == rules
