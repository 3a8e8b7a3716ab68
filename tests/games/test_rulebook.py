import pytest

from games.data import DataError
from games.rulebook import parse_rulebook

BOOK = """# A game

## Playing

### Draw a card {#turn.draw}
<!-- also: pick up; take one -->
<!-- also: when do I get a card -->
<!-- source: Page 2 -->
<!-- was: turn.take -->

Draw, then [play](#turn.play).

### Play a card {#turn.play}

Put it down.

## Glossary

- **Draw** (draws, drew): Take the top card. [Rule](#turn.draw)

## Winning

### How to win {#win}

Play your last card.

## Quick reference

### Turn

[Draw](#turn.draw), then play.
"""


def parse(text):
    return parse_rulebook(text, "book.md")


def test_rules_are_numbered_by_chapter_and_the_glossary_is_no_chapter():
    numbers = {rule.id: rule.number for rule in parse(BOOK).rules.values()}
    assert numbers == {"turn.draw": "1.1", "turn.play": "1.2", "win": "2.1"}


def test_notes_are_kept_out_of_a_rules_text():
    rule = parse(BOOK).rules["turn.draw"]
    assert rule.body == "Draw, then [play](#turn.play)."
    assert rule.also == ["pick up", "take one", "when do I get a card"]
    assert (rule.source, rule.was, rule.refers_to) == ("Page 2", ["turn.take"], ["turn.play"])


def test_the_glossary_and_the_quick_reference_are_read():
    book = parse(BOOK)
    [term] = book.terms
    assert (term.name, term.forms, term.rule) == ("Draw", ["draws", "drew"], "turn.draw")
    assert book.quick_reference == "### Turn\n\n[Draw](#turn.draw), then play."


def test_a_file_saved_on_windows_reads_the_same():
    assert parse("\ufeff" + BOOK.replace("\n", "\r\n")) == parse(BOOK)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{#win}", "{#turn.play}", "line 23: the id turn.play is already used on line 13"),
        ("{#win}", "{#turn.take}", "line 23: the id turn.take is already used on line 9"),
        ("[play](#turn.play)", "[play](#turn.ply)", "line 11: the link to #turn.ply matches no"),
        ("[Rule](#turn.draw)", "[Rule](#gone)", "line 19: the link to #gone matches no rule"),
        ("[Draw](#turn.draw)", "[Draw](#gone)", "line 31: the link to #gone matches no rule"),
        ("Put it down.", "![Table](figures/a.svg)", "line 15: the figure figures/a.svg is missing"),
        ("Put it down.", "", "line 13: the rule turn.play has no text"),
        ("{#win}", "{#Win}", "line 23: a rule's heading must end in a lower-case id"),
        ("## Winning\n", "## Winning\nStray.", "line 22: this text belongs to no rule"),
        ("- **Draw**", "Draw", "line 19: a glossary line reads"),
    ],
)
def test_a_fault_fails_the_load_and_names_its_line(old, new, message):
    with pytest.raises(DataError, match=f"^book.md, {message}"):
        parse(BOOK.replace(old, new))


def test_a_book_needs_a_rule():
    with pytest.raises(DataError, match="no rules found"):
        parse("# A game")
