"""Each mission is a mode, with its own options."""

from games.engine.modes import Mode, Setting
from games.troopers.missions import Mission


def mode_of(mission: Mission) -> Mode:
    rules = mission.rules
    return Mode(
        slug=mission.mode,
        name=mission.title + (" (practice)" if mission.practice else ""),
        summary=f"{mission.story} {mission.objective}",
        rule=mission.rule,
        seats=(1,),
        settings=(
            Setting("round_limit", "Rounds", rules.round_limit, {}, 1, 50, mission.rule, ours=True),
            Setting(
                "defeats", "Defeats that fail it", rules.defeats, {}, 1, 7, "win.failure", ours=True
            ),
        ),
        deck_formats=(mission.trooper_format, "standard"),
        default_deck="The mission's deck",
        table_deck_formats=(mission.local_format,),
    )
