"""Templates and CSS are laid out for people to read, and use nothing that Safari 16 lacks."""

import re

import pytest

from tests.serving import ROOT

LONGEST_LINE = 120
TEMPLATES = list((ROOT / "templates").rglob("*.html"))
STYLES, SCRIPTS = (list(ROOT.glob(f"*/static/**/*.{kind}")) for kind in ("css", "js"))


def lines_with(pattern, paths):
    assert paths
    return [
        f"{path.relative_to(ROOT)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if re.search(pattern, line)
    ]


def test_no_line_of_a_template_is_long():
    assert lines_with(f".{{{LONGEST_LINE + 1}}}", TEMPLATES) == []


def test_templates_link_by_name():
    assert lines_with(r'\b(href|action|formaction|hx-get|hx-post)="/', TEMPLATES) == []


def test_css_has_one_declaration_a_line():
    assert lines_with(r"[;{] *[\w-]+:.*[;}]", STYLES) == []


@pytest.mark.parametrize(
    "feature",
    [
        r"light-dark\([^)]",
        r"(?<!:is\():popover-open",
        r"^\s*&",
        r"@starting-style|@scope",
        r"\((width|height) *[<>]",
    ],
)
def test_css_needs_nothing_newer_than_safari_16(feature):
    assert lines_with(feature, STYLES) == []


def test_scripts_need_nothing_newer_than_safari_16():
    newer = r"\(\?<[=!]|\.(show|hide|toggle)Popover\(|popover-open|\.checkVisibility\(|\.groupBy\("
    newer += r"|withResolvers|AbortSignal\.any"
    assert lines_with(newer, [path for path in SCRIPTS if path.name != "popups.js"]) == []
