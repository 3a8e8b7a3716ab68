"""Cards in the reader's language. Only what is shown changes: all the rest reads the English."""

from rules.languages.reader import ENGLISH, LANGUAGES, reading_in
from rules.languages.translations import language_of, languages_of
from rules.languages.wording import (
    Name,
    Wording,
    by_name,
    expect,
    found_as,
    name_html,
    name_of,
    translated,
    with_names,
    wording_of,
)

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Name",
    "Wording",
    "by_name",
    "expect",
    "found_as",
    "language_of",
    "languages_of",
    "name_html",
    "name_of",
    "reading_in",
    "translated",
    "with_names",
    "wording_of",
]
