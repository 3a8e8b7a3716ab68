"""A pack's files, found and checked for size and depth before anything reads their meaning."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from cardsite import limits
from cardsite.text import listed
from games.data import DataError
from rules.imports.files import File, Wanted

PACK_FILES = Wanted(
    (".toml", ".md", ".csv", ".svg"), limits.PACK_FILE_BYTES, limits.PACK_BYTES, limits.PACK_FILES
)
REQUIRED = ("game.toml", "rulebook.md", "cards.csv", "formats.toml")
_OPTIONAL = re.compile(r"decks\.toml|campaigns/[^/]+\.toml|figures/[^/]+\.svg")
_LARGEST_NUMBER = 10**6
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
# tomllib takes quadratic time over the parts of a dotted key, so they are counted first.
_KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_LONG_KEY = re.compile(rf"(?<![\w-])(?:{_KEY_PART}){{{5 * limits.PACK_DEPTH}}}")


class PackFiles:
    def __init__(self, files: Iterable[File]) -> None:
        found = {PurePosixPath(file.name): file for file in files}
        tops = [path.parent for path in found if path.name.lower() == "game.toml"]
        if not tops:
            raise DataError(f"No game.toml was found. A pack is a folder or zip of {_NEEDED}.")
        top = min(tops, key=lambda path: len(path.parts))
        if others := [path for path in tops if not path.is_relative_to(top)]:
            raise DataError(f"{top} and {others[0]} are both packs. Import one at a time.")
        self.files: dict[str, File] = {}
        self.passed_over: list[str] = []
        for path, file in found.items():
            name = str(path.relative_to(top)) if path.is_relative_to(top) else ""
            name = name if "/" in name else name.lower()
            if name in REQUIRED or (_OPTIONAL.fullmatch(name) and name.isprintable()):
                self.files[name] = file
            elif name != "readme.md":
                self.passed_over.append(file.name)
        if missing := [name for name in REQUIRED if name not in self.files]:
            raise DataError(f"The pack has no {listed(missing, 'or')}. It needs {_NEEDED}.")

    def under(self, folder: str) -> list[str]:
        return sorted(name for name in self.files if name.startswith(f"{folder}/"))

    def text(self, name: str) -> str:
        return self.files[name].text().replace("\r\n", "\n").replace("\r", "\n")

    def toml(self, name: str) -> str:
        """The text of a TOML file that is within the limits."""
        text = self.text(name)
        if len(text.encode()) > limits.PACK_TOML_BYTES:
            raise DataError(f"{name} is larger than {limits.PACK_TOML_BYTES // limits.KB} KB.")
        too_deep = DataError(f"{name} is nested more than {limits.PACK_DEPTH} levels deep.")
        if _LONG_KEY.search(text):
            raise too_deep
        try:
            data = tomllib.loads(text)
        except RecursionError as error:
            raise too_deep from error
        except ValueError as error:
            raise DataError(f"{name}: {error}") from error
        for place, problem in _excesses(data, "$", 0):
            raise DataError(f"{name}: {problem} - at `{place[:200]}`")
        return text


_NEEDED = listed(list(REQUIRED))


def _excesses(value: object, place: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > limits.PACK_DEPTH:
        yield place, f"It is nested more than {limits.PACK_DEPTH} levels deep"
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _excesses(key, place, depth)
            yield from _excesses(inner, f"{place}.{key}", depth + 1)
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from _excesses(inner, f"{place}[{index}]", depth + 1)
    elif isinstance(value, str):
        if len(value) > limits.PACK_TEXT_LENGTH:
            yield place, f"The text is longer than {limits.PACK_TEXT_LENGTH:,} characters"
        if _CONTROL.search(value):
            yield place, "The text holds a control character"
    elif isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        yield place, f"The number is larger than {_LARGEST_NUMBER:,}"
