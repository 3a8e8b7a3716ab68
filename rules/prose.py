"""Turns Markdown into HTML: rules, quick references and users' notes. Raw HTML stays text."""

import re
from collections.abc import Iterator, Sequence

from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from cardsite.templatetags.ui import icon
from rules.library import GameContent
from rules.models import Rule
from rules.reference.figures import figure_html
from rules.reference.terms import TermMarker

OUR_RULING = "Our ruling"
_SCHEME = re.compile(r"([^/?#]*):")
_NOT_TEXT = re.compile(r"!\[[^\]]*\]\([^)]*\)|^[ |:-]*-{3}[ |:-]*$|^ *(?:>|[-*] |#+ )", re.M)
_LINK = re.compile(r"\[([^\[\]]*)\]\([^)\s]*\)")
_TABLE_ROW = re.compile(r"^\|(.*)\|$", re.M)
_EMPHASIS = re.compile(r"\\(\W)|[*`]")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        scheme = _SCHEME.match(url)
        return not scheme or scheme[1].lower() in ("http", "https", "mailto")


_RULES = _Markdown("commonmark", {"html": False}).enable("table")
_NOTES = _Markdown("commonmark", {"html": False, "breaks": True})
_NOTES.enable(["table", "strikethrough"]).disable("image")


def rule_html(game: GameContent, rule: Rule) -> SafeString:
    """A rule's body, with its links, terms, figures and our rulings marked."""

    def render() -> SafeString:
        defined_here = {term.name for term in game.terms if term.rule.slug == rule.slug}
        return _wrap("prose", _game_html(game, rule.body, defined_here))

    return game.memo(("rule", rule.slug), render)


def quick_reference_html(game: GameContent) -> SafeString:
    """A section for each heading, in as many columns as fit. The headings are `h3`."""

    def render() -> SafeString:
        parts = re.split(r"^(?=### )", game.row.quick_reference, flags=re.M)
        sections = ((_game_html(game, part, None),) for part in parts if part.strip())
        html = format_html_join("", '<section class="prose">{}</section>', sections)
        return _wrap("quick-reference", html)

    return game.memo("quick reference", render)


def markdown(text: str) -> SafeString:
    """A user's notes: no images, only web and mail links, and no heading above `h3`."""
    tokens = _NOTES.parse(text)
    for token in _walk(tokens):
        if token.type == "link_open":
            token.attrSet("rel", "nofollow ugc noopener")
    return _wrap("prose", _render(_NOTES, tokens))


def plain_text(body: str) -> str:
    """A rule's words without markup. Parsing it would take thirty times as long."""
    text = _LINK.sub(r"\1", _NOT_TEXT.sub("", body))
    text = _TABLE_ROW.sub(lambda row: " · ".join(filter(None, _cells(row[1]))), text)
    lines = (line.strip() for line in _EMPHASIS.sub(r"\1", text).splitlines())
    return "\n".join(filter(None, lines))


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.split("|")]


def _wrap(css_class: str, html: str) -> SafeString:
    return mark_safe(f'<div class="{css_class}">{html}</div>')


def _walk(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from token.children or ()


def _render(parser: MarkdownIt, tokens: Sequence[Token]) -> SafeString:
    for token in tokens:
        if token.tag in ("h1", "h2"):
            token.tag = "h3"
        # The content policy forbids the style that aligns a table's column.
        if style := token.attrs.pop("style", None):
            token.attrSet("data-align", str(style).rpartition(":")[2])
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


def _game_html(game: GameContent, text: str, seen_terms: set[str] | None) -> SafeString:
    """Without `seen_terms`, no term is marked."""
    tokens = _RULES.parse(text)
    for place, token in enumerate(tokens):
        if not token.children:
            continue
        if [child.type for child in token.children] == ["image"]:
            tokens[place - 1].hidden = tokens[place + 1].hidden = True
        _adapt_inline(game, token.children, seen_terms)
        quote = tokens[place - 2]
        if quote.type == "blockquote_open" and token.content.startswith(f"**{OUR_RULING}"):
            quote.attrSet("class", "our-ruling")
            token.children.insert(0, Token("html_inline", "", 0, content=icon("scales") + " "))
    return _render(_RULES, tokens)


def _adapt_inline(game: GameContent, tokens: Sequence[Token], seen_terms: set[str] | None) -> None:
    in_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
            target = str(token.attrGet("href"))
            if target.startswith("#") and (rule := game.rule(target[1:])):
                token.attrSet("href", game.rule_url(rule.slug))
                token.attrSet("title", f"{rule.number} {rule.title}")
        elif token.type == "image":
            svg = game.row.figures.get(token.attrGet("src"), "")
            token.type, token.content = "html_inline", figure_html(svg, token.content)
        elif token.type == "text" and seen_terms is not None and not in_link:
            marked = game.keep(TermMarker).mark(token.content, seen_terms)
            token.type, token.content = "html_inline", marked
