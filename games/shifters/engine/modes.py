"""The mode and its options."""

from games.engine.modes import Mode, Setting

STANDARD = Mode(
    slug="standard",
    name="Standard game",
    summary="Two to four Shifters race to their Objectives across one shared map.",
    rule="game.players",
    seats=(2, 3, 4),
    deck_formats=("standard",),
    default_deck="Starter deck",
    settings=(
        Setting(
            "round_limit", "Last round", 50, low=5, high=100, rule="win.round-limit", ours=True
        ),
        Setting(
            "always_ask",
            "Ask for Reactions even when none fits",
            False,
            rule="reaction.order",
            ours=True,
        ),
    ),
)
