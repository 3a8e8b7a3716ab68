"""Finds a page's POST forms, and what a browser would send for each of their buttons."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Submission:
    action: str
    fields: list[tuple[str, str]]
    blank: list[str]  # the fields that a person still has to fill in
    button: str  # its name


@dataclass
class _Form:
    attributes: dict = field(default_factory=dict)
    controls: list = field(default_factory=list)


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.open, self.control = {}, None, None

    def handle_starttag(self, tag, attributes):
        attributes = {name: value or "" for name, value in attributes}
        if tag == "form":
            self.open = attributes.get("id", len(self.forms))
            self.forms.setdefault(self.open, _Form()).attributes = attributes
        elif tag in ("input", "select", "textarea", "button") and "disabled" not in attributes:
            self.control = {"tag": tag, **attributes}
            owner = attributes.get("form", self.open)
            self.forms.setdefault(owner, _Form()).controls.append(self.control)
        elif tag == "option" and ("value" not in self.control or "selected" in attributes):
            self.control["value"] = attributes.get("value", "")

    def handle_data(self, text):
        if self.lasttag == "textarea" and self.control and text.strip():
            self.control.setdefault("value", text)

    def handle_endtag(self, tag):
        if tag == "form":
            self.open = None
        elif tag == "textarea":
            self.control = None


def submissions(path, html):
    reader = _Reader()
    reader.feed(html)
    for form in reader.forms.values():
        if form.attributes.get("method", "").lower() != "post":
            continue
        buttons = [each for each in form.controls if _kind(each) == "submit"]
        named = [each for each in form.controls if "name" in each and each not in buttons]
        fields = [(each["name"], each.get("value", "on")) for each in named if _is_sent(each)]
        sent = {name for name, _ in fields}
        blank = list(dict.fromkeys(each["name"] for each in named if each["name"] not in sent))
        for button in buttons:
            action = button.get("formaction", form.attributes.get("action", ""))
            pressed = [(button["name"], button.get("value", ""))] if "name" in button else []
            yield Submission(urljoin(path, action), fields + pressed, blank, button.get("name", ""))


def _kind(control):
    return control.get("type", "submit" if control["tag"] == "button" else "text")


def _is_sent(control):
    if _kind(control) in ("checkbox", "radio"):
        return "checked" in control
    return bool(control.get("value")) or _kind(control) == "hidden"
