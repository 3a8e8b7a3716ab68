import pytest

from games.rulebook import parse_rulebook
from games.spec import GameSpec, Phase
from rules.library import get_game
from rules.loading import GameSource, load_game

RULEBOOK = """
## Playing

### Draw a card {#turn.draw}
<!-- was: turn.take -->

Draw from the Stock, then [play](#turn.play). The Stock is <b>shared</b>.

> **Our ruling.** You must draw. *Why:* the leaflet doesn't say.

![The table](figures/table.svg)

### Play a card {#turn.play}

| Card | Worth |
|---|--:|
| Ace | 11 |

### The Stock {#zone.stock}

The Stock lies face down.

## Glossary

- **Stock**: The cards not yet drawn. [Rule](#zone.stock)
"""
FIGURE = '<svg viewBox="0 0 9 9"><script>go()</script><rect class="fig-box" onclick="go()"/></svg>'


@pytest.fixture
def pack(db):
    """A game that is data alone, with no engine and no cards."""
    phases = (Phase("Draw", "Take one.", "turn.draw"), Phase("Play"))
    book = parse_rulebook(RULEBOOK, "rulebook.md", {"figures/table.svg": FIGURE})
    load_game(GameSource("parlour", GameSpec("Parlour <Game>", phases=phases), book, {}, ()))
    return get_game("parlour")
