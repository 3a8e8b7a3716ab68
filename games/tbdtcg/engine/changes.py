"""Changes to the rules since matches were first stored. docs/engine.md says how to make one."""

from games.engine.changes import Change

DISCREET = Change(2, "Between people, nobody is spared a choice because of their hidden cards.")

CHANGES: tuple[Change, ...] = (DISCREET,)
