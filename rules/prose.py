"""Turns Markdown into HTML: rules, quick references and users' notes."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from markdown_it.token import Token

from cardsite.templatetags.ui import icon
from rules.library import GameContent
from rules.markup import PAGE_STEPS, Budget, Parser, TooMuchError, walk
from rules.models import Rule
from rules.reference.figures import figure_html
from rules.reference.terms import TermMarker

OUR_RULING = "Our ruling"
# No part of these reads past the next opening bracket, or a line of them would take quadratic time.
_NOT_TEXT = re.compile(r"!\[[^\[\]]*\]\([^\[)]*\)|^(?=.*---)[ |:-]+$|^ *(?:>|[-*] |#+ )", re.M)
_LINK = re.compile(r"\[([^\[\]]*)\]\([^\[)\s]*\)")
_TABLE_ROW = re.compile(r"^\|(.*)\|$", re.M)
_EMPHASIS = re.compile(r"\\(\W)|[*`]")

_RULES = Parser()
_NOTES = Parser(breaks=True)
_NOTES.enable("strikethrough").disable("image")


def rule_html(game: GameContent, rule: Rule) -> SafeString:
    """A rule's body, with its links, terms, figures and our rulings marked."""
    # Every step of the board shows a rule.
    return game.memo(("rule", rule.slug, rule.body), lambda: _rule_html(game, rule, Budget()))


def rules_html(game: GameContent, rules: Iterable[Rule]) -> list[tuple[Rule, SafeString]]:
    """For a page of many rules, which share one budget."""
    page = Budget(PAGE_STEPS)
    return [(rule, _rule_html(game, rule, Budget(page=page))) for rule in rules]


def _rule_html(game: GameContent, rule: Rule, budget: Budget) -> SafeString:
    def draw() -> SafeString:
        defined_here = {term.name for term in game.terms if term.rule_id == rule.pk}
        return _game_html(game, rule.body, defined_here, budget)

    return _prose(rule.body, draw)


def quick_reference_html(game: GameContent) -> SafeString:
    """A section for each heading, in as many columns as fit. The headings are `h3`."""
    text, budget = game.row.quick_reference, Budget()
    parts = filter(str.strip, re.split(r"^(?=### )", text, flags=re.M))
    try:
        sections = [_game_html(game, part, None, budget) for part in parts]
    except TooMuchError:
        return _as_typed(text)
    return render_to_string("rules/parts/prose.html#sections", {"sections": sections})


def markdown(text: str) -> SafeString:
    """A user's notes: no images, only web and mail links, and no heading above `h3`."""
    return _prose(text, partial(_notes_html, text))


def _notes_html(text: str) -> SafeString:
    tokens = _NOTES.tokens(text, Budget())
    for token in walk(tokens):
        if token.type == "link_open":
            token.attrSet("rel", "nofollow ugc noopener")
    return _render(_NOTES, tokens)


def _prose(text: str, draw: Callable[[], SafeString]) -> SafeString:
    try:
        return render_to_string("rules/parts/prose.html#drawn", {"html": draw()})
    except TooMuchError:
        return _as_typed(text)


def _as_typed(text: str) -> SafeString:
    return render_to_string("rules/parts/prose.html#as-typed", {"text": text})


def plain_text(body: str) -> str:
    """A rule's words without markup. Parsing it would take thirty times as long."""
    text = _LINK.sub(r"\1", _NOT_TEXT.sub("", body))
    text = _TABLE_ROW.sub(lambda row: " · ".join(filter(None, _cells(row[1]))), text)
    lines = (line.strip() for line in _EMPHASIS.sub(r"\1", text).splitlines())
    return "\n".join(filter(None, lines))


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.split("|")]


def _render(parser: Parser, tokens: Sequence[Token]) -> SafeString:
    for token in tokens:
        if token.tag in ("h1", "h2"):
            token.tag = "h3"
        # The content policy forbids the style that aligns a table's column.
        if style := token.attrs.pop("style", None):
            token.attrSet("data-align", str(style).rpartition(":")[2])
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


def _game_html(
    game: GameContent, text: str, seen_terms: set[str] | None, budget: Budget
) -> SafeString:
    """Without `seen_terms`, no term is marked."""
    tokens = _RULES.tokens(text, budget)
    for place, token in enumerate(tokens):
        if not token.children:
            continue
        if [child.type for child in token.children] == ["image"]:
            tokens[place - 1].hidden = tokens[place + 1].hidden = True
        _adapt_inline(game, token.children, seen_terms, budget)
        quote = tokens[place - 2]
        if quote.type == "blockquote_open" and token.content.startswith(f"**{OUR_RULING}"):
            quote.attrSet("class", "our-ruling")
            token.children.insert(0, Token("html_inline", "", 0, content=icon("scales") + " "))
    return _render(_RULES, tokens)


def _adapt_inline(
    game: GameContent, tokens: Sequence[Token], seen_terms: set[str] | None, budget: Budget
) -> None:
    in_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
            target = str(token.attrGet("href"))
            if target.startswith("#") and (rule := game.rule(target[1:])):
                budget.spend(characters=len(rule.title) + len(rule.slug))
                token.attrSet("href", game.rule_url(rule.slug))
                token.attrSet("title", f"{rule.number} {rule.title}")
        elif token.type == "image":
            svg = game.row.figures.get(token.attrGet("src"), "")
            budget.spend(2 * svg.count("<"), len(svg))
            token.type, token.content = "html_inline", figure_html(svg, token.content)
        elif token.type == "text" and seen_terms is not None and not in_link:
            marked = game.keep(TermMarker).mark(token.content, seen_terms)
            budget.spend(characters=len(marked) - len(token.content))
            token.type, token.content = "html_inline", marked
