"""No real card plays by a reading that hasn't been compared with its text.

The review is by a model. `python -m tests.games.altered.review` lists what awaits one.
"""

import re

import pytest
from msgspec import defstruct

from games.altered.vocabulary import Abilities, Effect, Select
from games.cards import CardFacts
from tests.games.altered.review import ledger
from tests.games.altered.review.readings import of_printed_cards, of_uniques, spelled_out


def card(text, footer=""):
    return CardFacts(
        "ALT_MADE_B_AX_900_C", "Made up", "character", text=text, footer=footer, origin="imported"
    )


@pytest.mark.slow
@pytest.mark.parametrize(("source", "least"), [("printed", 1300), ("uniques", 600)])
def test_every_reading_has_been_reviewed(shared, source, least):
    found = ledger.SOURCES[source](shared / "data/altered")
    assert len(found) >= least
    waiting = [each.code for each in ledger.awaiting(found, ledger.approved())]
    assert not waiting, "Run `python -m tests.games.altered.review`."


def test_the_ledger_holds_only_digests():
    assert all(re.fullmatch(r"[0-9a-f]{8}:[0-9a-f]{8}", each) for each in ledger.approved())


def test_a_changed_reading_and_a_new_text_await_a_review():
    [known] = of_printed_cards([card("{H} Draw five cards.")])
    changed = known._replace(abilities=Abilities(spell=(Effect("draw"),)))
    reworded = known._replace(text="{H} Draw 5 cards.")
    waiting = ledger.awaiting([known, changed, reworded], {ledger.entry(known)})
    assert waiting == [changed, reworded]


def test_an_ability_that_does_not_run_needs_no_review():
    [reading] = of_printed_cards([card("{H} Whistle a tune.\n{R} Draw five cards.")])
    assert reading.text == "{R} Draw five cards."


def test_a_card_whose_abilities_affect_each_other_is_reviewed_whole():
    text = "At Dusk — Draw five cards.\nIgnore my ability during the first Day."
    assert [each.where for each in of_printed_cards([card(text)])] == ["whole character"]


def test_a_unique_made_of_reviewed_parts_needs_no_review_of_its_own():
    seen = ["{H} If I have 8 or more boosts: Draw five cards.", "At Dusk — Draw six cards."]
    entries = set(map(ledger.entry, of_uniques(map(card, seen))))
    mixed = of_uniques([card("At Dusk — If I have 8 or more boosts: Draw five cards.")])
    novel = of_uniques([card("At Dusk — If I have 9 or more boosts: Draw five cards.")])
    assert (len(mixed), ledger.awaiting(mixed, entries)) == (3, [])
    assert len(ledger.awaiting(novel, entries)) == 1


def test_a_new_field_with_a_default_leaves_a_reading_as_it_was():
    grown = defstruct("Effect", [("loudly", bool, False)], bases=(Effect,), frozen=True)
    assert spelled_out(grown("draw", Select("me"))) == spelled_out(Effect("draw"))
    assert spelled_out(grown("draw", loudly=True)) != spelled_out(Effect("draw"))


def test_approving_keeps_what_still_occurs_and_refuses_what_does_not(tmp_path):
    path = tmp_path / "ledger.txt"
    found = of_printed_cards([card("{H} Draw five cards.\n{R} Draw six cards.")])
    old, new = map(ledger.entry, found)
    ledger.write({old, "00000000:00000000"}, path)
    with pytest.raises(ValueError, match="No card is read as 11111111:11111111"):
        ledger.approve(found, [new, "11111111:11111111"], path)
    ledger.approve(found, [new], path)
    assert ledger.approved(path) == {old, new}
