"""The guided first turn's notes. Each is told once, and again on going back to its step."""

from games.engine.scenarios import Guide, guide
from play.sight import Asked, Line, Sight


def coach(sight: Sight, line: Line, asked: Asked | None, since: int) -> str:
    """What to say at `line`, to a reader who has come straight from step `since`."""
    coaching = guide(sight.match.game_id)
    if coaching is None or line.round > 2:
        return ""
    narrator = _Narrator(coaching)
    if line.index:
        for earlier in sight.lines(0, since):
            narrator.tell(earlier, sight.past_choice(earlier.index))
    return narrator.tell(line, asked)


class _Narrator:
    def __init__(self, coaching: Guide) -> None:
        self.coaching, self.untold = coaching, dict(coaching.notes)
        self.round = 0
        self.last_asked = ""  # the rule of the choice at the step before

    def tell(self, line: Line, asked: Asked | None) -> str:
        rule = asked.question.rule if asked else ""
        is_asked_again, is_round_over = rule == self.last_asked, self.round < 2 <= line.round
        self.round, self.last_asked = line.round, rule
        if is_round_over:
            return self.coaching.outro
        if not line.index:
            return f"{self.coaching.intro} {self.untold.pop(rule, '')}".strip()
        of_phase = self.untold.pop(asked.phase if asked else line.phase, "")
        of_rule = self.untold.pop(rule, "") or self.untold.pop(line.rule, "")
        if is_asked_again and not of_rule:  # advice on a choice lasts through its parts
            of_rule = self.coaching.notes.get(rule, "")
        return f"{of_phase} {of_rule}".strip()
