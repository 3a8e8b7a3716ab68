"""The mode and its options."""

from games.engine.modes import Mode, Setting
from games.tbdtcg.engine.setup import OPENING_HAND

STANDARD = Mode(
    slug="standard",
    name="Standard",
    summary="Two to four Leaders share one Pool. The last with Legitimacy and a deck wins.",
    rule="setup.steps",
    seats=(2, 3, 4),
    settings=(
        Setting(
            "hand", "Starting hand", OPENING_HAND, low=1, high=10, rule="setup.hand", ours=True
        ),
        Setting("pool", "Starting Pool", 10, low=0, high=40, rule="setup.pool", ours=True),
        Setting("head_start", "Head start", 3, low=0, high=10, rule="setup.head-start", ours=True),
        Setting(
            "first",
            "First player",
            "random",
            choices={"random": "At random", "first-seat": "The first seat"},
            rule="setup.first-player",
            ours=True,
        ),
    ),
    deck_formats=("standard",),
    default_deck="Starter deck",
)
