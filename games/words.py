"""The small pieces of English that card text and a match's sentences are built from."""

from collections import Counter
from collections.abc import Iterable, Sequence


def listed(items: Sequence[str], last: str = "and") -> str:
    """Reads "a, b and c"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def tallied(names: Iterable[str]) -> str:
    """Reads "Blaster and Crystal ×3", in the order in which the names first come."""
    return listed([name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items()])


def with_article(words: str) -> str:
    """Puts "a" or "an" first. It looks past the bracket of a keyword."""
    return f"{'an' if words.lstrip('[')[:1].lower() in 'aeiou' else 'a'} {words}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def as_sentence(text: str) -> str:
    return f"{capitalised(text)}."
