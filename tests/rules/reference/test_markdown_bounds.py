import html

import pytest

from cardsite import limits
from games import registry
from games.rulebook import parse_rulebook
from games.spec import GameSpec
from rules.library import get_game
from rules.loading import GameSource, load_game
from rules.prose import markdown, quick_reference_html, rules_html

AS_TYPED = 'class="as-typed"'
SPARSE_TABLE = "|" + "a|" * 256 + "\n|" + "-|" * 256 + "\n" + "x\n" * 256 + "\n"
SWELLING = {
    "sparse tables": SPARSE_TABLE * 12,
    "one long address": "[a]: /" + "x" * 9900 + "\n\n" + "[a] " * 2490,
    "one long title": "[a]: / '" + '"' * 900 + "'\n\n" + "[a] " * 400,
    "a table in a quote": "".join(f"> {line}\n" for line in SPARSE_TABLE.splitlines()),
    "deep quotes": (">" * 19 + "\n\n") * 950,
    "open brackets": "![" * 10_000,
    "open links": "[a](" * 32 + "x" * 19_000,
}


def load(rules, figure="<svg/>", ending=""):
    chapter = "".join(f"### Rule {{#rule.{n}}}\n\n{body}\n\n" for n, body in enumerate(rules))
    book = parse_rulebook(f"## All\n\n{chapter}{ending}", "rulebook.md", {"a.svg": figure})
    load_game(GameSource("parlour", GameSpec("Parlour"), book, {}, ()))
    return get_game("parlour")


@pytest.mark.parametrize("text", SWELLING.values(), ids=SWELLING)
def test_notes_that_would_swell_are_shown_as_typed(text):
    drawn = markdown(f"{text}\n\n<b>Keep Kelon</b>")
    assert AS_TYPED in drawn
    assert html.escape(f"{text}\n\n<b>Keep Kelon</b>") in drawn
    assert len(drawn) < len(html.escape(text)) + 300


@pytest.mark.parametrize(
    "line",
    [
        "| Kelon Elemental | 3 | **keep** | 2 |\n",
        "- Keep [Kelon](https://example.org/kelon), and *never* `pass`.\n",
    ],
)
def test_the_longest_ordinary_notes_are_drawn(line):
    notes = "| Card | Copies | Plan | Cost |\n|-|-|-|-|\n" + line * 1000
    assert AS_TYPED not in markdown(notes[: limits.NOTES_LENGTH])


@pytest.mark.parametrize("body", [SPARSE_TABLE, "![A map](a.svg)\n\n" * 500])
def test_a_rule_that_would_swell_is_shown_as_typed_and_the_next_is_drawn(stranger, body):
    load([body, "**Draw** a card."], figure=f"<svg>{'<g/>' * 1000}</svg>")
    for path in ("/parlour/rules/", "/parlour/rules/rule.0/"):
        page = stranger.get(path).text
        assert (page.count(AS_TYPED), len(page) < 30_000) == (1, True)
    assert "<strong>Draw</strong>" in stranger.get("/parlour/rules/").text


def test_a_page_of_rules_shares_one_budget_and_each_rules_own_page_draws_it(stranger):
    table = "|" + "a|" * 60 + "\n|" + "-|" * 60 + "\n" + "x\n" * 60
    load([table] * 40)
    assert 0 < stranger.get("/parlour/rules/").text.count("<table>") < 10
    assert "<table>" in stranger.get("/parlour/rules/rule.39/").text


def test_a_quick_reference_that_would_swell_is_shown_as_typed(db):
    game = load(["Draw."], ending=f"## Quick reference\n\n### Turn\n\n{SPARSE_TABLE}")
    assert AS_TYPED in quick_reference_html(game)


@pytest.mark.parametrize("slug", registry.slugs())
def test_our_own_rulebooks_are_drawn_whole(db, slug):
    game = get_game(slug)
    drawn = [body for _, body in rules_html(game, game.rules.values())]
    assert AS_TYPED not in "".join([*drawn, quick_reference_html(game)])
