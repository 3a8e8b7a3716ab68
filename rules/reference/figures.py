"""Rebuilds a figure from an allow-list, since a pack's SVG goes straight into our pages."""

from xml.etree import ElementTree

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

ELEMENTS = {"g", "rect", "circle", "ellipse", "line", "polyline", "polygon", "path"}
TEXT_ELEMENTS = {"text", "tspan"}
ATTRIBUTES = {
    *("x", "y", "dx", "dy", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry"),
    *("width", "height", "points", "d", "transform", "font-size", "font-weight", "text-anchor"),
}
CLASSES = {f"fig-{name}" for name in ("box", "slot", "a", "b", "c", "d", "line", "arrow", "muted")}
MAX_DEPTH = 20


def figure_html(svg: str, description: str) -> SafeString:
    """The drawing with its caption, or the caption alone if the drawing can't be read."""
    root = _parse(svg)
    if root is None:
        return format_html("<figure><figcaption>{}</figcaption></figure>", description)
    return format_html(
        '<figure><svg viewBox="{0}" role="img" aria-label="{1}">{2}</svg>'
        '<figcaption aria-hidden="true">{1}</figcaption></figure>',
        root.get("viewBox", "0 0 360 360"),
        description,
        _children(root, 0),
    )


def _parse(svg: str) -> ElementTree.Element | None:
    if "<!ENTITY" in svg:
        return None
    try:
        root = ElementTree.fromstring(svg)
    except (ElementTree.ParseError, ValueError):
        return None
    return root if _name(root) == "svg" else None


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _children(parent: ElementTree.Element, depth: int) -> SafeString:
    has_text = _name(parent) in TEXT_ELEMENTS
    parts: list[str] = [escape(parent.text or "")] if has_text else []
    for child in parent:
        if _name(child) in ELEMENTS | TEXT_ELEMENTS and depth < MAX_DEPTH:
            inside = _children(child, depth + 1)
            parts.append(format_html("<{0}{1}>{2}</{0}>", _name(child), _attributes(child), inside))
        if has_text:
            parts.append(escape(child.tail or ""))
    return SafeString("".join(parts))


def _attributes(element: ElementTree.Element) -> SafeString:
    kept = [(name, value) for name, value in element.items() if name in ATTRIBUTES]
    if classes := [name for name in element.get("class", "").split() if name in CLASSES]:
        kept.append(("class", " ".join(classes)))
    return format_html_join("", ' {}="{}"', kept)
