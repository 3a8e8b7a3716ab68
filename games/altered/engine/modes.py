"""The mode and its options."""

from games.engine.modes import Mode, Setting

DUEL = Mode(
    slug="duel",
    name="Duel",
    summary="Two players race to bring their Hero and Companion together.",
    rule="game.players",
    settings=(
        Setting("last_day", "Last Day", 50, low=5, high=100, rule="win.last-day", ours=True),
    ),
    default_deck="Random starter",
    deck_formats=(
        "standard",
        "tournament",
        "frontier",
        "no-unique",
        "singleton",
        "singleton-no-unique",
        "limited",
        "sandbox",
    ),
)
