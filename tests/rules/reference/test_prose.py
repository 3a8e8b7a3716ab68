import re

import pytest

from games import registry
from rules.prose import markdown, plain_text, rule_html
from rules.reference.figures import figure_html


def test_a_rule_links_to_rules_and_marks_each_term_once(pack):
    html = rule_html(pack, pack.rules["turn.draw"])
    assert '<a href="/parlour/rules/turn.play/" title="1.2 Play a card">play</a>' in html
    assert html.count('data-definition="The cards not yet drawn."') == 1
    assert '<blockquote class="our-ruling">' in html
    assert "&lt;b&gt;shared&lt;/b&gt;" in html


def test_a_term_is_not_marked_in_its_own_rule(pack):
    assert "data-term" not in rule_html(pack, pack.rules["zone.stock"])


def test_an_everyday_word_that_opens_a_sentence_is_no_term(altered):
    assert 'data-term="Turn">Turn' not in re.sub(
        ' data-definition="[^"]*"', "", rule_html(altered, altered.rules["morning.ready"])
    )
    assert altered.rules["morning.ready"].body.startswith("Turn ")


def test_a_table_is_aligned_without_an_inline_style(pack):
    html = rule_html(pack, pack.rules["turn.play"])
    assert '<td data-align="right">11</td>' in html
    assert "style" not in html


def test_a_packs_figure_keeps_only_what_is_allowed(pack):
    drawing = '<svg viewBox="0 0 9 9" role="img" aria-label="The table"><rect class="fig-box">'
    assert f"<figure>{drawing}</rect></svg>" in rule_html(pack, pack.rules["turn.draw"])


@pytest.mark.parametrize(
    ("inside", "kept"),
    [
        ('<a href="/"><text>x</text></a><image href="/"/><foreignObject/><style/>', ""),
        (
            '<g id="main" style="a:b" fill="red" class="site-header fig-a"/>',
            '<g class="fig-a"></g>',
        ),
        (
            "<text x='\"'>&lt;i&gt;<tspan>a</tspan>b</text>",
            '<text x="&quot;">&lt;i&gt;<tspan>a</tspan>b</text>',
        ),
    ],
)
def test_figures_lose_links_styles_and_foreign_classes(inside, kept):
    assert f'aria-label="Map">{kept}</svg>' in figure_html(f"<svg>{inside}</svg>", "Map")


@pytest.mark.parametrize("svg", ["", "<svg>", "<p/>", '<!DOCTYPE a [<!ENTITY b "c">]><svg/>'])
def test_an_unreadable_figure_leaves_its_caption(svg):
    assert figure_html(svg, "Map") == "<figure><figcaption>Map</figcaption></figure>"


@pytest.mark.parametrize("slug", registry.slugs())
def test_our_own_figures_lose_nothing(slug):
    for svg in registry.rulebook(slug).figures.values():
        drawn = figure_html(svg, "").partition('aria-label=""')[2]
        parts = re.findall(r'[\w-]+="[^"]*"', svg.partition(">")[2])
        assert [part for part in parts if part not in drawn] == []


@pytest.mark.parametrize(
    "text",
    [
        "<script>go()</script>",
        "<img src=x>",
        "[a](javascript:go())",
        "[a](JavaScript:go())",
        "[a](data:image/png;base64,AA)",
        "<javascript:go()>",
    ],
)
def test_notes_keep_html_and_odd_links_as_text(text):
    assert set(re.findall(r"<(\w+)", markdown(text))) == {"div", "p"}


def test_notes_have_links_and_small_headings_but_no_images():
    html = markdown("# Plan\n![a](/logo.png) [list](https://example.org/)")
    assert "<h3>Plan</h3>" in html
    assert '<a href="https://example.org/" rel="nofollow ugc noopener">list</a>' in html
    assert "<img" not in html


def test_plain_text_has_no_markup(pack):
    assert plain_text(pack.rules["turn.draw"].body).splitlines() == [
        "Draw from the Stock, then play. The Stock is <b>shared</b>.",
        "Our ruling. You must draw. Why: the leaflet doesn't say.",
    ]
    assert plain_text(pack.rules["turn.play"].body) == "Card · Worth\nAce · 11"
