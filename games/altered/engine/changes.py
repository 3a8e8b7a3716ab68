"""Changes to the rules since matches were first stored. docs/engine.md says how to make one."""

from games.engine.changes import Change

RULES_5 = Change(2, "Complete Rules 5.0, the mechanics that came after it, and every card's words.")
DISCREET = Change(3, "Between people, nothing shown depends on what else a deck holds.")

CHANGES: tuple[Change, ...] = (RULES_5, DISCREET)
