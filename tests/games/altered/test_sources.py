"""The rulebook cites the Complete Rules by the numbers of version 5.0."""

import re

import pytest

from games import registry

RULEBOOK = (registry.folder("altered") / "rulebook.md").read_text(encoding="utf-8")
NUMBER = r"\d(?:\.\d+)+(?:\.[a-z])?"


@pytest.fixture
def numbered(shared):
    """Each number of the Complete Rules, with the rest of its first line."""
    text = (shared / "rulebooks/altered-complete-rules-5.0.txt").read_text(encoding="utf-8")
    return dict(re.findall(rf"^\s*({NUMBER}) +([A-Z“].*)", text, re.MULTILINE))


def test_every_number_that_is_cited_exists(numbered):
    sources = " ".join(re.findall(r"<!-- source: Complete Rules (.*) -->", RULEBOOK))
    assert set(re.findall(NUMBER, sources)) - numbered.keys() == set()


def test_a_keyword_action_cites_the_section_of_its_name(numbered):
    pattern = (
        r"### (\w+).*\{#keyword\..*\n(?:<!-- also.*\n)*<!-- source: Complete Rules (7\.3\.\d+)"
    )
    cited = re.findall(pattern, RULEBOOK)
    assert len(cited) > 20
    assert [word for word, number in cited if word not in numbered[number]] == []
