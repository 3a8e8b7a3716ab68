"""The dice and the odds of an attack, for a table with real cards."""

from games.companion import Answer, CompanionCode, Die, Line, Sheet
from games.troopers.dice import TIMELINE_FACES, attack_odds
from games.troopers.missions import mission_book


def odds(sheet: Sheet) -> Answer:
    attack, defence, health = (sheet.entries[0, "main", k] for k in ("attack", "defence", "health"))
    found = attack_odds(attack, defence, health)
    return Answer(
        (
            Line("Defeats the target", "defeat.health", found.defeat, strong=True),
            Line("Deals any damage", "attack.damage", found.success, strong=True),
            *(Line(f"{damage or 'No'} damage", chance=chance) for damage, chance in found.results),
            Line(f"{float(found.average):.1f} damage on average, by our die faces.", "dice.era"),
        )
    )


CODE = CompanionCode(
    solve=odds,
    dice=(
        *(
            Die(key, f"{die.name} die", die.faces, "dice.era", die.ours)
            for key, die in mission_book().dice.items()
        ),
        Die(
            "timeline",
            "Timeline die",
            tuple(map(str, TIMELINE_FACES)),
            "timeline.roll",
            ours=True,
            reroll_counter="tokens",
            reroll_rule="timeline.reroll",
        ),
    ),
)
