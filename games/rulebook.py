"""Parses a rulebook's Markdown file. docs/rulebooks.md describes the format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from games.data import DataError

RULE_ID = r"[a-z0-9_]+(?:[.-][a-z0-9_]+)*"
LINK = re.compile(r"\]\(#([^)\s]*)\)")
FIGURE = re.compile(r"!\[[^\]]*\]\(([^)\s]*)\)")
_RULE_HEADING = re.compile(rf"### +(.+?) +\{{#({RULE_ID})\}}")
_NOTE = re.compile(r"<!-- *(also|source|was): *(.*?) *-->")
_TERM = re.compile(r"[-*] +\*\*(.+?)\*\* *(?:\((.*?)\))? *: *(.+?) *\[[^\]]*\]\(#([^)\s]*)\)\.?")
_GLOSSARY, _QUICK_REFERENCE = "glossary", "quick reference"


@dataclass
class RuleText:
    id: str
    number: str
    title: str
    chapter: str
    body: str = ""
    also: list[str] = field(default_factory=list)
    source: str = ""
    was: list[str] = field(default_factory=list)

    @property
    def refers_to(self) -> list[str]:
        return list(dict.fromkeys(LINK.findall(self.body)))


@dataclass
class TermText:
    name: str
    forms: list[str]
    definition: str
    rule: str


@dataclass
class Rulebook:
    rules: dict[str, RuleText] = field(default_factory=dict)
    terms: list[TermText] = field(default_factory=list)
    quick_reference: str = ""
    figures: dict[str, str] = field(default_factory=dict)


def parse_rulebook(text: str, name: str, figures: Mapping[str, str] | None = None) -> Rulebook:
    """Raises `DataError`, naming the line, for a duplicate id or a link that leads nowhere."""
    parser = _Parser(name, Rulebook(figures=dict(figures or {})))
    lines = text.removeprefix("\ufeff").splitlines()
    for number, line in enumerate(lines, 1):
        parser.read(number, line.rstrip())
    book = parser.book
    for rule in book.rules.values():
        rule.body = rule.body.strip()
        if not rule.body:
            raise parser.error(parser.lines_of_ids[rule.id], f"the rule {rule.id} has no text")
    book.quick_reference = book.quick_reference.strip()
    for number, problem in _broken_references(lines, book):
        raise parser.error(number, problem)
    if not book.rules:
        raise DataError(f"{name}: no rules found. A rule starts with '### Title {{#its.id}}'.")
    return book


def _broken_references(lines: list[str], book: Rulebook) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        for target in LINK.findall(line):
            if target not in book.rules:
                yield number, f"the link to #{target} matches no rule"
        for path in FIGURE.findall(line):
            if path not in book.figures:
                yield number, f"the figure {path} is missing"


def _split(text: str, separators: str) -> list[str]:
    return [part.strip() for part in re.split(f"[{separators}]", text) if part.strip()]


class _Parser:
    def __init__(self, name: str, book: Rulebook) -> None:
        self.name, self.book = name, book
        self.lines_of_ids: dict[str, int] = {}
        self.chapter = ""
        self.chapters = self.rules_in_chapter = 0
        self.rule: RuleText | None = None

    def error(self, number: int, problem: str) -> DataError:
        return DataError(f"{self.name}, line {number}: {problem}")

    def read(self, number: int, line: str) -> None:
        if line.startswith("## "):
            self.chapter, self.rule, self.rules_in_chapter = line[3:].strip(), None, 0
            self.chapters += self.chapter.lower() not in (_GLOSSARY, _QUICK_REFERENCE)
        elif self.chapter.lower() == _QUICK_REFERENCE:
            self.book.quick_reference += line + "\n"
        elif self.chapter.lower() == _GLOSSARY:
            self.read_term(number, line)
        elif line.startswith("### "):
            self.start_rule(number, line)
        elif self.rule:
            self.read_body(self.rule, number, line)
        elif self.chapter and line:
            raise self.error(number, "this text belongs to no rule; put it under a '###' heading")

    def claim(self, number: int, rule_id: str) -> None:
        if first := self.lines_of_ids.get(rule_id):
            raise self.error(number, f"the id {rule_id} is already used on line {first}")
        self.lines_of_ids[rule_id] = number

    def start_rule(self, number: int, line: str) -> None:
        heading = _RULE_HEADING.fullmatch(line)
        if not heading:
            raise self.error(number, "a rule's heading must end in a lower-case id: {#deck.size}")
        if not self.chapter:
            raise self.error(number, "a rule must be inside a chapter ('## Title')")
        title, rule_id = heading.groups()
        self.claim(number, rule_id)
        self.rules_in_chapter += 1
        rule_number = f"{self.chapters}.{self.rules_in_chapter}"
        self.rule = self.book.rules[rule_id] = RuleText(rule_id, rule_number, title, self.chapter)

    def read_body(self, rule: RuleText, number: int, line: str) -> None:
        note = _NOTE.fullmatch(line)
        if not note:
            rule.body += line + "\n"
        elif note[1] == "source":
            rule.source = note[2]
        elif note[1] == "also":
            rule.also += _split(note[2], ";")
        else:
            for retired in _split(note[2], ";"):
                self.claim(number, retired)
                rule.was.append(retired)

    def read_term(self, number: int, line: str) -> None:
        if not line:
            return
        term = _TERM.fullmatch(line)
        if not term:
            raise self.error(number, "a glossary line reads '- **Term**: Meaning. [Rule](#id)'")
        name, forms, definition, rule_id = term.groups()
        if any(known.name == name for known in self.book.terms):
            raise self.error(number, f"the term {name} is already defined")
        self.book.terms.append(TermText(name, _split(forms or "", ",;"), definition, rule_id))
