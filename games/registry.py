"""Finds the bundled games: each folder of this package that has a `game.toml`."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from games.cards import DeckList, ReadyDeck
from games.companion import PLAIN, Companion, CompanionCode
from games.data import read_toml
from games.formats import Format, parse_formats
from games.plugin import Plugin
from games.rulebook import Rulebook, parse_rulebook
from games.spec import GameSpec

if TYPE_CHECKING:
    from games.engine.base import AnyEngine

ROOT = Path(__file__).parent
_DATA_ONLY = Plugin()


@cache
def slugs() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in ROOT.glob("*/game.toml")))


def folder(slug: str) -> Path:
    return ROOT / slug


@cache
def spec(slug: str) -> GameSpec:
    return read_toml(folder(slug) / "game.toml", GameSpec)


@cache
def formats(slug: str) -> dict[str, Format]:
    path = folder(slug) / "formats.toml"
    if not path.exists():
        return {}
    return parse_formats(path.read_text(encoding="utf-8"), f"{slug}/formats.toml")


@cache
def rulebook(slug: str) -> Rulebook:
    figures = {
        f"figures/{path.name}": path.read_text(encoding="utf-8")
        for path in folder(slug).glob("figures/*.svg")
    }
    text = (folder(slug) / "rulebook.md").read_text(encoding="utf-8")
    return parse_rulebook(text, f"{slug}/rulebook.md", figures)


@cache
def ready_decks(slug: str) -> tuple[ReadyDeck, ...]:
    path = folder(slug) / "decks.toml"
    if slug not in slugs() or not path.exists():
        return ()
    return read_toml(path, dict[str, tuple[ReadyDeck, ...]])["deck"]


@cache
def ready_lists(slug: str) -> dict[str, DeckList]:
    """The ready decks by slug, filled with the bundled cards."""
    cards = {card.code: card for card in plugin(slug).cards()}
    return {
        deck.slug: DeckList(
            deck.name, tuple((cards[code], n) for code, n in deck.cards.items()), deck.format
        )
        for deck in ready_decks(slug)
    }


@cache
def plugin(slug: str) -> Plugin:
    """A game's own code. Games that are data alone, such as imported packs, get the defaults."""
    if slug not in slugs() or not (folder(slug) / "plugin.py").exists():
        return _DATA_ONLY
    found: Plugin = import_module(f"games.{slug}.plugin").PLUGIN
    return found


@cache
def engine(slug: str) -> "AnyEngine | None":
    return plugin(slug).engine()


@cache
def companion(slug: str) -> tuple[Companion, CompanionCode]:
    """What a table offers for this game, and the code behind it."""
    path, code = folder(slug) / "companion.toml", CompanionCode()
    if slug not in slugs() or not path.exists():
        return PLAIN, code
    if path.with_suffix(".py").exists():
        code = import_module(f"games.{slug}.companion").CODE
    return read_toml(path, Companion), code
